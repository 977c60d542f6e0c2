"""Names with more than one copy, and what picks the winner."""

from collections.abc import Iterator
from dataclasses import replace

from wholoaded import gate
from wholoaded.diagnosis.scene import Scene
from wholoaded.model.deployment import Deployment
from wholoaded.model.findings import Effect, Finding, FindingKind
from wholoaded.model.observation import is_provided
from wholoaded.model.survey import Defined, Survey, UnitSurvey
from wholoaded.rules.common import copies, versions
from wholoaded.rules.rule import Rule


def _check(scene: Scene, _: Deployment) -> Iterator[Finding]:
    unit, survey = scene.unit, scene.survey
    for name, held in sorted(unit.copies.items()):
        winner = unit.classes[name]
        if not isinstance(winner, Defined):
            continue
        # One of the runtime's own jars that loses is not worth a finding.
        losers = [c for c in held if c.source != winner.source and not is_provided(c.source)]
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
        severity = gate.severity(Effect.HAZARD if differ else Effect.HARMLESS)
        kinds = [FindingKind.SHADOWED]
        if len(rivals) > 1:
            kinds.insert(0, FindingKind.ORDER_DEPENDENT)
        for kind in kinds:
            yield Finding(kind, severity, unit.unit, name, cause, sources=sources, asked=name)


def by_order_of_asking(finding: Finding) -> Finding:
    """For one that fresh loaders do not show."""
    return replace(
        finding,
        kind=FindingKind.ORDER_DEPENDENT,
        severity=gate.severity(Effect.HAZARD),
        cause=f"In {finding.unit}, what loads depends on what was loaded before",
        breaking=False,
        dangles_in=(),
    )


def is_by_chance(name: str, unit: UnitSurvey, survey: Survey) -> bool:
    """Whether directory order chose this name's winner among copies that differ."""
    return len(_rival_hashes(name, unit, survey)) > 1


def _rival_hashes(name: str, unit: UnitSurvey, survey: Survey) -> set[str]:
    """The hashes of all that directory order chose among, if it did."""
    held, won = unit.copies.get(name, ()), unit.classes.get(name)
    winner = next((c for c in held if isinstance(won, Defined) and c.source == won.source), None)
    rivals = survey.topology.rivals(winner, held) if winner else []
    return {copy.sha256 for copy in (*rivals, winner) if copy and rivals}


SHADOWED = Rule(
    FindingKind.SHADOWED,
    "One copy of a class hides another",
    "Several jars have a class, and only one copy is loaded; or a WAR has its own copy of "
    "Tomcat's JDBC pool.",
    "Keep one of those jars, and exclude the rest.",
    check=_check,
    causes=(copies.cause,),
)
ORDER_DEPENDENT = Rule(
    FindingKind.ORDER_DEPENDENT,
    "Order decides which class is loaded",
    "The order of a folder, or what was loaded before, picks among copies that differ.",
    "Leave one way to get these classes, so that order cannot matter.",
    causes=(copies.cause, versions.of_a_supertype),
)
