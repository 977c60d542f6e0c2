from pathlib import Path

import click

from wholoaded.api import Runtime
from wholoaded.cli.shared import PATH, Run, excluding, on_one_runtime, reporting
from wholoaded.deployments import default_runtime
from wholoaded.model.errors import InputError
from wholoaded.model.results import Report
from wholoaded.model.steps import VIAS


@click.command("which")
@click.argument("names", nargs=-1, required=True, metavar="NAME...")
@click.option(
    "--in", "paths", multiple=True, required=True, type=PATH, help="Bundles, a WAR, a home or jars."
)
@on_one_runtime
@click.option("--from", "unit", metavar="UNIT", help="Default: every unit.")
@click.option("--via", type=click.Choice(VIAS), default="load", help="How to ask.")
@excluding
@reporting
def command(
    run: Run,
    names: tuple[str, ...],
    paths: tuple[Path, ...],
    runtime_name: str | None,
    unit: str | None,
    via: str,
) -> Report:
    """Ask who defines a class in your own files, from where, and why."""
    for name in names:
        if not name:
            raise click.UsageError("A NAME is empty.")
        if via != "resource" and name.endswith((".jar", ".war")) and Path(name).exists():
            raise click.UsageError(f"{name} is a file, not a NAME. Write --in before each path.")
    with (
        Runtime(runtime_name or default_runtime(paths), run.options) as runtime,
        runtime.deploy(*paths) as app,
    ):
        observations = tuple(each for name in names for each in app.ask(name, unit, via))
        if not observations:
            cause = " ".join(("There is no unit to ask.", *app.notes))
            raise InputError(cause, "A fragment needs its host beside it.")
        cut_off = () if unit else app.unexamined
        return Report(
            "which", (app.runtime,), app.notes, cut_off=cut_off, observations=observations
        )
