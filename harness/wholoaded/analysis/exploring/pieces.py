"""Takes a case apart into the pieces that can be left out, each with the traits that it shows."""

import re
from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Any

from wholoaded.spi.explorer import Document, Explorer, KeyPath, question

#: The tables of named things that every family has.
_TABLES = ("files", "class_path", "properties")


@dataclass(frozen=True)
class Piece:
    path: KeyPath
    traits: frozenset[str]

    @property
    def is_class(self) -> bool:
        return self.path[-2:-1] == ("classes",)


@dataclass(frozen=True)
class Pieces:
    """Takes apart the cases of one family."""

    explorer: Explorer

    def of(self, case: Document) -> list[Piece]:
        """The whole comes before its parts."""
        found: list[Piece] = []

        def note(piece: Piece) -> bool:
            found.append(piece)
            return True

        _Copier(case, note, self.explorer).copy()
        return found

    def traits_of(self, case: Document) -> frozenset[str]:
        return frozenset(trait for piece in self.of(case) for trait in piece.traits)

    def without(self, case: Document, unwanted: Collection[Piece]) -> Document:
        return _Copier(case, lambda piece: piece not in unwanted, self.explorer).copy()


@dataclass(frozen=True)
class _Copier:
    """Copies the pieces that are wanted. The last step is the question at issue, and stays."""

    case: Document
    wanted: Callable[[Piece], bool]
    explorer: Explorer

    def keeps(self, path: KeyPath, traits: Collection[str]) -> bool:
        return self.wanted(Piece(path, frozenset(traits)))

    def copy(self) -> Document:
        *earlier, last = self.case["steps"]
        steps = [
            step
            for number, step in enumerate(earlier)
            if self.keeps(("steps", number), self.earlier_step_traits(step))
        ]
        steps.append(self.last_step(("steps", len(earlier)), last))
        setup = {key: value for key, value in self.case.items() if key != "steps"}
        return self.table((), setup) | {"steps": steps}

    def earlier_step_traits(self, step: Document) -> list[str]:
        if "load" in step:
            return ["earlier question"]
        verb = next(iter(step))
        if verb in self.explorer.neutral_verbs:
            return []
        return [self.explorer.key_traits.get(verb, verb)]

    def last_step(self, path: KeyPath, step: Document) -> Document:
        if "load" not in step:
            return step
        via = step.get("via", "load")
        if via == "resources" and not self.keeps((*path, "all"), ["every match"]):
            via = "resource"
        if via != "load" and not self.keeps((*path, "via"), [via.removesuffix("s")]):
            via = "load"
        if via == step.get("via", "load"):
            return step
        return question(step["load"], step.get("from"), via)

    def table(self, path: KeyPath, table: Document) -> Document:
        copied = {key: self.value((*path, key), value) for key, value in table.items()}
        return {key: value for key, value in copied.items() if value or value is False}

    def value(self, path: KeyPath, value: Any) -> Any:
        key, explorer = str(path[-1]), self.explorer
        if key in (*_TABLES, *explorer.tables):
            return {
                name: self.table((*path, name), each) if isinstance(each, dict) else each
                for name, each in value.items()
                if self.keeps((*path, name), explorer.entry_traits(path, name))
            }
        if key == "classes":
            return [each for each in value if self.keeps((*path, each), _class_traits(each))]
        if key == explorer.compound_key:
            return explorer.prune(self.case, path, value, self.keeps)
        return value if self.keeps(path, [explorer.key_traits.get(key, key)]) else None


def _class_traits(declaration: str) -> list[str]:
    if api := re.match(r"(javax|jakarta)\.(servlet|el|websocket|annotation)\.", declaration):
        return [f"class in a {api[1]} EE API"]
    package = re.match(r"(java|javax|jakarta|org\.apache)\.[a-z]+", declaration)
    return [f"class in {package[0]}"] if package else []
