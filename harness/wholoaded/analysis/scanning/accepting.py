"""Accepts the findings that a baseline knows, and those that a waiver covers."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from wholoaded.analysis.scanning.baselines import Baseline
from wholoaded.model.errors import InputError
from wholoaded.model.findings import BaselineStatus, Finding, Severity
from wholoaded.model.survey import Survey
from wholoaded.model.units import bare, pair
from wholoaded.model.waivers import Waiver


def applied(
    baseline: Baseline, survey: Survey, findings: Sequence[Finding]
) -> tuple[list[Finding], list[str]]:
    """The findings as the baseline rates them, and notes on where it no longer fits."""
    pairs = pair(baseline.units, {*survey.by_name, *(each.unit for each in findings)})
    if baseline.units and not pairs:
        raise InputError(
            f"The baseline is of other files: of {', '.join(list(baseline.units)[:3])}.",
            "Give this deployment's own, or --save a new one.",
        )
    new = dict.fromkeys(baseline.new_among(survey, findings))
    warned = dict.fromkeys(baseline.new_warnings(survey, findings))

    def rated(finding: Finding) -> Finding:
        if not finding.can_break and finding.severity is not Severity.WARNING:
            return finding
        if finding not in new and finding not in warned:
            return replace(finding, severity=Severity.INFO, baseline=BaselineStatus.KNOWN)
        if finding in new:
            finding = replace(finding, severity=Severity.ERROR, baseline=BaselineStatus.NEW)
        return waived(finding, baseline.waivers)

    notes = stale(baseline.waivers, [*new, *warned])
    notes += _differences(baseline, survey, pairs)
    return list(map(rated, dict.fromkeys(findings) | new)), notes


def waived(finding: Finding, waivers: Sequence[Waiver]) -> Finding:
    waiver = next((each for each in waivers if each.covers(finding)), None)
    if not waiver or finding.severity is Severity.INFO:
        return finding
    return replace(
        finding, severity=Severity.INFO, baseline=BaselineStatus.WAIVED, detail=waiver.reason
    )


def stale(waivers: Sequence[Waiver], findings: Sequence[Finding]) -> list[str]:
    """A note for each that covers none of these."""
    unused = (each for each in waivers if not any(map(each.covers, findings)))
    return [f"The waiver for {each.subject} is stale: it covers nothing." for each in unused]


def _differences(baseline: Baseline, survey: Survey, pairs: dict[str, str]) -> Iterator[str]:
    now = (survey.runtime.label, survey.jdk)
    if baseline.runtime and (baseline.runtime, baseline.jdk) != now:
        yield f"The baseline was saved on {baseline.runtime}, with JDK {baseline.jdk}."
    for unit in baseline.units:
        if unit not in pairs.values():
            yield f"{unit} is in the baseline only."
    for unit, was in sorted(pairs.items()):
        if bare(unit) != bare(was):
            yield f"The baseline is of {was}, and is used for {unit}."
        supplies = baseline.units[was].supplies
        scanned = survey.by_name.get(unit)
        if scanned and not scanned.failure and (gone := supplies.gone_jars(scanned)):
            yield f"{unit} no longer has {', '.join(gone)}."
