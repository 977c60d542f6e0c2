"""The problems, then what else there is to know."""

from collections.abc import Iterator

from wholoaded.model.changes import ChangeKind
from wholoaded.model.findings import Severity
from wholoaded.model.results import Report
from wholoaded.model.topology import Topology
from wholoaded.reports import findings, words
from wholoaded.reports.terminal import diff, paint, problems

_LOADERS = 40


def lines(result: Report) -> Iterator[str]:
    yield from problems.blocks(result)
    if result.recorded_loaders and result.command == "scan":
        yield from _tree(result)
    if result.verbose:
        yield from diff.changes(
            (c for c in result.changes if c.kind is not ChangeKind.BREAKS), True
        )
        yield from _information(result)
    else:
        yield from problems.changes(result)
    info = findings.folded(result)
    yield from problems.folded(result, info and f"info on {info}")
    yield paint(words.asked_of(result))
    yield paint(words.conclusion(result), bold=True)


def _information(result: Report) -> Iterator[str]:
    for group in findings.grouped(f for f in result.findings if f.severity is Severity.INFO):
        yield paint(f"info: {group[0].cause}", bold=True)
        yield from (paint(f"  {line}") for each in group for line in findings.lines(each))
        yield ""


def _tree(result: Report) -> Iterator[str]:
    nodes = {each.id: each for each in result.recorded_loaders}
    tree = list(Topology(nodes).tree())
    for key, depth in tree if result.verbose else tree[:_LOADERS]:
        node = nodes[key]
        label = paint(node.label, "yellow" if node.stopped else "green")
        yield f"{'  ' * depth}{label} ({', '.join(node.remarks)})"
    if len(tree) > _LOADERS and not result.verbose:
        yield f"and {len(tree) - _LOADERS:,} more loaders. --verbose shows all."
    yield ""
