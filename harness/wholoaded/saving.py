"""Writes the files that the user asked for."""

import contextlib
import os
from pathlib import Path

from wholoaded.model.errors import InputError, RunError


def require_writable(file: Path) -> None:
    """Checked before the work, so that none is lost."""
    needed = [file] if file.exists() else []
    if file.is_file() or not file.exists():
        needed.append(file.resolve().parent)  # `write` puts the new file beside the old.
    if (
        file.is_dir()
        or not file.parent.is_dir()
        or not all(os.access(each, os.W_OK) for each in needed)
    ):
        raise InputError(f"Cannot write {file}.", "Name a file in a folder that you can write to.")


def write(file: Path, text: str) -> None:
    """Replaces a regular file in one step, so that a failure leaves the old one whole."""
    target = file.resolve()
    partial = target.with_name(f".{target.name}.{os.getpid()}")
    try:
        if file.exists() and not file.is_file():
            file.write_text(text, encoding="utf-8")
        else:
            partial.write_text(text, encoding="utf-8")
            partial.replace(target)
    except OSError as error:
        raise RunError(f"Cannot write {file}: {error.strerror}.", "Name another file.") from error
    finally:
        with contextlib.suppress(OSError):
            partial.unlink()
