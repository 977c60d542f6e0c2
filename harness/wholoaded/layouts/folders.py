"""Searches a folder for code, and accounts for the archives in it that it does not take."""

import os
from collections.abc import Iterator
from pathlib import Path

from wholoaded.archives import classfiles, zips
from wholoaded.archives.manifests import MANIFEST
from wholoaded.layouts import unsupported
from wholoaded.layouts.collector import FileCollector
from wholoaded.layouts.inputs import Input

_JARS = (".jar", ".war", ".ear", ".kar")


class Contents:
    """What a given file or folder holds, at any depth and in name order."""

    def __init__(self, given: Input, collector: FileCollector) -> None:
        #: Archives, WARs among them, and folders with a manifest.
        self.jars: list[Input] = []
        #: The folders where the packages of loose classes begin.
        self.class_folders: list[Input] = []
        self._given = given
        self._collector = collector
        self.jars += unsupported.among(self._search(given, ()), collector)

    def _search(self, given: Input, above: tuple[Path, ...]) -> Iterator[Input]:
        if not given.is_dir() or (given / MANIFEST).is_file():
            yield given
        elif not os.access(given.path, os.R_OK | os.X_OK):
            self._collector.cannot_examine(given.name, "it is unreadable")
        elif (real := given.path.resolve()) not in above:
            self._note_hidden_jars(given)
            children = given.children()
            if classes := [each for each in children if each.name.endswith(".class")]:
                self._add_class_folder(classes[0])
            for child in children:
                suffix = child.path.suffix.lower()
                if child.is_dir() or suffix in _JARS:
                    if not self._collector.excludes(child):
                        yield from self._search(child, (*above, real))
                elif suffix == ".zip":
                    self._collector.skip(child.name, "a zip is read only if it is given by name")

    def _note_hidden_jars(self, folder: Input) -> None:
        for hidden in sorted(folder.path.glob(".[!_]*.jar")):
            self._collector.skip((folder / hidden.name).name, "it is hidden")

    def _add_class_folder(self, file: Input) -> None:
        """A class that does not lie where its name says is left for the runtime to refuse."""
        path = file.path.relative_to(self._given.path).as_posix()
        name = classfiles.own_name(zips.read(self._given.path, path) or b"")
        folder = self._given
        if name and path.endswith(f"/{name}.class"):
            below = path.removesuffix(f"{name}.class").partition("META-INF/versions/")[0]
            folder = folder / below.removesuffix("/") if below else folder
        if folder not in self.class_folders:
            self.class_folders.append(folder)
