"""Which unit of one deployment is which of another, and the order in which they are scanned."""

import re
from collections.abc import Iterable, Sequence

from wholoaded.model.topology import Topology
from wholoaded.model.versions import numbers


def bare(name: str) -> str:
    """A unit or a loader without its version."""
    return re.sub(r"(@\d[^@]*|##.*)$", "", name)


def pair(old: Iterable[str], new: Iterable[str]) -> dict[str, str]:
    """The old unit for each new one, regardless of version. A lone webapp pairs with a lone one."""
    old, new = set(old), set(new)
    if len(old) == len(new) == 1 and all(each.startswith("/") for each in old | new):
        return {new.pop(): old.pop()}
    pairs = {unit: unit for unit in old & new}
    left = sorted(old - new, key=_by_version)
    for unit in sorted(new - old, key=_by_version):
        if match := next((each for each in left if bare(each) == bare(unit)), None):
            left.remove(match)
            pairs[unit] = match
    return pairs


def users_first(units: Sequence[str], topology: Topology) -> list[int]:
    """Their positions. A unit comes before those that it is wired to, into which its calls lead."""
    nodes = {each.label.partition(":")[2]: each.id for each in topology.nodes.values()}

    def depends_on(unit: str) -> set[int]:
        found = {nodes[unit]} if unit in nodes else set()
        pending = list(found)
        while pending:
            node = topology.nodes.get(pending.pop())
            further = ((node and node.providers) or set()) - found
            found |= further
            pending += further
        return found

    return sorted(range(len(units)), key=lambda position: -len(depends_on(units[position])))


def _by_version(unit: str) -> tuple[tuple[int, ...], str]:
    return numbers(re.split("[@#]", unit)[-1]), unit
