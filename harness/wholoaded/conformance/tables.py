"""Makes dataclasses of a file's tables. A mistake names the file, the key and what is allowed.

A field called `from_` is written `from`. A check is a `__post_init__`, or the function in
`Annotated[int, check]`, and raises a ValueError that says what is wrong. msgspec converts only the
single values, since it lets a dataclass have any unknown key and stops at the first mistake.
Bytes are written `{ hex = "cafe" }`.
"""

import dataclasses
import re
from collections.abc import Callable, Sequence
from enum import EnumType
from pathlib import Path
from types import NoneType
from typing import Annotated, Any, Literal, TypeVar, get_args, get_origin

import msgspec

from wholoaded.model.errors import InputError, written_key
from wholoaded.model.shapes import DICTS, LISTS, Place, Walker, fields_of, kind_of

T = TypeVar("T")
_NAMES = {str: "a string", Path: "a string", int: "a whole number", float: "a number"}
_NAMES |= {bool: "true or false"} | dict.fromkeys(LISTS, "a list")


def validate(data: object, shape: type[T], file: Path) -> T:
    reader = _Reader()
    try:
        table: T = reader.walk(data, shape, ())
    except RecursionError as error:
        raise InputError(f"{file} nests too deeply.", "Use fewer levels of tables.") from error
    if reader.mistakes:
        raise InputError("\n".join(f"{file}: {each}" for each in reader.mistakes))
    return table


def one_of(choices: Sequence[str]) -> str:
    *others, last = choices
    return f"{', '.join(others)} or {last}" if others else last


@dataclasses.dataclass(frozen=True)
class _Binary:
    hex: str

    def __post_init__(self) -> None:
        if not re.fullmatch(r"\s*([0-9a-f]{2}\s*)*", self.hex, re.ASCII | re.IGNORECASE):
            raise ValueError("hex should be pairs of hexadecimal digits")


class _Reader(Walker):
    def __init__(self) -> None:
        self.mistakes: list[str] = []

    def fits(self, value: Any, annotation: Any) -> bool:
        kind = kind_of(annotation)
        if kind is bytes:
            return isinstance(value, dict) and "hex" in value
        if kind in DICTS or dataclasses.is_dataclass(kind):
            return isinstance(value, dict)
        if kind in LISTS:
            return isinstance(value, list | tuple)
        try:
            _converted(value, annotation)
        except msgspec.ValidationError:
            return False
        return True

    def take(self, value: Any, annotation: Any, place: Place) -> Any:
        if type(value) is annotation:
            return value
        if annotation is bytes:
            binary = self._table(value, _Binary, place)
            return binary and bytes.fromhex(binary.hex)
        if dataclasses.is_dataclass(annotation):
            return self._table(value, annotation, place)
        converted = _converted(value, annotation)
        if get_origin(annotation) is Annotated:
            for check in filter(callable, get_args(annotation)[1:]):
                self._checked(place, check, converted)
        return converted

    def refuse(self, value: Any, choices: Sequence[Any], place: Place) -> None:
        names = (name for each in choices if each is not NoneType for name in _names(each))
        self._note(place, f"should be {one_of(list(dict.fromkeys(names)))}.")

    def _table(self, given: dict[str, Any], table: Any, place: Place) -> Any:
        before, values = len(self.mistakes), {}
        keys = {field.name.rstrip("_"): (field, hint) for field, hint in fields_of(table)}
        for key, (field, hint) in keys.items():
            if key in given:
                values[field.name] = self.walk(given[key], hint, (*place, key))
            elif field.default is field.default_factory:  # Both are MISSING.
                self._note((*place, key), "this key is required.")
        # TOML reads `files.a.txt` as the key `txt` of a table `a`.
        is_named = len(place) > 1 and isinstance(place[-1], str) and "." not in place[-1]
        quoting = " A name with a dot in it needs quotes." if is_named else ""
        for key in (each for each in given if each not in keys):
            self._note((*place, key), f"unknown key. Allowed here: {', '.join(keys)}.{quoting}")
        return self._checked(place, table, **values) if len(self.mistakes) == before else None

    def _checked(self, place: Place, call: Callable[..., Any], /, *given: Any, **keys: Any) -> Any:
        try:
            return call(*given, **keys)
        except ValueError as error:
            self._note(place, f"{error}.")
            return None

    def _note(self, place: Place, mistake: str) -> None:
        self.mistakes.append(f"{written_key(place)}: {mistake}" if place else mistake)


def _converted(value: Any, annotation: Any) -> Any:
    """A number or a switch may be in quotes, and a switch may be 0 or 1."""
    if annotation is Path:
        return Path(msgspec.convert(value, str))
    is_lax = isinstance(value, str | int) and annotation is not NoneType
    return msgspec.convert(value, annotation, strict=not is_lax)


def _names(annotation: Any) -> list[str]:
    kind = kind_of(annotation)
    if kind is Literal:
        return list(map(repr, get_args(annotation)))
    if isinstance(kind, EnumType):
        return [repr(each.value) for each in annotation]
    is_table = kind in (*DICTS, bytes) or dataclasses.is_dataclass(kind)
    return ["a table" if is_table else _NAMES.get(kind, f"a {kind.__name__}")]
