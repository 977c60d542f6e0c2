from pathlib import Path

import click

from wholoaded.analysis import gating
from wholoaded.analysis.live import watch
from wholoaded.analysis.scanning.baseline_files import BaselineFiles
from wholoaded.analysis.scanning.scanner import scan_files
from wholoaded.cli import shared
from wholoaded.cli.config import configurable
from wholoaded.model.results import Report


@click.command("scan", cls=shared.StartsPrograms)
@click.argument("paths", nargs=-1, type=shared.PATH, metavar="[PATH]...")
@shared.on_one_runtime
@shared.building
@shared.attaching
@shared.saving_baseline
@shared.with_baseline
@shared.excluding
@shared.starting
@shared.failing_on
@configurable
@shared.reporting
def command(
    run: shared.Run,
    paths: tuple[Path, ...],
    runtime_name: str | None,
    build: bool,
    pid: int | None,
    save: Path | None,
    baseline: Path | None,
) -> Report:
    """Check every class that your own files hold or refer to.

    A PATH is a file, a folder, a Maven or Gradle project, or mvn:GROUP:NAME:VERSION[:TYPE].
    """
    paths = paths or ((Path(),) if build else ())
    if bool(paths) == bool(pid):
        raise click.UsageError("Give either a PATH or --pid, or set paths in wholoaded.toml.")
    if pid:
        run.require_no_launch(runtime_name)
        return gating.located(
            watch.process(pid, run.options.timeout, BaselineFiles(baseline, save)), ()
        )
    return scan_files(paths, runtime_name, run.options, run.jobs, baseline, save, build)
