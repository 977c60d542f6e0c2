"""Makes every text of a report fit to be published, whichever format it is then written in."""

import dataclasses
import re
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from typing import Any, TypeVar

from wholoaded.model import secrets

T = TypeVar("T")
#: The fields that name classes, files, loaders and the like. Any other may quote a program.
_NAMES = frozenset(
    {"name", "member", "unit", "source", "sources", "user_source", "holder", "used_by", "path"}
    | {
        "affected",
        "chain",
        "subjects",
        "loader",
        "label",
        "coordinates",
        "sha256",
        "file",
        "id",
        "type",
    }
    | {"command", "kind", "family", "launcher", "version", "jdk", "via", "rule", "ee", "host"}
)
#: The fields whose own lines a format shows one below the other.
_SEVERAL_LINES = frozenset({"advice", "message", "text"})
_LINE_BREAK = re.compile(r"[\n\r\x0b\x0c\x1c-\x1e\x85\u2028\u2029]")


def without_secrets(report: T) -> T:
    """A setting's value that is also the name of a jar or a class in the report is no secret."""

    @cache
    def names() -> str:
        return "\n".join(map(secrets.scrubbed_name, _names_in(report)))

    @cache
    def in_prose(text: str) -> str:
        return secrets.scrubbed(text, is_public=lambda value: value in names())

    def change(field: str, text: str) -> str:
        return secrets.scrubbed_name(text) if field in _NAMES else in_prose(text)

    return _changed(report, change)


def with_names_on_one_line(report: T) -> T:
    """A build's log takes some lines for commands, so no user's text may start one."""
    broken = [each for each in _names_in(report) if _LINE_BREAK.search(each)]

    def change(field: str, text: str) -> str:
        if field == "patch":  # A format shows it line by line.
            return "\n".join(map(one_line, text.replace("\r\n", "\n").split("\n")))
        if field in _SEVERAL_LINES:
            return own_lines(text, broken)
        return one_line(re.sub(r"\n\s*", " ", text) if field == "cut_off" else text)

    return _changed(report, change)


def own_lines(text: str, names: Iterable[str]) -> str:
    """Keeps the line breaks that are not part of one of these names, or of a piece of one."""
    for rest in (rest for name in names for rest in name.splitlines()[1:] if rest):
        text = text.replace(f"\n{rest[:4]}", f"\\n{rest[:4]}")
    return "\n".join(map(one_line, text.split("\n")))


def one_line(text: str) -> str:
    """With each line break spelt out, and the `::` that would start a command of GitHub's."""
    if text.isprintable() and "::" not in text:
        return text
    spelt_out = _LINE_BREAK.sub(lambda found: ascii(found[0])[1:-1], text)
    return re.sub(r"^(\s*):(?=:)", r"\1\\x3a", spelt_out)


def _names_in(report: object) -> set[str]:
    names = set()

    def collect(field: str, text: str) -> str:
        if field in _NAMES:
            names.add(text)
        return text

    _changed(report, collect)
    return names


def _changed(value: T, change: Callable[[str, str], str]) -> T:
    """`change` gets each text with the name of its field. What stays the same is not copied."""

    def visit(field: str, part: Any) -> Any:
        if type(part) is str:
            return change(field, part)
        if type(part) in (tuple, list):
            items = type(part)(visit(field, each) for each in part)
            return part if items == part else items
        if names := getattr(part, "__dataclass_fields__", None):
            old = ((name, getattr(part, name)) for name in names)
            new = {k: now for k, was in old if was and (now := visit(k, was)) is not was}
            return dataclasses.replace(part, **new) if new else part
        if isinstance(part, Mapping):
            entries = dict(entry(field, key, each) for key, each in part.items())
            return part if entries == part else entries
        return part

    def entry(field: str, key: Any, part: Any) -> tuple[Any, Any]:
        if isinstance(part, str):  # A setting is known together with its key.
            key, _, part = change(field, f"{key}={part}").partition("=")
            return key, part
        return visit("name", key), visit(field, part)

    changed: T = visit("", value)
    return changed
