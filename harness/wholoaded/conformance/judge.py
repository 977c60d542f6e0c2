"""The one place where expectations meet observations."""

from collections.abc import Sequence
from dataclasses import dataclass

from wholoaded.conformance.cases import Case
from wholoaded.conformance.deviations import Instead
from wholoaded.conformance.expectations import Expectation
from wholoaded.conformance.schema import StepTable
from wholoaded.model.cases import Level
from wholoaded.model.errors import InputError
from wholoaded.model.observation import Observation
from wholoaded.model.results import CaseResult, Outcome, StepResult
from wholoaded.model.runtime import RuntimeInfo


@dataclass(frozen=True)
class Seen:
    """What one step gave, and the units that there were."""

    observations: tuple[Observation, ...]
    units: tuple[str, ...] = ()
    #: Why it could not be taken, such as for a unit that is not there.
    refusal: InputError | None = None


def judge(case: Case, runtime: RuntimeInfo, seen: Sequence[Seen]) -> CaseResult:
    """A step that could not be taken fails if an earlier one went wrong, and else raises."""
    table = case.on(runtime)
    listed = {
        instead.step: (instead, deviation.reason)
        for deviation in case.deviations
        if deviation.holds(runtime)
        for instead in deviation.instead
    }
    steps = tuple(
        _step(written, written.expectation(runtime), each, listed.get(number))
        for number, (written, each) in enumerate(zip(table.steps, seen, strict=True), 1)
    )
    for step, each in zip(steps, seen, strict=True):
        if each.refusal:  # Nothing has gone wrong so far, so it is a mistake in the case.
            raise each.refusal
        if step.is_unexpected:
            break
    verdicts = {step.verdict for step in steps}
    if table.level is Level.UNSPECIFIED:
        verdicts.discard(Outcome.PASS)
    worst_first = (Outcome.FAIL, Outcome.KNOWN, Outcome.PASS)
    outcome = next((each for each in worst_first if each in verdicts), Outcome.OBSERVED)
    return CaseResult(case.info, runtime, outcome, steps)


def _step(
    written: StepTable, expected: Expectation, seen: Seen, deviation: tuple[Instead, str] | None
) -> StepResult:
    if not expected.is_empty:
        wanted, met = expected.describe(), expected.met_by(seen.observations, seen.units)
    elif written.verb.is_question:
        wanted, met = None, True
    else:
        met = not any(each.error for each in seen.observations)
        wanted = None if met else "no error"
    verdict, remark = Outcome.FAIL, ""
    if seen.refusal:
        remark = "It could not be taken after what went wrong before."
    elif deviation:
        instead, reason = deviation
        if met:
            remark = "A listed deviation no longer happens. Take it off the list."
        elif instead.met_by(seen.observations, seen.units):
            verdict, remark = Outcome.KNOWN, reason
        else:
            remark = f"The listed deviation gives {instead.describe()}."
    elif met:
        verdict = Outcome.PASS if wanted else Outcome.OBSERVED
    is_gone = met and deviation is not None
    return StepResult(str(written.step), seen.observations, wanted, verdict, remark, is_gone)
