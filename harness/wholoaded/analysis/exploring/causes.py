"""Tells disagreements apart by cause, and finds the causes that the catalogue already shows."""

import contextlib
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass, field, fields

from wholoaded.analysis.exploring import shrinking
from wholoaded.analysis.exploring.comparison import Comparison, Split
from wholoaded.analysis.exploring.pieces import Pieces
from wholoaded.conformance import cases
from wholoaded.conformance.expectations import Expectation
from wholoaded.model.cases import Level
from wholoaded.model.errors import InputError, RunError
from wholoaded.spi.explorer import Document
from wholoaded.spi.family import Family

_EXPECTATION = {"when", *(each.name for each in fields(Expectation))}


@dataclass(frozen=True)
class Cause:
    """The traits that a disagreement needs, and what each side then does."""

    traits: frozenset[str]
    symptom: tuple[str, ...]
    #: Why each side that finds nothing does so. Only a shrunk case tells this reliably.
    obstacles: tuple[str | None, ...] = field(compare=False)
    #: The traits without those that only say by which way a class is reached, if it has others.
    essence: frozenset[str] = field(compare=False)

    @classmethod
    def of(cls, split: Split, pieces: Pieces) -> "Cause":
        answers = (side.observations[0] for side in split.sides)
        obstacles = tuple(each.rule for each in answers if each.error)
        traits = pieces.traits_of(split.case)
        return cls(traits, split.symptom, obstacles, traits - pieces.explorer.ways or traits)

    def covers(self, other: "Cause") -> bool:
        """Whether the other is this one again, perhaps reached by a longer way."""
        alike = (self.symptom, self.obstacles) == (other.symptom, other.obstacles)
        return alike and bool(self.essence) and self.essence <= other.traits


def catalogued(comparison: Comparison, among: frozenset[str]) -> Iterator[tuple[Cause, str]]:
    """What the runtimes really disagree on in the cases with only these traits, by case id."""
    family, pieces = comparison.family, comparison.pieces
    for case in cases.load():
        if case.family is not family or not _may_split(case):
            continue
        text = case.info.text.replace("{ee}", comparison.engines[0].info.ee)
        document = _bare(tomllib.loads(text), family)
        unrelated = [each for each in pieces.of(document) if each.is_class and each.traits - among]
        document = pieces.without(document, unrelated)
        if not pieces.traits_of(document | {"steps": [{}]}) <= among:
            continue
        with contextlib.suppress(InputError, RunError):
            for split in comparison.splits(document):
                for form in _forms(split, comparison):
                    yield Cause.of(form, pieces), case.info.id


def _forms(split: Split, comparison: Comparison) -> Iterator[Split]:
    """As shrinking could leave it. Without one of two copies, a side finds nothing instead."""
    case, pieces = shrinking.to_traits(split.case, comparison), comparison.pieces
    sparser = (pieces.without(case, [each]) for each in pieces.of(case) if each.is_class)
    return filter(None, map(comparison.at_end, (case, *sparser)))


def _may_split(case: cases.Case) -> bool:
    """Any other case demands the same answers of every runtime, and gets them."""
    table = case.table
    partial = table.versions or table.jdk or table.runtime != case.family.name
    is_open = table.level is Level.UNSPECIFIED or any(s.one_of or s.when for s in table.steps)
    return bool(case.deviations or partial or is_open)


def _bare(document: Document, family: Family) -> Document:
    keys = {each.name for each in fields(family.setup)}
    steps = [{k: v for k, v in step.items() if k not in _EXPECTATION} for step in document["steps"]]
    return {key: value for key, value in document.items() if key in keys} | {"steps": steps}
