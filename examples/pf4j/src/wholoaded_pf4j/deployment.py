"""Plugins, and the application that loads them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from wholoaded.spi import Deployment


@dataclass(frozen=True, kw_only=True)
class Pf4jDeployment(Deployment):
    """The application's jars are the inherited `class_path`."""

    #: The folders in which PF4J looks for plugins.
    roots: tuple[str, ...] = ()
    #: Plugins that were given without their folder.
    single_plugins: tuple[str, ...] = ()
    #: When each plugin's file was modified, in milliseconds. PF4J loads the oldest first.
    modified: Mapping[str, int] = field(default_factory=dict)

    @property
    def is_empty(self) -> bool:
        return not self.modified

    def instructions(self) -> Iterator[str]:
        yield from super().instructions()
        for root in self.roots:
            yield f"Call loadPlugins() on a DefaultPluginManager for files/{root}."
