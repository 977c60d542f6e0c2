"""The format of a case file. A family adds its keys and its verbs to these tables."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields, make_dataclass
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import Any, ClassVar, Literal

from wholoaded import deployments, registry
from wholoaded.conformance import tables
from wholoaded.conformance.expectations import (
    Condition,
    Conditional,
    Expectation,
    Ranges,
    RuntimeName,
)
from wholoaded.model.cases import Level
from wholoaded.model.errors import InputError
from wholoaded.model.runtime import RuntimeInfo
from wholoaded.model.setup import BaseSetup, Jar
from wholoaded.model.steps import COMMON_VERBS, Step, Verb
from wholoaded.spi.family import Family

#: What goes to the probe as it is written.
_PASSED_ON = ("to", "in", "context", "attribute", "pattern", "options", "args")
_DETAILS = ("from", "via", "content", *_PASSED_ON)
_Attribute = Literal[
    "Specification-Title",
    "Specification-Version",
    "Specification-Vendor",
    "Implementation-Title",
    "Implementation-Version",
    "Implementation-Vendor",
    "Sealed",
]


@dataclass(frozen=True, kw_only=True)
class StepTable(Expectation):
    """It has one more key for each of `verbs`, which takes the step's target."""

    verbs: ClassVar[Mapping[str, Verb]]

    from_: str | None = None
    via: str | None = None
    to: str | None = None
    in_: str | None = None
    args: tuple[str, ...] | None = None
    context: str | None = None
    content: str | bytes | Jar | None = None
    attribute: _Attribute | None = None
    pattern: str | None = None
    options: tuple[Literal["recurse", "local"], ...] | None = None
    at_once: bool = False
    when: Sequence[Conditional] = ()

    def __post_init__(self) -> None:
        super().__post_init__()
        if len(self._given(list(self.verbs))) != 1:
            raise ValueError(f"a step needs exactly one of: {', '.join(self.verbs)}")
        verb, given = self.verb, self._given(_DETAILS)
        if lacking := [key for key in verb.needs if key not in given]:
            raise ValueError(f"a {verb.name} step needs: {', '.join(lacking)}")
        if extra := [key for key in given if key not in (*verb.needs, *verb.may_have)]:
            raise ValueError(f"a {verb.name} step takes no {', '.join(extra)}")
        if self.via not in (None, *verb.vias):
            raise ValueError(f"via should be one of: {', '.join(verb.vias)}")
        if verb.name == "call" and "." not in self.step.target:
            raise ValueError("call should be written CLASS.METHOD")

    @property
    def verb(self) -> Verb:
        [name] = self._given(list(self.verbs))
        return self.verbs[name]

    @property
    def step(self) -> Step:
        """The step without its expectation, which is all that a runtime gets."""
        [(verb, target)] = self._given(list(self.verbs)).items()
        details = {key: each for key, each in self._given(_PASSED_ON).items() if each != ()}
        return Step(verb, target, self.from_, self.via or "load", details, self.content)

    def expectation(self, runtime: RuntimeInfo) -> Expectation:
        return next((each for each in self.when if each.holds(runtime)), self)

    def _given(self, keys: Sequence[str]) -> dict[str, Any]:
        values = {name.rstrip("_"): value for name, value in vars(self).items()}
        return {key: values[key] for key in keys if values[key] is not None}


@dataclass(frozen=True, kw_only=True)
class CaseTable(BaseSetup):
    """It is also its family's Setup."""

    format: Literal[1] = 1
    title: str
    runtime: RuntimeName
    level: Level = Level.REQUIRED
    source: str = ""
    versions: Ranges = ""
    jdk: Ranges = ""
    #: It deletes an open file or makes a symbolic link, which Windows does not allow.
    posix: bool = False
    steps: Sequence[StepTable]

    def __post_init__(self) -> None:
        if not self.steps:
            raise ValueError("a case needs at least one of [[steps]]")
        if any(len(group) == 1 and group[0].at_once for group in self.rounds):
            raise ValueError("a step with at_once needs another next to it")
        silent = all(each.is_empty for step in self.steps for each in (step, *step.when))
        if silent and self.level is not Level.UNSPECIFIED:
            raise ValueError(
                "no step has defined_by, source, raises or value; "
                'to observe without judging, write level = "unspecified"'
            )

    @property
    def rounds(self) -> list[list[StepTable]]:
        """The steps in order: each alone, or with those that run at once with it."""
        rounds = []
        for at_once, neighbours in groupby(self.steps, lambda each: each.at_once):
            steps = list(neighbours)
            rounds += [steps] if at_once else [[each] for each in steps]
        return rounds

    @property
    def condition(self) -> Condition:
        return Condition(runtime=self.runtime, versions=self.versions, jdk=self.jdk)


@dataclass(frozen=True)
class _Head:
    """What says which family's table the rest is."""

    runtime: RuntimeName


def read_case(data: Mapping[str, object], file: Path) -> CaseTable:
    head = {key: value for key, value in data.items() if key == "runtime"}
    family = registry.by_any_name()[tables.validate(head, _Head, file).runtime]
    try:
        deployments.require_own_units(family, [key for key, value in data.items() if value])
    except InputError as error:
        raise InputError(f"{file}: {error.cause}", error.hint) from error
    own = {key: value for key, value in data.items() if key not in _others_keys(family)}
    return tables.validate(own, _case_table(family), file)


@cache
def _others_keys(family: Family) -> set[str]:
    """Format 1 lets a case have the switches of another family, such as `resolve`, to no effect."""
    everyones = {key.name for each in registry.families().values() for key in fields(each.setup)}
    return everyones - {key.name for key in fields(family.setup)}


@cache
def _case_table(family: Family) -> type[CaseTable]:
    verbs = {verb.name: verb for verb in (*COMMON_VERBS, *family.verbs)}
    step = make_dataclass(
        "Step",
        [(name, str | None, None) for name in verbs],
        bases=(StepTable,),
        namespace={"verbs": verbs},
        frozen=True,
        kw_only=True,
    )
    return make_dataclass(
        "Case",
        [("steps", Sequence[step])],  # type: ignore[valid-type]
        bases=(CaseTable, family.setup),
        frozen=True,
        kw_only=True,
    )
