"""A case, as reports show it."""

from dataclasses import dataclass
from enum import StrEnum


class Level(StrEnum):
    """Who says that a case's answers are right: a specification, the vendor, or nobody."""

    REQUIRED = "required"
    DOCUMENTED = "documented"
    UNSPECIFIED = "unspecified"


@dataclass(frozen=True)
class CaseInfo:
    """A case's head, with the whole file in `text`."""

    id: str
    title: str
    level: Level
    source: str
    text: str
