"""What a deployment is known to have wrong, and so what counts as newly broken."""

from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import dataclass, field

from wholoaded.analysis.scanning.supplies import Supplies
from wholoaded.diagnosis.scene import Scene
from wholoaded.model.artifacts import jar_name
from wholoaded.model.findings import Finding, FindingKind, Severity
from wholoaded.model.runs import Definitions, names_in
from wholoaded.model.survey import Library, Survey, UnitSurvey
from wholoaded.model.topology import Topology
from wholoaded.model.units import bare, pair
from wholoaded.model.waivers import Waiver
from wholoaded.rules import passed_over

#: By kind of finding.
_Names = Mapping[str, Sequence[str]]
_NO_LOADER = (FindingKind.UNRESOLVED, FindingKind.UNDEPLOYABLE)


@dataclass(frozen=True, kw_only=True)
class Known:
    """One unit's faults by kind: its errors, what else is in code in use, and what only dangles."""

    errors: _Names = field(default_factory=dict)
    used: _Names = field(default_factory=dict)
    dangling: _Names = field(default_factory=dict)
    supplies: Supplies = field(default_factory=Supplies)
    #: Whether or not they can break an upgrade.
    warnings: _Names = field(default_factory=dict)
    #: By the subject of an error, the own classes that have it.
    users: _Names = field(default_factory=dict)
    #: What a release with other rules has listed. It may be rated higher now, and is no worse.
    inherited: _Names = field(default_factory=dict)

    @classmethod
    def of(cls, unit: UnitSurvey | None, findings: Sequence[Finding]) -> "Known":
        supplies = Supplies.of(unit) if unit else Supplies()
        errors = [each for each in findings if each.severity is Severity.ERROR]
        others = [e for e in findings if not e.breaking and e.severity is not Severity.ERROR]
        return cls(
            errors=_names(errors),
            used=_names(e for e in findings if e.breaking and e.severity is not Severity.ERROR),
            # What was never there cannot be lost, and so needs no line.
            dangling=_names(
                each for each in others if each.failed_classes or supplies.had_what_is_needed(each)
            ),
            supplies=supplies,
            warnings=_names(each for each in findings if each.severity is Severity.WARNING),
            users={each.subject: each.affected for each in errors if each.affected},
        )

    def new_warnings(self, findings: Iterable[Finding]) -> list[Finding]:
        """Those that were neither a warning nor an error."""
        listed = _keys(self.errors) | _keys(self.warnings)
        return [e for e in findings if e.severity is Severity.WARNING and _key(e) not in listed]

    def new_among(
        self, unit: UnitSurvey | None, findings: Sequence[Finding], loaded: Set[str]
    ) -> list[Finding]:
        """A fault is new if it is worse than it was. No fault of a class that was missing is.

        `loaded` has the classes that the code was seen to load, if it was run.
        """
        errors = _keys(self.errors)
        used = errors | _keys(self.used)
        listed = used | _keys(self.dangling)
        inherited = _keys(self.inherited)
        was_scanned = not any(kind in self.errors for kind in _NO_LOADER)

        def is_new(finding: Finding) -> bool:
            keys = {_key(finding), (FindingKind.MISSING_CLASS, finding.name)}
            if keys & inherited and self._may_be_rated_anew(finding):
                return False
            if finding.severity is Severity.ERROR:
                is_known = _key(finding) in errors if finding.seen else bool(keys & errors)
                return not is_known or self._has_new_users(finding)
            did_load = not loaded.isdisjoint(finding.failed_classes)
            if did_load and finding.severity is Severity.WARNING and _key(finding) not in listed:
                return True
            if not was_scanned:
                return False
            if finding.breaking:
                return not keys & used
            return self.supplies.had_what_is_needed(finding) and not keys & listed

        new = list(filter(is_new, findings))
        if unit and not unit.failure:
            told = {_key(each) for each in findings}
            # After an error, much is out of use that will be in use again once that is mended.
            if not any(each.severity is Severity.ERROR for each in new):
                new += passed_over.findings(unit, self.supplies.hooks)
            new += [each for each in self.supplies.lost_providers(unit) if _key(each) not in told]
        return new

    def _has_new_users(self, finding: Finding) -> bool:
        known = self.users.get(finding.subject, finding.affected)
        return not set(finding.affected) <= set(known)

    def _may_be_rated_anew(self, finding: Finding) -> bool:
        """Unless it is beyond doubt, or is in a jar that is known to be new."""
        jars = self.supplies.jars
        is_new_code = jars and jar_name(finding.user_source or "") not in jars
        return not (is_new_code or finding.is_sure or finding.seen)


