"""A bundle's exports, requirements and wires, as the probe read them from the framework."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from wholoaded.model.artifacts import jar_name
from wholoaded.model.survey import Library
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
    #: These two are lists, with commas.
    uses: str = ""
    mandatory: str = ""
    #: Those that its clause adds to the version.
    attributes: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Capability:
    """One that is neither a package, a bundle nor a host."""

    namespace: str
    attributes: Mapping[str, str]


@dataclass(frozen=True)
class Requirement:
    """As it is declared. An unresolved bundle's lists the nodes that could meet it."""

    namespace: str
    filter: str
    resolution: str
    candidates: tuple[int, ...] = ()
    reexport: bool = False


@dataclass(frozen=True, kw_only=True)
class BundleNode(Node):
    wires: tuple[Wire, ...] = ()
    exports: tuple[Export, ...] = ()
    #: The exports of its own manifest: none of a fragment's, but those that an import replaced.
    declares: tuple[Export, ...] = ()
    requirements: tuple[Requirement, ...] = ()
    capabilities: tuple[Capability, ...] = ()
    singleton: bool = False
    #: The texts of the files that Maven puts in a jar. Only an unresolved bundle has its `poms`.
    pom_properties: tuple[str, ...] = ()
    poms: tuple[str, ...] = ()
    buddies: str = ""
    buddy_of: str = ""
    #: Its part in the Service Loader Mediator specification, by its own headers or SPI Fly's.
    consumes_services: bool = False
    offers_services: bool = False
    mediates_services: bool = False

    @property
    def unit(self) -> str:
        """NAME@VERSION, or `system.bundle`."""
        return self.label.removeprefix("bundle:")

    @property
    def name(self) -> str:
        return self.unit.rpartition("@")[0] or self.unit

    @property
    def version(self) -> str:
        return self.unit.removeprefix(self.name).removeprefix("@")

    @property
    def jar(self) -> str:
        """The source of its own file. The system bundle and an attached fragment have none."""
        sources = [each.source for each in self.roots]
        return min((each for each in sources if sources[0].startswith(each)), key=len, default="")

    @property
    def called(self) -> str:
        """As a sentence names it, with its file."""
        if self.order == SYSTEM_BUNDLE:
            return "the system bundle"
        return f"{self.unit} ({jar_name(self.jar)})" if self.jar else self.unit

    @property
    def file(self) -> str:
        """What advice names as the place of its manifest."""
        return jar_name(self.jar) or self.called

    @property
    def library(self) -> Library:
        return Library(self.jar, self.pom_properties, self.poms)

    @property
    def required_bundles(self) -> list[Wire]:
        return [wire for wire in self.wires if wire.package is None]

    @property
    def providers(self) -> set[int]:
        static = (each for each in self.requirements if each.resolution != "dynamic")
        return {wire.provider for wire in self.wires}.union(*(each.candidates for each in static))

    def wired_to(self, topology: Topology) -> dict[str, str]:
        bundles = bundles_in(topology)
        return {
            wire.package or f"bundle:{bundles[wire.provider].name}": bundles[wire.provider].label
            for wire in self.wires
        }

    @property
    def remarks(self) -> list[str]:
        remarks = ["fragment"] if self.order == FRAGMENT else []
        return remarks if self.resolved else [*remarks, "unresolved"]


def jars_of(*bundles: BundleNode) -> tuple[str, ...]:
    """The sources of those that have a file, each once."""
    return tuple(dict.fromkeys(each.jar for each in bundles if each.jar))


def bundles_in(topology: Topology) -> dict[int, BundleNode]:
    """The nodes that are bundles, by id."""
    return {key: node for key, node in topology.nodes.items() if isinstance(node, BundleNode)}
