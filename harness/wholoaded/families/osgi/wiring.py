"""A bundle's exports, requirements and wires, as the probe read them from the framework."""

from dataclasses import dataclass

from wholoaded.model.topology import Node, Topology

BUNDLE = "bundle"
FRAGMENT = "fragment"
SYSTEM_BUNDLE = "system-bundle"


@dataclass(frozen=True)
class Wire:
    """An import of `package`, with its export's filters; or with no package a Require-Bundle."""

    provider: int
    package: str | None = None
    dynamic: bool = False
    reexport: bool = False
    include: str = ""
    exclude: str = ""


@dataclass(frozen=True)
class Export:
    package: str
    version: str
    include: str = ""
    exclude: str = ""


@dataclass(frozen=True)
class Requirement:
    """As it is declared. An unresolved bundle's lists the nodes that could meet it."""

    namespace: str
    filter: str
    resolution: str
    candidates: tuple[int, ...] = ()


@dataclass(frozen=True, kw_only=True)
class BundleNode(Node):
    wires: tuple[Wire, ...] = ()
    exports: tuple[Export, ...] = ()
    #: The exports of its own manifest: none of a fragment's, but those that an import replaced.
    declares: tuple[Export, ...] = ()
    requirements: tuple[Requirement, ...] = ()
    buddies: str = ""
    buddy_of: str = ""
    #: Its part in the Service Loader Mediator specification, by its own headers or SPI Fly's.
    consumes_services: bool = False
    offers_services: bool = False
    mediates_services: bool = False

    @property
    def required_bundles(self) -> list[Wire]:
        return [wire for wire in self.wires if wire.package is None]

    @property
    def providers(self) -> set[int]:
        static = (each for each in self.requirements if each.resolution != "dynamic")
        return {wire.provider for wire in self.wires}.union(*(each.candidates for each in static))

    @property
    def remarks(self) -> list[str]:
        remarks = ["fragment"] if self.order == FRAGMENT else []
        return remarks if self.resolved else [*remarks, "unresolved"]


def bundles_in(topology: Topology) -> dict[int, BundleNode]:
    """The nodes that are bundles, by id."""
    return {key: node for key, node in topology.nodes.items() if isinstance(node, BundleNode)}
