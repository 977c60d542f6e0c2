"""What counts as newly broken, and the file in which a project records what already is."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import ClassVar, Literal

from wholoaded.analysis.scanning.units import bare, pair
from wholoaded.conformance import documents
from wholoaded.model.errors import InputError
from wholoaded.model.findings import BaselineStatus, Finding, FindingKind, Severity

_NO_LOADER = (FindingKind.UNRESOLVED, FindingKind.UNDEPLOYABLE)


@dataclass(frozen=True, kw_only=True)
class Waiver:
    """Accepts the findings that match. In each text, `*` stands for any characters."""

    __pydantic_config__: ClassVar = documents.TABLE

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
    """One unit's faults by kind: its errors, and what dangles without being shown to run."""

    __pydantic_config__: ClassVar = documents.TABLE

    errors: Mapping[str, Sequence[str]] = field(default_factory=dict)
    dangling: Mapping[str, Sequence[str]] = field(default_factory=dict)

    @classmethod
    def of(cls, findings: Iterable[Finding]) -> "Known":
        errors: dict[str, list[str]] = {}
        dangling: dict[str, list[str]] = {}
        for kind, name, is_error in sorted(
            {(*_key(f), f.severity is Severity.ERROR) for f in findings}
        ):
            (errors if is_error else dangling).setdefault(kind, []).append(name)
        return cls(errors=errors, dangling=dangling)

    def new_among(self, findings: Iterable[Finding]) -> list[Finding]:
        """What dangled is new once it is shown to run. No fault of a missing class is new."""
        errors, dangling = _keys(self.errors), _keys(self.dangling)
        was_scanned = not any(kind in self.errors for kind in _NO_LOADER)

        def is_new(finding: Finding) -> bool:
            keys = {_key(finding), (FindingKind.MISSING_CLASS, finding.name)}
            if finding.severity is Severity.ERROR:
                return not keys & errors
            return was_scanned and not (keys & errors or keys & dangling)

        return list(filter(is_new, findings))


@dataclass(frozen=True, kw_only=True)
class Baseline:
    """Holds names alone, so it is the same on any machine and under any directory order."""

    __pydantic_config__: ClassVar = documents.TABLE

    format: Literal[1]
    waivers: Sequence[Waiver] = ()
    units: Mapping[str, Known]

    @classmethod
    def of(cls, units: Iterable[str], findings: Iterable[Finding]) -> "Baseline":
        listed = _by_unit(units, findings)
        return cls(format=1, units={unit: Known.of(own) for unit, own in listed.items()})

    def new_among(self, units: Iterable[str], findings: Iterable[Finding]) -> set[Finding]:
        """New errors, and what is newly missing in unguarded code of a unit with an old side."""
        listed = _by_unit(units, findings)
        pairs = pair(self.units, listed)
        return {
            each
            for unit, own in listed.items()
            for each in (
                self.units[pairs[unit]].new_among(own)
                if unit in pairs
                else [each for each in own if each.severity is Severity.ERROR]
            )
        }

    def applied(
        self, units: Sequence[str], findings: Sequence[Finding]
    ) -> tuple[list[Finding], list[str]]:
        """The findings with only the new ones as errors, and notes on what has gone stale."""
        new = self.new_among(units, findings)

        def rated(finding: Finding) -> Finding:
            if not finding.breaking:  # An error by directory order is no regression.
                is_error = finding.severity is Severity.ERROR
                return replace(finding, severity=Severity.WARNING) if is_error else finding
            accepted = replace(finding, severity=Severity.INFO)
            if finding not in new:
                return replace(accepted, baseline=BaselineStatus.KNOWN)
            if waiver := next((each for each in self.waivers if each.covers(finding)), None):
                return replace(accepted, baseline=BaselineStatus.WAIVED, detail=waiver.reason)
            return replace(finding, severity=Severity.ERROR, baseline=BaselineStatus.NEW)

        present = pair(self.units, _by_unit(units, findings)).values()
        if self.units and not present:
            raise InputError(
                f"The baseline is of other files: of {', '.join(list(self.units)[:3])}.",
                "Give this deployment's own, or --save a new one.",
            )
        stale = [each for each in self.waivers if not any(map(each.covers, new))]
        return list(map(rated, findings)), [
            *(f"The waiver for {each.name} is stale: it covers nothing new." for each in stale),
            *(f"{unit} is in the baseline only." for unit in self.units if unit not in present),
        ]

    def text(self) -> str:
        document = {
            "format": self.format,
            "waivers": [
                {"name": each.name, "reason": each.reason, "kind": each.kind, "from": each.from_}
                for each in self.waivers
            ],
            "units": {
                unit: {"errors": known.errors, "dangling": known.dangling}
                for unit, known in self.units.items()
            },
        }
        return json.dumps(document, indent=1, sort_keys=True) + "\n"


def read(file: Path) -> Baseline:
    try:
        data = json.loads(documents.read_text(file))
    except (ValueError, RecursionError) as error:
        hint = "Correct it, or delete it and --save again."
        raise InputError(f"{file} is not JSON: {error}.", hint) from error
    return documents.validate(data, Baseline, file)


def _by_unit(units: Iterable[str], findings: Iterable[Finding]) -> dict[str, list[Finding]]:
    """The findings that can break an upgrade."""
    listed: dict[str, list[Finding]] = {unit: [] for unit in units}
    for each in findings:
        if each.breaking:
            listed.setdefault(each.unit, []).append(each)
    return listed


def _key(finding: Finding) -> tuple[str, str]:
    return finding.kind, bare(finding.name) if finding.name == finding.unit else finding.subject


def _keys(table: Mapping[str, Sequence[str]]) -> set[tuple[str, str]]:
    return {(kind, name) for kind, names in table.items() for name in names}


def _matches(pattern: str, *texts: str) -> bool:
    return any(re.fullmatch(".*".join(map(re.escape, pattern.split("*"))), each) for each in texts)
