"""Runs a program's `main` until it ends, or has settled down as a server does."""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from wholoaded.engine import recordings
from wholoaded.engine.naming import Naming
from wholoaded.engine.processes import Process
from wholoaded.model.errors import RunError
from wholoaded.model.recording import Recording

#: A program that has loaded no class for this many seconds has started.
SETTLED = 5


@dataclass(frozen=True)
class ProgramRun:
    """One that was still running has no `status`."""

    status: int | None
    output: str
    recording: Recording
    naming: Naming


def run(command: Sequence[str], folder: Path, naming: Naming, timeout: float) -> ProgramRun:
    """`folder` is where the command records. It runs in the one above."""
    process = Process(command, folder.parent)
    try:
        began = changed = time.monotonic()
        size = 0
        while (status := process.status()) is None and time.monotonic() < changed + SETTLED:
            if time.monotonic() > began + timeout:
                raise RunError(f"It was still starting after {timeout:g} s. --timeout allows more.")
            time.sleep(0.05)
            now = sum(each.stat().st_size for each in folder.iterdir())
            if now != size or not now:
                size, changed = now, time.monotonic()
    finally:
        process.close()
    found = recordings.in_folder(folder)
    if not found:
        raise RunError("The JVM did not start.", naming.message(process.log()))
    return ProgramRun(status, process.log(), found[0], naming)
