"""Copies for a URLClassLoader. They keep their relative places, as a Class-Path header needs."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from wholoaded.archives import limits
from wholoaded.layouts.collector import FileCollector
from wholoaded.layouts.inputs import Input, is_absolute
from wholoaded.model.errors import InputError

#: What a class path, a jar URL or catalina.properties would read as syntax.
_SYNTAX = re.compile(r'[:!"$*\\\x00-\x1f\ud800-\udfff]')
#: `Class-Path: .` is common, and may mean a whole home folder.
_FOLDER_ENTRIES, _FOLDER_BYTES = 20_000, 256 * limits.MIB


def place(path: Path) -> str:
    return "tree" + _SYNTAX.sub(lambda match: f"_{ord(match[0]):x}", path.as_posix())


def add(given: Input, collector: FileCollector) -> str:
    """Adds a jar or a class folder, and all that it brings onto the path."""
    at = place(given.path)
    collector.names[at] = given.name
    collector.add(given, at)
    jars = [given] if given.is_file() else []
    for jar in jars:  # It grows on the way.
        folder = Input(jar.path.parent, os.path.dirname(jar.name))  # noqa: PTH120
        for url in jar.header("Class-Path").split():
            named = folder.reach_url(url)
            if named and is_absolute(url):
                collector.notes.append(f"{url} is read in place: {jar.name} names it in full.")
            elif named and place(named.path) not in collector.names:
                collector.names[place(named.path)] = named.name
                if named.is_file():
                    collector.add(named, place(named.path))
                    jars.append(named)
                elif named.is_dir():
                    _add_folder(named, f"{url} in the Class-Path of {jar.name}", collector)
    return at


def module_options(program: Input) -> Iterator[str]:
    """What `java -jar` makes of a manifest. It passes over what is not MODULE/PACKAGE."""
    if program.is_file() and program.header("Main-Class"):
        for header in ("Add-Exports", "Add-Opens"):
            for package in program.header(header).split():
                if re.fullmatch(r"[\w.]+/[\w.]+", package):
                    yield f"--{header.lower()}={package}=ALL-UNNAMED"


def _add_folder(folder: Input, mention: str, collector: FileCollector) -> None:
    try:
        budget = limits.Budget(mention, _FOLDER_ENTRIES, _FOLDER_BYTES)
        collector.add(folder, place(folder.path), budget)
    except InputError as error:
        collector.cannot_examine(folder.name, error.cause)
