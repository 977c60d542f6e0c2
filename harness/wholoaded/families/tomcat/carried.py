"""A webapp's copy of one of Tomcat's own libraries, where the webapp gets its copy."""

from collections.abc import Iterator

from wholoaded import gate
from wholoaded.model.artifacts import jar_of
from wholoaded.model.findings import Effect, Finding, FindingKind
from wholoaded.model.observation import is_provided
from wholoaded.model.survey import Defined, UnitSurvey

#: Tomcat keeps most of these to itself, but not its JDBC pool. Objects of the pool's types are
#: made for a <Resource>, and interceptors in lib/ extend them, so the two copies meet.
_TOMCATS = "org.apache.tomcat."


def findings(unit: UnitSurvey) -> Iterator[Finding]:
    """One for each jar."""
    told: set[str] = set()
    for name in sorted(each for each in unit.copies if each.startswith(_TOMCATS)):
        winner = unit.classes.get(name)
        if not isinstance(winner, Defined) or winner.source in told:
            continue
        copies = unit.copies[name]
        is_its_own = any(c.source == winner.source and c.node == unit.node for c in copies)
        tomcats = next((each.source for each in copies if is_provided(each.source)), None)
        if is_its_own and tomcats:
            told.add(winner.source)
            yield Finding(
                FindingKind.SHADOWED,
                gate.severity(Effect.HAZARD),
                unit.unit,
                name,
                f"{jar_of(winner.source)} is a second copy of {tomcats}",
                "Tomcat and the jars in its lib/ use Tomcat's copy. An object that passes between "
                "them and the webapp fails with a ClassCastException.",
                sources=(winner.source, tomcats),
                asked=name,
            )
