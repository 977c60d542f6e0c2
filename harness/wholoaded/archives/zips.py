"""Reads and writes zip archives."""

import io
import lzma
import struct
import zipfile
import zlib
from collections.abc import Mapping
from pathlib import Path, PurePosixPath

from wholoaded.archives.manifests import MANIFEST
from wholoaded.model.errors import InputError

#: What `zipfile` raises for a damaged, encrypted or oddly compressed archive.
DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    lzma.LZMAError,
    struct.error,
    EOFError,
    RuntimeError,
    ValueError,
    OverflowError,
    OSError,
)


def pack(entries: Mapping[str, bytes], directory_entries: bool = True) -> bytes:
    """The same entries always give the same bytes.

    Without directory entries, no OSGi framework finds a folder on the Bundle-ClassPath.
    """
    names = dict.fromkeys(sorted(entries, key=lambda name: name != MANIFEST))
    if directory_entries:
        folders = {f"{each}/" for name in entries for each in PurePosixPath(name).parents[:-1]}
        names |= dict.fromkeys(sorted(folders))
    else:
        names = {name: None for name in names if not name.endswith("/")}
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name in names:
            archive.writestr(zipfile.ZipInfo(name), entries.get(name, b""))
    return buffer.getvalue()


def opened(archive: Path | bytes) -> zipfile.ZipFile:
    return zipfile.ZipFile(io.BytesIO(archive) if isinstance(archive, bytes) else archive)


def unpack(path: Path | io.BytesIO) -> dict[str, bytes]:
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist() if not name.endswith("/")}


def read(path: Path, entry: str) -> bytes | None:
    """One file of an archive or a folder; None if it is absent or the archive is damaged."""
    try:
        if path.is_dir():
            return (path / entry).read_bytes()
        with zipfile.ZipFile(path) as archive:
            return archive.read(entry)
    except (KeyError, *DAMAGE):
        return None


def require_inside(path: str) -> str:
    """The path, if it stays inside the folder that it is relative to."""
    if path.startswith("/") or "\\" in path or "\0" in path or ".." in path.split("/"):
        raise InputError(
            f"The path {path!r} leads out of its folder.", "Write a relative path without '..'."
        )
    return path
