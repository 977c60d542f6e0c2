"""The problems behind the errors of a log, then the errors that are not confirmed."""

from collections.abc import Iterator

from wholoaded.model.results import Report
from wholoaded.reports import words
from wholoaded.reports.terminal import paint, problems

_SHOWN = 4


def lines(result: Report) -> Iterator[str]:
    yield from problems.blocks(result)
    shown = result.logged if result.verbose else result.unconfirmed[:_SHOWN]
    for each in shown:
        heading, *fields = words.logged(each)
        yield paint(heading, "yellow", bold=True)
        yield from map(paint, fields)
        yield ""
    hidden = len(result.unconfirmed) - len(shown)
    yield from problems.folded(result, f"{hidden:,} more not confirmed" if hidden > 0 else "")
    yield paint(words.asked_of(result))
    yield paint(words.conclusion(result), bold=True)
