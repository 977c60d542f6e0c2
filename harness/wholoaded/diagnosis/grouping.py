"""Turns findings into problems: one for each root cause, with its culprits and what to change."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TypeVar

from wholoaded import rules
from wholoaded.diagnosis.scene import Scene, Scenes
from wholoaded.model.artifacts import jar_of
from wholoaded.model.findings import Finding, FindingKind, Severity
from wholoaded.model.problems import Cause, Problem
from wholoaded.rules.rule import Diagnosis

T = TypeVar("T")


def problems(scenes: Scenes, family_rule: Diagnosis | None = None) -> tuple[Problem, ...]:
    """Worst first, and among those what was seen to fail, and then the application's own code."""
    groups: dict[tuple[str, ...], dict[Finding, Cause]] = {}
    for finding, cause in causes(scenes, family_rule).items():
        groups.setdefault(cause.key or (cause.title,), {})[finding] = cause
    return tuple(_problem(group, scenes) for group in groups.values())


def causes(scenes: Scenes, family_rule: Diagnosis | None = None) -> dict[Finding, Cause]:
    """The cause of each error and warning, in the order of the problems."""
    serious = [each for each in scenes.findings if each.severity is not Severity.INFO]
    found = {}
    for finding in sorted(serious, key=_worst_first):
        root, scene = _root(finding, serious), scenes.of(finding.unit)
        of_the_family = family_rule(root, scene) if family_rule else None
        found[finding] = of_the_family or rules.by_kind()[root.kind].cause(root, scene)
    return found


def _worst_first(finding: Finding) -> tuple[int, bool, bool, bool, bool]:
    return (
        finding.severity.rank,
        not finding.is_failed_run,
        not finding.seen,
        not finding.affected,
        finding.kind in (FindingKind.SHADOWED, FindingKind.ORDER_DEPENDENT),
    )


def _root(finding: Finding, others: Sequence[Finding]) -> Finding:
    """A start or a request that fails by class loading is named after the error behind it."""
    if not finding.is_failed_run:
        return finding
    same = (each for each in others if (each.unit, each.subject) == (finding.unit, finding.subject))
    return next((each for each in same if not each.is_failed_run), finding)


def _problem(group: Mapping[Finding, Cause], scenes: Scenes) -> Problem:
    worst = next(iter(group))
    # What a mere warning would have changed is no way out of an error.
    telling = {each: cause for each, cause in group.items() if each.severity is worst.severity}
    culprits = {
        source: scenes.of(finding.unit).culprit(source)
        for finding, cause in telling.items()
        for source in (*cause.culprits, *_upgraded(finding, scenes.of(finding.unit)))
    }
    affected = _union((*each.affected, *cause.affected) for each, cause in group.items())
    edits = _union(each.edits for each in telling.values())
    return Problem(
        group[worst].title,
        worst.severity,
        tuple(culprits.values()),
        "\n".join(_union(each.advice.splitlines() for each in telling.values())),
        findings=tuple(group),
        details=_union(each.details for each in telling.values()),
        affected=tuple(sorted(affected)),
        absent=tuple(str(each.add) for each in edits if each.add and not each.remove),
    )


def _upgraded(finding: Finding, scene: Scene) -> list[str]:
    """In a diff, a jar whose new release needs or lacks something is a culprit too."""
    if finding.kind is FindingKind.UNRESOLVED:
        return list(filter(scene.was, scene.jars))
    jars = (jar_of(each) for each in (finding.user_source, finding.holder) if each)
    return [each for each in jars if each in scene.jars and scene.was(each)]


def _union(lists: Iterable[Iterable[T]]) -> tuple[T, ...]:
    return tuple(dict.fromkeys(item for each in lists for item in each))
