"""How a problem is worded in every format."""

from collections.abc import Iterable, Iterator, Sequence

from wholoaded.model.changes import EXAMPLES, some
from wholoaded.model.findings import Finding
from wholoaded.model.problems import Culprit, Problem
from wholoaded.reports import findings

#: How many lines of advice or of details a short report shows.
_LINES = 8


def fields(problem: Problem, verbose: bool) -> list[tuple[str, list[str]]]:
    """Each label with its lines: what fails, how it is reached, whose fault it is, what to do."""
    culprits = list(map(culprit, problem.culprits))
    chains = (" > ".join((*x.chain, x.coordinates or "")) for x in problem.culprits if x.chain)
    path = list(problem.path) if len(problem.path) > 1 else []
    if not verbose and len(path) > EXAMPLES + 1:
        path[1:-2] = [f"({len(path) - 3} calls)"]
    every = [
        ("why", cut(problem.details, _LINES, verbose)),
        ("fails", list(_every_failure(problem) if verbose else _first_failure(problem))),
        ("path", path),
        ("yours", list(problem.affected) if verbose else _on_one_line(problem.affected)),
        ("culprit", cut(culprits, EXAMPLES, verbose)),
        ("through", cut(list(dict.fromkeys(chains)), EXAMPLES, verbose)),
        ("build", [str(problem.location)] if problem.location else []),
        ("fix", cut(problem.advice.splitlines(), _LINES, verbose)),
    ]
    return [(label, lines) for label, lines in every if lines]


def lines(problem: Problem, verbose: bool) -> list[str]:
    """The fields as plain text, in two columns."""
    return [
        f"{'' if number else label:9}{line}"
        for label, texts in fields(problem, verbose)
        for number, line in enumerate(texts)
    ]


def command(problem: Problem) -> str | None:
    return next((each.command for each in problem.findings if each.command), None)


def culprit(found: Culprit) -> str:
    return f"{found.source} ({found.coordinates})" if found.coordinates else found.source


def cut(texts: Sequence[str], most: int, verbose: bool) -> list[str]:
    if verbose or len(texts) <= most + 1:
        return list(texts)
    return [*texts[:most], f"and {len(texts) - most:,} more"]


def _on_one_line(names: Sequence[str]) -> list[str]:
    return [some(names)] if names else []


def _every_failure(problem: Problem) -> Iterator[str]:
    for block in _blocks(problem.findings, problem):
        yield from block


def _first_failure(problem: Problem) -> Iterator[str]:
    runs = _blocks((each for each in problem.findings if each.is_failed_run), problem)
    rest = _blocks((each for each in problem.findings if not each.is_failed_run), problem)
    for block in (*runs[:EXAMPLES], *rest[:1]):
        yield from block
    if others := len(runs[EXAMPLES:]) + len(rest[1:]):
        where = f", in {some(problem.units)}" if len(problem.units) > 1 else ""
        yield f"and {others:,} more{where}"


def _blocks(failures: Iterable[Finding], problem: Problem) -> list[tuple[str, ...]]:
    """The lines of each. Findings of two kinds can read the same, and then count as one."""
    blocks = (
        tuple(_failed_run(each, problem) if each.is_failed_run else findings.lines(each))
        for each in failures
    )
    return list(dict.fromkeys(blocks))


def _failed_run(failure: Finding, problem: Problem) -> list[str]:
    """If class loading is not the cause, the title has said what failed."""
    return [failure.detail or failure.name] if failure.cause == problem.title else [failure.cause]
