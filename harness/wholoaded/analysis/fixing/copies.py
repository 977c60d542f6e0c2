"""A deployment with some of its jars changed. The user's own files are only read."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from wholoaded.archives import zips
from wholoaded.model.deployment import Deployment, bytes_of
from wholoaded.model.fixes import Swap

_POM = re.compile(r"(.*/)?META-INF/maven/[^/]+/[^/]+/pom\.xml")
_CLASS = re.compile(r".*\.class")


def can_change(deployment: Deployment, swap: Swap) -> bool:
    """Not so where a jar is read in place, is unpacked, or lies deeper than in one archive."""
    outer, inner = _split(swap.place, deployment)
    path = _path_of(outer, deployment)
    is_archive = path in deployment.files
    return path is not None and "!/" not in inner and (is_archive or not (swap.old or inner))


def changed(deployment: Deployment, swaps: Sequence[Swap]) -> Deployment:
    original = deployment
    inside: dict[str, list[tuple[str, Swap]]] = {}
    for swap in swaps:
        outer, inner = _split(swap.place, original)
        path = _path_of(outer, original) or ""
        jar = swap.jar
        if inner and (swap.old or path in deployment.applications):
            inside.setdefault(path, []).append((inner, swap))
        elif jar:
            at = path if swap.old else _beside(path, jar)
            files = {**deployment.files, at: jar}
            names = {**deployment.names, at: _beside(outer, jar)}
            deployment = replace(deployment, files=files, names=names)
            deployment = deployment if swap.old else deployment.with_jar(at)
        else:
            files = {key: each for key, each in deployment.files.items() if key != path}
            deployment = replace(deployment, files=files).without_jar(path)
    archives = {path: _changed_archive(original.files[path], each) for path, each in inside.items()}
    # For all that is known of the new jars, they have code that a JVM would run unasked.
    return replace(deployment, files={**deployment.files, **archives}, extends_jvm=True)


def is_needed_by_a_neighbour(deployment: Deployment, source: str) -> bool:
    """Whether another jar of its folder names a package that it alone has there.

    A scan does not examine the code of a host's own jars, so it would not show that one breaks.
    """
    path = _path_of(source, deployment) or ""
    folder = posixpath.dirname(path)
    jars = {
        each: _entries(content, _CLASS)
        for each, content in deployment.files.items()
        if each.endswith(".jar") and posixpath.dirname(each) == folder
    }
    packages = {posixpath.dirname(name) for name in jars.pop(path, ())}
    packages -= {"", *(posixpath.dirname(name) for jar in jars.values() for name in jar)}
    named = re.compile(b"|".join(re.escape(f"{each}/".encode()) for each in packages))
    return bool(packages) and any(named.search(c) for jar in jars.values() for c in jar.values())


def jar_at(deployment: Deployment, source: str) -> bytes | None:
    """None for a folder, and for a jar that is not in the copy or lies too deep in it."""
    outer, inner = _split(source, deployment)
    content = deployment.files.get(_path_of(outer, deployment) or "")
    if content is None:
        return None
    return (
        _entries(content, re.compile(re.escape(inner))).get(inner) if inner else bytes_of(content)
    )


def own_poms(deployment: Deployment) -> Iterator[str]:
    """An application's own POM lists its direct dependencies, of which no jar need tell."""
    for path, content in deployment.files.items():
        if isinstance(content, Path) and _POM.fullmatch(path):
            yield content.read_text("utf-8", "replace")
        elif path in deployment.applications:
            entries = _entries(content, _POM)
            yield from (each.decode(errors="replace") for each in entries.values())


def _changed_archive(archive: Path | bytes, swaps: Sequence[tuple[str, Swap]]) -> bytes:
    """A new jar takes the old one's place, since the order of the entries may decide who wins."""

    def new(entry: str, swap: Swap) -> dict[str, bytes]:
        return {_beside(entry, swap.jar): swap.jar.read_bytes()} if swap.jar else {}

    replaced = {entry: swap for entry, swap in swaps if swap.old}
    entries: dict[str, bytes] = {}
    for name, content in _entries(archive, re.compile(".*")).items():
        entries |= new(name, replaced[name]) if name in replaced else {name: content}
    for entry, swap in swaps:
        entries |= new(entry, swap)
    return zips.pack(entries)


def _entries(archive: Path | bytes, paths: re.Pattern[str]) -> dict[str, bytes]:
    try:
        with zips.opened(archive) as file:
            return {name: file.read(name) for name in file.namelist() if paths.fullmatch(name)}
    except zips.DAMAGE:
        return {}


def _beside(place: str, jar: Path) -> str:
    """An archive that has a folder `classes` keeps its jars in `lib`."""
    folder, name = posixpath.split(place)
    return posixpath.join(folder, "lib" if name == "classes" else "", jar.name)


def _split(place: str, deployment: Deployment) -> tuple[str, str]:
    """A file of the copy, and the entry in it. A family may have unpacked an archive itself."""
    outer, _, inner = place.partition("!/")
    return (place, "") if _path_of(place, deployment) else (outer, inner)


def _path_of(source: str, deployment: Deployment) -> str | None:
    """The file or folder of the copy that goes by this name."""
    for path, name in deployment.names.items():
        if source == name or source.startswith(f"{name}/"):
            found = path + source.removeprefix(name)
            if found in deployment.files or f"{found}/" in deployment.files:
                return found
    return None
