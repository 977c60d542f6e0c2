"""The time and memory of a whole process and of all that it starts."""

import contextlib
import os
import resource
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import click
import psutil

from wholoaded.provision import jdks

_SAMPLE_SECONDS = 0.05


@dataclass(frozen=True)
class Measured:
    """Seconds, the process tree's peak resident bytes, the exit status and the standard output."""

    wall: float
    cpu: float
    peak: int
    status: int
    output: str


def keep_to_two_cores() -> None:
    """Holds for every process started from now on. Only Linux can."""
    if sys.platform == "linux":
        os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:2])


def measure(command: Sequence[str | Path], folder: Path | None = None) -> Measured:
    ended = threading.Event()
    with tempfile.TemporaryFile("w+") as output, ThreadPoolExecutor(1) as sampler:
        started, spent = time.monotonic(), _cpu_seconds()
        with subprocess.Popen(
            command, cwd=folder, env=jdks.environment(), stdout=output
        ) as process:
            peak = sampler.submit(_peak, psutil.Process(process.pid), ended)
            try:
                status = process.wait()
            finally:
                ended.set()
        wall, cpu = time.monotonic() - started, _cpu_seconds() - spent
        output.seek(0)
        return Measured(wall, cpu, peak.result(), status, output.read())


def passing(command: Sequence[str | Path], folder: Path | None = None) -> Measured:
    run = measure(command, folder)
    if run.status:
        raise click.ClickException(f"{' '.join(map(str, command))} exited with {run.status}.")
    return run


def median_wall(runs: Sequence[Measured]) -> float:
    return statistics.median(run.wall for run in runs)


def cells(runs: Sequence[Measured]) -> tuple[str, str, str, str]:
    """The median wall time, its range, the median CPU time, and the peak in MB."""
    walls = [run.wall for run in runs]
    return (
        f"{median_wall(runs):.2f}",
        f"{min(walls):.2f} to {max(walls):.2f}",
        f"{statistics.median(run.cpu for run in runs):.2f}",
        str(max(run.peak for run in runs) >> 20),
    )


def _peak(root: psutil.Process, ended: threading.Event) -> int:
    peak = 0
    while not ended.wait(_SAMPLE_SECONDS):
        with contextlib.suppress(psutil.NoSuchProcess):
            tree = [root, *root.children(recursive=True)]
            peak = max(peak, sum(each.memory_info().rss for each in tree))
    return peak


def _cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime
