"""The search order of PluginClassLoader. It explains PF4J's answers, and never supplies one."""

from collections.abc import Iterator, Mapping
from typing import ClassVar

from wholoaded.spi import Loss, Node, Place, Search, Verdict, within
from wholoaded_pf4j.nodes import PluginNode

_REASONS = {
    "java-package": "A plugin's loader leaves java.* to the system class loader.",
    "pf4j-package": "A plugin's loader leaves org.pf4j.* to the application.",
    "plugin-first": "A plugin's loader looks at its own path first.",
    "plugin-dependency": "The plugin has no copy, so the plugins that it depends on are asked.",
    "parent-of-dependency": (
        "A dependency that lacks a class asks the application, before the next one gets its turn."
    ),
    "dependency-cycle": "Plugins that optionally depend on each other ask each other without end.",
}
_OVERRULE = {
    "plugin-first": "To share the other copy, leave {source}'s out of the plugin.",
    "plugin-dependency": "To get the other copy, remove {source}'s, or reorder the dependencies.",
    "parent-of-dependency": "To get a later dependency's copy, list that dependency first.",
}


class Pf4jSearch(Search):
    reasons: ClassVar[Mapping[str, str]] = {**Search.reasons, **_REASONS}
    overrule: ClassVar[Mapping[str, str]] = {**Search.overrule, **_OVERRULE}

    def walk(self, node: Node) -> Iterator[Place]:
        if not isinstance(node, PluginNode):
            yield from super().walk(node)
        elif self.is_resource:
            yield from self._for_resource(node)
        elif rule := self._reserved():
            yield from self.through(rule, self.parent(node))
        else:
            yield from self._for_class(node)

    def without_searching(self) -> Verdict | None:
        if self.seen.error and self.seen.error.type == "java.lang.StackOverflowError":
            return self.verdict("dependency-cycle", "Remove one of those dependencies.")
        return super().without_searching()

    def out_of_reach(self, node: Node) -> Loss:
        is_searched = any(place.node is node for place in self.places)
        if is_searched or not (isinstance(node, PluginNode) and isinstance(self.asked, PluginNode)):
            return super().out_of_reach(node)
        if rule := self._reserved():
            why = f"a plugin's loader never looks for {self.package} in a plugin"
            return Loss(rule, why, "Take it out of the plugin, or rename its package.", 1)
        plugin_id = node.label.removeprefix("plugin:")
        why = f"it is in {node.label}, which is not among the dependencies of {self.asked.label}"
        return Loss("not-a-dependency", why, f"Add {plugin_id} to its dependencies.", 2)

    def _for_class(self, plugin: PluginNode) -> Iterator[Place]:
        """Each dependency runs its whole search, which ends with the application."""
        yield self.own("plugin-first", plugin)
        nodes = list(self._asked_by(plugin, visited={plugin.id}))
        for position, node in enumerate(nodes):
            if isinstance(node, PluginNode):
                yield self.own("plugin-dependency", node)
            elif any(isinstance(later, PluginNode) for later in nodes[position:]):
                yield from self.through("parent-of-dependency", node)
            else:
                yield from self.through("parent-fallback", node)

    def _asked_by(self, plugin: PluginNode, visited: set[int]) -> Iterator[Node]:
        """The loaders that a plugin hands a class over to, depth first."""
        for dependency in self._dependencies(plugin):
            if dependency.id not in visited:
                visited.add(dependency.id)
                yield dependency
                yield from self._asked_by(dependency, visited)
        if parent := self.parent(plugin):
            yield parent

    def _for_resource(self, plugin: PluginNode) -> list[Place]:
        """Only a dependency's own path is searched, and not what it depends on in turn."""
        own = self.own("plugin-first", plugin, hidden=self.is_absolute)
        dependencies = [
            self.own("plugin-dependency", each, hidden=self.is_absolute)
            for each in self._dependencies(plugin)
        ]
        application = self.through("parent-fallback", self.parent(plugin))
        is_index = self.seen.name == "META-INF/extensions.idx"
        if is_index and within(self.runtime.version, ">=3.12.1,<3.16"):
            return [own, *application, *dependencies]
        return [own, *dependencies, *application]

    def _dependencies(self, plugin: PluginNode) -> list[PluginNode]:
        nodes = (self.topology.nodes[each] for each in plugin.dependencies)
        return [node for node in nodes if isinstance(node, PluginNode)]

    def _reserved(self) -> str | None:
        """The rule that keeps this class from being sought in any plugin, if there is one."""
        if self.is_resource:
            return None
        name = f"{self.package}.{self.simple_name}"
        if name.startswith("java."):
            return "java-package"
        if name.startswith("org.pf4j.demo") and within(self.runtime.version, "<3.15"):
            return None
        if name.startswith("org.pf4j.") and not name.startswith("org.pf4j.test"):
            return "pf4j-package"
        return None
