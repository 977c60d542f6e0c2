"""Findings for a start or a request that failed, led by the root cause."""

from dataclasses import replace

from wholoaded import gate
from wholoaded.analysis.live import errors
from wholoaded.analysis.live.endings import START
from wholoaded.analysis.live.jvms import RecordedJvm
from wholoaded.gate import Seen
from wholoaded.model import traces
from wholoaded.model.findings import Finding, FindingKind
from wholoaded.model.runs import HostFailure
from wholoaded.model.traces import Chain

_SPEAK_FOR_THEMSELVES = (FindingKind.MISSING_CLASS, FindingKind.MISSING_MEMBER)


def not_started(unit: str, part: str = "") -> Finding:
    """`part` reads like "the servlet shop", and is empty for the whole unit."""
    cause = f"In {unit}, {part} did not start" if part else f"{unit} did not start"
    name = part.removeprefix("the ") or unit
    return Finding(
        FindingKind.START_FAILED, gate.severity(Seen.FATAL), unit, name, cause, seen=True
    )


def of_start(failure: HostFailure, jvm: RecordedJvm) -> list[Finding]:
    chain = traces.parse(failure.trace)
    return traced(not_started(failure.unit, failure.part), chain, START, jvm)


def because_of(failure: Finding, root: Finding) -> Finding:
    thrown = f"{(root.throws or '').rpartition('.')[2]}: {root.subject}"
    cause = f"{failure.cause}: {thrown if root.kind in _SPEAK_FOR_THEMSELVES else root.detail}"
    return replace(root, kind=failure.kind, cause=cause, failed_classes=())


def traced(failure: Finding, chain: Chain, ended: str, jvm: RecordedJvm) -> list[Finding]:
    """The failure, and its root cause if that is class loading."""
    if not chain:
        return [replace(failure, detail="The runtime was told no cause.")]
    if root := errors.root_cause(failure.unit, chain, ended, jvm):
        return [because_of(failure, root), root]
    last = chain[-1]
    place = f" It was thrown at {last.frames[0]}." if last.frames else ""
    cause = f"{failure.cause}: {jvm.message(str(last))}"
    detail = f"The root cause is not class loading.{place}"
    return [replace(failure, cause=cause, detail=detail, throws=last.type or None)]
