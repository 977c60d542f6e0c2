"""What `explore` needs of a family: random cases, and names for what their pieces do.

Such a name is a *trait*, as `reexport` is. It leaves out which unit or class has it.
"""

import itertools
import random
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, ClassVar, TypeVar

T = TypeVar("T")
#: A case file's tables as TOML reads them, without its head and its expectations.
Document = dict[str, Any]
#: Where a piece is in a Document.
KeyPath = tuple[str | int, ...]
#: Says whether the piece at that path, which has those traits, stays in the case.
Keeps = Callable[[KeyPath, Collection[str]], bool]


class Dice:
    """Random choices that the seed alone decides."""

    def __init__(self, seed: int) -> None:
        self._random = random.Random(seed)

    def pick(self, options: Sequence[T]) -> T:
        return self._random.choice(options)

    def chance(self, one_in: int) -> bool:
        return self._random.randrange(one_in) == 0

    def some(self, options: Sequence[T]) -> list[T]:
        return [each for each in options if self.chance(2)]

    def shuffled(self, options: Sequence[T]) -> list[T]:
        return self._random.sample(options, len(options))

    def several(self, options: Sequence[T], least: int, most: int) -> list[T]:
        return self.shuffled(options)[: self._random.randint(least, most)]

    def questions(
        self, names: Sequence[str], units: Sequence[str], vias: Sequence[str], most: int
    ) -> list[Document]:
        pairs = self.shuffled(list(itertools.product(names, units)))[:most]
        return [question(name, unit, self.pick(vias)) for name, unit in pairs]


def question(name: str, unit: str | None, via: str) -> Document:
    """The step that asks for a class, or for its file."""
    if "resource" in via and "/" not in name:
        name = f"{name.replace('.', '/')}.class"
    elif "resource" not in via:
        name = name.removesuffix(".class").replace("/", ".")
    step = {"load": name}
    if unit:
        step["from"] = unit
    if via != "load":
        step["via"] = via
    return step


class Explorer(ABC):
    #: What makes the runtime answer alike from run to run.
    jvm_options: ClassVar[tuple[str, ...]] = ()
    #: The family's keys that hold a table of named things, such as its units.
    tables: ClassVar[tuple[str, ...]]
    #: The traits of those keys and verbs that are not named after them.
    key_traits: ClassVar[Mapping[str, str]] = {}
    #: The verbs whose steps are no trait.
    neutral_verbs: ClassVar[tuple[str, ...]] = ()
    #: Traits that only say by which way a class is reached. They do not tell two causes apart.
    ways: ClassVar[frozenset[str]] = frozenset()
    #: The key whose value has parts that `prune` can leave out.
    compound_key: ClassVar[str]

    @abstractmethod
    def draw(self, dice: Dice) -> Document:
        """One random case."""

    @abstractmethod
    def prune(self, case: Document, path: KeyPath, value: Any, keeps: Keeps) -> Any:
        """The value of a `compound_key`, with only the parts that are kept."""

    def entry_traits(self, path: KeyPath, name: str) -> list[str]:
        """The traits of a unit, a file or a property in the table at that path."""
        if path[-1] == "properties":
            return [name]
        return ["system loader"] if path[-1] == "class_path" else []
