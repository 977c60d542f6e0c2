from functools import partial
from pathlib import Path

import click

from wholoaded.analysis import catalogue, changes
from wholoaded.analysis.bisecting import bisect
from wholoaded.cli.config import configurable
from wholoaded.cli.shared import PATH, Run, reporting
from wholoaded.conformance import cases
from wholoaded.engine.engine import Engine
from wholoaded.model.observation import Observation
from wholoaded.model.results import Report


@click.command("bisect")
@click.argument("paths", nargs=-1, type=PATH, metavar="[PATH]...")
@click.option("--good", required=True, metavar="RUNTIME", help="A release with one answer.")
@click.option("--bad", required=True, metavar="RUNTIME", help="A release with another.")
@click.option("--case", "case_id", metavar="ID", help="A case: its id or its file.")
@click.option("--class", "name", metavar="NAME", help="A class to ask your own files for.")
@click.option("--from", "unit", metavar="UNIT", help="With --class. Default: every unit.")
@configurable
@reporting
def command(
    run: Run,
    paths: tuple[Path, ...],
    good: str,
    bad: str,
    case_id: str | None,
    name: str | None,
    unit: str | None,
) -> Report:
    """Find the first published release that changed an answer."""
    if case_id and not (paths or name or unit):
        case = cases.find(case_id)
        answer = partial(catalogue.answer, case)
        compare = partial(catalogue.changes, case, run.options)
        return bisect(good, bad, run.options, case.info.id, answer, compare)
    if case_id or not (paths and name):
        raise click.UsageError("Give either --case ID, or PATH... and --class NAME.")

    def ask(engine: Engine) -> list[Observation]:
        with engine.deploy(engine.read(paths)) as session:
            return session.ask(name, unit)

    return bisect(good, bad, run.options, name, ask, changes.between_answers)
