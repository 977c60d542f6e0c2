"""Where the probe keeps what it has read of each jar, so that the next scan need not."""

import contextlib
import hashlib
import os
import time
from functools import cache as remembered
from pathlib import Path

from wholoaded.provision import cache
from wholoaded.spi.host import PROBE_JARS

_KEPT_SECONDS = 14 * 24 * 3600


def folder() -> Path | None:
    """Each build of the probe has its own, since it may read or write otherwise."""
    if os.environ.get("WHOLOADED_INDEXES") == "0":
        return None
    return _tidied(cache.root() / "indexes")


@remembered
def _tidied(root: Path) -> Path:
    for index in root.glob("*/*"):
        with contextlib.suppress(OSError):  # Another run may have been quicker.
            if index.stat().st_mtime < time.time() - _KEPT_SECONDS:
                index.unlink()
    return root / hashlib.sha256((PROBE_JARS / "core.jar").read_bytes()).hexdigest()[:12]
