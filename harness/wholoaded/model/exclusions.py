"""The patterns of `--exclude`, with which a user leaves a file or a unit out on purpose."""

import re
from collections.abc import Sequence
from fnmatch import fnmatchcase

from wholoaded.system import command_line

_VERSION = re.compile(r"(@\d[^@]*|##.*)$")


def matches(pattern: str, name: str) -> bool:
    """Whether it is the name, or a shell pattern for its last segments. A version is optional."""
    wanted = re.sub(r"^\./|(?<=.)/$", "", pattern).split("/")
    return pattern == name or any(
        len(segments) >= len(wanted) and all(map(fnmatchcase, segments[::-1], wanted[::-1]))
        for segments in (name.split("/"), _VERSION.sub("", name).split("/"))
    )


def note(pattern: str, names: Sequence[str]) -> str:
    """What a report says of a pattern that matched these names."""
    flag = f"--exclude {command_line([pattern])}"
    return f"Left out {', '.join(names)}, as {flag} asks." if names else f"{flag} matches nothing."


def not_examined(name: str, why: str) -> str:
    """Why a run is incomplete, and how to accept that."""
    way_out = f"To leave it out on purpose, give --exclude {command_line([name])}."
    return f"{name} was not examined: {why.removesuffix('.')}. {way_out}"
