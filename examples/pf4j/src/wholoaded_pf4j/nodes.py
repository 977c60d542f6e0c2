"""What Pf4jInspector.java tells of each plugin."""

from dataclasses import dataclass

from wholoaded.spi import Node

#: The order of search of a PluginClassLoader.
PLUGIN = "pf4j-plugin"


@dataclass(frozen=True, kw_only=True)
class PluginNode(Node):
    #: The nodes of the plugins that it depends on, in the descriptor's order.
    dependencies: tuple[int, ...] = ()
    #: The type of what its Plugin class threw, if it was started.
    start_failure: str | None = None

    @property
    def remarks(self) -> list[str]:
        return ["own classes first"]


@dataclass(frozen=True, kw_only=True)
class RefusedNode(Node):
    #: The ids of the plugins that it needs and cannot have.
    unmet: tuple[str, ...] = ()
