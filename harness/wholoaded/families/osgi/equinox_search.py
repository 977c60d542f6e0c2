"""Where Equinox's search goes its own way."""

import re
from collections.abc import Iterator, Mapping
from typing import ClassVar

from wholoaded.families.osgi.search import OsgiSearch
from wholoaded.families.osgi.wiring import SYSTEM_BUNDLE, BundleNode, Wire
from wholoaded.model.runtime import RuntimeInfo
from wholoaded.model.topology import Answer, Topology
from wholoaded.reasons.search import Place, Verdict

_BUDDY_LOADERS = {"boot": "platform", "ext": "platform", "app": "app"}


class EquinoxSearch(OsgiSearch):
    reasons: ClassVar[Mapping[str, str]] = {
        **OsgiSearch.reasons,
        "buddy-policy": "Equinox asks the buddies that Eclipse-BuddyPolicy names. Felix would not.",
        "compatibility-boot-delegation": (
            "With osgi.compatibility.bootdelegation, the parent is last."
        ),
        "framework-hook": (
            "An Equinox hook is installed, and it can answer ahead of or after a search."
        ),
        "required-bundle-skipped": (
            "After a substituted export, Equinox can lose a required bundle."
        ),
        "activation-failed": (
            "Equinox refuses the classes of a lazy bundle that could not be started."
        ),
        "context-finder": (
            "Equinox's context loader asks the calling bundle, then the application."
        ),
    }

    def __init__(self, answer: Answer, topology: Topology, runtime: RuntimeInfo) -> None:
        super().__init__(answer, topology, runtime)
        self._behind_finder = None
        if self.asked.label.endswith(".ContextFinder"):
            self._behind_finder = self.parent(self.asked)
            self.asked = self.labelled(f"bundle:{self.seen.unit}")

    def whole_walk(self) -> Iterator[Place]:
        yield from super().whole_walk()
        yield from self.through("context-finder", self._behind_finder)

    def is_java(self) -> bool:
        return super().is_java() or (self.package == "java" and not self.is_resource)

    def boot_delegation(self, listed: str) -> list[str]:
        return [each.strip() for each in listed.split(",")]

    def parent_setting(self) -> str | None:
        return super().parent_setting() or self.topology.settings.get("osgi.parentClassloader")

    def imported(self, rule: str, wire: Wire, importer: BundleNode) -> Iterator[Place]:
        return self._provided(rule, wire, set())

    def required(self, rule: str, bundle: BundleNode, visited: set[int]) -> Iterator[Place]:
        for wire in bundle.required_bundles:
            yield from self._required_bundle(rule, wire, visited)

    def last_resort(self, bundle: BundleNode) -> Iterator[Place]:
        for policy in bundle.buddies.replace(" ", "").split(","):
            yield from self._buddies(policy, bundle)
        settings = self.topology.settings
        if settings.get("osgi.compatibility.bootdelegation") == "true":
            yield from self.through("compatibility-boot-delegation", self.boot_parent())
        elif (
            self.is_asked_from_outside() and settings.get("osgi.context.bootdelegation") != "false"
        ):
            yield from self.through("implicit-boot-delegation", self.boot_parent())

    def is_filtered_out(self, wire: Wire) -> bool:
        """Only the wired export counts (for Require-Bundle the first), and for resources too."""
        if wire.package:
            return not self.passes(wire.include, wire.exclude)
        first = next(iter(self.exports(self.bundles[wire.provider])), None)
        return first is not None and not self.passes(first.include, first.exclude)

    def matches(self, pattern: str) -> bool:
        """A star is a wildcard only at the end."""
        return super().matches(re.sub(r"\*(?!$)", "[*]", pattern))

    def without_searching(self) -> Verdict | None:
        if self.seen.error and "while automatically activating" in self.seen.error.message:
            return self.verdict("activation-failed")
        return super().without_searching()

    def known_departure(self) -> Verdict | None:
        if verdict := super().known_departure():
            return verdict
        if self.topology.settings.get("hooked") == "true":
            return self.verdict("framework-hook")
        if self._may_skip_required():
            return self.verdict("required-bundle-skipped")
        return None

    def _provided(self, rule: str, wire: Wire, visited: set[int]) -> Iterator[Place]:
        """A request that is passed on to a bundle starts at that bundle's required bundles."""
        provider = self.bundles[wire.provider]
        if provider.order == SYSTEM_BUNDLE:
            yield from self.through(rule, provider)
            return
        visited.add(provider.id)
        yield from self.required(rule, provider, visited)
        yield self.own(rule, provider, hidden=self.is_filtered_out(wire))

    def _required_bundle(self, rule: str, wire: Wire, visited: set[int]) -> Iterator[Place]:
        provider = self.bundles[wire.provider]
        if provider.id in visited:
            return
        if self.exports(provider):
            yield from self._provided(rule, wire, visited)
            return
        visited.add(provider.id)
        if (substitute := self.import_wire(provider)) and self.declares(provider):
            yield from self._provided(rule, substitute, visited)
            return
        for onward in provider.required_bundles:
            if onward.reexport:
                yield from self._required_bundle(rule, onward, visited)

    def _buddies(self, policy: str, bundle: BundleNode) -> list[Place]:
        if policy in _BUDDY_LOADERS:
            return self.through("buddy-policy", self.labelled(_BUDDY_LOADERS[policy]))
        if policy == "parent":
            return self.through("buddy-policy", self.boot_parent())
        buddies = (each for each in self.bundles.values() if self._is_buddy(policy, bundle, each))
        return [self.own("buddy-policy", each) for each in buddies]

    def _is_buddy(self, policy: str, bundle: BundleNode, other: BundleNode) -> bool:
        if policy == "global":
            return other.resolved and bool(self.exports(other))
        if policy == "registered":
            name = bundle.label.removeprefix("bundle:").rpartition("@")[0]
            is_wired = any(wire.provider == bundle.id for wire in other.wires)
            return is_wired and name in other.buddy_of.replace(" ", "").split(",")
        return policy == "dependent" and bundle.id in self._reached_from(other)

    def _reached_from(self, start: BundleNode) -> set[int]:
        """The bundles that it is wired to, however indirectly."""
        reached, frontier = set[int](), [start]
        while frontier:
            providers = {wire.provider for wire in frontier.pop().wires} - reached
            reached |= providers
            frontier += [self.bundles[each] for each in providers]
        return reached

    def _may_skip_required(self) -> bool:
        """Whether Equinox can have cached too short a list of required bundles for the package.

        Following a required bundle's substituted export sets up all of that bundle's imports, with
        one list of visited bundles for them all.
        """
        exporters = set()
        for wire in (wire for each in self.bundles.values() for wire in each.required_bundles):
            required = self.bundles[wire.provider]
            imported = {each.package for each in required.wires}
            has_substitutes = any(each.package in imported for each in required.declares)
            if has_substitutes and (onward := self.import_wire(required)):
                exporters.add(onward.provider)
        searched = {place.node.id for place in self.places}
        return any(self.bundles[each].required_bundles for each in exporters & searched)
