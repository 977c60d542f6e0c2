"""Measures the time and memory of `wholoaded scan` on large inputs, on two cores."""

import subprocess
import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import click

from benchmarks import copies, inputs, measuring
from wholoaded import registry
from wholoaded.provision import cache, installations

_ROW = "{:22} {:8} {:>7} {:>7} {:>7}  {}"


def subjects() -> Iterator[tuple[str, Callable[[], Path], str]]:
    """Each one's name, what makes its files, and its runtime."""
    yield "Spring Boot WAR", partial(inputs.application, "boot"), "tomcat"
    for count in (1, 10):
        fill = partial(copies.of_webapp, inputs.hawtio("4.2.0"), count)
        yield (
            f"{count} x hawtio",
            partial(cache.entry, f"benchmarks/hawtio-{count}", fill),
            "tomcat",
        )
    bundles = inputs.felix_services()
    for runtime in ("felix", "equinox"):
        for count in (1, 10):
            fill = partial(copies.of_bundles, bundles, count)
            total = len(bundles) * count
            files = partial(cache.entry, f"benchmarks/bundles-{total}", fill)
            yield f"{total} bundles", files, runtime


def measure(path: Path, runtime: str) -> tuple[float, float, int, str]:
    """Wall seconds, CPU seconds, the process tree's peak resident bytes, and the conclusion."""
    command = [sys.executable, "-m", "wholoaded", "scan", str(path), "--on", runtime]
    run = measuring.measure([*command, "--jobs=2", "--timeout=1800"])
    if run.status > 1:
        raise subprocess.CalledProcessError(run.status, command)
    lines = run.output.splitlines()
    conclusion = next(line for line in lines if " classes in " in line and " unit" in line)
    return run.wall, run.cpu, run.peak, conclusion.strip()


@click.command(help=__doc__)
@click.option(
    "-k", "keyword", default="", metavar="TEXT", help="Only inputs with this in their name."
)
def main(keyword: str) -> None:
    measuring.keep_to_two_cores()
    click.echo(_ROW.format("Input", "Runtime", "Wall s", "CPU s", "Peak MB", "Result"))
    for name, files, runtime in (each for each in subjects() if keyword in each[0]):
        installations.install(registry.parse(runtime))  # A download is no part of the figure.
        wall, cpu, peak, conclusion = measure(files(), runtime)
        click.echo(_ROW.format(name, runtime, f"{wall:.1f}", f"{cpu:.1f}", peak >> 20, conclusion))


if __name__ == "__main__":
    main()
