"""Reads a distribution's archive or a KAR."""

import gzip
import tarfile
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path

from wholoaded.archives import limits, zips
from wholoaded.families.karaf import contents
from wholoaded.model.errors import InputError

TARS = (".tar.gz", ".tgz", ".tar")
TAR_DAMAGE = (tarfile.TarError, gzip.BadGzipFile, zlib.error, EOFError)


def entries(
    archive: contents.Content, name: str, is_wanted: Callable[[str], bool] = lambda path: True
) -> dict[str, bytes]:
    """The files in a tar or a zip archive, without those that macOS adds."""
    budget, found = limits.Budget(name), {}
    try:
        for written, size, read in _listing(archive):
            path = zips.require_inside(written.removeprefix("./"))
            budget.spend(1, size)
            if is_wanted(path) and "/._" not in f"/{path}":
                found[path] = read()
    except (*TAR_DAMAGE, *zips.DAMAGE) as error:
        raise InputError(
            f"Cannot read {name}: it is cut off or damaged ({error}).", "Fetch or build it again."
        ) from error
    return found


#: A file's path and size, and what reads it.
_Listing = Iterator[tuple[str, int, Callable[[], bytes]]]


def _listing(archive: contents.Content) -> _Listing:
    if isinstance(archive, Path) and archive.name.lower().endswith(TARS):
        return _in_tar(archive)
    return _in_zip(archive)


def _in_tar(archive: Path) -> _Listing:
    with tarfile.open(archive) as tar:
        for member in tar:
            if member.isfile() and (file := tar.extractfile(member)):
                yield member.name, member.size, file.read


def _in_zip(archive: contents.Content) -> _Listing:
    with zips.opened(archive) as opened:
        for entry in (each for each in opened.infolist() if not each.is_dir()):
            with opened.open(entry) as file:
                yield entry.filename, entry.file_size, file.read
