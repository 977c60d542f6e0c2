from pathlib import Path

import click

from wholoaded.analysis.which import of_files
from wholoaded.cli.config import configurable
from wholoaded.cli.shared import (
    PATH,
    Run,
    attaching,
    building,
    excluding,
    from_recording,
    on_one_runtime,
    reporting,
)
from wholoaded.model.results import Report
from wholoaded.model.steps import VIAS


@click.command("which")
@click.argument("names", nargs=-1, required=True, metavar="NAME...")
@click.option("--in", "paths", multiple=True, type=PATH, help="Bundles, a WAR, a home or jars.")
@on_one_runtime
@building
@attaching
@from_recording
@click.option("--from", "unit", metavar="UNIT", help="Default: every unit.")
@click.option("--via", type=click.Choice(VIAS), default="load", help="How to ask.")
@excluding
@configurable
@reporting
def command(
    run: Run,
    names: tuple[str, ...],
    paths: tuple[Path, ...],
    runtime_name: str | None,
    build: bool,
    pid: int | None,
    recording: Path | None,
    unit: str | None,
    via: str,
) -> Report:
    """Ask who defines a class in your own files, from where, and why.

    For a method or a field, such as p.X.run or 'p.X#run(int)', it says which copies have it.
    """
    for name in names:
        if not name:
            raise click.UsageError("A NAME is empty.")
        if via != "resource" and name.endswith((".jar", ".war")) and Path(name).exists():
            raise click.UsageError(f"{name} is a file, not a NAME. Write --in before each path.")
    if [bool(paths), bool(pid), bool(recording)].count(True) != 1:
        raise click.UsageError("Say where to ask, with one of --in, --pid and --recording.")
    if not paths:
        from wholoaded.analysis.live import watch, which  # A question of files does without them.

        run.require_no_launch(runtime_name)
        if via != "load":
            raise click.UsageError("A running JVM is only read, so there is no --via.")
        if recording:
            return which.report(names, watch.of_recording(recording), unit)
        return which.report(names, [watch.of_process(pid or 0, run.options.timeout)], unit)
    return of_files(names, paths, runtime_name, run.options, unit, via, build)
