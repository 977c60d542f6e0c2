"""What became of the errors in a log."""

from dataclasses import dataclass
from enum import StrEnum

from wholoaded.model.traces import Link


class Verdict(StrEnum):
    """Whether what was examined would throw an error. See docs/reference/explain.md."""

    CONFIRMED = "confirmed"
    NOT_THROWN = "not-thrown"
    UNKNOWN = "unknown"


@dataclass(frozen=True)
class Explained:
    """One error, which the log has `count` times from `line` on. `caller` is a method."""

    type: str
    message: str
    caller: str | None
    line: int
    count: int
    verdict: Verdict
    #: If it is not confirmed: what was found instead, and what to check next.
    reasons: tuple[str, ...] = ()
    advice: str = ""

    @property
    def summary(self) -> str:
        return str(Link(self.type, self.message))
