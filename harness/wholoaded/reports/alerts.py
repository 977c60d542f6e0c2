"""What needs attention in any report, as a list for the formats that a pull request shows."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from wholoaded.model.changes import EXAMPLES, ChangeKind, by_case
from wholoaded.model.findings import Severity
from wholoaded.model.problems import Location, Problem
from wholoaded.model.results import Report
from wholoaded.reports import fixes, problems, words


@dataclass(frozen=True)
class Alert:
    """`rule` is its sort. With the title, what it is `about` tells it from others of that sort."""

    rule: str
    severity: Severity
    title: str
    lines: Sequence[str]
    location: Location | None
    about: Sequence[str] = ()


def of(result: Report) -> Iterator[Alert]:
    """The problems come first, since GitHub shows only the first few annotations."""

    def error(rule: str, title: str, lines: Sequence[str], *about: str) -> Alert:
        return Alert(rule, Severity.ERROR, title, lines, result.location, about)

    yield from (_of_problem(each, result) for each in result.problems)
    for case in (each for each in result.cases if each.needs_attention):
        title = f"{case.case.id} on {case.runtime.label}: {case.outcome}"
        yield error("case", title, [case.case.title, *words.trouble(case)])
    for changed in by_case(result.changes):
        title, lines = words.case_heading(changed), words.changed_steps(changed)
        if changed.worst.kind is ChangeKind.BREAKS:
            yield error("breaks", title, lines)
        elif any(each.falls_behind for each in changed.steps):
            yield Alert("no-longer-met", Severity.WARNING, title, lines, result.location)
    for group in words.grouped(words.beside_problems(result)):
        if group[0].kind is ChangeKind.BREAKS:
            lines = [line for each in group[:EXAMPLES] for line in words.change(each)]
            yield error("breaks", words.heading(group[0]), lines)
    missing = result.missing
    for seen, *_ in words.alike(result.observations):
        if (seen.service or seen.name) in missing:
            yield error("not-loaded", f"{words.question(seen)} does not load", [seen.summary])
        elif seen.member and seen.lacks_member:
            title = f"{words.question(seen)} {words.member(seen.member)}"
            yield error("missing-member", title, [seen.summary])
    for cause in result.exploration.by_cause if result.exploration else ():
        yield error("disagreement", cause[0].cause, words.disagreement(cause))


def summary(result: Report) -> list[str]:
    """What else a reader has to know, but for the notes."""
    lines = [words.conclusion(result)]
    if result.command == "fix":
        lines += fixes.lines(result)
    lines += [line for each in result.unconfirmed for line in words.logged(each)]
    return [*lines, words.asked_of(result)]


def _of_problem(problem: Problem, result: Report) -> Alert:
    lines = problems.lines(problem, result.verbose)
    if command := problems.command(problem):
        lines.append(f"$ {command}")
    root = next((each for each in problem.findings if not each.is_failed_run), problem.findings[0])
    location = problem.location or result.location
    culprits = sorted(each.source for each in problem.culprits)
    return Alert(root.kind, problem.severity, problem.title, lines, location, culprits)
