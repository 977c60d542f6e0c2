"""Changes of dependencies that were tried on a copy."""

from dataclasses import dataclass
from pathlib import Path

from wholoaded.model.artifacts import Coordinates
from wholoaded.model.versions import numbers


@dataclass(frozen=True)
class Swap:
    """Takes out `old`, which is at the source `place`; puts in `new`; or does both.

    Without an old one, `place` is a jar or a folder of the loader that is to get the new one.
    """

    place: str
    old: Coordinates | None = None
    new: Coordinates | None = None
    #: The file of `new`, once it is fetched.
    jar: Path | None = None

    @property
    def is_of_version(self) -> bool:
        return bool(self.old and self.new and self.old.at("") == self.new.at(""))

    @property
    def lowers(self) -> bool:
        if not self.old or not self.new or not self.is_of_version:
            return False
        return numbers(self.new.version) < numbers(self.old.version)

    def __str__(self) -> str:
        if self.old and self.new:
            return f"replace {self.place} with {self.new}"
        return f"add {self.new}" if self.new else f"remove {self.place}"


@dataclass(frozen=True)
class Fix:
    """One change that was tried. It is `verified` if it leaves no error and brings no new fault."""

    #: The jars that it takes out and brings in, by their coordinates or else their source.
    removed: tuple[str, ...]
    added: tuple[str, ...]
    #: In the terms of the build, or else of the jars.
    summary: str
    outcome: str
    verified: bool
    #: Whether it was also started, and not only linked.
    started: bool = False
    #: Whether it takes an earlier release, or undoes something that the branch did.
    goes_back: bool = False
    #: A unified diff of the build files. Empty if there are none, or no safe edit was found.
    patch: str = ""
    applied: bool = False
    #: Without a patch: by the name of a build file, the lines to put in by hand.
    lines: tuple[tuple[str, tuple[str, ...]], ...] = ()

    def __str__(self) -> str:
        return self.summary
