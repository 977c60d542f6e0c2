"""A DataX or Addax home."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from wholoaded.archives import zips
from wholoaded.families.datax.deployment import HOME, Abort, DataxDeployment, PluginUnit
from wholoaded.layouts.collector import FileCollector
from wholoaded.layouts.inputs import Input
from wholoaded.model.errors import InputError

_KINDS = ("reader", "writer")
_ADDAX = "com.wgzhao.addax.core.util.container.JarLoader"
_JAR_LOADERS = ("com.alibaba.datax.core.util.container.JarLoader", _ADDAX)


def is_home(given: Input) -> bool:
    return any((given / "plugin" / kind).is_dir() for kind in _KINDS)


def is_part_of_home(given: Input) -> bool:
    """A plugin's folder, or one of the two above it."""
    found = (each for depth in range(3) for each in given.path.glob(f"{'*/' * depth}plugin.json"))
    return any(each.parent.parent.name in _KINDS for each in found)


def jar_loader(jars: Iterable[Path]) -> str | None:
    """The name of the JarLoader that one of these jars holds."""
    for jar in sorted(jars, key=lambda jar: not jar.name.startswith(("datax-core", "addax-core"))):
        for name in _JAR_LOADERS:
            if zips.read(jar, name.replace(".", "/") + ".class"):
                return name
    return None


def read(inputs: Sequence[Input], collector: FileCollector) -> DataxDeployment:
    if part := next((e for e in inputs if not is_home(e) and is_part_of_home(e)), None):
        raise InputError(
            f"{part.name} is a part of a DataX home.",
            "Give the folder that holds plugin/ and lib/, or --on jvm for these jars alone.",
        )
    if len(inputs) != 1 or not is_home(inputs[0]):
        raise InputError("DataX takes one home.", "Give the folder that holds plugin/reader.")
    home = inputs[0]
    collector.names[HOME] = home.name
    if (home / "lib").is_dir():
        collector.add(home / "lib", f"{HOME}/lib")
    addax = jar_loader((home.path / "lib").glob("*.jar")) == _ADDAX
    units: dict[str, PluginUnit] = {}
    aborts: dict[str, Abort] = {}
    owners: dict[str, Input] = {}
    for kind in _KINDS:
        for plugin in _listing(home / "plugin" / kind):
            if collector.excludes(plugin):
                continue
            try:
                descriptor = describe(plugin)
            except InputError as error:
                # Addax opens only the plugins that a job names.
                fatal = not addax or (plugin / "plugin.json").exists()
                if fatal:
                    aborts[plugin.name] = Abort(error.cause, error.hint)
                elif plugin.is_dir() and any(plugin.jars()):
                    collector.cannot_examine(plugin.name, "it has jars, but no plugin.json")
                else:
                    collector.skip(plugin.name, "it has no plugin.json")
                continue
            name = plugin.path.name if addax else descriptor["name"]
            if not addax and (owner := owners.setdefault(name, plugin)) != plugin:
                aborts[plugin.name] = Abort(
                    f"Its plugin.json has the same name, {name!r}, as that of {owner.name}.",
                    "Move one of them out of the home.",
                )
            elif not name or not descriptor["class"]:
                missing = "class" if name else "name"
                aborts[plugin.name] = Abort(f"Its plugin.json gives no {missing}.", "Add one.")
            if name and (unit := f"{kind}/{name}") not in units:
                path = _add(plugin, descriptor["path"], home, collector)
                units[unit] = PluginUnit(unit, path, descriptor["class"])
    collector.notes += [f"{name} aborts jobs. {why}" for name, why in aborts.items()]
    for other in (home / "plugin").children():
        if other.path.name not in _KINDS:
            collector.skip(other.name, "plugins are sought only in reader/ and writer/")
    extras = (*_transformers(home, collector), *_hooks(home, collector, addax))
    return DataxDeployment(plugins=(*units.values(), *extras), aborts=aborts)


def _transformers(home: Input, collector: FileCollector) -> Iterator[PluginUnit]:
    for folder in (home / "local_storage/transformer").children():
        if not folder.is_dir() or collector.excludes(folder):
            continue
        try:
            entry = describe(folder, "transformer.json")["class"]
        except InputError:
            entry = ""
        if entry:
            yield PluginUnit(f"transformer/{folder.path.name}", collector.add(folder), entry)
        else:
            collector.cannot_examine(folder.name, "it has no transformer.json that names a class")


def _hooks(home: Input, collector: FileCollector, addax: bool) -> Iterator[PluginUnit]:
    for folder in (home / "hook").children():
        if addax:
            collector.skip(folder.name, "Addax runs no hooks")
        elif folder.is_dir() and not collector.excludes(folder):
            yield PluginUnit(f"hook/{folder.path.name}", collector.add(folder))


def describe(plugin: Input, descriptor: str = "plugin.json") -> dict[str, str]:
    """The `name`, `class` and `path` in a plugin's plugin.json, which DataX reads leniently."""
    import json5

    file = plugin / descriptor
    if not file.is_file():
        raise InputError("It has no plugin.json, yet is read as a plugin.", "Move it out.")
    try:
        found = json5.loads(file.path.read_text("utf-8-sig", "replace"), strict=False)
    except (ValueError, RecursionError, OSError) as error:
        cause = f"Its plugin.json is not JSON in UTF-8: {str(error).replace('<string>:', 'line ')}."
        raise InputError(cause, "Correct it.") from error
    if not isinstance(found, dict):
        raise InputError("Its plugin.json holds no JSON object.", "Correct it.")
    return {key: str(found.get(key) or "") for key in ("name", "class", "path")}


def _listing(folder: Input) -> list[Input]:
    """Hidden files too. In name order, a plugin comes before a backup made of it."""
    names = (each.name for each in folder.path.iterdir()) if folder.is_dir() else ()
    return [folder / name for name in sorted(names, key=lambda name: (name[0] in "._", name))]


def _add(plugin: Input, path: str, home: Input, collector: FileCollector) -> str:
    """A `path` in plugin.json replaces the plugin's folder as the place of its jars."""
    jars = home.reach(path) if path.strip() else plugin
    at = collector.place(jars)
    if jars.is_dir():
        return collector.add(jars, at)
    collector.notes.append(f"The path in {plugin.name}/plugin.json is no folder here: {path}")
    return at