@dataclass(frozen=True, kw_only=True)
class Baseline:
    """Holds names alone, so it is the same on any machine and under any directory order."""

    #: The runtime's label and the JDK's main release.
    runtime: str | None = None
    jdk: int | None = None
    waivers: Sequence[Waiver] = ()
    units: Mapping[str, Known]
    #: What was loaded, if the code was run.
    recorded: Definitions = field(default_factory=dict)

    @classmethod
    def of(cls, survey: Survey, findings: Iterable[Finding]) -> "Baseline":
        units = {
            unit: Known.of(survey.by_name.get(unit), own)
            for unit, own in _by_unit(survey, findings).items()
        }
        label, recorded = survey.runtime.label, survey.run.definitions
        return cls(runtime=label, jdk=survey.jdk, units=units, recorded=recorded)

    def new_among(self, survey: Survey, findings: Sequence[Finding]) -> list[Finding]:
        """What breaks since the baseline: some of these findings, and providers that are lost."""
        listed = _by_unit(survey, findings)
        pairs = pair(self.units, listed)
        loaded = names_in(self.recorded)
        new = []
        for unit, own in listed.items():
            if unit in pairs:
                new += self.units[pairs[unit]].new_among(survey.by_name.get(unit), own, loaded)
            else:
                new += [each for each in own if each.severity is Severity.ERROR]
        positions = {each: position for position, each in enumerate(findings)}
        return sorted(new, key=lambda each: positions.get(each, -1))

    def new_warnings(self, survey: Survey, findings: Sequence[Finding]) -> list[Finding]:
        """The warnings that the baseline lacks. Some of them may be breaks too."""
        listed = _by_unit(survey, findings)
        pairs, nothing = pair(self.units, listed), Known.of(None, ())
        known = {unit: self.units[pairs[unit]] if unit in pairs else nothing for unit in listed}
        return [each for unit, own in listed.items() for each in known[unit].new_warnings(own)]

    def scenes(self, survey: Survey) -> dict[str, Scene]:
        """By unit of the survey, what it was. That is no more than the names of its jars."""
        units = []
        for name, known in self.units.items():
            libraries = tuple(map(Library, known.supplies.jars))
            units.append(UnitSurvey(name, -1, (), libraries=libraries))
        old = Survey(survey.runtime, tuple(units), Topology({}))
        pairs = pair(self.units, survey.by_name)
        return {unit: Scene(old, old.by_name[was]) for unit, was in pairs.items()}


def _by_unit(survey: Survey, findings: Iterable[Finding]) -> dict[str, list[Finding]]:
    """The warnings, and the findings that can break an upgrade."""
    listed: dict[str, list[Finding]] = {unit: [] for unit in survey.by_name}
    for each in findings:
        if each.can_break or each.severity is Severity.WARNING:
            listed.setdefault(each.unit, []).append(each)
    return listed


def _names(findings: Iterable[Finding]) -> _Names:
    names: dict[str, list[str]] = {}
    for kind, name in sorted(set(map(_key, findings))):
        names.setdefault(kind, []).append(name)
    return names


def _key(finding: Finding) -> tuple[str, str]:
    return finding.kind, bare(finding.name) if finding.name == finding.unit else finding.subject


def _keys(table: _Names) -> set[tuple[str, str]]:
    return {(kind, name) for kind, names in table.items() for name in names}
