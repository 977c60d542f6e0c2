"""Times what the recorder adds to a Spring Boot start, and a question to that running JVM."""

import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import click

from benchmarks import inputs, measuring
from wholoaded.analysis.live import watch
from wholoaded.engine import watching
from wholoaded.provision import jdks

_CLASS = "org.springframework.boot.SpringApplication"


def rows(repeats: int) -> Iterator[tuple[str, ...]]:
    """Lines for the table of speed.py."""
    plain, recorded, asked = [], [], []
    for _ in range(repeats + 1):
        with _started([]) as (pid, seconds):
            plain.append(seconds)
            asked.append(_asked(pid))
        with tempfile.TemporaryDirectory() as folder:
            with _started([watching.set_up(Path(folder))]) as (_, seconds):
                recorded.append(seconds)
            (jvm,) = watch.of_recording(Path(folder))
            if jvm.gaps or _CLASS not in jvm.recording.definitions:
                raise click.ClickException("The start was not recorded.")
    del plain[0], recorded[0], asked[0]  # Those filled the caches.
    added = statistics.median(recorded) / statistics.median(plain) - 1
    yield "A Spring Boot start", "With the recorder", *_times(recorded), ""
    yield "", "Without", *_times(plain), f"{added:.0%} slower"
    yield "One `which --pid` of it", "wholoaded", *_times(asked), ""


@contextmanager
def _started(options: Sequence[str]) -> Iterator[tuple[int, float]]:
    """Its process id, and the seconds until it served."""
    command = [str(jdks.default().java), *options, "-jar", str(inputs.boot_jar())]
    began = time.monotonic()
    with subprocess.Popen(
        command, env=jdks.environment(), stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as jvm:
        if not any(line.startswith("port ") for line in jvm.stdout or ()):
            raise click.ClickException("The application did not start.")
        yield jvm.pid, time.monotonic() - began


def _asked(pid: int) -> float:
    run = measuring.measure([sys.executable, "-m", "wholoaded", "which", _CLASS, f"--pid={pid}"])
    if run.status or "BOOT-INF/lib/spring-boot-" not in run.output:
        raise click.ClickException(f"which --pid gave no right answer:\n{run.output}")
    return run.wall


def _times(walls: Sequence[float]) -> tuple[str, ...]:
    return f"{statistics.median(walls):.2f}", f"{min(walls):.2f} to {max(walls):.2f}", "", ""
