"""What a runtime answered."""

from collections.abc import Iterable
from dataclasses import dataclass

NOT_FOUND = "not-found"
_MISSES = (NOT_FOUND, "java.lang.ClassNotFoundException")


@dataclass(frozen=True)
class Thrown:
    """A Java throwable, or `not-found` for a miss that threw nothing."""

    type: str
    message: str = ""


@dataclass(frozen=True)
class Member:
    """Whether one copy of a class has the method or field `name`. None if that cannot be told."""

    name: str
    is_there: bool | None
    #: All that it declares or inherits by that name, such as `p.Base.run(int): void`.
    signatures: tuple[str, ...] = ()


@dataclass(frozen=True)
class Shadowed:
    """A copy that the unit did not get."""

    source: str
    sha256: str
    loader: str = ""
    why: str = ""
    member: Member | None = None


@dataclass(frozen=True)
class Look:
    """One place in a search, in the order in which the runtime goes through them."""

    rule: str
    loader: str
    outcome: str


@dataclass(frozen=True)
class Explanation:
    """Why the answer is what it is. It explains; it never supplies an answer."""

    reason: str
    search: tuple[Look, ...] = ()
    advice: str = ""


@dataclass(frozen=True)
class Observation:
    """One answer of a real runtime.

    `unit` is the JSON's `from`. A provider is named by its class, with its interface in `service`.
    """

    name: str
    unit: str | None
    via: str
    loader: str | None = None
    source: str | None = None
    sha256: str | None = None
    error: Thrown | None = None
    value: str | None = None
    rule: str | None = None
    order_dependent: bool = False
    shadowed: tuple[Shadowed, ...] = ()
    explanation: Explanation | None = None
    service: str | None = None
    #: Of a JVM that is not ours: whether the class was found at the source that its loader names.
    source_verified: bool | None = None
    #: Of the class that won, if a member was asked for.
    member: Member | None = None

    @property
    def members(self) -> list[tuple[str | None, Member]]:
        """The source of each copy and what it has, the winner's first."""
        copies = [(self.source, self.member), *((c.source, c.member) for c in self.shadowed)]
        return [(source, member) for source, member in copies if member]

    @property
    def lacks_member(self) -> bool:
        return self.member is not None and self.member.is_there is False

    @property
    def is_miss(self) -> bool:
        """Whether nothing was found, as opposed to found and unusable."""
        return self.error is not None and self.error.type in _MISSES

    @property
    def summary(self) -> str:
        """The answer in a few words."""
        if self.error:
            return self.error.type
        if self.value is not None:
            return f"{self.value!r} from {self.source}" if self.source else repr(self.value)
        return " from ".join(each for each in (self.loader, self.source) if each) or "done"


def summarized(observations: Iterable[Observation]) -> str:
    """The whole answer to one question."""
    return "; ".join(each.summary for each in observations)


def is_provided(source: str | None) -> bool:
    """Whether a source is the JDK's or the runtime's own, and so changes with their releases."""
    return source is not None and source.startswith(("jrt:", "runtime:"))
