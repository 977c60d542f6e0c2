"""The packages that a provider would put before a bundle, each with the chain that brings it."""

from collections.abc import Iterator
from dataclasses import dataclass

from wholoaded.families.osgi import requirements
from wholoaded.families.osgi.requirements import PACKAGE, REQUIRED_BUNDLE
from wholoaded.families.osgi.resolution.installed import Installed, listed
from wholoaded.families.osgi.wiring import BundleNode, Export, Requirement


@dataclass(frozen=True)
class Link:
    """`user` gets the `export` of `provider`, by this requirement. With none, it is its own."""

    user: BundleNode
    requirement: Requirement | None
    provider: BundleNode
    export: Export


@dataclass(frozen=True)
class Chain:
    """Each link's export uses the package of the next."""

    links: tuple[Link, ...]
    #: The nodes that the last package comes from: several, if Require-Bundle merges it.
    sources: frozenset[int]

    @property
    def end(self) -> Link:
        return self.links[-1]

    def clashes_with(self, other: "Chain") -> bool:
        """A part of a split package agrees with the whole."""
        return not (self.sources <= other.sources or other.sources <= self.sources)


@dataclass(frozen=True)
class Space:
    """The packages that a bundle would get, and by package those that they use."""

    direct: list[Chain]
    used: dict[str, list[Chain]]


class Spaces:
    """Follows the real wires. Where there are none, it follows only what leaves no choice."""

    def __init__(self, installed: Installed) -> None:
        self._installed = installed
        self._known: dict[tuple[int, str], list[Link]] = {}

    def choices(self, bundle: BundleNode) -> list[list[Space]]:
        """For each thing that the bundle must take, the space that each candidate would give."""
        imported = {requirements.target(r) for r in bundle.requirements if r.namespace == PACKAGE}
        own = [each for each in bundle.declares if each.package not in imported]
        choices = [[self._space([Link(bundle, None, bundle, each) for each in own])]]
        for need in requirements.mandatory(bundle):
            candidates = [self._installed.bundles[each] for each in need.candidates]
            if need.namespace == PACKAGE:
                links = [self._imported(bundle, need, each) for each in candidates]
                choices.append([self._space([each]) for each in links if each])
            elif need.namespace == REQUIRED_BUNDLE:
                lists = [self._required(bundle, need, each, set()) for each in candidates]
                hidden = ([k for k in each if k.export.package not in imported] for each in lists)
                choices.append(list(map(self._space, hidden)))
        return [each for each in choices if each]

    def _space(self, first: list[Link]) -> Space:
        """Breadth first, so each chain is the shortest."""
        space = Space([self._chain((), each) for each in first], {})
        # What its own exports use, the bundle gets by its other requirements.
        chains = [each for each in space.direct if each.end.provider is not each.end.user]
        followed = set()
        for chain in chains:  # It grows on the way.
            provider = chain.end.provider
            for package in listed(chain.end.export.uses):
                if (provider.id, package) not in followed:
                    followed.add((provider.id, package))
                    longer = [self._chain(chain.links, k) for k in self._links(provider, package)]
                    space.used.setdefault(package, []).extend(longer)
                    chains += longer
        return space

    def _chain(self, before: tuple[Link, ...], link: Link) -> Chain:
        is_imported = link.requirement and link.requirement.namespace == PACKAGE
        parts = self._merged(link.provider if is_imported else link.user, link.export.package)
        sources = frozenset((link.provider.id, *(each.provider.id for each in parts)))
        return Chain((*before, link), sources)

    def _links(self, bundle: BundleNode, package: str) -> list[Link]:
        if (bundle.id, package) not in self._known:
            self._known[bundle.id, package] = self._ways(bundle, package)
        return self._known[bundle.id, package]

    def _ways(self, bundle: BundleNode, package: str) -> list[Link]:
        """How a bundle gets a package. An import hides the other ways."""
        need = requirements.import_of(bundle, package)
        if bundle.resolved:
            providers = [each.provider for each in bundle.wires if each.package == package]
        else:
            providers = list(need.candidates) if need and need.resolution == "mandatory" else []
        if not need or not providers:
            return self._merged(bundle, package)
        link = self._imported(bundle, need, self._installed.bundles[providers[0]])
        return [link] if link and len(providers) == 1 else []

    def _merged(self, bundle: BundleNode, package: str) -> list[Link]:
        """The parts of a package in the bundles that it requires, and its own."""
        links = [
            link
            for need, provider in self._required_by(bundle)
            for link in self._required(bundle, need, provider, set(), package)
        ]
        own = (each for each in bundle.exports if each.package == package)
        return [*links, *(Link(bundle, None, bundle, each) for each in own)]

    def _imported(self, user: BundleNode, need: Requirement, provider: BundleNode) -> Link | None:
        package = requirements.target(need)
        exports = [each for each in provider.exports if each.package == package]
        exports.sort(key=lambda each: not requirements.accepts(need, each.version))
        return Link(user, need, provider, exports[0]) if exports else None

    def _required(
        self,
        user: BundleNode,
        need: Requirement,
        provider: BundleNode,
        visited: set[int],
        package: str | None = None,
    ) -> list[Link]:
        """What a required bundle exports or passes on: everything, or just this package."""
        visited.add(provider.id)
        exports = (each for each in provider.exports if package in (None, each.package))
        links = [Link(user, need, provider, each) for each in exports]
        for further, behind in self._required_by(provider):
            if further.reexport and behind.id not in visited:
                links += self._required(user, need, behind, visited, package)
        return links

    def _required_by(self, bundle: BundleNode) -> Iterator[tuple[Requirement, BundleNode]]:
        bundles = self._installed.bundles
        wired = [bundles[each.provider] for each in bundle.required_bundles]
        for need in (each for each in bundle.requirements if each.namespace == REQUIRED_BUNDLE):
            providers = [each for each in wired if each.name == requirements.target(need)]
            providers += [bundles[each] for each in need.candidates]
            if len(providers) == 1:
                yield need, providers[0]
