"""What counts as newly broken, and the file in which a project records what already is."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Literal

from wholoaded.analysis.scanning.supplies import Supplies
from wholoaded.analysis.scanning.units import bare, pair
from wholoaded.conformance import documents, tables
from wholoaded.diagnosis.scene import Scene
from wholoaded.model.artifacts import jar_name
from wholoaded.model.errors import InputError
from wholoaded.model.findings import Finding, FindingKind, Severity
from wholoaded.model.requests import name_of
from wholoaded.model.runs import Definitions, names_in
from wholoaded.model.survey import Library, Survey, UnitSurvey
from wholoaded.model.topology import Topology
from wholoaded.rules import passed_over

#: By kind of finding.
_Names = Mapping[str, Sequence[str]]
_REQUEST = FindingKind.REQUEST_FAILED
_NO_LOADER = (FindingKind.UNRESOLVED, FindingKind.UNDEPLOYABLE)


@dataclass(frozen=True, kw_only=True)
class Waiver:
    """Accepts the findings that match. In each text, `*` stands for any characters."""

    name: str
    reason: str
    kind: str = "*"
    from_: str = "*"

    def __post_init__(self) -> None:
        if not self.reason.strip():
            raise ValueError("a waiver needs a reason")

    def covers(self, finding: Finding) -> bool:
        return (
            _matches(self.name, finding.name, finding.subject)
            and _matches(self.kind, finding.kind)
            and _matches(self.from_, finding.unit, bare(finding.unit))
        )


@dataclass(frozen=True, kw_only=True)
class Known:
    """One unit's faults by kind: its errors, what else is in code in use, and what only dangles."""

    errors: _Names = field(default_factory=dict)
    used: _Names = field(default_factory=dict)
    dangling: _Names = field(default_factory=dict)
    #: Format 1 has none.
    supplies: Supplies | None = None
    #: Whether or not they can break an upgrade. Earlier releases did not save them.
    warnings: _Names | None = None
    #: By the subject of an error, the own classes that have it. Nor did they save these.
    users: _Names | None = None

    @classmethod
    def of(cls, unit: UnitSurvey | None, findings: Sequence[Finding]) -> "Known":
        others = [e for e in findings if e.can_break and e.severity is not Severity.ERROR]
        return cls(
            errors=_names(each for each in findings if each.severity is Severity.ERROR),
            used=_names(each for each in others if each.breaking),
            dangling=_names(each for each in others if not each.breaking),
            supplies=Supplies.of(unit) if unit else Supplies(),
            warnings=_names(each for each in findings if each.severity is Severity.WARNING),
            users={
                each.subject: each.affected
                for each in findings
                if each.severity is Severity.ERROR and each.affected
            },
        )

    def new_warnings(self, findings: Iterable[Finding]) -> list[Finding]:
        """Those that were neither a warning nor an error."""
        warnings = [each for each in findings if each.severity is Severity.WARNING]
        if self.supplies is None:  # Format 1 could not list every fault.
            return [each for each in warnings if not each.can_break]
        tables = (self.used, self.dangling) if self.warnings is None else (self.warnings,)
        listed = _keys(self.errors).union(*map(_keys, tables))
        return [each for each in warnings if _key(each) not in listed]

    def new_among(
        self, unit: UnitSurvey | None, findings: Sequence[Finding], loaded: Set[str]
    ) -> list[Finding]:
        """A fault is new if it is worse than it was. No fault of a class that was missing is.

        `loaded` has the classes that the code was seen to load, if it was run.
        """
        errors = _keys(self.errors)
        used = errors | _keys(self.used)
        listed = used | _keys(self.dangling)
        was_scanned = not any(kind in self.errors for kind in _NO_LOADER)

        def is_new(finding: Finding) -> bool:
            keys = {_key(finding), (FindingKind.MISSING_CLASS, finding.name)}
            if keys & listed and self._may_be_rated_anew(finding):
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
            is_lost = unit and self.supplies and self.supplies.had_what_is_needed(finding, unit)
            return bool(is_lost) and not keys & listed

        new = list(filter(is_new, findings))
        if self.supplies and unit and not unit.failure:
            told = {_key(each) for each in findings}
            # After an error, much is out of use that will be in use again once that is mended.
            if not any(each.severity is Severity.ERROR for each in new):
                new += passed_over.findings(unit, self.supplies.hooks)
            new += [each for each in self.supplies.lost_providers(unit) if _key(each) not in told]
        return new

    def _has_new_users(self, finding: Finding) -> bool:
        known = (self.users or {}).get(finding.subject, finding.affected)
        return not set(finding.affected) <= set(known)

    def _may_be_rated_anew(self, finding: Finding) -> bool:
        """An earlier release may have rated the same fault lower, unless it is beyond doubt."""
        jar = jar_name(finding.user_source or "")
        is_old_code = not self.supplies or jar in self.supplies.jars
        return self.users is None and is_old_code and not (finding.is_sure or finding.seen)


@dataclass(frozen=True, kw_only=True)
class Baseline:
    """Holds names alone, so it is the same on any machine and under any directory order."""

    format: Literal[1, 2]
    #: The runtime's label and the JDK's main release. Format 1 has neither.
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
        return cls(format=2, runtime=label, jdk=survey.jdk, units=units, recorded=recorded)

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
            libraries = tuple(map(Library, (known.supplies or Supplies()).jars))
            units.append(UnitSurvey(name, -1, (), libraries=libraries))
        old = Survey(survey.runtime, tuple(units), Topology({}))
        pairs = pair(self.units, survey.by_name)
        return {unit: Scene(old, old.by_name[was]) for unit, was in pairs.items()}

    def text(self) -> str:
        document: dict[str, object] = {
            "format": self.format,
            "runtime": self.runtime,
            "jdk": self.jdk,
            "waivers": [
                {"name": each.name, "reason": each.reason, "kind": each.kind, "from": each.from_}
                for each in self.waivers
            ],
            "units": {unit: asdict(known) for unit, known in self.units.items()},
        }
        if self.recorded:
            document["recorded"] = self.recorded
        return json.dumps(document, indent=1, sort_keys=True) + "\n"


def read(file: Path) -> Baseline:
    try:
        data = json.loads(documents.read_text(file))
    except (ValueError, RecursionError) as error:
        hint = "Correct it, or delete it and --save again."
        raise InputError(f"{file} is not JSON: {error}.", hint) from error
    return tables.validate(data, Baseline, file)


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
    """Earlier releases saved a request's name with its tokens."""
    listed = ((kind, name) for kind, names in table.items() for name in names)
    return {(kind, name_of(name) if kind == _REQUEST else name) for kind, name in listed}


def _matches(pattern: str, *texts: str) -> bool:
    return any(re.fullmatch(".*".join(map(re.escape, pattern.split("*"))), each) for each in texts)
