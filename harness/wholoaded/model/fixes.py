"""Changes of jars that were tried on a copy."""

from dataclasses import dataclass

from wholoaded.model.artifacts import Coordinates


@dataclass(frozen=True)
class Swap:
    """Takes out `old`, which is at the source `place`; puts in `new`; or does both.

    Without an old one, `place` is a jar or a folder of the loader that is to get the new one.
    """

    place: str
    old: Coordinates | None = None
    new: Coordinates | None = None

    def __str__(self) -> str:
        if self.old and self.new:
            return f"replace {self.place} with {self.new}"
        return f"add {self.new}" if self.new else f"remove {self.place}"


@dataclass(frozen=True)
class Attempt:
    """`outcome` reads like "2 errors are left". It is `verified` if none is."""

    swaps: tuple[Swap, ...]
    outcome: str
    verified: bool

    def __str__(self) -> str:
        return ", ".join(map(str, self.swaps))

    @property
    def removed(self) -> list[str]:
        """By their coordinates, or by their source where those are not known."""
        olds = ((each.old, each.place) for each in self.swaps if each.old)
        return [str(old) if old.is_whole else place for old, place in olds]

    @property
    def added(self) -> list[str]:
        return [str(each.new) for each in self.swaps if each.new]


@dataclass(frozen=True)
class Repair:
    """What `fix` did. `best` is verified, or else clears some errors and brings none."""

    attempts: tuple[Attempt, ...] = ()
    best: Attempt | None = None
