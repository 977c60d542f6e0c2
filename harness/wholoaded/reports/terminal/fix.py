from collections.abc import Iterator

from wholoaded.model.results import Report
from wholoaded.reports import fixes, words
from wholoaded.reports.terminal import paint, problems


def lines(result: Report) -> Iterator[str]:
    yield from problems.blocks(result)
    is_verified = any(each.verified for each in result.fixes)
    yield paint(fixes.headline(result), "green" if is_verified else None, bold=True)
    for fix in result.fixes:
        yield from (paint(f"  {each}") for each in fixes.outcome(fix))
        indent = "" if fix.patch else "    "  # A patch must paste as it is.
        for label, snippet in fixes.snippets(fix).items():
            yield from ("", f"  {label}:")
            yield from (paint(indent + line, "cyan") for line in snippet.split("\n"))
    yield from (paint(f"  tried: {each}") for each in fixes.failed(result))
    yield ""
    yield from problems.folded(result)
    yield paint(f"{words.asked_of(result)} {fixes.state_of_files(result)}")
    yield paint(words.conclusion(result), bold=True)
