"""What a scan observed, before anything is made of it."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import IntEnum
from functools import cached_property
from typing import NamedTuple

from wholoaded.model.artifacts import Coordinates, jar_of
from wholoaded.model.dependencies import Dependency, Supply
from wholoaded.model.findings import Effect, FindingKind
from wholoaded.model.observation import Thrown
from wholoaded.model.runs import Run
from wholoaded.model.runtime import RuntimeInfo
from wholoaded.model.topology import Copy, Topology
from wholoaded.model.versions import jdk_release


class Reach(IntEnum):
    """How near a run comes to some code, farthest first. The probe's Reach defines each."""

    GUARDED = 1
    UNUSED = 2
    IN_USE = 3
    NAMED = 4
    REACHED = 5
    NEEDED = 6
    SURE = 7

    @property
    def text(self) -> str:
        return _REACH[self]


_REACH = {
    Reach.GUARDED: "only in a signature, behind a test that skips it, or where it is caught",
    Reach.UNUSED: "in code that no entry class is seen to reach",
    Reach.IN_USE: "in code that reflection or configuration may lead to",
    Reach.NAMED: "needed by code that reflection or configuration may lead to",
    Reach.REACHED: "reachable from an entry class",
    Reach.NEEDED: "needed by code that is reachable from an entry class",
    Reach.SURE: "on an unconditional path from an entry class",
}


class Defined(NamedTuple):
    """A scan gives each a `checksum`, but in a large unit few have a `sha256`."""

    loader: str
    source: str
    sha256: str
    checksum: int = 0


#: What a unit gave when it was asked for a class.
LoadResult = Defined | Thrown


@dataclass(frozen=True, kw_only=True)
class Use:
    """The class or method that uses something, its jar, and how sure it is that it runs."""

    reach: Reach
    user: str
    user_source: str


@dataclass(frozen=True, kw_only=True)
class Fault(Use):
    """Something that throws `error` if `user` runs. Asking the unit for `asked` shows it."""

    kind: FindingKind
    name: str
    error: str
    detail: str
    asked: str | None = None
    member: str | None = None
    #: The winner has the member, but directory order could pick this jar's copy, which has not.
    lacking: str | None = None
    #: The JVM option that would let `user` in, if it is a module that keeps it out.
    option: str | None = None
    #: Whether `user` is the application's own.
    is_own: bool = False
    #: The classes that the JVM's message names, and then the supertypes of `name`.
    involved: tuple[str, ...] = ()
    #: The methods that lead from an entry class to `user`.
    path: tuple[str, ...] = ()
    #: How many branches on that path may turn a run away.
    branches: int = 0
    #: All that have it in that jar, if they are the application's own classes or pages.
    affected: tuple[str, ...] = ()


@dataclass(frozen=True)
class Provider:
    """A line of a file in META-INF/services. `problem` reads like "is missing"."""

    name: str
    source: str
    problem: str = ""
    #: The missing class that keeps it from loading.
    needs: str | None = None


@dataclass(frozen=True)
class Service:
    """`lookup` is the surest place where the unit's code asks for its providers."""

    name: str
    loads: bool
    takes_first: bool
    providers: tuple[Provider, ...]
    lookup: Use | None = None


@dataclass(frozen=True)
class Hook:
    """A library's type or annotation that `users`, the application's own classes, have."""

    name: str
    users: tuple[str, ...]
    #: Whether a library that is in use refers to it, and so could find them by it.
    is_known: bool


@dataclass(frozen=True)
class Unread:
    """A class that `path` in `source` lists for a framework which now reads another file."""

    name: str
    source: str
    path: str
    instead: str


