"""Temporary folders, such as that of one running runtime with the copies of its deployments."""

import contextlib
import os
import re
import shutil
import tempfile
import weakref
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import TYPE_CHECKING, Self

from wholoaded import system
from wholoaded.model.deployment import Files
from wholoaded.model.errors import InputError, RunError
from wholoaded.spi.host import PROBE_JARS, RECORDER

if TYPE_CHECKING:
    from filelock import BaseFileLock

_PREFIX = "wholoaded-run-"
_LOCK, _IN_USE = ".lock", ".in-use"
_FULL = (
    b"No space left on device",
    b"Disk quota exceeded",
    b"File too large",
    b"not enough space on the disk",
)
_LEAST_ROOM = 1 << 16


class TemporaryFolder:
    """Locked for as long as its owner lives, so that the next run can remove a killed one's."""

    def __init__(self) -> None:
        try:
            self.path = Path(tempfile.mkdtemp(prefix=_PREFIX, dir=_temporary_folder()))
        except OSError as error:
            raise _no_room(error) from error
        # The library is slow to import, so that is done while the JVM starts.
        pool = ThreadPoolExecutor(1)
        lock = pool.submit(_take_over, self.path)
        pool.shutdown(wait=False)
        # Also when its owner fails to start, or is interrupted before it can close this.
        self._remove = weakref.finalize(self, _remove, self.path, lock)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._remove()


class Scratch(TemporaryFolder):
    def __init__(self, host_jar: Path) -> None:
        super().__init__()
        try:
            self.agent = self.path / "wholoaded/agent.jar"
            self.agent.parent.mkdir()
            shutil.copyfile(PROBE_JARS / "agent.jar", self.agent)
            shutil.copyfile(PROBE_JARS / "core.jar", self.agent.with_name("core.jar"))
            self.recorder = self.agent.with_name(RECORDER.name)
            shutil.copyfile(RECORDER, self.recorder)
            shutil.copyfile(host_jar, self.agent.with_name("host.jar"))
        except OSError as error:
            raise _no_room(error) from error

    def folder(self) -> Path:
        try:
            return Path(tempfile.mkdtemp(prefix="files-", dir=self.path))
        except OSError as error:
            raise _no_room(error) from error

    def discard(self, folder: Path) -> None:
        """A copy that was under way during `close` has made the folders above it again."""
        system.remove_folder(folder if self._remove.alive else self.path)


def stage(files: Files, folder: Path) -> None:
    for name, content in files.items():
        target = folder / name
        try:
            (target if name.endswith("/") else target.parent).mkdir(parents=True, exist_ok=True)
            if isinstance(content, Path):
                shutil.copyfile(content, target)
            elif not name.endswith("/"):
                target.write_bytes(content)
        except (FileExistsError, IsADirectoryError, NotADirectoryError) as error:
            raise InputError(f"{name} is both a file and a folder.", "Rename one.") from error
        except OSError as error:
            raise _no_room(error) from error


def require_room(said: bytes) -> None:
    """Raises if the disk is full, or if what a JVM has `said` shows that it was."""
    for words in _FULL:
        if words in said:
            raise _no_room(words.decode())
    if shutil.disk_usage(_temporary_folder()).free < _LEAST_ROOM:
        raise _no_room("it is full")


def _temporary_folder() -> Path:
    """The JVM splits -javaagent at `=`, a class path at `:` or `;`, and a jar's URL at `!/`."""
    folder = Path(tempfile.gettempdir()).resolve()
    if found := re.search(f"=|{os.pathsep}|!/", f"{folder.as_posix()}/"):
        raise RunError(
            f"Java cannot work in the temporary folder {folder}, because of the {found[0]!r}.",
            "Set TMPDIR to another folder.",
        )
    return folder


def _remove(folder: Path, lock: "Future[BaseFileLock]") -> None:
    with contextlib.suppress(OSError):
        lock.result().release()
    system.remove_folder(folder)


def _take_over(folder: Path) -> "BaseFileLock":
    """Locks and marks it, and removes the marked folders beside it that nobody has locked."""
    from filelock import FileLock

    own = FileLock(folder / _LOCK, thread_local=False)
    own.acquire()
    (folder / _IN_USE).touch()
    for mark in folder.parent.glob(f"{_PREFIX}*/{_IN_USE}"):
        if mark.parent != folder:
            with contextlib.suppress(OSError):  # A lock that is taken raises TimeoutError.
                other = FileLock(mark.with_name(_LOCK))
                other.acquire(blocking=False)
                other.release()
                system.remove_folder(mark.parent)
    return own


def _no_room(error: OSError | str) -> RunError:
    return RunError(
        f"Cannot write to the temporary folder: {error}.",
        "Make room there, or set TMPDIR to another folder.",
    )
