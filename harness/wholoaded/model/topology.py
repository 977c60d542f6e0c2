"""The loaders and paths that a runtime really has, as its probe read them."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field

from wholoaded.model.observation import Observation

#: The orders of search that the probe's core knows. A family adds its own.
PARENT_FIRST = "parent-first"
CHILD_FIRST = "child-first"
#: Of a unit that the runtime refused.
BROKEN = "broken"
UNKNOWN = "unknown"


@dataclass(frozen=True)
class Root:
    """One entry of a loader's path. An unsorted one got its place from a directory listing."""

    source: str
    unsorted: bool = False
    problem: str | None = None
    off_path: bool = False


@dataclass(frozen=True, kw_only=True)
class Node:
    """A loader, or a unit that has none. A family extends it with what its search depends on."""

    id: int
    label: str
    order: str
    parent: int | None = None
    roots: tuple[Root, ...] = ()
    stopped: bool = False
    #: A subclass of the runtime's loader, which may search in another order.
    custom: bool = False
    #: False while it lacks something that it needs in order to load classes.
    resolved: bool = True

    @property
    def providers(self) -> set[int] | None:
        """The nodes that it is or would be wired to. None for a loader that only has a parent."""
        return None

    def wired_to(self, topology: "Topology") -> dict[str, str] | None:
        """By what it imports, the provider's label. None for a loader that only has a parent."""
        return None

    @property
    def remarks(self) -> list[str]:
        """What a picture of the loaders says beside it."""
        if self.order == BROKEN:
            return ["refused"]
        return ["own classes first"] if self.order == CHILD_FIRST else []


@dataclass(frozen=True, kw_only=True)
class RecordedNode(Node):
    """A loader in a JVM that is not ours. Its `roots` are where its `classes` came from."""

    program: str
    type: str | None
    classes: int

    @property
    def remarks(self) -> list[str]:
        count = "1 class" if self.classes == 1 else f"{self.classes:,} classes"
        return [count, "stopped"] if self.stopped else [count]


@dataclass(frozen=True)
class Copy:
    """A file that could answer for a name. A multi-release folder may make it ineligible."""

    node: int
    root: str
    source: str
    sha256: str
    eligible: bool = True


@dataclass(frozen=True)
class Topology:
    nodes: Mapping[int, Node]
    settings: Mapping[str, str] = field(default_factory=dict)

    def tree(self, parent: int | None = None, depth: int = 0) -> Iterator[tuple[int, int]]:
        """Each loader below that one with its depth, parents before their children."""
        nodes = self.nodes
        below = (n for n in nodes.values() if (n.parent if n.parent in nodes else None) == parent)
        for node in sorted(below, key=lambda node: (node.order == BROKEN, node.label)):
            yield node.id, depth
            yield from self.tree(node.id, depth + 1)

    def rivals(self, winner: Copy, copies: Iterable[Copy]) -> list[Copy]:
        """The copies in other jars of the directory listing that the winner's jar came from."""
        folder = winner.root.rpartition("/")[0]
        listing = {
            root.source
            for root in self.nodes[winner.node].roots
            if root.unsorted and root.source.rpartition("/")[0] == folder
        }
        others = listing - {winner.root} if winner.root in listing else set()
        return [c for c in copies if c.node == winner.node and c.eligible and c.root in others]


@dataclass(frozen=True)
class Answer:
    """An observation with the facts that can explain it.

    `asked` and `definer` are nodes; `known` says that the asked loader had the class already,
    `missed` that it had cached a miss for the name, and `in_module` that a module which the JVM
    started with owns the class's package.
    """

    observation: Observation
    asked: int
    definer: int | None = None
    known: bool = False
    in_module: bool = False
    missed: bool = False
    copies: tuple[Copy, ...] = ()
