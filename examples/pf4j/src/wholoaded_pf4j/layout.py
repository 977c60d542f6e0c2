"""A user's files: plugins, folders of them, and the application's own jars."""

import re
from collections.abc import Iterator, Sequence

from wholoaded.spi import (
    Contents,
    FileCollector,
    Input,
    add_to_class_path,
    parse_manifest,
    read_entry,
)
from wholoaded_pf4j import releases
from wholoaded_pf4j.deployment import Pf4jDeployment

_MANIFESTS = ("META-INF/MANIFEST.MF", "classes/META-INF/MANIFEST.MF")
_ID_PROPERTY = re.compile(rb"^\s*plugin\.id[\s=:]", re.MULTILINE)


def has_plugins(inputs: Sequence[Input]) -> bool:
    return any(_is_plugin(each) or _is_root(each) or _is_home(each) for each in inputs)


def read(inputs: Sequence[Input], collector: FileCollector) -> Pf4jDeployment:
    roots, single_plugins = [], []
    application: list[str] = []
    modified: dict[str, int] = {}
    for given in _with_homes_opened(inputs, collector):
        if _is_plugin(given):
            single_plugins.append(_add_plugin(given, collector))
            modified[single_plugins[-1]] = _modified(given)
        elif _is_root(given):
            for plugin in filter(_may_be_plugin, given.children()):
                if collector.excludes(plugin):
                    collector.left_out.add(plugin.path)
                else:
                    modified[_add_plugin(plugin, collector)] = _modified(plugin)
            roots.append(add_to_class_path(given, collector))
        else:
            application += _add_application(given, collector)
    return Pf4jDeployment(
        roots=tuple(roots),
        single_plugins=tuple(single_plugins),
        modified=modified,
        class_path=tuple(dict.fromkeys(application)),
    )


def _may_be_plugin(given: Input) -> bool:
    """Whether PF4J would try to load it."""
    return given.is_dir() or (given.is_file() and given.path.suffix.lower() in (".jar", ".zip"))


def _is_plugin(given: Input) -> bool:
    if not _may_be_plugin(given):
        return False
    if _ID_PROPERTY.search(read_entry(given.path, "plugin.properties") or b""):
        return True
    manifests = (parse_manifest(read_entry(given.path, each) or b"") for each in _MANIFESTS)
    return any(name.lower() == "plugin-id" for headers in manifests for name in headers)


def _is_root(given: Input) -> bool:
    return any(map(_is_plugin, given.children()))


def _is_home(given: Input) -> bool:
    """An installed application, with its plugins where PF4J looks by default."""
    return _is_root(given / "plugins")


def _with_homes_opened(inputs: Sequence[Input], collector: FileCollector) -> Iterator[Input]:
    for given in inputs:
        if _is_home(given):
            for child in given.children():
                if child.path.name in ("plugins", "lib") or child.path.suffix.lower() == ".jar":
                    yield child
                elif child.is_dir() and any(child.jars()):
                    collector.skip(child.name, "only plugins/ and lib/ are read")
        else:
            yield given


def _add_plugin(plugin: Input, collector: FileCollector) -> str:
    at = add_to_class_path(plugin, collector)
    if plugin.is_file() and plugin.path.suffix.lower() == ".zip":
        # PF4J unpacks a zip beside itself, unless a folder that is no older is there already.
        folder, unpacked = at.rpartition(".")[0], Input(plugin.path.with_suffix(""), "")
        if folder not in collector.names or _modified(plugin) > _modified(unpacked):
            collector.names[folder] = f"{plugin.name}!"
    return at


def _add_application(given: Input, collector: FileCollector) -> Iterator[str]:
    contents = Contents(given, collector)
    for folder in contents.class_folders:
        yield add_to_class_path(folder, collector)
    for jar in contents.jars:
        if version := releases.version_of(jar.path):
            collector.skip(jar.name, f"it is PF4J {version}, and --on chooses that")
        else:
            yield add_to_class_path(jar, collector)


def _modified(given: Input) -> int:
    return max(given.path.stat().st_mtime_ns // 1_000_000, 0)
