"""What a command found."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from wholoaded.model.cases import CaseInfo
from wholoaded.model.changes import Bisection, Change, ChangeKind
from wholoaded.model.disagreements import Exploration
from wholoaded.model.findings import Finding, Severity
from wholoaded.model.observation import Observation
from wholoaded.model.runtime import RuntimeInfo
from wholoaded.model.topology import RecordedNode, Topology


class Outcome(StrEnum):
    """How a case or one of its steps ended. docs/reports.md explains each."""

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

    @property
    def observed(self) -> str:
        return "; ".join(each.summary for each in self.observations)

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
    """What `scan`, `diff` or `check` found. Each fills the fields that it has."""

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

    @property
    def exit_status(self) -> int:
        """As the command would exit: 0 if nothing is wrong."""
        outcomes = {each.outcome for each in self.cases}
        if Outcome.ERROR in outcomes or self.cut_off:
            return 3
        if outcomes == {Outcome.UNSUPPORTED}:
            return 2
        has_errors = any(each.severity is Severity.ERROR for each in self.findings)
        breaks = any(each.kind is ChangeKind.BREAKS for each in self.changes)
        return 1 if Outcome.FAIL in outcomes or has_errors or breaks else 0


@dataclass(frozen=True)
class Report(Result):
    """A Result with what only the command line shows. Every format is made from one of these."""

    observations: tuple[Observation, ...] = ()
    topology: Topology | None = None
    bisection: Bisection | None = None
    exploration: Exploration | None = None

    @property
    def recorded_loaders(self) -> list[RecordedNode]:
        """Those of the JVMs that are not ours."""
        nodes = self.topology.nodes.values() if self.topology else ()
        return [each for each in nodes if isinstance(each, RecordedNode)]

    @property
    def missing(self) -> list[str]:
        """The names that loaded in no unit asked."""
        found = {each.service or each.name for each in self.observations if not each.error}
        asked = dict.fromkeys(each.service or each.name for each in self.observations)
        return [name for name in asked if name not in found]

    @property
    def exit_status(self) -> int:
        disagrees = self.exploration and self.exploration.disagreements
        return super().exit_status or (1 if disagrees or self.missing else 0)
