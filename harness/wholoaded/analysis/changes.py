"""The one classifier of the difference between two answers, and its two policies."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest

from wholoaded.model.cases import Level
from wholoaded.model.changes import Change, ChangeKind, Judged, Meets
from wholoaded.model.observation import Observation, is_provided
from wholoaded.model.results import CaseResult, StepResult


@dataclass(frozen=True)
class Policy:
    """What counts, besides other bytes for one of the user's own classes."""

    #: A class that starts or stops loading, or fails with another error.
    failures: bool
    #: Another loader, where the class is the runtime's or the JDK's or won by directory order.
    loaders: bool
    #: The same bytes from a jar of another name.
    sources: bool


#: For cases, `bisect` and `explore`, where each question was asked for its answer's sake.
EVERY_ANSWER = Policy(failures=True, loaders=True, sources=True)
#: For an application, which is asked for all that it holds or refers to. Much of that never runs,
#: so whether a failure matters is left to the scan's findings.
WHAT_RUNS = Policy(failures=False, loaders=False, sources=False)


def classify(
    old: Observation | None, new: Observation | None, policy: Policy = EVERY_ANSWER
) -> ChangeKind | None:
    """The kind of change, or None for the same answer. Messages are never compared.

    Harmless are another winner by directory order, and other bytes or another jar for a class of
    the runtime or the JDK.
    """
    if _works(old) != _works(new):
        if not policy.failures:
            return ChangeKind.HARMLESS
        return ChangeKind.BREAKS if _works(old) else ChangeKind.FIXED
    if not old or not new or (old.error and not policy.failures):
        return None
    same_outcome = _outcome(old) == _outcome(new)
    same_file = old.sha256 == new.sha256 and (old.source == new.source or not policy.sources)
    if same_outcome and same_file:
        return None
    by_chance = old.order_dependent and new.order_dependent
    provided = is_provided(old.source) and is_provided(new.source)
    if (by_chance or provided) and (same_outcome or not policy.loaders):
        return ChangeKind.HARMLESS
    return ChangeKind.MOVED


def between_answers(old: Sequence[Observation], new: Sequence[Observation]) -> Iterator[Change]:
    """The changes between the answers to one question, paired in order."""
    for before, after in zip_longest(old, new):
        if kind := classify(before, after):
            seen = after or before
            yield Change(kind, seen.unit, seen.name, before, after)


def any_matters(changes: Iterable[Change]) -> bool:
    return any(each.kind is not ChangeKind.HARMLESS for each in changes)


def between_runs(old: CaseResult, new: CaseResult) -> Iterator[Change]:
    """The changes between two complete runs of one case, without the harmless."""
    case, meets = new.case, _meets(old, new)
    renamed = "{ee}" in case.text and old.runtime.ee != new.runtime.ee
    for number, (before, after) in enumerate(zip(old.steps, new.steps, strict=True), 1):
        for change in between_answers(before.observations, after.observations):
            kind = classify(_any_ee(change.old), _any_ee(change.new)) if renamed else change.kind
            if kind not in (None, ChangeKind.HARMLESS):
                step = f"step {number}: {after.step}"
                judged = _judged(before), _judged(after)
                yield replace(
                    change, cause=case.title, detail=step, case=case, judged=judged, meets=meets
                )


def grouped_by_answers(results: Iterable[CaseResult]) -> list[list[CaseResult]]:
    """The complete runs of one case, with those that answered alike in one group."""
    groups: list[list[CaseResult]] = []
    for result in (each for each in results if each.steps):
        if alike := next((g for g in groups if not any(between_runs(g[0], result))), None):
            alike.append(result)
        else:
            groups.append([result])
    return groups


def _judged(step: StepResult) -> Judged:
    return Judged(step.expected, step.verdict, step.remark, step.observations, step.is_met)


def _meets(old: CaseResult, new: CaseResult) -> Meets:
    old_does, new_does = (all(step.is_met for step in side.steps) for side in (old, new))
    if old_does != new_does:
        return Meets.OLD if old_does else Meets.NEW
    if not old_does:
        return Meets.NEITHER
    return Meets.NOTHING_REQUIRED if new.case.level is Level.UNSPECIFIED else Meets.BOTH


def _any_ee(seen: Observation | None) -> Observation | None:
    """Without what follows from reading `{ee}` as javax or as jakarta."""
    if seen is None:
        return None
    name, source, value = (
        text and re.sub("javax|jakarta", "{ee}", text)
        for text in (seen.name, seen.source, seen.value)
    )
    error = seen.error and replace(seen.error, type=re.sub("^javax", "jakarta", seen.error.type))
    return replace(seen, name=name or "", source=source, value=value, error=error, sha256=None)


def _works(seen: Observation | None) -> bool:
    return seen is not None and not seen.error and (seen.via, seen.value) != ("resolve", "false")


def _outcome(seen: Observation) -> tuple[str | None, ...]:
    provider = seen.name if seen.service else None
    return provider, seen.loader, seen.value, seen.error.type if seen.error else None
