"""Reads the `archive` and compiles the `java` of every Jar in a description, for any family."""

import contextlib
import dataclasses
import io
import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

from wholoaded.archives import limits, zips
from wholoaded.archives.building import Supplied
from wholoaded.model.deployment import Files
from wholoaded.model.errors import InputError, written_key
from wholoaded.model.setup import Jar
from wholoaded.provision import archives
from wholoaded.provision.compilation import Compilation, Place
from wholoaded.provision.javac import Javac, Source

T = TypeVar("T")


class Supplier:
    """Paths start at `folder`."""

    def __init__(self, folder: Path, javac: Javac, offline: bool) -> None:
        self._folder = folder
        self._javac = javac
        self._offline = offline
        #: By how it was written, the name and the content of each file that was read.
        self.inputs: dict[str, tuple[str, bytes]] = {}

    def supply(self, description: T, deployed: Files | None = None) -> T:
        """The description with a `fixture` for each `archive`, and `compiled` for each `java`.

        Its sources may use all that it holds, and then what is `deployed` already.
        """
        jars: dict[Place, Jar] = {}

        def read(place: Place, jar: Jar) -> Jar:
            jars[place] = self._with_archive(place, jar)
            return jars[place]

        description = _with_each_jar(description, read)
        sources = {place: self._sources(place, jar) for place, jar in jars.items()}
        if not any(sources.values()):
            return description
        compilation = Compilation(self._javac, jars, sources, deployed or {})

        def compile_java(place: Place, jar: Jar) -> Jar:
            if not jar.java:
                return jar
            classes = Supplied.of("java", compilation.classes(place))
            return replace(jar, java=(), compiled=(*jar.compiled, classes))

        supplied: T = _with_each_jar(description, compile_java)
        return supplied

    def _with_archive(self, place: Place, jar: Jar) -> Jar:
        if jar.archive is None:
            return jar
        try:
            if jar.fixture:
                raise InputError("A jar cannot start from a fixture as well.", "Take one out.")
            archive = archives.read(jar.archive, self._folder, self._offline)
        except InputError as error:
            raise InputError(
                f"{written_key((*place, 'archive'))}: {error.cause}", error.hint
            ) from error
        self.inputs[str(jar.archive)] = archive, archive.original or b""
        archive.keeps_manifest = not jar.headers and not _has_family_settings(jar)
        return replace(jar, archive=None, fixture=archive)

    def _sources(self, place: Place, jar: Jar) -> list[Source]:
        return [
            self._source(written_key((*place, "java", n)), each) for n, each in enumerate(jar.java)
        ]

    def _source(self, key: str, written: str | Path) -> Source:
        if isinstance(written, str) and not re.fullmatch(r"[^\n{;]*\.java", written):
            return Source.of(key, written)
        file = self._folder / written
        try:
            limits.Budget(str(file), max_bytes=limits.MAX_TEXT_BYTES).spend(0, file.stat().st_size)
            content = file.read_bytes()
            text = content.decode("utf-8-sig")
        except UnicodeDecodeError as error:
            raise InputError(f"{key}: {file} is not UTF-8.", "Save it as UTF-8.") from error
        except (OSError, ValueError) as error:
            raise InputError(
                f"{key}: Cannot read the source: {error}.", "Check the path."
            ) from error
        self.inputs[str(written)] = file.name, content
        return Source.of(str(written), text)


def with_originals(files: Files, description: object) -> Files:
    """Undoes it where a family has packed an archive again that was described without a change."""
    jars: list[Jar] = []

    def collect(place: Place, jar: Jar) -> Jar:
        jars.append(jar)
        return jar

    _with_each_jar(description, collect)
    real = [(jar, jar.fixture) for jar in jars if isinstance(jar.fixture, Supplied)]
    changed = {
        archive.original
        for jar, archive in real
        if not (archive.keeps_manifest and jar.directory_entries) or jar.files
    }
    originals = {archive.original: archive.files for _, archive in real}
    restored = dict(files)
    for path, content in files.items() if real else ():
        if isinstance(content, bytes) and content not in originals:
            with contextlib.suppress(*zips.DAMAGE):  # Most files are no archives.
                held = zips.unpack(io.BytesIO(content))
                same = (x for x, own in originals.items() if x and x not in changed and own == held)
                restored[path] = next(same, content)
    return restored


def _with_each_jar(value: Any, change: Callable[[Place, Jar], Jar], place: Place = ()) -> Any:
    """The value with every Jar in it changed. What needs no change stays the same object."""
    if isinstance(value, Jar):
        value = change(place, value)
    parts: dict[Any, Any]
    if dataclasses.is_dataclass(value):
        parts = {key.name: getattr(value, key.name) for key in dataclasses.fields(value)}
    elif isinstance(value, Mapping):
        parts = dict(value)
    elif isinstance(value, list | tuple):
        parts = dict(enumerate(value))
    else:
        return value
    holders = (key for key, each in parts.items() if each and not isinstance(each, str | int))
    new = parts | {key: _with_each_jar(parts[key], change, (*place, key)) for key in holders}
    changed = {key: each for key, each in new.items() if each is not parts[key]}
    if not changed:
        return value
    if dataclasses.is_dataclass(value) and not isinstance(value, type):
        return replace(value, **changed)
    return new if isinstance(value, Mapping) else tuple(new.values())


def _has_family_settings(jar: Jar) -> bool:
    """Whether a key that a family has added is set. The family may make a header of it."""
    common = {key.name for key in dataclasses.fields(Jar)}
    own = (key for key in dataclasses.fields(jar) if key.name not in common)
    return any(getattr(jar, key.name) not in (key.default, [], {}) for key in own)
