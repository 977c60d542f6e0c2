from pathlib import Path

import click

from wholoaded.analysis import gating
from wholoaded.analysis.logs import errors, explain
from wholoaded.cli import shared
from wholoaded.cli.config import configurable
from wholoaded.model.results import Report


@click.command("explain")
@click.argument("log_file", type=shared.PATH)
@click.argument("more_paths", nargs=-1, type=shared.PATH, metavar="[--in PATH...]")
@click.option(
    "--in", "paths", multiple=True, type=shared.PATH, help="Bundles, a WAR, a home or jars."
)
@shared.on_one_runtime
@shared.building
@shared.attaching
@shared.excluding
@shared.failing_on
@configurable
@shared.reporting
def command(
    run: shared.Run,
    log_file: Path,
    more_paths: tuple[Path, ...],
    paths: tuple[Path, ...],
    runtime_name: str | None,
    build: bool,
    pid: int | None,
) -> Report:
    """Find the cause of the class-loading errors in a log. Write - for standard input."""
    if bool(paths) == bool(pid) or (more_paths and not paths):
        raise click.UsageError("Give one log, and say what wrote it with either --in or --pid.")
    if pid:
        run.require_no_launch(runtime_name)
        report = explain.in_process(errors.read(log_file), pid, run.options.timeout)
        return gating.located(report, ())
    if more_paths and len(paths) > 1:  # Their order, which decides who wins, is lost by now.
        raise click.UsageError("Write --in before each path, or only before the first.")
    given = (*paths, *more_paths)
    return explain.of_files(log_file, given, runtime_name, run.options, run.jobs, build)
