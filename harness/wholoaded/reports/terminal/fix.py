from collections.abc import Iterator

from wholoaded.model.results import Report
from wholoaded.reports import fixes, words
from wholoaded.reports.terminal import paint, problems


def lines(result: Report) -> Iterator[str]:
    yield from problems.blocks(result)
    best = result.repair.best if result.repair else None
    yield paint(fixes.headline(result), "green" if best and best.verified else None, bold=True)
    if best:
        yield paint(f"  {best.outcome}")
        for file, snippet in fixes.snippets(best).items():
            yield from ("", f"  In {file}:")
            yield from (paint(f"    {line}", "cyan") for line in snippet.splitlines())
    yield from (paint(f"  tried: {each}") for each in fixes.failed(result))
    yield ""
    yield from problems.folded(result)
    yield paint(f"{words.asked_of(result)} Your files are unchanged.")
    yield paint(words.conclusion(result), bold=True)
