"""A provider that a file in META-INF/services lists, and that cannot be made."""

from collections.abc import Iterator

from wholoaded import gate
from wholoaded.diagnosis.scene import Scene
from wholoaded.gate import IfNew, Tie
from wholoaded.model.artifacts import jar_of
from wholoaded.model.deployment import Deployment
from wholoaded.model.findings import Finding, FindingKind
from wholoaded.model.problems import Cause
from wholoaded.model.survey import Provider, Reach, Service, UnitSurvey
from wholoaded.rules import missing_class
from wholoaded.rules.common import services
from wholoaded.rules.rule import Rule


def _check(scene: Scene, _: Deployment) -> Iterator[Finding]:
    """ServiceLoader throws when it comes to one, and gives none of those after it."""
    for service in (each for each in scene.unit.services if each.loads):
        for position, provider in enumerate(service.providers):
            if provider.problem:
                is_met = position == 0 or not services.takes_one(service)
                yield _finding(provider, service, is_met, scene.unit)


def _finding(provider: Provider, service: Service, is_met: bool, unit: UnitSurvey) -> Finding:
    lookup = service.lookup
    if is_met and lookup and lookup.reach >= Reach.NEEDED:
        reach = lookup.reach
    elif services.is_looked_up(service) or provider.source in unit.own_code:
        reach = Reach.IN_USE
    else:
        reach = Reach.UNUSED
    verdict = gate.verdict(reach, Tie.REQUIRED)
    return Finding(
        FindingKind.BAD_PROVIDER,
        verdict.severity,
        unit.unit,
        provider.name,
        f"{provider.source} lists providers of {service.name} that cannot be made",
        f"It {provider.problem}.",
        throws="java.util.ServiceConfigurationError" if lookup else None,
        used_by=lookup.user if lookup else None,
        evidence=lookup.reach.text if lookup else None,
        sources=(provider.source,),
        asked=provider.needs or provider.name,
        breaking=is_met and verdict.if_new is IfNew.BREAKS,
    )


def _cause(finding: Finding, scene: Scene) -> Cause:
    sources = tuple(map(jar_of, finding.sources))
    if sources and finding.asked and finding.asked != finding.name:
        return missing_class.of_class(finding.asked, sources[0], finding.severity, scene)
    return Cause(finding.cause, sources, RULE.advice)


RULE: Rule = Rule(
    FindingKind.BAD_PROVIDER,
    "A service provider cannot be made",
    "A line in META-INF/services names a class that is absent, does not link, is no subtype "
    "or cannot be made.",
    "Correct its file in META-INF/services, or use a release of the jar that suits the others.",
    check=_check,
    wording=lambda it: f"{it.user} looks for a service whose provider cannot be used",
    causes=(_cause,),
)
