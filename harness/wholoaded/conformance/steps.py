"""Takes a case's steps in a session, and keeps what each gave."""

from collections.abc import Sequence

from wholoaded.conformance.judge import Seen
from wholoaded.conformance.schema import CaseTable
from wholoaded.engine.session import Session
from wholoaded.model.errors import InputError, RunError
from wholoaded.model.observation import Observation, Thrown
from wholoaded.model.steps import Step

NOT_TAKEN = "not-taken"


def take(table: CaseTable, session: Session) -> list[Seen]:
    """A step that cannot be taken holds its refusal. A RunError names the step that it ended."""
    seen: list[Seen] = []
    for steps in ([each.step for each in group] for group in table.rounds):
        try:
            seen += [Seen(tuple(each), session.units) for each in session.run_at_once(steps)]
        except InputError as error:
            thrown = Thrown(NOT_TAKEN, error.cause)
            seen += [Seen(without_answer(each, thrown), session.units, error) for each in steps]
        except RunError as error:
            error.add_note(_named(steps, len(seen) + 1))
            raise
    return seen


def without_answer(step: Step, why: Thrown) -> tuple[Observation]:
    return (Observation(step.target, step.unit, step.via, error=why),)


def _named(steps: Sequence[Step], first: int) -> str:
    return "\n".join(f"In step {number}: {step}" for number, step in enumerate(steps, first))
