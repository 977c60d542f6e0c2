from collections.abc import Iterable, Iterator

from wholoaded.model.changes import EXAMPLES, Change, ChangeKind, Meets, by_case
from wholoaded.model.results import Report
from wholoaded.reports import words
from wholoaded.reports.terminal import paint, problems

_COLOURS = {
    ChangeKind.BREAKS: "red",
    ChangeKind.REMOVED: "yellow",
    ChangeKind.MOVED: "yellow",
    ChangeKind.ORDER_DEPENDENT: "yellow",
    ChangeKind.FIXED: "green",
}
_CASE_COLOURS = {Meets.OLD: "red", Meets.NEITHER: "red", Meets.NEW: "green"}


def lines(result: Report) -> Iterator[str]:
    yield from problems.blocks(result)
    if result.verbose or not result.subjects:  # Cases have no culprits.
        serious = (each for each in result.changes if each.kind is not ChangeKind.HARMLESS)
        yield from changes(serious, result.verbose)
    else:
        yield from problems.changes(result)
        yield from problems.folded(result)
    yield paint(f"old: {words.runtime(result.runtimes[0])}")
    yield paint(f"new: {words.runtime(result.runtimes[-1])}")
    yield paint(words.conclusion(result), bold=True)


def changes(found: Iterable[Change], verbose: bool = False) -> Iterator[str]:
    every = list(found)
    for changed in by_case(every):
        colour = _CASE_COLOURS.get(changed.meets, "yellow")
        yield paint(words.case_heading(changed), colour, bold=True)
        yield from (paint(f"  {line}") for line in words.changed_steps(changed))
        if changed.worst.command:
            yield paint(f"  $ {changed.worst.command}", "cyan")
        yield ""
    for group in words.grouped(every):
        first = group[0]
        yield paint(f"{first.kind}: {words.heading(first)}", _COLOURS[first.kind], bold=True)
        shown = group if verbose else group[:EXAMPLES]
        yield from (paint(f"  {line}") for each in shown for line in words.change(each))
        if len(group) > len(shown):
            yield f"  and {len(group) - len(shown):,} more"
        if first.command:
            yield paint(f"  $ {first.command}", "cyan")
        yield ""
