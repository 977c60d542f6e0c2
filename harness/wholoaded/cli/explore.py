from pathlib import Path

import click

from wholoaded.analysis.exploring.explore import Plan, explore
from wholoaded.cli import status
from wholoaded.cli.shared import PATH, Run, reporting
from wholoaded.model.results import Report

_EXAMPLES = 200


@click.command("explore")
@click.option(
    "--on",
    "runtimes",
    multiple=True,
    required=True,
    metavar="RUNTIME",
    help="A lone one is held against the documented search order.",
)
@click.option("--seed", type=int, default=0, metavar="N", help="Decides the examples. Default: 0.")
@click.option(
    "--examples",
    type=click.IntRange(1, 10**9),
    metavar="N",
    help=f"How many to try. Default: {_EXAMPLES}, or as many as --seconds allows.",
)
@click.option(
    "--seconds",
    type=click.IntRange(1),
    metavar="N",
    help="Begin no example after this time.",
)
@click.option(
    "--cases",
    "folder",
    type=PATH,
    default="explored",
    metavar="FOLDER",
    help="Where the case files go. Default: explored.",
)
@reporting
def command(
    run: Run,
    runtimes: tuple[str, ...],
    seed: int,
    examples: int | None,
    seconds: int | None,
    folder: Path,
) -> Report:
    """Find disagreements between runtimes in random deployments."""
    plan = Plan(seed, examples or (None if seconds else _EXAMPLES), seconds, folder)
    return explore(runtimes, plan, run.options, run.jobs, status.bar)
