"""The keys of a case for PF4J, which are also how a test describes plugins."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from wholoaded import InputError, Jar
from wholoaded.spi import BaseSetup, tree
from wholoaded_pf4j.deployment import Pf4jDeployment

_ROOT = "plugins"
_SUFFIXES = {"jar": ".jar", "zip": ".zip", "folder": "/"}


@dataclass(frozen=True, kw_only=True)
class Pf4jPlugin(Jar):
    """A plugin. In a folder or a zip, its content goes to classes/ and the jars of `lib` to lib/.

    `dependencies` are written as PF4J reads them: `ID`, `ID@>=2.0.0`, or `ID?` if optional.
    """

    form: Literal["jar", "zip", "folder"] = "jar"
    version: str = "1.0.0"
    dependencies: Sequence[str] = ()
    lib: Mapping[str, Jar] = field(default_factory=dict)

    def __post_init__(self) -> None:
        super().__post_init__()
        if isinstance(self.dependencies, str):
            raise InputError("dependencies takes a list.", f"Write [{self.dependencies!r}].")
        if self.lib and self.form == "jar":
            raise InputError("A jar plugin has no lib.", 'Set form to "zip" or "folder".')


@dataclass(frozen=True, kw_only=True)
class Pf4jSetup(BaseSetup):
    """Plugins by id. The application's jars are the inherited `class_path`."""

    plugins: Mapping[str, Pf4jPlugin] = field(default_factory=dict)


def build(setup: Pf4jSetup) -> Pf4jDeployment:
    files: dict[str, Jar] = {}
    names: dict[str, str] = {}
    for plugin_id, plugin in setup.plugins.items():
        path = f"{_ROOT}/{plugin_id}{_SUFFIXES[plugin.form]}"
        files[path] = _content(plugin_id, plugin)
        if plugin.form == "zip":
            names[path] = path
            names[f"{_ROOT}/{plugin_id}"] = f"{path}!"  # Where PF4J unpacks it.
    return Pf4jDeployment(
        files=tree(files),
        names=names,
        roots=(_ROOT,),
        modified={path: 1000 * position for position, path in enumerate(files, start=1)},
    )


def _content(plugin_id: str, plugin: Pf4jPlugin) -> Jar:
    descriptor = {
        "Plugin-Id": plugin_id,
        "Plugin-Version": plugin.version,
        "Plugin-Dependencies": ", ".join(plugin.dependencies),
    }
    own = replace(plugin, headers={**descriptor, **plugin.headers})
    if plugin.form == "jar":
        return own
    return Jar(files={"classes/": own, **{f"lib/{name}": jar for name, jar in plugin.lib.items()}})
