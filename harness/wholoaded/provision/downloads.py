"""Files of the Maven repository that a run can do without."""

from functools import cached_property
from pathlib import Path

from wholoaded.model.artifacts import Coordinates
from wholoaded.model.errors import WholoadedError
from wholoaded.provision import maven, memos, releases
from wholoaded.provision.maven.errors import FailingError
from wholoaded.provision.maven.setup import Setup, read

#: In seconds: how long a refusal is believed, and how long a failing repository is left alone.
REFUSED_FOR = 24 * 3600
_FAILING_FOR = 300


class Downloads:
    """After the first `trouble`, only the cache and the local repository are used.

    With `patience`, the repository has that many seconds for each answer. If it fails, runs with a
    patience leave it alone for a while.
    """

    def __init__(self, offline: bool, patience: float | None = None) -> None:
        self.trouble: str | None = None
        self.patience = patience
        self._offline = offline

    @cached_property
    def setup(self) -> Setup:
        return read()

    @cached_property
    def mark(self) -> str:
        """Of the repositories that are asked."""
        return self.setup.repositories_mark()

    @cached_property
    def local_repository(self) -> Path:
        return maven.local_repository()

    @property
    def is_cut_off(self) -> bool:
        if self.patience and not self.trouble and not self._offline:
            self.trouble = memos.recall(("failing", self.mark), str, _FAILING_FOR)
        return self._offline or self.trouble is not None

    def file(self, library: Coordinates, extension: str) -> Path | None:
        if not library.is_whole:
            return None
        artifact = maven.Artifact(library.group, library.name, extension)
        refused = ("refused", self.mark, library, extension)
        try:
            if memos.recall(refused, bool, REFUSED_FOR):
                return maven.local(artifact, library.version)
            return releases.download(
                artifact, library.version, self.is_cut_off, quiet=True, patience=self.patience
            )
        except maven.NotServedError:
            memos.keep(refused, True)
        except WholoadedError as error:
            self.note(error)
        return None

    def stamp(self, library: Coordinates, extension: str) -> object | None:
        """Stays the same for as long as that file does. None where that cannot be told."""
        if not library.is_whole or library.version.endswith("-SNAPSHOT"):
            return None
        path = maven.Artifact(library.group, library.name, extension).path(library.version)
        try:
            return path, (self.local_repository / path).stat().st_mtime_ns
        except (OSError, WholoadedError):
            return path

    def note(self, error: WholoadedError) -> None:
        if self.trouble or isinstance(error, maven.NotServedError):
            return
        self.trouble = f"{error.cause} {error.hint}"
        if self.patience and isinstance(error, FailingError):
            memos.keep(("failing", self.mark), error.cause)
