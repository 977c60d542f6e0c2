"""Findings for references that would throw, each as the gate rates it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from wholoaded import gate
from wholoaded.analysis.scanning.ties import Ties
from wholoaded.gate import IfNew, Tie, Verdict
from wholoaded.model.findings import Effect, Finding, FindingKind
from wholoaded.model.observation import Thrown
from wholoaded.model.survey import Defined, Fault, Reach, Survey, UnitSurvey, package_of
from wholoaded.rules import duplicates, sentence
from wholoaded.spi.scan_rules import ScanRules

_CANNOT_DEFINE = (FindingKind.UNSUPPORTED_VERSION, FindingKind.UNLOADABLE)
#: A cast fails only if the object is of the other loader's class, which bytecode does not tell.
_CAST = "java.lang.ClassCastException"
_MAY_BE_HARMLESS = gate.of(Effect.HAZARD)


class _Rated(NamedTuple):
    fault: Fault
    verdict: Verdict
    reason: str = ""


def findings(unit: UnitSurvey, survey: Survey, rules: ScanRules[Any]) -> Iterator[Finding]:
    """One finding for each fault, told by its worst use, however many jars have it."""
    ties = Ties(unit, survey, rules)
    refused = {fault.name for fault in unit.faults if fault.kind in _CANNOT_DEFINE}
    nothing_loads = refused >= set(unit.held)
    least = Reach.IN_USE if rules.is_used_by_others(unit, survey) else Reach.UNUSED
    alike: dict[tuple[str, ...], list[_Rated]] = defaultdict(list)
    # The rule for bad providers tells of those that a ServiceLoader is seen to ask for.
    providers = {x.name for each in unit.services if each.lookup for x in each.providers if x.needs}
    for found in unit.faults:
        is_told = found.user in providers and found.reach > Reach.UNUSED
        fault = replace(found, reach=Reach.UNUSED) if is_told else found
        if fault.reach is Reach.GUARDED:
            rated = _Rated(fault, gate.verdict(fault.reach, Tie.UNKNOWN))
        else:
            is_sure = nothing_loads and fault.name in refused
            tie, reason = ties.of(fault)
            verdict = gate.verdict(Reach.SURE if is_sure else max(fault.reach, least), tie)
            rated = _Rated(fault, _MAY_BE_HARMLESS if fault.error == _CAST else verdict, reason)
        variant = fault.error if fault.kind is FindingKind.SPLIT_TYPE else fault.member
        alike[fault.kind, fault.name, variant or ""].append(rated)
    for uses in alike.values():
        yield _finding(uses, unit, survey)


def _finding(uses: Sequence[_Rated], unit: UnitSurvey, survey: Survey) -> Finding:
    fault, verdict, reason = min(uses, key=_worst_first)
    involved = (fault.name, fault.user, package_of(fault.user))
    details = [fault.detail, reason]
    if any(duplicates.is_by_chance(name, unit, survey) for name in involved):
        details.append("It depends on directory order.")
    # Asking for a missing supertype says more than asking for its subclass.
    is_direct = isinstance(unit.classes.get(fault.name), Thrown)
    user, holder = fault.user_source or "The configuration", _holder(fault, unit)
    if_lost = (each.fault for each in uses if each.verdict.if_new is IfNew.BREAKS_IF_LOST)
    return Finding(
        fault.kind,
        verdict.severity,
        unit.unit,
        fault.name,
        sentence(fault.kind, verdict.severity, fault.name, user, holder),
        " ".join(filter(None, details)),
        member=fault.member,
        throws=fault.error,
        used_by=fault.user,
        evidence=fault.reach.text,
        asked=fault.name if is_direct else fault.asked,
        breaking=verdict.if_new is IfNew.BREAKS,
        dangles_in=tuple(each.user_source for each in if_lost),
        is_sure=fault.reach is Reach.SURE,
        message=fault.detail,
        option=fault.option,
        user_source=fault.user_source or None,
        holder=holder,
        involved=fault.involved,
        path=fault.path,
        affected=tuple(sorted({name for each in uses for name in each.fault.affected})),
    )


def _worst_first(use: _Rated) -> tuple[int, int, int, str]:
    return use.verdict.severity.rank, use.verdict.if_new.value, -use.fault.reach, use.fault.user


def _holder(fault: Fault, unit: UnitSurvey) -> str | None:
    winner = unit.classes.get(fault.name)
    return fault.lacking or (winner.source if isinstance(winner, Defined) else None)
