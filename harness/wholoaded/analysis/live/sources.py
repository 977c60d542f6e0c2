"""Where a loader says that a class came from, and whether it is really there."""

import hashlib
import io
import re
import zipfile
from pathlib import Path
from typing import IO
from urllib.parse import unquote

from wholoaded.archives import zips

_OF_A_FILE = re.compile(r"(?:jar:|war:|reference:)*(?:file|nested):(?://[^/]*)?(?:/(?=\w:/))?")


def place(url: str) -> str:
    """A path with `!/` for nesting. A URL that names no file stays as it is."""
    prefix = _OF_A_FILE.match(url)
    if not prefix:
        return url
    nested = re.sub(r"/!(?!/)|\*/", "!/", url[prefix.end() :])
    return unquote(nested).rstrip("!/")


def copies(root: Path, url: str, name: str) -> dict[str, bytes]:
    """The class files of that name at the URL, by their place. A multi-release jar has several."""
    where, entry = place(url), f"{name.replace('.', '/')}.class"
    outer, *inner = where.split("!/")
    file = root / outer.removeprefix("/")
    try:
        if file.is_dir():
            return {where: (file / entry).read_bytes()}
        if not file.is_file():
            return {}
        with file.open("rb") as archive:
            return {where + suffix: data for suffix, data in _in(archive, inner, entry).items()}
    except (KeyError, *zips.DAMAGE):
        return {}


def entries(root: Path, url: str, paths: re.Pattern[str]) -> dict[str, bytes]:
    """The files with these paths in the jar at the URL. Empty if that is no jar, or is gone."""
    outer, *inner = place(url).split("!/")
    try:
        with zipfile.ZipFile(root / outer.removeprefix("/")) as archive:
            jar = zipfile.ZipFile(io.BytesIO(archive.read(inner[0]))) if inner else archive
            return {name: jar.read(name) for name in jar.namelist() if paths.fullmatch(name)}
    except (KeyError, *zips.DAMAGE):
        return {}


def jars_in(root: Path, folder: str) -> list[str]:
    """The places of the jars in a folder, which may be one in an archive."""
    outer, nested, inner = folder.partition("!/")
    file = root / outer.removeprefix("/")
    if not nested:
        return sorted(f"{folder}/{each.name}" for each in file.glob("*.jar"))
    try:
        with zipfile.ZipFile(file) as archive:
            names = [each for each in archive.namelist() if each.rpartition("/")[0] == inner]
    except zips.DAMAGE:
        return []
    return sorted(f"{outer}!/{each}" for each in names if each.endswith(".jar"))


def changed_at(root: Path, url: str, name: str) -> float:
    """When the file that holds the class was last written or replaced."""
    file = root / place(url).partition("!/")[0].removeprefix("/")
    holder = file / f"{name.replace('.', '/')}.class" if file.is_dir() else file
    return max(holder.stat().st_ctime, holder.stat().st_mtime)


def sha256(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _in(file: IO[bytes], nesting: list[str], entry: str) -> dict[str, bytes]:
    with zipfile.ZipFile(file) as archive:
        names = archive.namelist()
        if nesting and nesting[0] in names:
            return _in(io.BytesIO(archive.read(nesting[0])), nesting[1:], entry)
        if nesting:
            return {"": archive.read(f"{nesting[0]}/{entry}")}
        pattern = re.compile(rf"(?:(META-INF/versions/\d+)/)?{re.escape(entry)}")
        found = filter(None, map(pattern.fullmatch, names))
        return {f"!/{each[1]}" if each[1] else "": archive.read(each[0]) for each in found}
