"""What a build file says of a library, and where."""

from dataclasses import dataclass
from enum import Enum, auto

from wholoaded.model.artifacts import Coordinates
from wholoaded.projects.texts import Span


class Role(Enum):
    DEPENDENCY = auto()
    #: It only gives versions: a managed dependency, a BOM, a parent, a plugin or a catalog's entry.
    MANAGED = auto()
    EXCLUSION = auto()
    #: A property or a variable. Its name and its value stand as the library's name and version.
    VERSION = auto()
    #: Where the list of dependencies begins.
    LIST = auto()


@dataclass(frozen=True)
class Mention:
    role: Role
    library: Coordinates
    #: The library's version, which may be the value of a property, or else its name.
    at: Span
    #: What to delete so that it is no longer said, if that is safe.
    whole: Span | None = None
