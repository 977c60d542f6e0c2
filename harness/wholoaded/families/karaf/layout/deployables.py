"""Sorts what can be put into deploy/: bundles, KARs, features files and what a deployer takes."""

import os
import re
from dataclasses import replace

from wholoaded.archives import manifests
from wholoaded.archives.manifests import MANIFEST
from wholoaded.families.karaf import addresses, contents, features, home, packed
from wholoaded.families.karaf.deployment import HOME, FeaturesUnit, KarafDeployment
from wholoaded.families.osgi.deployment import BundleUnit
from wholoaded.layouts.collector import FileCollector
from wholoaded.layouts.inputs import Input
from wholoaded.model.deployment import bytes_of

_CODE = (".jar", ".war", ".xml")
#: A Karaf that gets a KAR has read these already.
_READ_AT_BOOT = re.compile(r"(bin|deploy|lib)/.*|etc/[^/]*\.properties")


def is_kar(given: Input) -> bool:
    return given.is_file() and given.path.suffix.lower() == ".kar"


def is_features_file(given: Input) -> bool:
    is_xml = given.path.suffix.lower() == ".xml" and given.is_file()
    return (
        is_xml and os.access(given.path, os.R_OK) and features.is_features(given.path.read_bytes())
    )


class Deployables:
    """Builds up `deployment` from files that the collector has."""

    def __init__(self, collector: FileCollector, start: KarafDeployment | None = None) -> None:
        self.collector = collector
        self.deployment = start or KarafDeployment()

    def add_folder(self, folder: str) -> None:
        inside = contents.below(folder, self.collector.files)
        for name in sorted({each.partition("/")[0] for each in inside}):
            if not name.startswith((".", "README")):
                self.add(f"{folder}/{name}")

    def add(self, path: str) -> None:
        files, now = self.collector.files, self.deployment
        name = contents.name_of(path, self.collector.names)
        suffix = os.path.splitext(path)[1].lower()  # noqa: PTH122
        if path not in files and f"{path}/{MANIFEST}" not in files:
            self.collector.cannot_examine(name, "it is a folder without a manifest")
        elif path not in files:
            self._add_bundle(path, name)
        elif suffix == ".kar":
            self._add_kar(path, name)
        elif suffix == ".xml" and features.is_features(bytes_of(files[path])):
            self._add_features(FeaturesUnit(path), name)
        elif suffix == ".json" and b'"feature"' in bytes_of(files[path]):
            self.collector.cannot_examine(name, "features are read only as XML")
        elif suffix == ".xml" or (suffix in _CODE and _is_plain(files[path])):
            self.deployment = replace(now, for_deployers=(*now.for_deployers, path))
        elif suffix in _CODE or contents.header(files[path], "Bundle-SymbolicName"):
            self._add_bundle(path, name)
        elif suffix == ".cfg" and not home.is_replaced(f"etc/{path.rpartition('/')[2]}"):
            files[f"{HOME}/etc/{path.rpartition('/')[2]}"] = files[path]
        else:
            self.collector.skip(name, "it is nothing that Karaf deploys")

    def add_repository(self, folder: str) -> None:
        now = self.deployment
        self.deployment = replace(now, repositories=(*now.repositories, folder))

    def _add_bundle(self, path: str, name: str) -> None:
        unit = BundleUnit(path, name.rpartition("/")[2], path)
        self.deployment = replace(self.deployment, bundles=(*self.deployment.bundles, unit))

    def _add_features(self, unit: FeaturesUnit, name: str) -> None:
        file = features.FeaturesFile(bytes_of(self.collector.files[unit.path]), "", name)
        idle = (each.name for each in file.features() if not (unit.install and each.is_automatic))
        if listed := ", ".join(idle):
            self.collector.notes.append(
                f"Karaf installs these features of {name} only if another needs them: {listed}."
            )
        now = self.deployment
        self.deployment = replace(now, features_files=(*now.features_files, unit))

    def _add_kar(self, path: str, name: str) -> None:
        files = self.collector.files
        entries = packed.entries(files.pop(path), name)
        folder = f"kar-{len(self.collector.names)}"
        self.collector.names[folder] = f"{name}!"
        files |= {f"{folder}/{entry}": content for entry, content in entries.items()}
        self.add_repository(f"{folder}/repository")
        for entry, content in contents.below("resources", entries).items():
            if not _READ_AT_BOOT.fullmatch(entry) and not home.is_replaced(entry):
                files[f"{HOME}/{entry}"] = content
        headers = manifests.parse(entries.get(MANIFEST, b""))
        chosen = addresses.in_maven(manifests.header(headers, "Karaf-Feature-Repos"))
        install = manifests.header(headers, "Karaf-Feature-Start") != "false"
        found = [
            f"repository/{entry}"
            for entry, content in contents.below("repository", entries).items()
            if entry.endswith(".xml") and features.is_features(bytes_of(content))
            if not chosen or entry == chosen.path(chosen.version)
        ]
        for entry in found:
            self._add_features(FeaturesUnit(f"{folder}/{entry}", True, install), f"{name}!/{entry}")
        if not found:
            self.collector.cannot_examine(name, "it has no features file in XML under repository/")


def _is_plain(jar: contents.Content) -> bool:
    """A damaged one is left for the framework to refuse."""
    headers = contents.headers(jar)
    return headers is not None and not manifests.header(headers, "Bundle-SymbolicName")
