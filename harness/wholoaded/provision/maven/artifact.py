"""A file of the Maven repository, and whether a copy of it is whole."""

import gzip
import hashlib
import re
import zipfile
import zlib
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Artifact:
    group: str
    name: str
    extension: str = "jar"
    classifier: str = ""

    @property
    def folder(self) -> str:
        return f"{self.group.replace('.', '/')}/{self.name}"

    def file(self, version: str) -> str:
        suffix = f"-{self.classifier}" if self.classifier else ""
        return f"{self.name}-{version}{suffix}.{self.extension}"

    def path(self, version: str) -> str:
        """A build of a snapshot has a time in its name, and lies in the snapshot's folder."""
        base = re.sub(r"-\d{8}\.\d{6}-\d+$", "-SNAPSHOT", version)
        return f"{self.folder}/{base}/{self.file(version)}"


def sha1(file: Path) -> str:
    with file.open("rb") as content:
        return hashlib.file_digest(content, "sha1").hexdigest()


def checksum_beside(file: Path) -> bytes | None:
    """As Maven keeps it in a local repository."""
    checksum = file.with_name(f"{file.name}.sha1")
    return checksum.read_bytes() if checksum.is_file() else None


def matches(file: Path, checksum: bytes) -> bool:
    return sha1(file).encode() in checksum.lower()


def passes_its_crcs(file: Path, artifact: Artifact) -> bool:
    if artifact.extension in ("pom", "xml", "json", "cfg", "jar.sha1"):
        return True  # A text has none.
    try:
        if artifact.extension.endswith(".gz"):
            return bool(gzip.decompress(file.read_bytes()))
        with zipfile.ZipFile(file) as archive:
            return archive.testzip() is None
    except (zipfile.BadZipFile, gzip.BadGzipFile, zlib.error, EOFError):
        return False
