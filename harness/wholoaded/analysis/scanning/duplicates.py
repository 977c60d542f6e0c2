"""Findings for names with more than one copy."""

from collections.abc import Iterator

from wholoaded.model.findings import Finding, FindingKind, Severity
from wholoaded.model.observation import is_provided
from wholoaded.model.survey import Defined, Survey, UnitSurvey


def findings(unit: UnitSurvey, survey: Survey) -> Iterator[Finding]:
    for name, copies in sorted(unit.copies.items()):
        winner = unit.classes[name]
        if not isinstance(winner, Defined):
            continue
        # One of the runtime's own jars that loses is not worth a finding.
        losers = [c for c in copies if c.source != winner.source and not is_provided(c.source)]
        if not losers:
            continue
        differ = any(copy.sha256 != winner.sha256 for copy in losers)
        what = f"{'different' if differ else 'identical'} copies in"
        sources = (winner.source, *sorted(copy.source for copy in losers))
        cause = f"{sources[0]} hides {what} {', '.join(sources[1:])}"
        rivals = _rival_hashes(name, unit, survey)
        if rivals:
            sources = tuple(sorted(sources))
            cause = f"Directory order picks among {what} {', '.join(sources)}"
        severity = Severity.WARNING if differ else Severity.INFO
        kinds = [FindingKind.SHADOWED]
        if len(rivals) > 1:
            kinds.insert(0, FindingKind.ORDER_DEPENDENT)
        for kind in kinds:
            yield Finding(kind, severity, unit.unit, name, cause, sources=sources, asked=name)


def is_by_chance(name: str, unit: UnitSurvey, survey: Survey) -> bool:
    """Whether directory order chose this name's winner among copies that differ."""
    return len(_rival_hashes(name, unit, survey)) > 1


def _rival_hashes(name: str, unit: UnitSurvey, survey: Survey) -> set[str]:
    """The hashes of all that directory order chose among, if it did."""
    copies, won = unit.copies.get(name, ()), unit.classes.get(name)
    winner = next((c for c in copies if isinstance(won, Defined) and c.source == won.source), None)
    rivals = survey.topology.rivals(winner, copies) if winner else []
    return {copy.sha256 for copy in (*rivals, winner) if copy and rivals}
