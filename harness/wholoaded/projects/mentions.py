"""What a build file says of a library, and on which line."""

from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path

from wholoaded.model.artifacts import Coordinates


class Role(Enum):
    DEPENDENCY = auto()
    EXCLUSION = auto()
    #: A property or a variable. Its name and its value stand as the library's name and version.
    VERSION = auto()
    #: Where the list of dependencies begins.
    LIST = auto()


@dataclass(frozen=True)
class Mention:
    """The line is the one that gives the library's version, or else the one that names it."""

    role: Role
    library: Coordinates
    file: Path
    line: int


def text_of(file: Path) -> str:
    """Empty if it cannot be read."""
    try:
        return file.read_text("utf-8-sig", "replace")
    except OSError:
        return ""
