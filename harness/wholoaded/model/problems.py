"""Findings in the terms of what people change: jars and settings."""

from dataclasses import dataclass

from wholoaded.model.artifacts import Coordinates
from wholoaded.model.findings import Finding, Severity


@dataclass(frozen=True)
class Culprit:
    """A jar or a folder that is at fault. `coordinates` read GROUP:NAME:VERSION, if known."""

    source: str
    coordinates: str | None = None
    #: In a project, the dependencies that brought it in, from the one that is declared down.
    chain: tuple[str, ...] = ()


@dataclass(frozen=True)
class Location:
    """A line of a build file. `file` starts at the root of its checkout, if it is in one."""

    file: str
    line: int

    def __str__(self) -> str:
        return f"{self.file}:{self.line}"


@dataclass(frozen=True)
class Edit:
    """Takes out the jar at the source `remove`, puts in `add`, or does both."""

    remove: str | None = None
    add: Coordinates | None = None


@dataclass(frozen=True)
class Problem:
    """One root cause, with all the `findings` that follow from it, worst first."""

    title: str
    severity: Severity
    culprits: tuple[Culprit, ...]
    #: What to change. A plan has a line for each step.
    advice: str
    findings: tuple[Finding, ...] = ()
    #: Lines that say more of the cause than the title does.
    details: tuple[str, ...] = ()
    #: The application's own classes and pages that it concerns.
    affected: tuple[str, ...] = ()
    #: Where the build names a culprit, or a jar that is close to one.
    location: Location | None = None
    #: The coordinates of the libraries that the advice is to add.
    absent: tuple[str, ...] = ()

    @property
    def path(self) -> tuple[str, ...]:
        """The methods that lead to the first of the findings, from an entry class."""
        return self.findings[0].path if self.findings else ()

    @property
    def units(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(each.unit for each in self.findings))


@dataclass(frozen=True)
class Cause:
    """Why a finding is there. Those with one `key`, or else one title, make one Problem.

    That has the title of the worst of them, and the culprits, advice and details of all.
    """

    title: str
    #: By their sources.
    culprits: tuple[str, ...]
    advice: str
    key: tuple[str, ...] = ()
    details: tuple[str, ...] = ()
    #: Those that the findings themselves do not list.
    affected: tuple[str, ...] = ()
    #: The advice as changes of jars, for `fix` to try. The likeliest comes first.
    edits: tuple[Edit, ...] = ()
