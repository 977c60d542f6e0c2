"""The keys of a case for DataX."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from wholoaded.archives.building import Supplied, entries, fixture, placed
from wholoaded.families.datax.deployment import HOME, DataxDeployment, PluginUnit
from wholoaded.model.errors import InputError
from wholoaded.model.setup import BaseSetup, Jar


@dataclass(frozen=True, kw_only=True)
class Plugin(Jar):
    """A DataX plugin folder. Its classes go to `own.jar`; `descriptor` changes plugin.json.

    An `archive` is its `own.jar`, or if it is a .zip the whole folder.
    """

    descriptor: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class DataxSetup(BaseSetup):
    plugins: Mapping[str, Plugin] = field(default_factory=dict)


def build(setup: DataxSetup) -> DataxDeployment:
    units, files = [], dict[str, bytes]()
    for name, plugin in setup.plugins.items():
        unit, own = _plugin(name, plugin)
        units.append(unit)
        files = own | files
    return DataxDeployment(files=files, plugins=tuple(units))


def _plugin(name: str, plugin: Plugin) -> tuple[PluginUnit, dict[str, bytes]]:
    kind, _, folder = name.partition("/")
    if kind not in ("reader", "writer") or not folder:
        raise InputError(f"{name!r} is no plugin name.", "Write 'reader/NAME' or 'writer/NAME'.")
    path = f"{HOME}/plugin/{name}"
    own = Jar(classes=plugin.classes, compiled=plugin.compiled, headers=plugin.headers)
    folder_fixture = plugin.fixture
    if isinstance(plugin.fixture, Supplied) and not plugin.fixture.lower().endswith(".zip"):
        own, folder_fixture = replace(own, fixture=plugin.fixture), None
    own_jar = {"own.jar": replace(own, release=plugin.release)} if own != Jar() else {}
    content = entries(Jar(fixture=folder_fixture, files={**own_jar, **plugin.files}), path)
    shipped = fixture(plugin.fixture) if plugin.fixture else {}
    try:
        descriptor = {**json.loads(shipped.get("plugin.json", "{}")), "name": folder}
    except (ValueError, TypeError) as error:
        cause = f"The plugin.json in {plugin.fixture} is no JSON object."
        raise InputError(cause, "Correct it in that archive.") from error
    descriptor |= plugin.descriptor
    if "plugin.json" not in plugin.files:
        content["plugin.json"] = json.dumps(descriptor).encode()
    unit = PluginUnit(f"{kind}/{descriptor['name']}", path)
    return unit, placed(path, content, plugin, packed=False)
