"""The search order of OSGi Core, 3.9.4. Each framework fills in what it does its own way."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from fnmatch import fnmatchcase
from functools import cached_property

from wholoaded.families.osgi.wiring import (
    BUNDLE,
    SYSTEM_BUNDLE,
    BundleNode,
    Export,
    Wire,
    bundles_in,
)
from wholoaded.model.topology import Node
from wholoaded.reasons.search import Place, Search


class BundleWalk(Search, ABC):
    @cached_property
    def bundles(self) -> dict[int, BundleNode]:
        return bundles_in(self.topology)

    def walk(self, node: Node) -> Iterator[Place]:
        if not isinstance(node, BundleNode):
            yield from super().walk(node)
        elif node.order == SYSTEM_BUNDLE:
            yield from self.through("system-bundle", self.parent(node))
        elif node.order == BUNDLE and node.resolved:
            yield from self._resolved_bundle(node)
        elif node.order == BUNDLE and self.is_resource:
            yield self.own("bundle-class-path", node)

    def _resolved_bundle(self, bundle: BundleNode) -> Iterator[Place]:
        if self.is_java():
            yield from self.through("java-package", self.boot_parent())
            return
        if self.is_boot_delegated():
            yield from self.through("boot-delegation", self.boot_parent())
        yield from self.before_imports()
        if wire := self.import_wire(bundle):
            rule = "dynamic-import" if wire.dynamic else "import-package"
            yield from self.imported(rule, wire, bundle)
            return
        yield from self.required("require-bundle", bundle, {bundle.id})
        yield self.own("bundle-class-path", bundle)
        yield from self.last_resort(bundle)

    def before_imports(self) -> Iterator[Place]:
        return iter(())

    @abstractmethod
    def imported(self, rule: str, wire: Wire, importer: BundleNode) -> Iterator[Place]:
        """Where an import leads. The search ends there."""

    @abstractmethod
    def required(self, rule: str, bundle: BundleNode, visited: set[int]) -> Iterator[Place]:
        """Where the bundle's Require-Bundle leads. Adds the bundles on the way to `visited`."""

    @abstractmethod
    def last_resort(self, bundle: BundleNode) -> Iterator[Place]:
        """What the framework tries where the specification would give up."""

    @abstractmethod
    def is_filtered_out(self, wire: Wire) -> bool:
        """Whether include and exclude directives keep this name from crossing the wire."""

    @abstractmethod
    def boot_delegation(self, listed: str) -> list[str]:
        """The entries of org.osgi.framework.bootdelegation that could apply to this name."""

    def is_java(self) -> bool:
        """Whether only the parent is asked."""
        return self.package.startswith("java.")

    def is_boot_delegated(self) -> bool:
        listed = self.topology.settings.get("org.osgi.framework.bootdelegation", "")
        return any(
            each in ("*", self.package)
            or (each.endswith(".*") and self.package.startswith(each[:-1]))
            for each in self.boot_delegation(listed)
            if each
        )

    def parent_setting(self) -> str | None:
        return self.topology.settings.get("org.osgi.framework.bundle.parent")

    def boot_parent(self) -> Node:
        chosen = self.parent_setting()
        if chosen in ("framework", "fwk"):
            return self.framework()
        return self.labelled("app" if chosen == "app" else "platform")

    def framework(self) -> Node:
        return self.parent(self.labelled("bundle:system.bundle")) or self.asked

    def is_asked_from_outside(self) -> bool:
        """Whether the code that calls the bundle's loader is in no bundle."""
        return self.seen.via.startswith("outside") or self.seen.via in ("service", "initialize")

    # What a bundle says of the package.

    def exports(self, bundle: BundleNode) -> list[Export]:
        return [each for each in bundle.exports if each.package == self.package]

    def declares(self, bundle: BundleNode) -> bool:
        own = bundle.exports if bundle.order == SYSTEM_BUNDLE else bundle.declares
        return any(each.package == self.package for each in own)

    def import_wire(self, bundle: BundleNode) -> Wire | None:
        return next((wire for wire in bundle.wires if wire.package == self.package), None)

    def passes(self, include: str, exclude: str) -> bool:
        """Whether the name gets through these two directives of an export."""
        is_included = any(self.matches(each.strip()) for each in (include or "*").split(","))
        return is_included and not any(self.matches(each.strip()) for each in exclude.split(","))

    def matches(self, pattern: str) -> bool:
        return fnmatchcase(self.simple_name, pattern)
