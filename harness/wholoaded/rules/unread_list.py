"""A list of classes that this release of its framework no longer reads."""

from collections.abc import Iterator

from wholoaded import gate
from wholoaded.diagnosis.scene import Scene
from wholoaded.model.artifacts import jar_of
from wholoaded.model.deployment import Deployment
from wholoaded.model.findings import Effect, Finding, FindingKind
from wholoaded.model.problems import Cause
from wholoaded.rules.rule import Rule


def _check(scene: Scene, _: Deployment) -> Iterator[Finding]:
    for each in scene.unit.unread:
        yield Finding(
            FindingKind.UNREAD_LIST,
            gate.severity(Effect.LOSS),
            scene.unit.unit,
            each.name,
            f"{each.path} in {each.source} lists classes that are no longer read from there",
            f"List it in {each.instead}.",
            sources=(each.source,),
            breaking=gate.breaks(Effect.LOSS),
        )


def _cause(finding: Finding, scene: Scene) -> Cause:
    jar = jar_of(finding.sources[0])
    instead = next(each.instead for each in scene.unit.unread if each.name == finding.name)
    if scene.is_own(jar):
        advice = f"List them in {instead}."
    else:
        advice = f"Use a release of {scene.coordinates(jar).at('')} that has {instead}."
    return Cause(f"The classes that {scene.called(jar)} lists are not applied", (jar,), advice)


RULE = Rule(
    FindingKind.UNREAD_LIST,
    "A list of classes is no longer read",
    "A jar lists classes in a file that its framework no longer reads, as Spring Boot 3 does "
    "not read auto-configurations from spring.factories.",
    "List them in the file that has replaced it, or use a later release of that jar.",
    check=_check,
    causes=(_cause,),
)
