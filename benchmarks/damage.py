"""Copies of a healthy application with one jar removed, or swapped for an older release."""

import posixpath
import re
import zipfile
from dataclasses import dataclass
from pathlib import Path

from benchmarks.inputs import published
from wholoaded.archives import zips

_LIB = "(?:WEB|BOOT)-INF/lib/"


@dataclass(frozen=True)
class Damage:
    """Takes out the jar of that artifact. `older` is the group and the version to put in."""

    artifact: str
    older: tuple[str, str] | None = None

    def apply(self, war: Path, folder: Path) -> Path:
        """Writes the damaged copy into the folder, under the same name."""
        entries = zips.unpack(war)
        gone = _jars(war)[self.artifact]
        del entries[gone]
        if self.older:
            jar = published(self.older[0], self.artifact, self.older[1])
            entries[f"{posixpath.dirname(gone)}/{jar.name}"] = jar.read_bytes()
        (folder / war.name).write_bytes(zips.pack(entries))
        return folder / war.name


def _jars(war: Path) -> dict[str, str]:
    with zipfile.ZipFile(war) as archive:
        matches = (re.fullmatch(rf"{_LIB}(.+?)-\d.*\.jar", name) for name in archive.namelist())
        return {match[1]: match[0] for match in matches if match}
