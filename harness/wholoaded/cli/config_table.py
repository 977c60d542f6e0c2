"""The keys of wholoaded.toml. docs/reference/configuration.md explains each."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Literal

from wholoaded.conformance import documents, tables
from wholoaded.model.waivers import Waiver


def _require_text(text: str) -> None:
    if not text or "\0" in text:
        raise ValueError("should not be empty, or hold a NUL character")


def _positive(most: float = math.inf) -> Callable[[float], None]:
    def check(number: float) -> None:
        if not number > 0:
            raise ValueError("should be greater than 0")
        if number > most:
            raise ValueError(f"should be at most {most}")

    return check


Text = Annotated[str, _require_text]


@dataclass(frozen=True)
class Config:
    paths: tuple[Text, ...] = ()
    old_paths: tuple[Text, ...] = ()
    on: Text | None = None
    old: Text | None = None
    new: Text | None = None
    baseline: Text | None = None
    fail_on: Literal["error", "warning"] | None = None
    output: tuple[Text, ...] = ()
    exclude: tuple[Text, ...] = ()
    accept: tuple[Waiver, ...] = ()
    build: bool = False
    start: bool = False
    get: tuple[Text, ...] = ()
    port: Annotated[int, _positive(most=65535)] | None = None
    arguments: tuple[Text, ...] = ()
    properties: Mapping[str, str] = field(default_factory=dict)
    jvm_options: tuple[Text, ...] = ()
    launcher: Literal["jpype", "java"] | None = None
    offline: bool = False
    jobs: Annotated[int, _positive()] | None = None
    timeout: Annotated[float, _positive(most=1_000_000)] | None = None


def read(file: Path) -> Config:
    return tables.validate(documents.parse_toml(documents.read_text(file), file), Config, file)
