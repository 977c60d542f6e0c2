"""What differs between two sides, and how a search for the release that did it went."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from wholoaded.model.cases import CaseInfo
from wholoaded.model.observation import Observation

#: How many changes of one cause a short report shows.
EXAMPLES = 3


class ChangeKind(StrEnum):
    """What a change means, in the order in which reports show them."""

    BREAKS = "breaks"
    REMOVED = "removed"
    MOVED = "moved"
    ORDER_DEPENDENT = "order-dependent"
    FIXED = "fixed"
    HARMLESS = "harmless"


@dataclass(frozen=True)
class Judged:
    """How one side fared in a step of a case. `verdict` is the step's Outcome."""

    expected: str | None
    verdict: str
    remark: str = ""


@dataclass(frozen=True)
class Change:
    """Changes with one kind and `cause` are shown as one. `unit` is the JSON's `from`.

    A side that gave no such answer has None. `command` is a shell command that shows the change.
    """

    kind: ChangeKind
    unit: str | None
    name: str
    old: Observation | None
    new: Observation | None
    cause: str = ""
    detail: str = ""
    command: str | None = None
    case: CaseInfo | None = None
    #: Of a case: the old side and the new. It has no part in the `kind`.
    judged: tuple[Judged, ...] = ()


class TrialVerdict(StrEnum):
    """How a release answered, compared with the oldest."""

    SAME = "same"
    CHANGED = "changed"
    SKIPPED = "skipped"


@dataclass(frozen=True)
class Trial:
    """One release that was tried. `reason` says why it was skipped."""

    runtime: str
    verdict: TrialVerdict
    reason: str = ""


@dataclass(frozen=True)
class Bisection:
    """`suspects` lie between the two and could not be tried: any of them may be the first."""

    last_same: str
    first_changed: str
    suspects: tuple[str, ...]
    trials: tuple[Trial, ...]


def some(names: Sequence[str], most: int = EXAMPLES) -> str:
    """The first few, and how many more there are."""
    more = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(names[:most]) + more
