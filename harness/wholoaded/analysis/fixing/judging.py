"""What still keeps a changed copy from being a fix. It asks the judge of `scan` and `diff`."""

from collections.abc import Collection, Iterator
from dataclasses import replace

from wholoaded.analysis.scanning import accepting, faults, scanner
from wholoaded.analysis.scanning.application import Application
from wholoaded.analysis.scanning.baselines import Baseline
from wholoaded.analysis.scanning.ties import Ties
from wholoaded.diagnosis.scene import Scene
from wholoaded.gate import Tie
from wholoaded.model.artifacts import jar_name
from wholoaded.model.findings import BaselineStatus, Finding, Severity
from wholoaded.model.results import Report
from wholoaded.model.survey import Fault, Reach, Survey, UnitSurvey, package_of
from wholoaded.model.units import bare, pair

#: A finding's unit, kind and subject.
Key = tuple[str, str, str]


class Judge:
    """`base` is what the old side of a pull request was found to be."""

    def __init__(
        self, application: Application, survey: Survey, base: tuple[Survey, Baseline] | None
    ) -> None:
        self._waivers = application.engine.options.accept
        self._rules = application.engine.family.scan_rules
        self._old = base[0] if base else None
        self._base = base[1] if base else None
        self.report, self._unchanged = scanner.report_on(application, survey, self._base)
        surveys = (survey, base[0]) if base else (survey,)
        self._had = {
            _key_of(fault) for each in surveys for unit in each.units for fault in unit.faults
        }

    def before(self, survey: Survey) -> dict[str, Scene]:
        """By unit, what it was on the old side."""
        if not self._old:
            return {}
        pairs = pair(self._old.by_name, survey.by_name).items()
        return {unit: Scene(self._old, self._old.by_name[was]) for unit, was in pairs}

    def errors(self, report: Report) -> list[Finding]:
        """A request that is answered with 404 is only a warning, and yet is no proof of a fix."""
        rated = (each for each in report.findings if each.baseline is not BaselineStatus.WAIVED)
        return [each for each in rated if each.severity is Severity.ERROR or each.is_failed_run]

    def of_copy(
        self, copy: Application, survey: Survey, changed: Collection[str]
    ) -> tuple[Report, list[Finding]]:
        """With its errors, and as errors all that the `changed` jars newly have wrong."""
        report = scanner.report_on(copy, survey, self._base)[0]
        new = self._unchanged.new_warnings(survey, report.findings)
        if not self._base:
            new += self._unchanged.new_among(survey, report.findings)
        new += (each for unit in survey.units for each in self._misfits(unit, survey, changed))
        errors = (replace(each, severity=Severity.ERROR) for each in new)
        accepted = (accepting.waived(each, self._waivers) for each in errors)
        found = (*self.errors(report), *self.errors(replace(report, findings=tuple(accepted))))
        return report, list({key(each): each for each in reversed(found)}.values())[::-1]

    def _misfits(
        self, unit: UnitSurvey, survey: Survey, changed: Collection[str]
    ) -> Iterator[Finding]:
        """Those between a changed jar and the rest, even in code that is not seen to run."""
        ties = Ties(unit, survey, self._rules)
        holders = {p: source for source, each in unit.packages_by_source.items() for p in each}

        def is_between(fault: Fault) -> bool:
            holder = unit.jar_with(fault.name) or holders.get(package_of(fault.name), "")
            return (jar_name(fault.user_source) in changed) != (jar_name(holder) in changed)

        new = (x for x in unit.faults if x.reach > Reach.GUARDED and _key_of(x) not in self._had)
        firm = (x for x in new if is_between(x) and ties.of(x)[0] in (Tie.OWN, Tie.REQUIRED))
        return faults.findings(replace(unit, faults=tuple(firm)), survey, self._rules)


def key(finding: Finding) -> Key:
    return bare(finding.unit), finding.kind, bare(finding.subject)


def _key_of(fault: Fault) -> tuple[str, str, str | None]:
    return fault.kind, fault.name, fault.member