@dataclass(frozen=True)
class Library:
    """What a jar says of itself. What it needs is read only if its code has a fault."""

    source: str
    #: The texts of the files that Maven puts in a jar. A shaded jar has several of each.
    pom_properties: tuple[str, ...] = ()
    poms: tuple[str, ...] = ()
    #: The modules in its module-info.
    requires: tuple[str, ...] = ()
    requires_static: tuple[str, ...] = ()
    #: Its Import-Package header.
    imports: str = ""
    #: The classes of others that its code names in a text, as code that tests for one does.
    probes: tuple[str, ...] = ()
    #: This and the rest are added by `contracts.gathering`. None if nothing shows who it is.
    coordinates: Coordinates | None = None
    #: Those of its effective POM, but for tests. None if no POM was read.
    dependencies: tuple[Dependency, ...] | None = None
    #: What the required ones bring along.
    transitive: tuple[Dependency, ...] = ()
    supplies: tuple[Supply, ...] = ()
    #: The classes that it misses, and that none of the dependencies which it requires has.
    unsupplied: tuple[str, ...] = ()


@dataclass(frozen=True)
class HostFinding:
    """What a family's host in the probe has found by itself."""

    kind: FindingKind
    effect: Effect
    name: str
    cause: str
    detail: str
    advice: str = ""
    #: The application's own classes or pages that have it.
    affected: tuple[str, ...] = ()


@dataclass(frozen=True)
class UnitSurvey:
    """`failure` is why the unit has no loader. `copies` holds only names with more than one."""

    unit: str
    node: int
    held: tuple[str, ...]
    failure: Thrown | None = None
    classes: Mapping[str, LoadResult] = field(default_factory=dict)
    #: Each fault once for every jar that has it.
    faults: tuple[Fault, ...] = ()
    copies: Mapping[str, tuple[Copy, ...]] = field(default_factory=dict)
    #: The classes that the runtime would call.
    entries: tuple[str, ...] = ()
    #: Those of them that the `java` command would start.
    programs: tuple[str, ...] = ()
    #: The sources of the application's own code, as opposed to its libraries'.
    own_code: tuple[str, ...] = ()
    #: The jars and folders of the unit's loader, and of those above it.
    libraries: tuple[Library, ...] = ()
    #: The missing classes that code in use asks for by name and needs. Naming one is no test.
    demanded: tuple[str, ...] = ()
    services: tuple[Service, ...] = ()
    findings: tuple[HostFinding, ...] = ()
    #: The source of each class that it holds and cannot define.
    unloadable: Mapping[str, str] = field(default_factory=dict)
    hooks: tuple[Hook, ...] = ()
    unread: tuple[Unread, ...] = ()

    def jar_with(self, name: str) -> str | None:
        """The jar that this class came from, or that holds it though it does not load."""
        found = self.classes.get(name)
        source = found.source if isinstance(found, Defined) else self.unloadable.get(name)
        return jar_of(source) if source else None

    @cached_property
    def packages(self) -> frozenset[str]:
        """Those of the classes that loaded."""
        return frozenset[str]().union(*self.packages_by_source.values())

    @cached_property
    def packages_by_source(self) -> dict[str, set[str]]:
        packages = defaultdict(set)
        for name, each in self.classes.items():
            if isinstance(each, Defined):
                packages[each.source].add(package_of(name))
        return dict(packages)


@dataclass(frozen=True)
class Survey:
    """`topology` is as the scan left it. `cut_off` names the units whose JVM died or hung."""

    runtime: RuntimeInfo
    units: tuple[UnitSurvey, ...]
    topology: Topology
    notes: tuple[str, ...] = ()
    cut_off: tuple[str, ...] = ()
    #: What was seen, if the code was run.
    run: Run = field(default_factory=Run)

    @cached_property
    def by_name(self) -> dict[str, UnitSurvey]:
        return {each.unit: each for each in self.units}

    @property
    def jdk(self) -> int:
        """The JDK's main release, such as 8 or 21."""
        return jdk_release(self.runtime.jdk)

    def answer(self, unit: str, name: str) -> LoadResult | None:
        """What the unit gave for that class, if it was asked."""
        return self.by_name[unit].classes.get(name) if unit in self.by_name else None


def package_of(name: str) -> str:
    return name.rpartition(".")[0]
