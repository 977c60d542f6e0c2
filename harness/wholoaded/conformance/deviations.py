"""Where a real runtime departs from a case. Listed beside the cases, in deviations.toml."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from wholoaded.conformance import documents, tables
from wholoaded.conformance.expectations import Condition, Expectation

FILE_NAME = "deviations.toml"


@dataclass(frozen=True, kw_only=True)
class Instead(Expectation):
    """The answer that a step gives instead. Steps count from 1."""

    step: int

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.is_empty:
            raise ValueError("say what the step gives: defined_by, source, raises or value")


@dataclass(frozen=True, kw_only=True)
class Deviation(Condition):
    """`case` is the case's path from the folder of the list, without `.toml`."""

    case: str
    reason: str
    instead: Sequence[Instead]

    def __post_init__(self) -> None:
        if not self.runtime or not self.reason.strip() or not self.instead:
            raise ValueError("a deviation needs a runtime, a reason and what it gives instead")


@dataclass(frozen=True, kw_only=True)
class _DeviationsFile:
    format: Literal[1] = 1
    deviations: Sequence[Deviation] = ()


def read(file: Path) -> Sequence[Deviation]:
    data = documents.parse_toml(documents.read_text(file), file)
    return tables.validate(data, _DeviationsFile, file).deviations
