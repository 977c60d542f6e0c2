"""Every cause of an error in full, and as many warnings as fit on a screen."""

from collections.abc import Iterator, Sequence

from wholoaded.model.changes import EXAMPLES, ChangeKind
from wholoaded.model.findings import Finding, Severity
from wholoaded.model.results import Report
from wholoaded.model.topology import Topology
from wholoaded.reports import findings, words
from wholoaded.reports.terminal import diff, paint

_WARNINGS = 7
_LOADERS = 40


def lines(result: Report) -> Iterator[str]:
    if result.recorded_loaders and result.command == "scan":
        yield from _tree(result)
    yield from diff.changes(each for each in result.changes if each.kind is not ChangeKind.BREAKS)
    groups = findings.grouped(result.findings)
    for group in (each for each in groups if each[0].severity is Severity.ERROR):
        yield from _error(group)
    warnings = [each for each in groups if each[0].severity is Severity.WARNING]
    for first, *rest in warnings[:_WARNINGS]:
        more = len({each.subject for each in rest} - {first.subject})
        yield paint(f"warning: {first.cause}", "yellow") + f" [{first.kind}]"
        subjects = f"{first.subject} and {more:,} more" if more else first.subject
        yield paint(f"  {subjects}: {first.detail}" if first.detail else f"  {subjects}")
    if warnings:
        yield ""
    hidden = []
    if len(warnings) > _WARNINGS:
        hidden.append(f"{words.counted(len(warnings) - _WARNINGS, 'more cause')} of warnings")
    if info := findings.folded(result):
        hidden.append(f"info on {info}")
    if hidden:
        yield paint(f"Folded: {'; '.join(hidden)}. --format html or json has them.")
    yield paint(words.asked_of(result))
    yield paint(words.conclusion(result), bold=True)


def _error(group: Sequence[Finding]) -> Iterator[str]:
    first = group[0]
    yield paint(f"error: {first.cause}", "red", bold=True) + f" [{first.kind}]"
    yield from (paint(f"  {line}") for each in group[:EXAMPLES] for line in findings.lines(each))
    if len(group) > EXAMPLES:
        yield f"  and {len(group) - EXAMPLES:,} more"
    if first.command:
        yield paint(f"  $ {first.command}", "cyan")
    yield ""


def _tree(result: Report) -> Iterator[str]:
    nodes = {each.id: each for each in result.recorded_loaders}
    tree = list(Topology(nodes).tree())
    for key, depth in tree[:_LOADERS]:
        node = nodes[key]
        label = paint(node.label, "yellow" if node.stopped else "green")
        yield f"{'  ' * depth}{label} ({', '.join(node.remarks)})"
    if len(tree) > _LOADERS:
        yield f"and {len(tree) - _LOADERS:,} more loaders. --format html or json has them."
    yield ""
