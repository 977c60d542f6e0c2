"""Any library of the Maven repository: its jar, its releases, and what its POM says."""

import hashlib
import re
import zipfile
from functools import cache as remembered
from pathlib import Path

from wholoaded.archives import zips
from wholoaded.model.artifacts import Coordinates
from wholoaded.model.errors import WholoadedError
from wholoaded.model.versions import numbers
from wholoaded.provision import maven, memos, poms
from wholoaded.provision.downloads import Downloads
from wholoaded.provision.poms import Pom, Reading

_NOT_FINAL = re.compile(
    r"(?i)(?<![a-z])(alpha|beta|milestone|rc|cr|pr|pre|preview|ea|dev|snapshot|[abm](?=\d))(?![a-z])"
)
#: In its first years the repository got builds that were numbered by their date.
_EARLY_DATE = re.compile(r"200\d{5}\b")
_PLAINLY = Reading()


class Libraries:
    """What cannot be had is None or empty. `trouble` says why, unless it is just not there."""

    def __init__(self, offline: bool, patience: float | None = None) -> None:
        self._downloads = Downloads(offline, patience)
        self.file = remembered(self._file)
        self.pom = remembered(self.read_pom)
        self.entries = remembered(self._entries)
        self.versions = remembered(self._versions)

    @property
    def trouble(self) -> str | None:
        return self._downloads.trouble

    def read_pom(self, subject: Coordinates | str, reading: Reading = _PLAINLY) -> Pom | None:
        """Of a published library, or of a text."""
        if isinstance(subject, Coordinates) and not subject.is_whole:
            return None
        try:
            return poms.read(subject, reading, self._downloads)
        except WholoadedError as error:
            self._downloads.note(error)
            return None

    def relocated(self, library: Coordinates) -> Coordinates:
        """Where its POM says that it is now."""
        pom = self.pom(library)
        return pom.moved_to if pom and pom.moved_to else library

    def is_published_as(self, library: Coordinates, jar: bytes) -> bool:
        """Whether the repository has these very bytes there. Only their checksum is fetched."""
        if not library.is_whole:
            return False
        if local := maven.local(maven.Artifact(library.group, library.name), library.version):
            return local.read_bytes() == jar
        checksum = self.file(library, "jar.sha1")
        own = hashlib.sha1(jar).hexdigest().encode()
        return checksum is not None and own in checksum.read_bytes().lower()

    def _file(self, library: Coordinates, extension: str = "jar") -> Path | None:
        return self._downloads.file(library, extension)

    def _entries(self, library: Coordinates) -> frozenset[str] | None:
        """The paths in its jar."""
        stamp = self._downloads.stamp(library, "jar")
        if stamp and (entries := memos.recall(stamp, frozenset[str])):
            return entries
        if not (jar := self.file(library)):
            return None
        try:
            with zipfile.ZipFile(jar) as archive:
                entries = frozenset(archive.namelist())
        except zips.DAMAGE:
            return None
        if stamp:
            memos.keep(stamp, entries)
        return entries

    def _versions(self, library: Coordinates) -> list[str]:
        """The final releases, in Maven's order."""
        if self._downloads.is_cut_off or not library.at("0").is_whole:
            return []
        try:
            listed = maven.published(maven.Artifact(library.group, library.name))
        except WholoadedError as error:
            self._downloads.note(error)
            return []
        final = [each for each in listed if numbers(each) and not _NOT_FINAL.search(each)]
        # Beside releases with ordinary numbers, those would pass for the newest.
        is_dated = all(numbers(each)[0] > 9999 for each in final)
        return [each for each in final if is_dated or not _EARLY_DATE.match(each)]
