"""A table of the cases if they fit on a screen, what needs attention, and a summary."""

from collections.abc import Iterator

from wholoaded.model.results import CaseResult, Outcome, Report
from wholoaded.reports import words
from wholoaded.reports.terminal import paint

_TABLE_ROWS = 40
_COLOURS: dict[str, str] = {
    Outcome.PASS: "green",
    Outcome.KNOWN: "yellow",
    Outcome.FAIL: "red",
    Outcome.ERROR: "magenta",
}


def lines(result: Report) -> Iterator[str]:
    cases = len({each.case.id for each in result.cases})
    if cases <= _TABLE_ROWS:
        yield from _tables(result)
    for each in result.cases:
        if each.needs_attention:
            yield from _trouble(each)
        elif cases == 1:
            yield paint(f"{each.outcome}: {each.case.id} on {each.runtime.label}", bold=True)
            yield from (paint(f"  {line}") for line in words.trouble(each, every_step=True))
            yield ""
    for runtime in result.runtimes:
        own = (each for each in result.cases if each.runtime.label == runtime.label)
        yield paint(f"{words.runtime(runtime)}: {words.tally(own)}")
    if cases > _TABLE_ROWS:
        yield paint(words.conclusion(result), bold=True)
        yield "-k TEXT lists a few cases, and --format html or json lists them all."


def _tables(result: Report) -> Iterator[str]:
    first = max(len("case"), *(len(each.case.id) for each in result.cases)) + 2
    for columns, rows in words.matrices(result):
        widths = {
            each.label: max(len(each.label), len(Outcome.UNSUPPORTED)) + 2 for each in columns
        }
        head = "".join(label.ljust(width) for label, width in widths.items())
        yield paint(f"{'case':{first}}{head}".rstrip(), bold=True)
        for case, cells in rows.items():
            line = paint(case.ljust(first))
            for label, width in widths.items():
                text = cells[label].outcome if label in cells else "-"
                line += paint(text, _COLOURS.get(text)) + " " * (width - len(text))
            yield line.rstrip()
        yield ""


def _trouble(result: CaseResult) -> Iterator[str]:
    case = result.case
    yield paint(f"{result.outcome}: {case.id} on {result.runtime.label}", "red", bold=True)
    yield paint(f"  {case.title} ({case.source})" if case.source else f"  {case.title}")
    yield from (paint(f"  {line}") for line in words.trouble(result))
    yield ""
