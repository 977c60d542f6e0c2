"""The per-user cache. An entry is a folder that lists its own files, and is checked at each use."""

import hashlib
import json
import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import click
import platformdirs

from wholoaded.model.errors import RunError

#: Writes an entry's files into an empty folder.
Fill = Callable[[Path], None]
#: Gives what an entry's list holds of a file, to tell by it that the file has changed.
Mark = Callable[[Path], str]
_LIST = ".contents.json"


def root() -> Path:
    chosen = os.environ.get("WHOLOADED_CACHE")
    return Path(chosen).absolute() if chosen else platformdirs.user_cache_path("wholoaded")


def sha256(file: Path) -> str:
    with file.open("rb") as content:
        return hashlib.file_digest(content, "sha256").hexdigest()


def size(file: Path) -> str:
    """The mark for an entry that is too large to read at each use."""
    return str(file.stat().st_size)


def entry(name: str, fill: Fill, mark: Mark = sha256) -> Path:
    """The entry's folder. If it is absent or damaged, one run fills it while the others wait."""
    folder = root() / name
    if _is_whole(folder, mark):
        return folder
    try:
        with _locked(folder):
            if not _is_whole(folder, mark):
                _fill(folder, fill, mark)
    except RunError as error:
        if is_damaged(name, mark):
            cause = f"The cache's {name} is damaged, and cannot be fetched again. {error.cause}"
            raise RunError(cause, error.hint) from error
        if not any(_files(folder)):
            raise
        # Earlier releases wrote no list, and their caches must go on serving where no network is.
        click.echo(f"Using the cache's {name} unchecked, until it can be fetched again.", err=True)
    return folder


def renew(name: str, fill: Fill) -> Path:
    """The entry's folder, filled anew even if it was whole."""
    folder = root() / name
    with _locked(folder):
        _fill(folder, fill, sha256)
    return folder


def is_damaged(name: str, mark: Mark = sha256) -> bool:
    """Whether it has a list, and its files are no longer those."""
    folder = root() / name
    return os.path.exists(folder / _LIST) and not _is_whole(folder, mark)  # noqa: PTH110


def names(folder: str) -> list[str]:
    """The entries in a folder of the cache."""
    return [each.name for each in (root() / folder).glob("[!.]*") if each.is_dir()]


def unwritable(reason: str) -> RunError:
    return RunError(
        f"Cannot write to the cache in {root()}: {reason}.",
        "Make room there, or set WHOLOADED_CACHE to a folder that you can write to.",
    )


def _is_whole(folder: Path, mark: Mark) -> bool:
    try:
        return bool(json.loads((folder / _LIST).read_bytes()) == _contents(folder, mark))
    except (OSError, ValueError):
        return False


def _contents(folder: Path, mark: Mark) -> dict[str, str]:
    files = {name: folder / name for name in _files(folder)}
    return {name: str(it.readlink()) if it.is_symlink() else mark(it) for name, it in files.items()}


def _files(folder: Path) -> Iterator[str]:
    """The paths of its files and links, but for the list."""
    for above, folders, files in os.walk(folder):
        links = [each for each in folders if Path(above, each).is_symlink()]
        start = Path(above).relative_to(folder).as_posix()
        paths = (f"{start}/{each}".removeprefix("./") for each in (*files, *links))
        yield from (each for each in paths if each != _LIST)


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    from filelock import FileLock

    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(folder.with_name(f".{folder.name}.lock")):
            yield
    except OSError as error:
        raise unwritable(error.strerror or str(error)) from error


def _fill(folder: Path, fill: Fill, mark: Mark) -> None:
    fresh = folder.with_name(f".{folder.name}.partial")
    shutil.rmtree(fresh, ignore_errors=True)  # A killed run may have left one.
    fresh.mkdir()
    try:
        fill(fresh)
        (fresh / _LIST).write_text(json.dumps(_contents(fresh, mark), indent=0, sort_keys=True))
        if folder.is_dir():
            _move_into(folder, fresh)
        else:
            fresh.rename(folder)
    finally:
        shutil.rmtree(fresh, ignore_errors=True)


def _move_into(folder: Path, fresh: Path) -> None:
    """File by file and each in one step, so that a run which is using the folder misses none."""
    wanted = list(_files(fresh))
    for name in set(_files(folder)).difference(wanted):
        (folder / name).unlink()
    for name in (*wanted, _LIST):
        target = folder / name
        if target.is_dir() and not target.is_symlink():
            shutil.rmtree(target)
        target.parent.mkdir(parents=True, exist_ok=True)
        (fresh / name).replace(target)
