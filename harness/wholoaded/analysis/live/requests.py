"""Findings for the answers to `--get`."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from wholoaded import gate
from wholoaded.analysis.live import endings, failures
from wholoaded.analysis.live.jvms import RecordedJvm
from wholoaded.gate import Seen
from wholoaded.model.findings import Finding, FindingKind
from wholoaded.model.requests import Reply, Request
from wholoaded.model.traces import Chain


@dataclass(frozen=True)
class Answer:
    """`chain` is what the request has thrown, if that is known."""

    unit: str
    request: Request
    reply: Reply
    chain: Chain = ()


def findings(answers: Sequence[Answer], jvm: RecordedJvm) -> Iterator[Finding]:
    """Among several webapps, a path is meant for those that have it."""
    known = {each.request for each in answers if each.reply.status != 404}
    for each in answers:
        is_elsewhere = each.reply.status == 404 and each.request in known
        if not (is_elsewhere or each.request.accepts(each.reply)):
            yield from _failed(each, jvm)


def _failed(answer: Answer, jvm: RecordedJvm) -> list[Finding]:
    unit, request, status = answer.unit, answer.request, answer.reply.status
    cause = f"{unit} answered {request.name} with {status}"
    failure = Finding(
        FindingKind.REQUEST_FAILED,
        gate.severity(Seen.FATAL),
        unit,
        request.name,
        cause,
        seen=True,
        is_turned_away=answer.reply.is_turned_away,
    )
    if status >= 500:
        return failures.traced(failure, answer.chain, endings.REQUEST, jvm)
    if request.expected:
        return [replace(failure, detail=f"It was to answer with {request.expected}.")]
    why = "It was turned away, so the page did not run. " if answer.reply.is_turned_away else ""
    return [replace(failure, detail=f"{why}If that is as it should be, write --get {status}:PATH.")]
