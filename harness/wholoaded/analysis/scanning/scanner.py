"""Everything that is wrong with one deployment."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from wholoaded import gate
from wholoaded.analysis import gating
from wholoaded.analysis.scanning import accepting, faults, verdicts
from wholoaded.analysis.scanning.application import Application, agree, opened
from wholoaded.analysis.scanning.baseline_files import BaselineFiles
from wholoaded.analysis.scanning.baselines import Baseline
from wholoaded.diagnosis.scene import Scene, Scenes
from wholoaded.model.findings import Finding, Severity
from wholoaded.model.options import Options
from wholoaded.model.results import Report
from wholoaded.model.survey import HostFinding, Survey
from wholoaded.rules import by_kind, duplicates

_LIMITS = (
    "A clean scan does not promise that the application starts: "
    "it cannot see what reflection or configuration loads."
)
_LIMITS_OF_A_START = (
    "Only the start and any --get were run. `wholoaded watch` sees what your own tests or jobs do."
)


def scan_files(
    paths: Sequence[Path],
    runtime: str | None,
    options: Options,
    threads: int = 1,
    baseline: Path | None = None,
    save: Path | None = None,
    build: bool = False,
) -> Report:
    files = BaselineFiles(baseline, save, options.offline)
    runtime = runtime or (files.accepted.runtime if files.accepted else None)
    with opened(paths, runtime, options, build) as application:
        report = files.save(*scan(application, threads, files.accepted))
        return gating.located(report, application.paths)


def scan(
    application: Application, threads: int = 1, baseline: Baseline | None = None
) -> tuple[Report, Baseline]:
    """The report, and the baseline that would accept all that is in it."""
    return report_on(application, application.survey(threads), baseline)


def report_on(
    application: Application, survey: Survey, baseline: Baseline | None = None
) -> tuple[Report, Baseline]:
    found, stale = findings(application, survey), list[str]()
    suspects = {each for each in found if each.severity is Severity.ERROR}
    if baseline:
        suspects.update(baseline.new_among(survey, found))
    found = confirmed(found, suspects, application, survey)
    recorded = Baseline.of(survey, found)
    if baseline:
        found, stale = accepting.applied(baseline, survey, found)
    waivers = application.engine.options.accept
    stale += accepting.stale(waivers, found)
    found = [accepting.waived(each, waivers) for each in found]
    shown = with_commands(sorted(found, key=lambda each: each.severity.rank), application)
    before = baseline.scenes(survey) if baseline else None
    report = Report(
        "scan",
        (survey.runtime,),
        (*survey.notes, *stale, *_without_entries(survey)),
        findings=shown,
        scanned={each.unit: len(each.classes) for each in survey.units},
        topology=survey.topology,
        cut_off=survey.cut_off,
        problems=application.problems(Scenes(shown, survey, before)),
        subjects=(application.name,),
    )
    return with_limits(report, application), recorded


def with_commands(found: Iterable[Finding], application: Application) -> tuple[Finding, ...]:
    return tuple(
        replace(each, command=application.which(each.asked, each.unit))
        if each.asked and each.severity is not Severity.INFO
        else each
        for each in found
    )


def with_limits(report: Report, application: Application) -> Report:
    limits = _LIMITS_OF_A_START if application.deployment.start else _LIMITS
    return report if report.exit_status else replace(report, notes=(*report.notes, limits))


def findings(application: Application, survey: Survey) -> list[Finding]:
    rules = application.engine.family.scan_rules
    found = list(rules.of_deployment(application.deployment, survey))
    for unit in survey.units:
        found += faults.findings(unit, survey, rules)
        for check in (each.check for each in by_kind().values() if each.check):
            found += check(Scene(survey, unit), application.deployment)
        found += rules.of_unit(unit, survey)
        found += (_of_host(each, unit.unit) for each in unit.findings)
    return verdicts.merged(found, survey)


def _of_host(found: HostFinding, unit: str) -> Finding:
    return Finding(
        found.kind,
        gate.severity(found.effect),
        unit,
        found.name,
        found.cause,
        found.detail,
        breaking=gate.breaks(found.effect),
        advice=found.advice,
    )


def confirmed(
    found: Sequence[Finding],
    suspects: Collection[Finding],
    application: Application,
    survey: Survey,
) -> list[Finding]:
    """Asks again in fresh loaders. What then differs came from the order of the questions."""
    questions = {
        each: (each.unit, each.asked)
        for each in suspects
        if each.asked and not each.seen and survey.answer(each.unit, each.asked)
    }
    again = application.afresh(questions.values())
    differ = {f for f, asked in questions.items() if not agree(survey.answer(*asked), again[asked])}
    return [duplicates.by_order_of_asking(each) if each in differ else each for each in found]


def _without_entries(survey: Survey) -> list[str]:
    units = [u.unit for u in survey.units if u.held and u.classes and not (u.entries or u.own_code)]
    if not units:
        return []
    who = units[0] if len(units) == 1 else f"{len(units)} units"
    return [f"Found no entry class in {who}, so none of that code is known to run."]
