"""What differs between two sides, and how a search for the release that did it went."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum

from wholoaded.model.cases import CaseInfo
from wholoaded.model.observation import Observation, summarized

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


class Meets(StrEnum):
    """Which side gives all that a case expects of it, in the order in which reports show them."""

    OLD = "old"
    NEITHER = "neither"
    NEW = "new"
    BOTH = "both"
    NOTHING_REQUIRED = "nothing-required"


@dataclass(frozen=True)
class Judged:
    """How one side fared in a step of a case. `verdict` is the step's Outcome."""

    expected: str | None
    verdict: str
    remark: str = ""
    #: The step's whole answer, of which a Change's `old` or `new` is one part.
    observations: tuple[Observation, ...] = ()
    #: Also true of a step that fails only because a listed deviation no longer happens.
    is_met: bool = True

    @property
    def observed(self) -> str:
        return summarized(self.observations)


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
    #: Of a case, by all its steps, changed or not.
    meets: Meets | None = None

    @property
    def falls_behind(self) -> bool:
        """Whether the old side meets this case or this step of it, and the new side does not."""
        return self.meets is Meets.OLD or [side.is_met for side in self.judged] == [True, False]


@dataclass(frozen=True)
class ChangedCase:
    """`steps` has the worst change of each step that changed."""

    case: CaseInfo
    meets: Meets
    steps: tuple[Change, ...]

    @property
    def worst(self) -> Change:
        return min(self.steps, key=_rank)

    @property
    def new_side_misses(self) -> bool:
        return self.meets in (Meets.OLD, Meets.NEITHER)


def by_case(changes: Iterable[Change]) -> list[ChangedCase]:
    """The cases among these changes, first those in which the new side does worse."""
    cases: dict[tuple[CaseInfo, Meets], dict[str, Change]] = {}
    for each in changes:
        if each.case and each.meets:
            steps = cases.setdefault((each.case, each.meets), {})
            steps[each.detail] = min(steps.get(each.detail, each), each, key=_rank)
    found = (ChangedCase(*key, tuple(steps.values())) for key, steps in cases.items())
    return sorted(found, key=lambda each: (list(Meets).index(each.meets), _rank(each.worst)))


def _rank(change: Change) -> int:
    return list(ChangeKind).index(change.kind)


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
