"""Java properties files, and the `${name}` references in them."""

import re
from collections.abc import Iterable, Mapping

from wholoaded.layouts.inputs import Input
from wholoaded.model.errors import InputError

_REFERENCE = re.compile(r"\$\{([^${}]*?)(?::-([^${}]*))?}")
_ROUNDS = 10
_MAX_LENGTH = 1 << 20


def properties(file: Input) -> dict[str, str]:
    """Empty if there is no such file."""
    return parse_properties(file.path.read_bytes() if file.is_file() else b"", file.name)


def parse_properties(content: bytes, name: str) -> dict[str, str]:
    """Java reads these as Latin-1."""
    import javaproperties

    if b"\0" in content:
        raise InputError(f"{name} is not plain text; it may be UTF-16.", "Save it as ASCII.")
    try:
        return javaproperties.loads(content.removeprefix(b"\xef\xbb\xbf"))
    except javaproperties.InvalidUEscapeError as error:
        raise InputError(f"Cannot read {name}: {error}.", "Write a backslash twice.") from error


def system_properties(jvm_options: Iterable[str]) -> dict[str, str]:
    """Those that the -D options set."""
    pairs = (each[2:].partition("=") for each in jvm_options if each.startswith("-D"))
    return {key: value for key, _, value in pairs}


def expand(text: str, variables: Mapping[str, str], unknown: str | None = None) -> str:
    """Fills in `${name}` and `${name:-default}`. An unknown name stays, or becomes `unknown`."""

    def value(match: re.Match[str]) -> str:
        choices = (variables.get(match[1]), match[2], unknown, match[0])
        return next(each for each in choices if each is not None)

    for _ in range(_ROUNDS):  # Both bounds are for values that refer to themselves.
        if sum(len(value(each)) for each in _REFERENCE.finditer(text)) > _MAX_LENGTH:
            break
        text = _REFERENCE.sub(value, text)
    return text
