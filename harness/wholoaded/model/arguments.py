"""Checks what the public API is given against its annotations, so that a mistake is named."""

import dataclasses
import functools
import inspect
import reprlib
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from os import PathLike
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, ParamSpec, TypeVar, Union, get_args, get_origin, get_type_hints

from wholoaded.model.errors import InputError, require_list

P = ParamSpec("P")
T = TypeVar("T")
#: What else does for a type.
_AS_GOOD: dict[type, Any] = {bool: object, float: int | float, Path: PathLike, Sequence: Iterable}
_NAMES = {NoneType: "None", Sequence: "a list", Mapping: "a dict", float: "a number"}
_hints: Callable[[type], dict[str, Any]] = functools.cache(get_type_hints)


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
                    _require(name, each, parameter.annotation)
        return function(*given.args, **given.kwargs)

    return wrapper


def require_fields(value: Any, name: str = "") -> None:
    """Checks the fields of a dataclass. `name` is what holds it."""
    try:
        hints = _hints(type(value))
    except NameError:  # Another package's class may name types that only a type checker sees.
        return
    for field in dataclasses.fields(value):
        _require(f"{name}.{field.name}".lstrip("."), getattr(value, field.name), hints[field.name])


def with_text_properties(settings: Any) -> None:
    """A number or a path as the value of a property stands for its text."""
    if isinstance(settings.properties, Mapping):
        texts = {key: str(value) for key, value in settings.properties.items()}
        object.__setattr__(settings, "properties", texts)


def _require(name: str, value: object, annotation: Any) -> None:
    choices = get_args(annotation) if get_origin(annotation) in (Union, UnionType) else [annotation]
    fitting = [each for each in choices if _is_a(value, get_origin(each) or each)]
    if not fitting:
        kinds = (get_origin(each) or each for each in choices)
        wanted = " or ".join(_NAMES.get(each, each.__name__) for each in kinds)
        is_several = isinstance(value, list | tuple) and Path in choices
        raise ArgumentError(
            f"{name} takes {wanted}, and not {reprlib.repr(value)}.",
            "Give each path as an argument of its own." if is_several else "",
        )
    if get_origin(fitting[0]) is Sequence:
        require_list(name, value)
    for part in _parts(name, value, fitting[0]):
        _require(*part)
    if dataclasses.is_dataclass(value) and not isinstance(value, type):
        require_fields(value, name)


def _is_a(value: object, kind: Any) -> bool:
    try:
        return isinstance(value, _AS_GOOD.get(kind, kind))
    except TypeError:  # It cannot be tested for, as Any and Literal cannot.
        return True


def _parts(name: str, value: object, annotation: Any) -> Iterator[tuple[str, object, Any]]:
    """What a dict or a list holds, each with its name and its annotation."""
    if get_origin(annotation) is Mapping and isinstance(value, Mapping):
        key_type, value_type = get_args(annotation)
        for key, each in value.items():
            yield f"A key of {name}", key, key_type
            yield f"{name}[{key!r}]", each, value_type
    elif get_origin(annotation) is Sequence and isinstance(value, Collection):
        for position, each in enumerate(value):
            yield f"{name}[{position}]", each, get_args(annotation)[0]
