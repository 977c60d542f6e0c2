"""One case's row of the matrix."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from wholoaded import registry
from wholoaded.analysis.changes import grouped_by_answers
from wholoaded.model.cases import CaseInfo
from wholoaded.model.observation import Observation
from wholoaded.model.results import CaseResult, StepResult
from wholoaded.model.runtime import RuntimeInfo


@dataclass(frozen=True)
class Answer:
    """The results of one step that differ only in their wording, by runtime."""

    results: dict[str, StepResult]

    @property
    def step(self) -> StepResult:
        return next(iter(self.results.values()))

    @property
    def small_print(self) -> list[str]:
        """The messages and reasons. One that not every runtime gave says whose it is."""
        givers: dict[str, list[str]] = {}
        for label, step in self.results.items():
            for text in small_print(step.observations):
                givers.setdefault(text, []).append(label)
        shared = [text for text, labels in givers.items() if len(labels) == len(self.results)]
        own = (text for text in givers if text not in shared)
        return [*shared, *(f"{', '.join(givers[text])}: {text}" for text in own)]


@dataclass(frozen=True)
class Row:
    """`groups` numbers the runtimes by their answers, where there is more than one set of them.

    `steps` holds, for each step, its distinct answers.
    """

    case: CaseInfo
    differs: bool
    wrong: bool
    groups: Mapping[str, int]
    steps: list[list[Answer]]


def family_title(runtime: RuntimeInfo) -> str:
    return registry.families()[runtime.family].title


def small_print(observations: Sequence[Observation]) -> list[str]:
    """What stands behind these answers."""
    messages = [each.error.message for each in observations if each.error]
    reasons = [each.explanation.reason for each in observations if each.explanation]
    return list(dict.fromkeys(filter(None, messages + reasons)))


def row(cells: Mapping[str, CaseResult]) -> Row:
    results = list(cells.values())
    groups = grouped_by_answers(results)
    numbers = {each.runtime.label: n for n, group in enumerate(groups, 1) for each in group}
    outcomes = {each.outcome for each in results}
    steps = []
    for answered in zip(*(each.steps for each in results if each.steps), strict=True):
        distinct: dict[object, dict[str, StepResult]] = {}
        for label, step in zip((c for c in cells if c in numbers), answered, strict=True):
            key = step.expected, step.observed, step.verdict, step.remark
            distinct.setdefault(key, {})[label] = step
        steps.append(list(map(Answer, distinct.values())))
    return Row(
        results[0].case,
        len(groups) > 1 or len(outcomes) > 1,
        any(each.needs_attention for each in results),
        numbers if len(groups) > 1 else {},
        steps,
    )
