"""Checks what the public API is given against its annotations, so that a mistake is named."""

import dataclasses
import functools
import inspect
import reprlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from os import PathLike
from pathlib import Path
from types import NoneType
from typing import Any, ParamSpec, TypeVar

from wholoaded.model.errors import InputError, require_list
from wholoaded.model.shapes import Place, Walker, fields_of, kind_of

P = ParamSpec("P")
T = TypeVar("T")
#: What else does for a type.
_AS_GOOD: dict[type, Any] = {bool: object, float: int | float, Path: PathLike, Sequence: Iterable}
_NAMES = {NoneType: "None", Sequence: "a list", Mapping: "a dict", float: "a number"}


class ArgumentError(InputError, TypeError):
    """An argument of the wrong type."""


def checked(function: Callable[P, T]) -> Callable[P, T]:
    """None for an argument that has a default means that default."""
    signature = inspect.signature(function)

    @functools.wraps(function)
    def wrapper(*arguments: P.args, **keywords: P.kwargs) -> T:
        given = signature.bind(*arguments, **keywords)
        for name, value in given.arguments.items():
            parameter = signature.parameters[name]
            if value is None and parameter.default is not parameter.empty:
                given.arguments[name] = parameter.default
            elif name != "self":
                for each in value if parameter.kind is parameter.VAR_POSITIONAL else [value]:
                    _Checker().walk(each, parameter.annotation, (name,))
        return function(*given.args, **given.kwargs)

    return wrapper


def require_fields(value: Any, name: str = "") -> None:
    """Checks the fields of a dataclass. `name` is what holds it."""
    try:
        fields = fields_of(value.__class__)
    except NameError:  # Another package's class may name types that only a type checker sees.
        return
    for field, hint in fields:
        _Checker().walk(getattr(value, field.name), hint, (f"{name}.{field.name}".lstrip("."),))


def with_text_properties(settings: Any) -> None:
    """A number or a path as the value of a property stands for its text."""
    if isinstance(settings.properties, Mapping):
        texts = {key: str(value) for key, value in settings.properties.items()}
        object.__setattr__(settings, "properties", texts)


class _Checker(Walker):
    """A place begins with the name of the argument or the field."""

    def fits(self, value: Any, annotation: Any) -> bool:
        kind = kind_of(annotation)
        if kind is Sequence and isinstance(value, str):
            return False
        try:
            return isinstance(value, _AS_GOOD.get(kind, kind))
        except TypeError:  # It cannot be tested for, as Any and Literal cannot.
            return True

    def take(self, value: Any, annotation: Any, place: Place) -> Any:
        if dataclasses.is_dataclass(value) and not isinstance(value, type):
            require_fields(value, _written(place))
        return value

    def refuse(self, value: Any, choices: Sequence[Any], place: Place) -> None:
        kinds = list(map(kind_of, choices))
        if Sequence in kinds and isinstance(value, str):
            require_list(_written(place), value)
        wanted = " or ".join(_NAMES.get(each, each.__name__) for each in kinds)
        is_several = isinstance(value, list | tuple) and Path in choices
        raise ArgumentError(
            f"{_written(place)} takes {wanted}, and not {reprlib.repr(value)}.",
            "Give each path as an argument of its own." if is_several else "",
        )


def _written(place: Place) -> str:
    return f"{place[0]}{''.join(f'[{key!r}]' for key in place[1:])}"
