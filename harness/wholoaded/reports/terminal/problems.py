"""As many problems and changes as fit on a screen, or with --verbose all."""

from collections.abc import Iterator, Sequence

from wholoaded.model.changes import ChangeKind
from wholoaded.model.findings import Severity
from wholoaded.model.problems import Problem
from wholoaded.model.results import Report
from wholoaded.reports import moves, problems, words
from wholoaded.reports.terminal import paint

_COLOURS = {Severity.ERROR: "red", Severity.WARNING: "yellow"}
#: How many errors are shown in full, and how many problems or changes in brief.
_IN_FULL, _IN_BRIEF = 2, 7


def blocks(result: Report) -> Iterator[str]:
    full, brief = _shown(result)
    for problem in full:
        yield _title(problem, bold=True)
        yield from (paint(f"  {line}") for line in problems.lines(problem, result.verbose))
        if command := problems.command(problem):
            yield paint(f"  $ {command}", "cyan")
        yield ""
    for problem in brief:
        yield _title(problem)
        yield paint(f"  {problem.advice.splitlines()[0]}")
    if brief:
        yield ""


def changes(result: Report) -> Iterator[str]:
    """Those that break nothing."""
    lines = [f"{label}: {text}" for label, text in moves.summary(result.changes)]
    yield from map(paint, problems.cut(lines, _IN_BRIEF, result.verbose))
    if lines:
        yield ""


def folded(result: Report, *more: str) -> Iterator[str]:
    """Says what was left out, with `more`, and how to get it."""
    hidden = len(result.problems) - sum(map(len, _shown(result)))
    parts = [words.counted(hidden, "more problem")] if hidden else []
    parts += filter(None, more)
    is_cut = result.problems or any(c.kind is not ChangeKind.HARMLESS for c in result.changes)
    if parts and not result.verbose:
        yield paint(f"Folded: {'; '.join(parts)}. --verbose shows all.")
    elif is_cut and not result.verbose:
        yield "--verbose shows all."


def _shown(result: Report) -> tuple[Sequence[Problem], Sequence[Problem]]:
    """Those in full, and those in brief. Errors leave little room for warnings."""
    if result.verbose:
        return result.problems, ()
    errors = sum(each.severity is Severity.ERROR for each in result.problems)
    full = min(errors, _IN_FULL)
    brief = min(errors - full + 2, _IN_BRIEF) if errors else _IN_BRIEF
    return result.problems[:full], result.problems[full : full + brief]


def _title(problem: Problem, bold: bool = False) -> str:
    return paint(f"{problem.severity}: {problem.title}", _COLOURS[problem.severity], bold)
