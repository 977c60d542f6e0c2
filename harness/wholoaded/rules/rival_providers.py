"""Several providers of a service of which only one is taken."""

from collections.abc import Iterator

from wholoaded import gate
from wholoaded.diagnosis.scene import Scene
from wholoaded.model.artifacts import jar_of
from wholoaded.model.deployment import Deployment
from wholoaded.model.findings import Effect, Finding, FindingKind
from wholoaded.model.problems import Cause
from wholoaded.rules.common import services
from wholoaded.rules.rule import Rule


def _check(scene: Scene, _: Deployment) -> Iterator[Finding]:
    for service in (each for each in scene.unit.services if services.takes_one(each)):
        providers = services.in_effect(service, scene.unit)
        sources = tuple(sorted({each.source for each in providers}))
        if len(sources) > 1:
            names = ", ".join(sorted(each.name for each in providers))
            yield Finding(
                FindingKind.RIVAL_PROVIDERS,
                gate.severity(Effect.HAZARD),
                scene.unit.unit,
                service.name,
                f"Only one provider is taken, and there is one in each of {', '.join(sources)}",
                f"The order of the jars picks among {names}.",
                sources=sources,
            )


def _cause(finding: Finding, scene: Scene) -> Cause:
    jars = tuple(map(jar_of, finding.sources))
    names = " and ".join(map(scene.called, jars))
    return Cause(f"{names} each provide {finding.name}, and only one is taken", jars, RULE.advice)


RULE: Rule = Rule(
    FindingKind.RIVAL_PROVIDERS,
    "Several providers compete",
    "Several jars provide a service of which only one provider is taken.",
    "Keep the one that you have configured, and exclude the rest from the build.",
    check=_check,
    causes=(_cause,),
)
