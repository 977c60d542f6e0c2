"""Lays out the loader tree or the bundle wiring.

Each loader or bundle gets a line of its own, so no name covers another however many there are.
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from wholoaded.model.findings import Finding, Severity
from wholoaded.model.topology import BROKEN, Node, Topology
from wholoaded.reports import words

#: One level of the tree, in pixels.
_INDENT = 14


@dataclass(frozen=True)
class Line:
    """`unit` is its name in findings, and `severity` the worst of its errors and warnings."""

    label: str
    unit: str
    indent: int
    remark: str
    severity: str


@dataclass(frozen=True)
class Link:
    """From a line to its parent's or its provider's."""

    start: int
    end: int
    state: str


@dataclass(frozen=True)
class Picture:
    wiring: bool
    lines: list[Line]
    links: list[Link]

    @property
    def deepest(self) -> int:
        return max((each.indent for each in self.lines), default=0)


def draw(topology: Topology, findings: Iterable[Finding]) -> Picture:
    nodes = topology.nodes
    wired = {key: ids for key, node in nodes.items() if (ids := node.providers) is not None}
    if wired:
        needs = {key: providers & wired.keys() for key, providers in wired.items()}
        refused = [key for key, node in nodes.items() if node.order == BROKEN]
        depths = dict.fromkeys((*_providers_first(needs, nodes), *refused), 0)
    else:
        needs = {key: nodes.keys() & {node.parent} for key, node in nodes.items()}
        depths = dict(topology.tree())
    found = Counter((each.unit, each.severity) for each in findings)
    lines = []
    for key, depth in depths.items():
        node = nodes[key]
        unit = node.label.partition(":")[2] or node.label
        severity = next((s for s in (Severity.ERROR, Severity.WARNING) if found[unit, s]), None)
        remarks = [words.counted(found[unit, severity], severity)] if severity else []
        jars = sum(root.source.endswith(".jar") for root in node.roots)
        if jars and not wired:
            remarks.append(words.counted(jars, "jar"))
        remark = ", ".join([*remarks, *node.remarks])
        label = unit if wired else node.label
        lines.append(Line(label, unit, depth * _INDENT, remark, severity or ""))
    places = {key: place for place, key in enumerate(depths)}
    links = [
        Link(places[key], places[other], _state(nodes[key], nodes[other]))
        for key, others in needs.items()
        for other in sorted(others - {key})
    ]
    return Picture(bool(wired), lines, links)


def _state(user: Node, provider: Node) -> str:
    """The classes that the style sheet draws it by."""
    if user.resolved:
        return ""
    return "unmet" if provider.resolved else "unmet blocked"


def _providers_first(needs: Mapping[int, set[int]], nodes: Mapping[int, Node]) -> list[int]:
    """In layers, each by name. In a cycle, those that wait for the fewest go first.

    A node that has a parent joins the wiring to the runtime's own loaders, and leads its layer.
    """
    order: list[int] = []
    left = {key: others - {key} for key, others in needs.items()}
    while left:
        fewest = min(map(len, left.values()))
        layer = {key for key, others in left.items() if len(others) == fewest}
        order += sorted(layer, key=lambda k: (nodes[k].parent is None, nodes[k].label))
        left = {key: others - layer for key, others in left.items() if key not in layer}
    return order
