"""Looks an archive over before anything is copied or unpacked, and refuses one that is unsafe."""

import io
import re
import zipfile
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import IO

from wholoaded.archives import manifests
from wholoaded.archives.manifests import MANIFEST
from wholoaded.archives.zips import DAMAGE
from wholoaded.model.errors import InputError

MIB = 1 << 20
MAX_BYTES = 4096 * MIB
MAX_ENTRIES = 500_000
MAX_DEPTH = 4
MAX_ENTRY_BYTES = 256 * MIB
MAX_NESTED_BYTES = 1024 * MIB
MAX_TEXT_BYTES = 16 * MIB

ARCHIVES = (".jar", ".war", ".JAR", ".WAR")
#: The entries that are parsed here, and so held in memory as text.
_TEXTS = (MANIFEST, "META-INF/context.xml")
_CLIMBS = re.compile(r"^([A-Za-z]:)?[/\\].|(^|[/\\])\.\.([/\\]|$)", re.DOTALL)
_HINT = "Check that it is what you meant to give; docs/reference/deployments.md lists the limits."


@dataclass
class Budget:
    """What one archive with those inside it, or one folder, may hold."""

    name: str
    max_entries: int = MAX_ENTRIES
    max_bytes: int = MAX_BYTES
    entries: int = 0
    size: int = 0

    def spend(self, entries: int, size: int) -> None:
        self.entries += entries
        self.size += size
        if self.entries > self.max_entries:
            raise _refusal(self.name, f"it has more than the limit of {self.max_entries:,} entries")
        if self.size > self.max_bytes:
            raise _refusal(self.name, f"it holds more than the limit of {_mib(self.max_bytes)}")


@dataclass
class Inspection:
    """`damage` says what is wrong with each archive that cannot be read, by its name."""

    headers: dict[str, str] = field(default_factory=dict)
    damage: dict[str, str] = field(default_factory=dict)
    #: The paths in the outermost archive.
    entries: list[str] = field(default_factory=list)
    #: Those in each archive that lies in it, by that one's path.
    nested: dict[str, list[str]] = field(default_factory=dict)


def inspect(path: Path, name: str) -> Inspection:
    """Raises InputError past a limit. Mere damage is left for the runtime to meet."""
    state = path.stat()
    return _inspected(path, name, state.st_size, (state.st_ino, state.st_ctime_ns))


@lru_cache(256)
def _inspected(path: Path, name: str, size: int, version: tuple[int, int]) -> Inspection:
    """Files are looked over to choose a runtime, and again to be read for it."""
    found = Inspection()
    Budget(name).spend(0, size)
    with path.open("rb", buffering=0) as file:
        found.entries = _look(file, name, 1, Budget(name), found)
    return found


def _look(file: IO[bytes], name: str, depth: int, budget: Budget, found: Inspection) -> list[str]:
    """Gives the archive's paths."""
    paths: list[str] = []
    if depth > MAX_DEPTH:
        raise _refusal(name, f"it is nested deeper than the limit of {MAX_DEPTH} archives")
    counting = _Counting(file, budget.name)
    try:
        with zipfile.ZipFile(counting) as archive:
            counting.listed = True
            entries = archive.infolist()
            if entries and _starts_earlier(file, min(entry.header_offset for entry in entries)):
                raise zipfile.BadZipFile
            for entry in entries:
                _require_safe(entry, name)
            budget.spend(len(entries), sum(entry.file_size for entry in entries))
            paths = archive.namelist()
            if depth == 1 and MANIFEST in paths:
                found.headers = manifests.parse(_content(archive, archive.getinfo(MANIFEST)))
            for entry in (each for each in entries if each.filename.endswith(ARCHIVES)):
                nested = io.BytesIO(_content(archive, entry))
                inside = _look(nested, f"{name}!/{entry.filename}", depth + 1, budget, found)
                if depth == 1:
                    found.nested[entry.filename] = inside
    except DAMAGE:
        file.seek(0)
        found.damage[name] = _damage(file.read(MIB))
    return paths


def _starts_earlier(file: IO[bytes], first_entry: int) -> bool:
    """An archive that was cut off can read as the last whole one that is stored in it."""
    file.seek(0)
    return b"PK\x03\x04" in file.read(min(max(first_entry, 0), MIB))


def _content(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> bytes:
    with archive.open(entry) as stream:
        return stream.read(entry.file_size)  # Without a size, it would inflate past that.


def _require_safe(entry: zipfile.ZipInfo, archive: str) -> None:
    name = entry.filename
    if (".." in name or name.startswith(("/", "\\")) or ":" in name) and _CLIMBS.search(name):
        raise InputError(
            f"Refused {archive}: its entry {name!r} leads out of its folder.",
            "Build the archive again without that entry.",
        )
    if entry.file_size > MAX_TEXT_BYTES:
        limit = MAX_NESTED_BYTES if name.endswith(ARCHIVES) else MAX_ENTRY_BYTES
        if entry.file_size > (limit := MAX_TEXT_BYTES if name in _TEXTS else limit):
            raise _refusal(archive, f"its entry {name!r} is larger than the limit of {_mib(limit)}")


def _damage(start: bytes) -> str:
    if start.startswith(b"version https://git-lfs"):
        return "it is a Git LFS pointer; `git lfs pull` fetches the real file"
    if b"PK\x03\x04" in start or start.startswith(b"PK"):
        return "it is cut off or damaged"
    return "it is not a zip archive" if start else "it is empty"


def _refusal(name: str, why: str) -> InputError:
    return InputError(f"Refused {name}: {why}.", _HINT)


def _mib(size: int) -> str:
    return f"{size // MIB:,} MiB"


class _Counting(io.BufferedReader):
    """Counts a table of contents as zipfile reads it, long before zipfile could have parsed it."""

    def __init__(self, file: IO[bytes], name: str) -> None:
        super().__init__(file)  # type: ignore[arg-type]
        self.listed = False
        self._archive = name

    def read(self, size: int | None = -1) -> bytes:
        content = super().read(size)
        if not self.listed:
            Budget(self._archive).spend(content.count(b"PK\x01\x02"), 0)
        return content
