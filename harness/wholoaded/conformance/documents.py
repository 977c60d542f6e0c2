"""Reads a file that a user has written: a case, a configuration or a baseline."""

import io
import os
import tomllib
from pathlib import Path
from typing import Any

from wholoaded.model.errors import InputError

#: Far more than any baseline has, and little enough to hold in memory.
MOST_BYTES = 100 << 20


def read_text(file: Path) -> str:
    """A pipe has no size, so it is read only as far as the limit."""
    try:
        with file.open("rb") as stream:
            is_small = os.fstat(stream.fileno()).st_size <= MOST_BYTES
            content = stream.read(MOST_BYTES + 1) if is_small else None
        if content is None or len(content) > MOST_BYTES:
            raise InputError(
                f"{file} has more than {MOST_BYTES >> 20} MiB, "
                "which no baseline, case or configuration has.",
                "Check the path.",
            )
        return io.TextIOWrapper(io.BytesIO(content), "utf-8-sig").read()
    except UnicodeDecodeError as error:
        raise InputError(f"{file} is not UTF-8.", "Save it as UTF-8.") from error
    except OSError as error:
        raise InputError(f"Cannot read {file}: {error.strerror}.", "Check the path.") from error


def parse_toml(text: str, file: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{file} is not TOML: {error}.", "Correct that line.") from error
