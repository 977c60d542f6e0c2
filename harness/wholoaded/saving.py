"""Writes the files that the user asked for."""

import contextlib
import os
import re
import shutil
from pathlib import Path

from wholoaded import system
from wholoaded.model.errors import InputError, RunError

#: The names under which a process reaches what it has open, which may well be a regular file.
_DESCRIPTOR = re.compile(r"/dev/(fd/|std(out|err)$)|/proc/[^/]+/fd/")


def is_added_to(file: Path) -> bool:
    """Whether it is a stream, a device or the summary of a step, which others write to as well."""
    if not file.exists():
        return False
    summary = os.environ.get("GITHUB_STEP_SUMMARY")
    is_summary = summary and is_same(file, Path(summary))
    is_open = _DESCRIPTOR.match(str(file.absolute())) or _own_descriptor(file)
    return bool(is_summary or is_open) or not file.is_file()


def is_same(file: Path, other: Path) -> bool:
    """Under any name or link. Neither need exist."""
    with contextlib.suppress(OSError):
        return file.samefile(other)
    return os.path.realpath(file) == os.path.realpath(other)


def require_writable(file: Path) -> None:
    """Checked before the work, so that none is lost."""
    needed = [file] if file.exists() else []
    if not is_added_to(file):
        needed.append(file.resolve().parent)  # `write` puts the new file beside the old.
    if (
        file.is_dir()
        or not file.parent.is_dir()
        or not all(os.access(each, os.W_OK) for each in needed)
    ):
        raise InputError(f"Cannot write {file}.", "Name a file in a folder that you can write to.")


def write(file: Path, text: str) -> None:
    try:
        if is_added_to(file):
            _add(file, text)
        else:
            _replace(file.resolve(), text)
    except OSError as error:
        raise RunError(f"Cannot write {file}: {error.strerror}.", "Name another file.") from error


def _add(file: Path, text: str) -> None:
    """Opened a second time, a redirected output would be written at two places."""
    descriptor = _own_descriptor(file)
    with open(descriptor or file, "a", encoding="utf-8", closefd=not descriptor) as stream:
        stream.write(text)


def _own_descriptor(file: Path) -> int | None:
    """Standard output or standard error, if that is where it goes."""
    for descriptor in (1, 2):
        with contextlib.suppress(OSError):
            if os.path.samestat(file.stat(), os.fstat(descriptor)):
                return descriptor
    return None


def _replace(file: Path, text: str) -> None:
    """In one step, so that a failure leaves the old file whole. Its owner and permissions stay."""
    partial = file.with_name(f".{file.name}.{os.getpid()}")
    try:
        with partial.open("w", encoding="utf-8", errors="surrogateescape", newline="") as stream:
            if file.exists():
                system.copy_owner(file, partial)
                shutil.copymode(file, partial)
            stream.write(text)
        partial.replace(file)
    finally:
        with contextlib.suppress(OSError):
            partial.unlink()
