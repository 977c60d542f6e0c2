"""Findings for references that would throw. An error needs evidence that the code is used."""

from collections.abc import Iterator
from typing import Any

from wholoaded.analysis.scanning import duplicates
from wholoaded.model.findings import Finding, FindingKind, Severity
from wholoaded.model.observation import Thrown
from wholoaded.model.survey import Defined, Evidence, Fault, Survey, UnitSurvey
from wholoaded.spi.scan_rules import ScanRules

_EVIDENCE = {
    Evidence.SIGNATURE: "named only in a signature or an annotation",
    Evidence.GUARDED: "used only where linkage errors are caught",
    Evidence.UNGUARDED: "in code that no entry class is seen to reach",
    Evidence.REACHABLE: "reachable from an entry class",
    Evidence.REACHABLE_IN_OWN_CODE: "reachable, in the application's own code",
    Evidence.UNCONDITIONAL: "on an unconditional path from an entry class",
    Evidence.ENTRY: "an entry class fails to load or link",
}

#: The evidence that makes a warning and an error. Libraries are full of optional integrations,
#: so a missing class takes the most; a wrong version of a class that is there takes less.
_MISSING_CLASS = (Evidence.REACHABLE, Evidence.REACHABLE_IN_OWN_CODE)
_MISMATCH = (Evidence.UNGUARDED, Evidence.REACHABLE)
_CANNOT_DEFINE = (FindingKind.UNSUPPORTED_VERSION, FindingKind.UNLOADABLE)


def findings(unit: UnitSurvey, survey: Survey, rules: ScanRules[Any]) -> Iterator[Finding]:
    refused = {fault.name for fault in unit.faults if fault.kind in _CANNOT_DEFINE}
    nothing_loads = refused >= set(unit.held)
    for fault in unit.faults:
        severity = Severity.ERROR if nothing_loads and fault.name in refused else _severity(fault)
        involved = (fault.name, fault.user, fault.user.rpartition(".")[0])
        by_chance = any(duplicates.is_by_chance(name, unit, survey) for name in involved)
        is_missing = fault.kind is FindingKind.MISSING_CLASS
        is_optional = is_missing and rules.is_optional(fault.name, unit, survey)
        is_needed = fault.evidence >= Evidence.UNGUARDED and not is_optional and not _is_cast(fault)
        # Asking for a missing supertype says more than asking for its subclass.
        is_direct = isinstance(unit.classes.get(fault.name), Thrown)
        detail = f"{fault.detail} It depends on directory order." if by_chance else fault.detail
        yield Finding(
            fault.kind,
            severity,
            unit.unit,
            fault.name,
            _cause(fault, unit, severity),
            detail.strip(),
            member=fault.member,
            throws=fault.error,
            used_by=fault.user,
            evidence=_EVIDENCE[fault.evidence],
            asked=fault.name if is_direct else fault.asked,
            breaking=not by_chance and (severity is Severity.ERROR or is_needed),
        )


def _severity(fault: Fault) -> Severity:
    warning, error = _MISSING_CLASS if fault.kind is FindingKind.MISSING_CLASS else _MISMATCH
    if fault.evidence >= error and not _is_cast(fault):
        return Severity.ERROR
    return Severity.WARNING if fault.evidence >= warning else Severity.INFO


def _is_cast(fault: Fault) -> bool:
    """A cast is never sure to fail: the object may well be of the unit's own class."""
    return fault.error == "java.lang.ClassCastException"


def _cause(fault: Fault, unit: UnitSurvey, severity: Severity) -> str:
    user = fault.user_source or "The configuration"
    winner = unit.classes.get(fault.name)
    match fault.kind:
        case FindingKind.MISSING_MEMBER if isinstance(winner, Defined):
            if winner.source == user:
                return f"{user} uses members that its own classes neither have nor inherit"
            return f"{user} uses members that {winner.source} lacks"
        case FindingKind.MISSING_CLASS if severity is Severity.ERROR:
            package = fault.name.rpartition(".")[0] or "the default package"
            return f"Classes of {package} are missing"
        case FindingKind.MISSING_CLASS:
            return f"{user} refers to missing classes"
        case FindingKind.SPLIT_TYPE:
            return f"{user} and another loader's code mean different classes by one name"
        case FindingKind.UNSUPPORTED_VERSION:
            return f"{user} needs classes that are built for a later JDK"
    return f"{user} needs classes that cannot be defined"
