"""The per-user cache. An entry is a folder that is either whole or absent."""

import os
import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path

import platformdirs

from wholoaded.model.errors import RunError


def root() -> Path:
    chosen = os.environ.get("WHOLOADED_CACHE")
    return Path(chosen).absolute() if chosen else platformdirs.user_cache_path("wholoaded")


def entry(name: str, fill: Callable[[Path], None]) -> Path:
    """The entry's folder. If it is absent, one run fills it while the others wait."""
    folder = root() / name
    if folder.is_dir():
        return folder
    from filelock import FileLock

    partial = folder.with_name(f".{folder.name}.partial")
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(folder.with_name(f".{folder.name}.lock")):
            if not folder.is_dir():
                shutil.rmtree(partial, ignore_errors=True)  # A killed run may have left one.
                partial.mkdir()
                try:
                    fill(partial)
                    partial.rename(folder)
                finally:
                    shutil.rmtree(partial, ignore_errors=True)
    except OSError as error:
        raise RunError(
            f"Cannot write to the cache in {root()}: {error.strerror or error}.",
            "Make room there, or set WHOLOADED_CACHE to a folder that you can write to.",
        ) from error
    return folder


def renew(name: str, fill: Callable[[Path], None]) -> None:
    """Replaces the files of an entry that is there, each in one step, as others may be reading."""
    folder = root() / name
    if folder.is_dir():
        with tempfile.TemporaryDirectory(prefix=".", dir=folder.parent) as fresh:
            fill(Path(fresh))
            for file in Path(fresh).iterdir():
                file.replace(folder / file.name)


def names(folder: str) -> list[str]:
    """The whole entries in a folder of the cache."""
    return [each.name for each in (root() / folder).glob("[!.]*") if each.is_dir()]
