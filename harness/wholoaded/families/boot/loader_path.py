"""Copies what PropertiesLauncher reads outside its archive. It then builds the path by itself."""

import os
import re

import javaproperties

from wholoaded.archives import zips
from wholoaded.layouts import classpath, settings
from wholoaded.layouts.collector import FileCollector
from wholoaded.layouts.inputs import Input, is_remote
from wholoaded.model.errors import InputError


def working_folder(archive: Input) -> Input:
    """Where the application is taken to be started: in an unpacked archive, or beside a file."""
    if archive.is_dir():
        return archive
    return Input(archive.path.parent, os.path.dirname(archive.name))  # noqa: PTH120


def add(archive: Input, collector: FileCollector) -> tuple[str, str]:
    """Returns the copy of `loader.home`, and the start class."""
    given = _Settings(archive, collector)
    home = working_folder(archive).reach(given.get("loader.home") or ".")
    collector.files[f"{classpath.place(home.path)}/"] = b""
    collector.names.setdefault(classpath.place(home.path), home.name.removesuffix("."))
    given.read_file(home)
    if (custom := given.get("loader.classLoader")) and not collector.start:
        raise InputError(
            f"{archive.name} has a class loader of its own, {custom}.",
            "Give --start, which runs that and the application.",
        )
    for entry in filter(None, map(str.strip, given.get("loader.path").split(","))):
        _add_entry(entry, home, collector)
    return classpath.place(home.path), given.get("loader.main", "Start-Class")


def _add_entry(entry: str, home: Input, collector: FileCollector) -> None:
    """One that is not there may be a folder inside the archive."""
    if entry != "/" and re.match(r"(jar:)?(file:)?/|\w:[/\\]", entry):
        collector.notes.append(f"{entry} is read in place: loader.path names it in full.")
    elif (named := home.reach(entry.partition("!")[0].removesuffix("*").strip("/"))).exists():
        classpath.add(named, collector)


class _Settings:
    """In the launcher's order: system properties, the environment, its file, the manifest."""

    def __init__(self, archive: Input, collector: FileCollector) -> None:
        self._archive = archive
        self._collector = collector
        options = collector.options
        self._system = {**options.properties, **settings.system_properties(options.jvm_options)}
        self._file: dict[str, str] = {}

    def get(self, key: str, header: str = "") -> str:
        value = (
            self._system.get(key)
            or os.environ.get(key.replace(".", "_").upper())
            or self._file.get(key)
            or self._archive.header(header or key.replace(".", "-"))
        )
        with_defaults = re.sub(r"(\$\{[^:}]*):", r"\1:-", value)
        variables = {**self._file, **os.environ, **self._system, "user.dir": "."}
        return settings.expand(with_defaults, variables)

    def read_file(self, home: Input) -> None:
        """The first of the places that has one."""
        for place in self._places():
            if place.startswith("classpath:"):
                content = zips.read(self._archive.path, place.removeprefix("classpath:").strip("/"))
                if content is not None:
                    self._file = javaproperties.loads(content)
                    return
            elif is_remote(place):
                raise InputError(
                    f"The launcher would fetch {place}.",
                    "Save that file, and name it with --set loader.config.location=FILE.",
                )
            elif (file := home.reach_url(place)) and file.is_file():
                self._file = settings.properties(file)
                self._collector.add(file, classpath.place(file.path))
                if file.path.is_relative_to(home.path):  # A location is relative to the JVM's.
                    self._collector.add(file, file.path.relative_to(home.path).as_posix())
                return

    def _places(self) -> list[str]:
        if location := self.get("loader.config.location"):
            return [location]
        names = (self.get("loader.config.name") or "loader").split(",")
        folders = ("", "classpath:", "classpath:BOOT-INF/classes/")
        return [f"{folder}{name}.properties" for name in names for folder in folders]
