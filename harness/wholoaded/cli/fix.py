from pathlib import Path

import click

from wholoaded.analysis.fixing import repairing
from wholoaded.cli import shared, status
from wholoaded.cli.config import configurable
from wholoaded.model.results import Report


@click.command("fix", cls=shared.StartsPrograms)
@click.argument("paths", nargs=-1, type=shared.PATH, metavar="[PATH]...")
@shared.since_base
@shared.building
@click.option("--apply", is_flag=True, help="Write the patch of a verified fix to the build files.")
@shared.on_one_runtime
@click.option(
    "--tries",
    type=click.IntRange(1),
    metavar="N",
    default=repairing.TRIES,
    show_default=True,
    help="The budget: how many changes to try. Each takes as long as a scan.",
)
@shared.excluding
@shared.starting
@shared.failing_on
@configurable
@shared.reporting
def command(
    run: shared.Run,
    paths: tuple[Path, ...],
    base: str | None,
    build: bool,
    apply: bool,
    runtime_name: str | None,
    tries: int,
) -> Report:
    """Find the change of dependencies that clears the errors, and prove it on a copy.

    The exit status is that of the files as they were: of `scan`, or with --base of `diff`.
    """
    if not (paths or build or base):
        raise click.UsageError("Give a PATH, --build or --base, or set paths in wholoaded.toml.")
    job = repairing.Job(build, base, apply, tries, run.jobs, status.say)
    return repairing.fix_files(paths or (Path(),), runtime_name, run.options, job)
