"""What a tool is asked of the drawn inputs, and what it may answer."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from benchmarks.drawn import blame, failures
from benchmarks.drawn.drawing import Drawn, Subject
from benchmarks.drawn.failures import Failure
from benchmarks.drawn.truth import Side


@dataclass(frozen=True)
class Question:
    """`command` is scan or diff. Without `drawn`, it is of the unchanged application."""

    command: str
    subject: Subject
    drawn: Drawn | None = None
    start: bool = False

    def __str__(self) -> str:
        change = self.drawn.change.title if self.drawn else "unchanged"
        command = f"{self.command} --start" if self.start else self.command
        return f"{command} {self.subject.application.name}: {change}"

    @property
    def truth(self) -> str:
        """healthy, breaks, works or survived."""
        return self.drawn.outcome if self.drawn else "healthy"

    @property
    def old(self) -> Side:
        return self.subject.healthy

    @property
    def new(self) -> Side:
        return self.drawn.side if self.drawn else self.old

    @property
    def failure(self) -> Failure:
        new, old = (each.log.read_text(errors="replace") for each in (self.new, self.old))
        return failures.failure(new, old)


@dataclass(frozen=True)
class Answer:
    """`status` is as wholoaded's. `problems` is None from a tool that has no such thing."""

    question: Question
    status: int
    problems: Sequence[blame.Problem] | None = None
    script: Path | None = None

    @property
    def fails(self) -> bool:
        return self.status == 1

    @property
    def has_verdict(self) -> bool:
        return self.status in (0, 1)

    @property
    def has_culprit_first(self) -> bool:
        if not (self.fails and self.problems):
            return False
        asked = self.question
        return blame.is_right(self.problems[0], asked.old, asked.new, asked.failure)

    @property
    def mistake(self) -> str | None:
        truth = self.question.truth
        if not self.has_verdict:
            return f"no verdict (exit {self.status})"
        if truth == "breaks" and not self.fails:
            return "missed"
        if truth == "breaks" and self.question.command == "diff" and not self.has_culprit_first:
            return "wrong culprit"
        return "false alarm" if self.fails and truth in ("healthy", "works") else None


def of(subject: Subject) -> Iterator[Question]:
    yield Question("scan", subject)
    for drawn in subject.changes:
        yield Question("diff", subject, drawn)
        if drawn.outcome == "breaks":
            yield Question("scan", subject, drawn)


def with_start(asked: Sequence[Question]) -> list[Question]:
    """A library has nothing to start."""
    startable = (each for each in asked if each.subject.application.kind != "library")
    return [replace(each, start=True) for each in startable]
