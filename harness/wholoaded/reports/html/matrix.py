"""One case's row of the matrix."""

from collections.abc import Mapping
from dataclasses import dataclass

from wholoaded import registry
from wholoaded.analysis.changes import grouped_by_answers
from wholoaded.model.cases import CaseInfo
from wholoaded.model.results import CaseResult, StepResult
from wholoaded.model.runtime import RuntimeInfo


@dataclass(frozen=True)
class Row:
    """`groups` numbers the runtimes by their answers, where there is more than one set of them.

    `steps` holds, for each step, its distinct results with the runtimes that gave each.
    """

    case: CaseInfo
    differs: bool
    wrong: bool
    groups: Mapping[str, int]
    steps: list[list[tuple[StepResult, list[str]]]]


def family_title(runtime: RuntimeInfo) -> str:
    return registry.families()[runtime.family].title


def row(cells: Mapping[str, CaseResult]) -> Row:
    results = list(cells.values())
    groups = grouped_by_answers(results)
    numbers = {each.runtime.label: n for n, group in enumerate(groups, 1) for each in group}
    outcomes = {each.outcome for each in results}
    steps = []
    for answered in zip(*(each.steps for each in results if each.steps), strict=True):
        distinct: dict[object, tuple[StepResult, list[str]]] = {}
        for label, step in zip((c for c in cells if c in numbers), answered, strict=True):
            key = step.expected, step.observed, step.verdict, step.remark
            distinct.setdefault(key, (step, []))[1].append(label)
        steps.append(list(distinct.values()))
    return Row(
        results[0].case,
        len(groups) > 1 or len(outcomes) > 1,
        any(each.needs_attention for each in results),
        numbers if len(groups) > 1 else {},
        steps,
    )
