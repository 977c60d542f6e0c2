"""Small answers that are kept in the cache. One that is lost or damaged is worked out again."""

import contextlib
import hashlib
import math
import os
import threading
import time
from pathlib import Path
from typing import TypeVar

import msgspec

from wholoaded.provision import cache

T = TypeVar("T")
#: Its number goes up when the form or the meaning of an answer changes.
_FOLDER = "memos/2"


def recall(key: object, form: type[T], seconds: float = math.inf) -> T | None:
    """None if there is none, or it is older than that. A key counts by its `repr`."""
    file = _file(key)
    try:
        is_fresh = time.time() - file.stat().st_mtime < seconds
        return msgspec.json.decode(file.read_bytes(), type=form) if is_fresh else None
    except (OSError, ValueError, msgspec.DecodeError):
        return None


def keep(key: object, answer: object) -> None:
    file = _file(key)
    partial = file.with_suffix(f".{os.getpid()}-{threading.get_ident()}")
    with contextlib.suppress(OSError):
        file.parent.mkdir(parents=True, exist_ok=True)
        partial.write_bytes(msgspec.json.encode(answer))
        partial.replace(file)


def _file(key: object) -> Path:
    return cache.root() / _FOLDER / hashlib.sha256(repr(key).encode()).hexdigest()
