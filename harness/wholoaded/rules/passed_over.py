"""Own classes that a library found by a type or an annotation, which now no library knows."""

from collections.abc import Collection, Iterator

from wholoaded import gate
from wholoaded.diagnosis.scene import Scene
from wholoaded.model.changes import some
from wholoaded.model.findings import Effect, Finding, FindingKind
from wholoaded.model.problems import Cause
from wholoaded.model.survey import Defined, UnitSurvey, package_of
from wholoaded.rules.common import namespaces
from wholoaded.rules.rule import Rule


def findings(unit: UnitSurvey, once_known: Collection[str]) -> Iterator[Finding]:
    for hook in unit.hooks:
        # Many annotations are only for tools, so an absent one tells nothing unless it was renamed.
        is_here = isinstance(unit.classes.get(hook.name), Defined)
        is_lost = hook.name in once_known and not hook.is_known
        if is_lost and (is_here or namespaces.twin(hook.name, unit)):
            yield Finding(
                FindingKind.PASSED_OVER,
                gate.severity(Effect.LOSS),
                unit.unit,
                hook.name,
                f"No library in use knows {hook.name} any more",
                f"So {some(hook.users)} may be passed over.",
                breaking=gate.breaks(Effect.LOSS),
                affected=hook.users,
            )


def _cause(finding: Finding, scene: Scene) -> Cause:
    package, twin = package_of(finding.name), namespaces.twin(finding.name, scene.unit)
    own = tuple(dict.fromkeys(filter(None, map(scene.source_of, finding.affected))))
    advice = "Put back the library that used them, or change them to suit what replaces it."
    return Cause(
        f"Your classes that use {package} are passed over",
        own,
        f"Convert them to {twin}." if twin else advice,
    )


RULE = Rule(
    FindingKind.PASSED_OVER,
    "Your classes are passed over",
    "Your classes have a type or an annotation that a library in use knew on the old side, "
    "and that none knows now, as a javax filter under Spring Boot 3.",
    "Convert them to the type or the annotation that has replaced it.",
    causes=(_cause,),
)
