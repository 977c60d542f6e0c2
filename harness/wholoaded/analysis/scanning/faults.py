"""Findings for references that would throw. An error needs evidence that the code is used."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from wholoaded.analysis.scanning import causes, duplicates
from wholoaded.analysis.scanning.ratings import Rater, Rating
from wholoaded.model.findings import Finding, FindingKind, Severity
from wholoaded.model.observation import Thrown
from wholoaded.model.survey import Defined, Evidence, Fault, Survey, UnitSurvey, package_of
from wholoaded.spi.scan_rules import ScanRules

EVIDENCE = {
    Evidence.SIGNATURE: "named only in a signature or an annotation",
    Evidence.GUARDED: "used only where linkage errors are caught",
    Evidence.UNGUARDED: "in code that no entry class is seen to reach",
    Evidence.IN_USE: "in code that reflection or configuration may lead to",
    Evidence.NEEDED_IN_USE: "needed by code that reflection or configuration may lead to",
    Evidence.REACHABLE: "reachable from an entry class",
    Evidence.LIKELY: "needed by code that is reachable from an entry class",
    Evidence.REACHABLE_IN_OWN_CODE: "reachable, in the application's own code",
    Evidence.UNCONDITIONAL: "on an unconditional path from an entry class",
    Evidence.ENTRY: "an entry class fails to load or link",
}
_CANNOT_DEFINE = (FindingKind.UNSUPPORTED_VERSION, FindingKind.UNLOADABLE)


def findings(unit: UnitSurvey, survey: Survey, rules: ScanRules[Any]) -> Iterator[Finding]:
    """One finding for each fault, told by its worst use, however many jars have it."""
    rater = Rater(unit, survey, rules)
    refused = {fault.name for fault in unit.faults if fault.kind in _CANNOT_DEFINE}
    nothing_loads = refused >= set(unit.held)
    alike: dict[tuple[str, ...], list[tuple[Fault, Rating]]] = defaultdict(list)
    for fault in unit.faults:
        rating = rater.rate(fault)
        if nothing_loads and fault.name in refused:
            rating = replace(rating, severity=Severity.ERROR, is_used=True)
        variant = fault.error if fault.kind is FindingKind.SPLIT_TYPE else fault.member
        alike[fault.kind, fault.name, variant or ""].append((fault, rating))
    for uses in alike.values():
        yield _finding(uses, unit, survey)


def _finding(uses: Sequence[tuple[Fault, Rating]], unit: UnitSurvey, survey: Survey) -> Finding:
    fault, rating = min(uses, key=lambda use: _worst_first(*use))
    involved = (fault.name, fault.user, package_of(fault.user))
    details = [fault.detail, rating.reason]
    if any(duplicates.is_by_chance(name, unit, survey) for name in involved):
        details.append("It depends on directory order.")
    # Asking for a missing supertype says more than asking for its subclass.
    is_direct = isinstance(unit.classes.get(fault.name), Thrown)
    user, holder = fault.user_source or "The configuration", _holder(fault, unit)
    return Finding(
        fault.kind,
        rating.severity,
        unit.unit,
        fault.name,
        causes.of(fault.kind, rating.severity, fault.name, user, holder),
        " ".join(filter(None, details)),
        member=fault.member,
        throws=fault.error,
        used_by=fault.user,
        evidence=EVIDENCE[fault.evidence],
        asked=fault.name if is_direct else fault.asked,
        breaking=rating.is_used,
        dangles_in=tuple(each.user_source for each, rated in uses if rated.dangles),
        is_plain=any(each.is_plain for each, _ in uses),
        user_source=fault.user_source or None,
        holder=holder,
        path=fault.path,
        affected=tuple(sorted({name for each, _ in uses for name in each.affected})),
    )


def _worst_first(fault: Fault, rating: Rating) -> tuple[int, bool, int, str]:
    return rating.severity.rank, not rating.is_used, -fault.evidence, fault.user


def _holder(fault: Fault, unit: UnitSurvey) -> str | None:
    winner = unit.classes.get(fault.name)
    return fault.lacking or (winner.source if isinstance(winner, Defined) else None)
