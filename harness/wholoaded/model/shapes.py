"""Holds a value against its annotation. What users write, in Python or in a file, comes here."""

import dataclasses
from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from functools import cache
from types import UnionType
from typing import Annotated, Any, Union, get_args, get_origin, get_type_hints

#: The keys and positions that lead to a value.
Place = tuple[str | int, ...]
LISTS = (Sequence, list, tuple)
DICTS = (Mapping, dict)


class Walker(ABC):
    """Goes through unions, lists and dicts. The rest differs with where the value comes from."""

    def walk(self, value: Any, annotation: Any, place: Place) -> Any:
        is_union = get_origin(annotation) in (Union, UnionType)
        choices = get_args(annotation) if is_union else (annotation,)
        if type(value) in choices:
            return self.take(value, type(value), place)
        fitting = [each for each in choices if self.fits(value, each)]
        if not fitting:
            return self.refuse(value, choices, place)
        kind, holds = get_origin(fitting[0]), get_args(fitting[0])
        if kind in DICTS:
            of_key = (f"A key of {place[0]}", *place[1:])
            return {
                self.walk(key, holds[0], of_key): self.walk(each, holds[1], (*place, key))
                for key, each in value.items()
            }
        is_list = kind in LISTS and (kind is not tuple or ... in holds)
        if is_list and isinstance(value, Collection):  # An iterator would be used up.
            items = [self.walk(each, holds[0], (*place, n)) for n, each in enumerate(value)]
            return tuple(items) if kind is tuple else items
        return self.take(value, fitting[0], place)

    @abstractmethod
    def fits(self, value: Any, annotation: Any) -> bool:
        """Whether the value is of that kind, whatever it holds. The annotation is no union."""

    @abstractmethod
    def take(self, value: Any, annotation: Any, place: Place) -> Any:
        """What becomes of a value that fits."""

    @abstractmethod
    def refuse(self, value: Any, choices: Sequence[Any], place: Place) -> None:
        """Tells of a value that fits none of the choices."""


def kind_of(annotation: Any) -> Any:
    """`Sequence` for `Sequence[str]`, and `int` for `Annotated[int, check]`."""
    origin = get_origin(annotation)
    return kind_of(get_args(annotation)[0]) if origin is Annotated else origin or annotation


@cache
def fields_of(table: type) -> Sequence[tuple[dataclasses.Field[Any], Any]]:
    """The fields of a dataclass, each with its annotation."""
    hints = get_type_hints(table, include_extras=True)
    return [(each, hints[each.name]) for each in dataclasses.fields(table)]
