"""Two jars that cannot be used together, as logging bridges that feed each other cannot."""

from collections.abc import Iterator

from wholoaded import gate, knowledge
from wholoaded.diagnosis.scene import Scene
from wholoaded.gate import IfNew, Tie
from wholoaded.knowledge import rivals
from wholoaded.knowledge.rivals import Pair
from wholoaded.model.artifacts import jar_name, jar_of
from wholoaded.model.deployment import Deployment
from wholoaded.model.findings import Effect, Finding, FindingKind
from wholoaded.model.problems import Cause, Edit
from wholoaded.model.survey import Reach, Survey, UnitSurvey
from wholoaded.rules.rule import Rule


def _check(scene: Scene, _: Deployment) -> Iterator[Finding]:
    """An error only if the binding that fails is sure to be taken."""
    unit, survey = scene.unit, scene.survey
    bindings = _possible_bindings(unit, survey)
    is_sure = len(bindings) == 1 and not _is_set(rivals.CHOICE, survey)
    for binding in bindings:
        pairs = (each for each in rivals.PAIRS if not _is_set(each.unless_set, survey))
        pair = next((each for each in pairs if _fits(each, binding, unit)), None)
        if pair and (other := unit.jar_with(pair.other)):
            doubt = "" if is_sure else f" That is so if SLF4J takes {jar_name(binding)}."
            verdict = gate.verdict(Reach.SURE if is_sure else Reach.IN_USE, Tie.REQUIRED)
            yield Finding(
                FindingKind.EXCLUSIVE_JARS,
                verdict.severity if pair.throws else gate.severity(Effect.HAZARD),
                unit.unit,
                pair.other,
                f"{binding} cannot be used together with {other}",
                pair.why + doubt,
                throws=pair.throws,
                sources=(binding, other),
                breaking=bool(pair.throws) and verdict.if_new is IfNew.BREAKS,
            )


def _cause(finding: Finding, scene: Scene) -> Cause:
    binding, other = finding.sources
    pair = next(each for each in rivals.PAIRS if each.other == finding.name)
    return Cause(
        f"{scene.called(binding)} cannot be used together with {scene.called(other)}",
        finding.sources,
        pair.advice.format(binding=scene.coordinates(binding), other=scene.coordinates(other)),
        edits=(Edit(remove=binding), Edit(remove=other)),
    )


def _fits(pair: Pair, binding: str, unit: UnitSurvey) -> bool:
    other = unit.jar_with(pair.other)
    if not other or (pair.beside and not unit.jar_with(pair.beside)):
        return False
    # In a jar that others were merged into, what is left of each is not known.
    return other != binding and (not pair.binding or unit.jar_with(pair.binding) == binding)


def _possible_bindings(unit: UnitSurvey, survey: Survey) -> list[str]:
    """The jar of the one that is taken, or all those among which directory order picks."""
    service = next((each for each in unit.services if each.name == rivals.SERVICE), None)
    if service and service.loads:
        jars = [jar_of(each.source) for each in service.providers if not each.problem]
    else:
        name = knowledge.SERVICES[rivals.SERVICE].old_binding or ""
        winner = unit.jar_with(name)
        jars = [winner, *(jar_of(c.source) for c in unit.copies.get(name, ()))] if winner else []
    nodes = survey.topology.nodes
    roots = nodes[unit.node].roots if unit.node in nodes else ()
    unsorted = {each.source for each in roots if each.unsorted}
    return sorted(unsorted.intersection(jars)) if jars and jars[0] in unsorted else jars[:1]


def _is_set(key: str | None, survey: Survey) -> bool:
    launch = survey.runtime.launch
    is_an_option = any(each.startswith(f"-D{key}=") for each in launch.jvm_options)
    return is_an_option or key in launch.properties


RULE = Rule(
    FindingKind.EXCLUSIVE_JARS,
    "Two jars cannot be used together",
    "The SLF4J binding that is taken cannot be used with another jar: a loop of bridges, or "
    "Spring Boot's Logback behind a rival.",
    "Exclude one of them from the dependency that brings it.",
    check=_check,
    causes=(_cause,),
)
