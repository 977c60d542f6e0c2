from pathlib import Path

import click

from wholoaded.cli import status
from wholoaded.cli.shared import PATH, Run, reporting
from wholoaded.conformance import cases, runner
from wholoaded.model.results import Report


@click.command("check")
@click.argument("paths", nargs=-1, type=PATH, metavar="[CASE_FILE_OR_DIR]...")
@click.option(
    "--on", "runtimes", multiple=True, metavar="RUNTIME", help="Default: each pinned one."
)
@click.option(
    "-k", "keyword", default="", metavar="TEXT", help="Only cases with this in their id or title."
)
@reporting
def command(run: Run, paths: tuple[Path, ...], runtimes: tuple[str, ...], keyword: str) -> Report:
    """Run the shipped cases (all, or by id), or your own, on real runtimes."""
    return runner.check(cases.load(paths, keyword), runtimes, run.options, run.jobs, status.bar)
