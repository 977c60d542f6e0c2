from pathlib import Path

import click

from wholoaded.analysis import catalogue
from wholoaded.analysis.scanning import upgrade
from wholoaded.cli.shared import PATH, Run, excluding, progress, reporting
from wholoaded.conformance import cases
from wholoaded.model.results import Report


@click.command("diff")
@click.argument("paths", nargs=-1, type=PATH, metavar="[PATH]...")
@click.option("--old", required=True, metavar="RUNTIME", help="What you run today.")
@click.option("--new", required=True, metavar="RUNTIME", help="What you would move to.")
@click.option("--new-path", "new_paths", multiple=True, type=PATH, help="The new side's files.")
@click.option(
    "--case", "case_ids", multiple=True, metavar="ID", help="Only this case: its id or its file."
)
@click.option(
    "-k", "keyword", default="", metavar="TEXT", help="Only cases with this in their id or title."
)
@excluding
@reporting
def command(
    run: Run,
    paths: tuple[Path, ...],
    old: str,
    new: str,
    new_paths: tuple[Path, ...],
    case_ids: tuple[str, ...],
    keyword: str,
) -> Report:
    """Show what an upgrade changes: in your own files, or with no PATH in the shipped cases."""
    if new_paths and not paths:
        raise click.UsageError("--new-path needs the old side's files as PATH.")
    if paths and (case_ids or keyword):
        raise click.UsageError("--case and -k choose cases, so they take no PATH.")
    if paths:
        return upgrade.diff_files(paths, new_paths or paths, old, new, run.options, run.jobs)
    chosen = cases.load([cases.find(each).file for each in case_ids], keyword)
    return catalogue.diff(chosen, old, new, run.options, run.jobs, progress)
