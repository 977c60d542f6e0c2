"""What a command found."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from wholoaded.model.cases import CaseInfo
from wholoaded.model.changes import Bisection, Change, ChangeKind
from wholoaded.model.disagreements import Exploration
from wholoaded.model.findings import Finding, Severity
from wholoaded.model.fixes import Fix
from wholoaded.model.logs import Explained, Verdict
from wholoaded.model.observation import Observation, summarized
from wholoaded.model.problems import Location, Problem
from wholoaded.model.runtime import RuntimeInfo
from wholoaded.model.topology import RecordedNode, Topology


class Outcome(StrEnum):
    """How a case or one of its steps ended. docs/guides/test-a-release.md explains each."""

    PASS = "pass"
    KNOWN = "known"
    OBSERVED = "observed"
    UNSUPPORTED = "unsupported"
    FAIL = "fail"
    ERROR = "error"


@dataclass(frozen=True)
class StepResult:
    """One step of a case. `remark` is a listed deviation's reason, or what became of it."""

    step: str
    observations: tuple[Observation, ...]
    expected: str | None
    verdict: Outcome
    remark: str = ""
    #: The answer is the expected one, and the step fails only because a deviation is listed.
    deviation_is_gone: bool = False

    @property
    def observed(self) -> str:
        return summarized(self.observations)

    @property
    def is_met(self) -> bool:
        return self.deviation_is_gone or not self.is_unexpected

    @property
    def is_unexpected(self) -> bool:
        return self.verdict in (Outcome.FAIL, Outcome.KNOWN)


@dataclass(frozen=True)
class CaseResult:
    """One case on one runtime. If it did not run, `message` says why."""

    case: CaseInfo
    runtime: RuntimeInfo
    outcome: Outcome
    steps: tuple[StepResult, ...] = ()
    message: str = ""

    @property
    def needs_attention(self) -> bool:
        return self.outcome in (Outcome.FAIL, Outcome.ERROR)


@dataclass(frozen=True)
class Result:
    """What a command found. Each fills the fields that it has."""

    command: str
    runtimes: tuple[RuntimeInfo, ...]
    #: What was not checked.
    notes: tuple[str, ...] = ()
    cases: tuple[CaseResult, ...] = ()
    findings: tuple[Finding, ...] = ()
    #: How many classes each unit was asked for.
    scanned: Mapping[str, int] = field(default_factory=dict)
    #: From the first of `runtimes` to the last.
    changes: tuple[Change, ...] = ()
    #: What the changes were looked for in, such as "120 cases".
    compared: str = ""
    #: Why the run is incomplete, which keeps it from passing.
    cut_off: tuple[str, ...] = ()
    #: The root causes of the errors, the breaks and the warnings, worst first.
    problems: tuple[Problem, ...] = ()
    #: The least severity that fails the run.
    fail_on: Severity = Severity.ERROR
    #: The answers of `which`.
    observations: tuple[Observation, ...] = ()
    #: The errors of class loading in a log, in the order in which it first has them.
    logged: tuple[Explained, ...] = ()
    #: The best that `fix` found, if any: it is verified, or clears some errors and brings none.
    fixes: tuple[Fix, ...] = ()
    tried: tuple[Fix, ...] = ()

    @property
    def exit_status(self) -> int:
        """As the command would exit: 0 if nothing is wrong."""
        outcomes = {each.outcome for each in self.cases}
        if Outcome.ERROR in outcomes or self.cut_off:
            return 3
        if outcomes == {Outcome.UNSUPPORTED}:
            return 2
        rated: tuple[Finding | Problem, ...] = (*self.findings, *self.problems)
        fails = any(each.severity.rank <= self.fail_on.rank for each in rated)
        breaks = any(each.kind is ChangeKind.BREAKS for each in self.changes)
        return 1 if Outcome.FAIL in outcomes or fails or breaks else 0


@dataclass(frozen=True)
class Report(Result):
    """A Result with what only the command line shows. Every format is made from one of these."""

    topology: Topology | None = None
    bisection: Bisection | None = None
    exploration: Exploration | None = None
    #: What was examined, such as `shop.war`. A diff of two sets of files has each.
    subjects: tuple[str, ...] = ()
    #: Whether a format that would cut long lists is to show them whole.
    verbose: bool = False
    #: Where a pull request is to show what has no location of its own.
    location: Location | None = None

    @property
    def further_notes(self) -> list[str]:
        """Each note once, and none on a file that `cut_off` tells of already."""
        files = [each.partition(" was not examined: ")[0] for each in self.cut_off]
        told = tuple(f"{verb} {each}: " for each in files for verb in ("Could not read", "Skipped"))
        return [note for note in dict.fromkeys(self.notes) if not note.startswith(told)]

    @property
    def recorded_loaders(self) -> list[RecordedNode]:
        """Those of the JVMs that are not ours."""
        nodes = self.topology.nodes.values() if self.topology else ()
        return [each for each in nodes if isinstance(each, RecordedNode)]

    @property
    def unconfirmed(self) -> list[Explained]:
        """The errors of the log that no problem tells of."""
        return [each for each in self.logged if each.verdict is not Verdict.CONFIRMED]

    @property
    def missing(self) -> list[str]:
        """The names that loaded in no unit asked."""
        found = {each.service or each.name for each in self.observations if not each.error}
        asked = dict.fromkeys(each.service or each.name for each in self.observations)
        return [name for name in asked if name not in found]

    @property
    def exit_status(self) -> int:
        disagrees = self.exploration and self.exploration.disagreements
        lacks = any(each.lacks_member for each in self.observations)
        return super().exit_status or (1 if disagrees or lacks or self.missing else 0)
