"""What a scan observed, before anything is made of it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import IntEnum
from functools import cached_property
from typing import NamedTuple

from wholoaded.model.findings import FindingKind
from wholoaded.model.observation import Thrown
from wholoaded.model.runtime import RuntimeInfo
from wholoaded.model.topology import Copy, Topology


class Evidence(IntEnum):
    """How sure it is that a reference is used, weakest first. The probe's Evidence defines each."""

    SIGNATURE = 1
    GUARDED = 2
    UNGUARDED = 3
    REACHABLE = 4
    REACHABLE_IN_OWN_CODE = 5
    UNCONDITIONAL = 6
    ENTRY = 7


class Defined(NamedTuple):
    loader: str
    source: str
    sha256: str


#: What a unit gave when it was asked for a class.
LoadResult = Defined | Thrown


@dataclass(frozen=True)
class Fault:
    """Something that throws `error` if `user` runs. Asking the unit for `asked` shows it."""

    kind: FindingKind
    name: str
    error: str
    asked: str
    detail: str
    evidence: Evidence
    user: str
    user_source: str
    member: str | None = None


@dataclass(frozen=True)
class UnitSurvey:
    """`failure` is why the unit has no loader. `copies` holds only names with more than one."""

    unit: str
    node: int
    held: tuple[str, ...]
    failure: Thrown | None = None
    classes: Mapping[str, LoadResult] = field(default_factory=dict)
    faults: tuple[Fault, ...] = ()
    copies: Mapping[str, tuple[Copy, ...]] = field(default_factory=dict)
    entries: int = 0


@dataclass(frozen=True)
class Survey:
    """`topology` is as the scan left it. `cut_off` names the units whose JVM died or hung."""

    runtime: RuntimeInfo
    units: tuple[UnitSurvey, ...]
    topology: Topology
    notes: tuple[str, ...] = ()
    cut_off: tuple[str, ...] = ()

    @cached_property
    def by_name(self) -> dict[str, UnitSurvey]:
        return {each.unit: each for each in self.units}

    def answer(self, unit: str, name: str) -> LoadResult | None:
        """What the unit gave for that class, if it was asked."""
        return self.by_name[unit].classes.get(name) if unit in self.by_name else None
