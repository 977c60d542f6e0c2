from pathlib import Path

import click

from wholoaded.analysis import diffing
from wholoaded.cli import status
from wholoaded.cli.config import configurable
from wholoaded.cli.shared import (
    PATH,
    Run,
    StartsPrograms,
    building,
    excluding,
    failing_on,
    on_one_runtime,
    reporting,
    since_base,
    starting,
)
from wholoaded.model.results import Report


@click.command("diff", cls=StartsPrograms)
@click.argument("paths", nargs=-1, type=PATH, metavar="[PATH]...")
@since_base
@building
@on_one_runtime
@click.option("--old", metavar="RUNTIME", help="What you run today.")
@click.option("--new", metavar="RUNTIME", help="What you would move to.")
@click.option("--new-path", "new_paths", multiple=True, type=PATH, help="The new side's files.")
@click.option(
    "--case", "case_ids", multiple=True, metavar="ID", help="Only this case: its id or its file."
)
@click.option(
    "-k", "keyword", default="", metavar="TEXT", help="Only cases with this in their id or title."
)
@excluding
@starting
@failing_on
@configurable
@reporting
def command(
    run: Run,
    paths: tuple[Path, ...],
    base: str | None,
    build: bool,
    runtime_name: str | None,
    old: str | None,
    new: str | None,
    new_paths: tuple[Path, ...],
    case_ids: tuple[str, ...],
    keyword: str,
) -> Report:
    """Show what an upgrade changes.

    \b
    diff --base main                your project as it is, against that Git revision
    diff OLD_PATH NEW_PATH          two versions of your files, on one runtime
    diff PATH... --old R --new R    your files on two runtimes
    diff --old R --new R            the shipped cases on two runtimes
    """
    paths = paths or ((Path(),) if build or base else ())
    if new_paths and not paths:
        raise click.UsageError("--new-path needs the old side's files as PATH.")
    if paths and (case_ids or keyword):
        raise click.UsageError("--case and -k choose cases, so they take no PATH.")
    if bool(old) != bool(new) or (old and runtime_name):
        raise click.UsageError("Name two runtimes with --old and --new, or one with --on.")
    if old and new and not paths:
        return diffing.of_cases(old, new, case_ids, keyword, run.options, run.jobs, status.bar)
    return diffing.of_files(
        paths,
        new_paths,
        on=runtime_name,
        old=old,
        new=new,
        options=run.options,
        jobs=run.jobs,
        build=build,
        base=base,
    )
