from pathlib import Path

import click

from wholoaded.analysis.scanning.scanner import scan_files
from wholoaded.cli.shared import PATH, Run, excluding, on_one_runtime, reporting
from wholoaded.model.results import Report


@click.command("scan")
@click.argument("paths", nargs=-1, required=True, type=PATH, metavar="PATH...")
@on_one_runtime
@click.option("--save", type=PATH, metavar="FILE", help="Write a baseline of what is found.")
@click.option("--baseline", type=PATH, metavar="FILE", help="Fail only on what is new since it.")
@excluding
@reporting
def command(
    run: Run,
    paths: tuple[Path, ...],
    runtime_name: str | None,
    save: Path | None,
    baseline: Path | None,
) -> Report:
    """Check every class that your own files hold or refer to."""
    return scan_files(paths, runtime_name, run.options, run.jobs, baseline, save)
