"""The documented search order of a webapp's loader."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import ClassVar

from wholoaded.model.topology import Copy, Node
from wholoaded.model.versions import within
from wholoaded.reasons import rules
from wholoaded.reasons.search import Loss, Place, Search

WEBAPP = "webapp"

_EE_PACKAGES = (r"servlet(?!\.jsp\.jstl\.)", "el", "websocket", r"security\.auth\.message")
_TOMCAT_PACKAGES = r"org\.apache\.(catalina|coyote|el|jasper|juli|naming|tomcat(?!\.jdbc\.))\."
_ANNOTATION_IS_FILTERED = ">=8.5.76,<9 | >=9.0.59,<10 | >=10.0.17"
RENAMED = re.compile(
    r"(javax|jakarta)\.(servlet|el|websocket|annotation|security\.auth\.message)\."
)


@dataclass(frozen=True, kw_only=True)
class WebappNode(Node):
    delegate: bool = False
    #: How many of its roots, at the end, came from `addURL`.
    added_roots: int = 0

    @property
    def remarks(self) -> list[str]:
        return [] if self.delegate else ["own classes first"]


class TomcatSearch(Search):
    reasons: ClassVar[Mapping[str, str]] = {
        **Search.reasons,
        "java-se": "Tomcat lets no webapp replace a class of the JDK.",
        "webapp-first": "A webapp looks in WEB-INF/classes, then WEB-INF/lib, before its parent.",
        "delegate": 'With delegate="true" a webapp asks its parent first.',
        "container-package": "For its own packages and its APIs, Tomcat asks the parent first.",
    }
    overrule: ClassVar[Mapping[str, str]] = {
        **Search.overrule,
        "java-se": "The JDK's copy always wins. Remove yours, or relocate its package.",
        "webapp-first": 'To get the parent\'s copy, remove {source} or set delegate="true".',
        "delegate": 'To get the webapp\'s copy, set delegate="false" or remove {source}.',
        "container-package": "Tomcat's copy always wins. Leave yours out (Maven: scope provided).",
    }

    def walk(self, node: Node) -> Iterator[Place]:
        if not isinstance(node, WebappNode):
            yield from super().walk(node)
            return
        if not self.is_resource:
            yield from self.through("java-se", self.labelled("platform"))
        if node.delegate or self._belongs_to_tomcat():
            rule = "delegate" if node.delegate else "container-package"
            yield from self.through(rule, self.parent(node))
            yield self.own("own-path", node, hidden=self._has_cached_miss())
        else:
            yield self.own("webapp-first", node, hidden=self._has_cached_miss())
            yield from self.through("parent-fallback", self.parent(node))

    def is_on_path(self, copy: Copy) -> bool:
        if self.is_absolute and self._is_added(copy):
            return False
        # Only the listing of every match looks into a jar's META-INF/resources.
        return self._lists_every_match() or super().is_on_path(copy)

    def off_path(self, copy: Copy) -> Loss:
        if self._is_added(copy):
            why = f"{copy.root} came from addURL, and there no name starts with a slash"
            return Loss("leading-slash", why, "Leave the slash out.", 1)
        why = "Tomcat serves a jar's META-INF/resources as content, and loads nothing from it"
        return Loss("off-class-path", why, "Move it to the root of its jar.", 1)

    def out_of_reach(self, node: Node) -> Loss:
        if node is self.asked and self._has_cached_miss():
            why = f"{node.label} looked for it before it was there, and has cached that miss"
            advice = 'Reload the webapp, or set notFoundClassResourceCacheSize="0" on its Context.'
            return Loss("cached-miss", why, advice)
        return super().out_of_reach(node)

    def where_to_get(self) -> str:
        name, ee = self.seen.name, self.runtime.ee
        api = re.match(RENAMED, name)
        if not api or api[1] == ee or self.is_resource or rules.misspelt(name):
            return super().where_to_get()
        return (
            f"This Tomcat has {ee}.{api[2]}: the APIs are javax.* up to Tomcat 9 and "
            "jakarta.* from 10. Use a build for it, or convert with Tomcat's migration tool."
        )

    def _has_cached_miss(self) -> bool:
        """Tomcat does not consult that cache when it lists every match."""
        return self.answer.missed and not self._lists_every_match()

    def _is_added(self, copy: Copy) -> bool:
        node = self.topology.nodes[copy.node]
        if not isinstance(node, WebappNode) or not node.added_roots:
            return False
        return any(each.source == copy.root for each in node.roots[-node.added_roots :])

    def _lists_every_match(self) -> bool:
        return self.seen.via.endswith("resources")

    def _belongs_to_tomcat(self) -> bool:
        apis = list(_EE_PACKAGES)
        if within(self.runtime.version, _ANNOTATION_IS_FILTERED):
            apis.append("annotation")
        pattern = rf"{self.runtime.ee}\.({'|'.join(apis)})\.|javax\.websocket\.|{_TOMCAT_PACKAGES}"
        return bool(re.match(pattern, f"{self.package}."))
