from collections.abc import Iterator

from wholoaded.model.results import Report
from wholoaded.reports import words
from wholoaded.reports.terminal import paint


def lines(result: Report) -> Iterator[str]:
    for group in result.exploration.by_cause if result.exploration else ():
        first = group[0]
        colour = "yellow" if first.known else "red"
        yield paint(f"{words.novelty(first)}: {first.cause}", colour, bold=True)
        yield from (paint(f"  {line}") for line in words.disagreement(group))
        yield paint(f"  $ {first.command}", "cyan")
        yield ""
    yield from (paint(words.runtime(each)) for each in result.runtimes)
    yield paint(words.conclusion(result), bold=True)
