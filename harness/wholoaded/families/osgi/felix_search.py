"""Where Felix's search goes its own way."""

import re
from collections.abc import Iterator, Mapping
from typing import ClassVar

from wholoaded.families.osgi.search import OsgiSearch
from wholoaded.families.osgi.wiring import BUNDLE, SYSTEM_BUNDLE, BundleNode, Wire
from wholoaded.model.topology import Copy
from wholoaded.model.versions import within
from wholoaded.reasons.search import Place, Verdict


class FelixSearch(OsgiSearch):
    reasons: ClassVar[Mapping[str, str]] = {
        **OsgiSearch.reasons,
        "reflection-internals": (
            "Felix takes the JDK's reflection internals from the parent loader."
        ),
        "reflection-accessor": (
            "Felix searches no bundle for a name that begins with sun.reflect.Generated."
        ),
        "stale-class-path": (
            "Felix omits fragments if a host was asked for a resource when unresolved."
        ),
    }

    def boot_delegation(self, listed: str) -> list[str]:
        """Felix splits at spaces too, and never delegates the default package."""
        return re.split("[ ,]", listed.strip()) if self.package else []

    def before_imports(self) -> Iterator[Place]:
        if self.package == "jdk.internal.reflect" and within(self.runtime.version, ">=7"):
            yield from self.through("reflection-internals", self.boot_parent())

    def imported(self, rule: str, wire: Wire, importer: BundleNode) -> Iterator[Place]:
        yield from self._provided(rule, wire, {importer.id})
        yield from self.last_resort(self.bundles[wire.provider])

    def required(self, rule: str, bundle: BundleNode, visited: set[int]) -> Iterator[Place]:
        for wire in bundle.required_bundles:
            if wire.provider not in visited and self._offers(self.bundles[wire.provider], set()):
                yield from self._provided(rule, wire, visited)

    def last_resort(self, bundle: BundleNode) -> Iterator[Place]:
        is_on = self.topology.settings.get("felix.bootdelegation.implicit") != "false"
        if is_on and self.is_asked_from_outside():
            yield from self.through("implicit-boot-delegation", self.framework())

    def is_filtered_out(self, wire: Wire) -> bool:
        """Felix keeps a package's last include and last exclude, and filters no resource."""
        include = exclude = ""
        for each in self.exports(self.bundles[wire.provider]):
            include, exclude = each.include or include, each.exclude or exclude
        return not self.is_resource and not self.passes(include, exclude)

    def is_eligible(self, copy: Copy) -> bool:
        """Multi-release jars came with Felix 6."""
        if copy.source != copy.root and within(self.runtime.version, "<6"):
            return False
        return super().is_eligible(copy)

    def known_departure(self) -> Verdict | None:
        if verdict := super().known_departure():
            return verdict
        is_accessor = self.seen.name.startswith("sun.reflect.Generated")
        if is_accessor and within(self.runtime.version, ">=5.6.8"):
            return self.verdict("reflection-accessor", "Give it another name.")
        if self.first and self._is_a_fragments(self.first):
            return self.verdict("stale-class-path", "Refresh the host.")
        return None

    def _provided(self, rule: str, wire: Wire, visited: set[int]) -> Iterator[Place]:
        """The provider runs its own search, from its imports on. A class filter covers it all."""
        provider = self.bundles[wire.provider]
        if provider.order == SYSTEM_BUNDLE:
            yield from self.through(rule, provider)
            return
        if provider.id in visited:
            return
        visited.add(provider.id)
        if self.is_filtered_out(wire):
            yield self.own(rule, provider, hidden=True)
        elif onward := self.import_wire(provider):
            yield from self._provided(rule, onward, visited)
        else:
            yield from self.required(rule, provider, visited)
            yield self.own(rule, provider)

    def _offers(self, bundle: BundleNode, visited: set[int]) -> bool:
        """Felix asks a required bundle for what its own manifest exports, or what it reexports."""
        visited.add(bundle.id)
        return self.declares(bundle) or any(
            self._offers(self.bundles[wire.provider], visited)
            for wire in bundle.wires
            if wire.reexport and wire.provider not in visited
        )

    def _is_a_fragments(self, place: Place) -> bool:
        """Whether the first copy there is a fragment's, which a kept class path would lack."""
        if place.node.order != BUNDLE:
            return False
        host = place.node.roots[0].source.partition("!/")[0]
        return place.copies[0].root.partition("!/")[0] != host
