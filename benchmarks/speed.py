"""Times wholoaded beside its peers and beside plain Java, on two cores. See docs/speed.md."""

import compileall
import tempfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path

import click

import wholoaded
from benchmarks import checking, executables, measuring, recording, rescanning
from benchmarks.measuring import Measured
from benchmarks.races import RACES, Race

OURS, FLOOR = "wholoaded", "Floor"
#: The rows that are no race against a floor.
_OTHERS = {
    "jarhc": rescanning.rows,
    "boot": executables.rows,
    "recorder": recording.rows,
    "check": checking.rows,
}
_ROWS = (*RACES, *_OTHERS)
_HEAD = ("Work", "Contestant", "Wall s", "Range", "CPU s", "Peak MB", "wholoaded is")


def contestants(race: Race, peers: bool) -> dict[str, Callable[[], Measured]]:
    rivals = {**(race.peers if peers else {}), FLOOR: race.floor}
    return {OURS: race.run_wholoaded} | {
        name: partial(race.run, command()) for name, command in rivals.items()
    }


def timed(race: Race, peers: bool, repeats: int) -> dict[str, list[Measured]]:
    """The contestants take turns, so that a slow minute falls on all of them."""
    entered = contestants(race, peers)
    runs: dict[str, list[Measured]] = {name: [] for name in entered}
    for _ in range(repeats):
        for name, run in entered.items():
            runs[name].append(run())
            click.echo(f"{race.work}, {name}: {runs[name][-1].wall:.2f} s", err=True)
    return runs


def rows(race: Race, runs: Mapping[str, Sequence[Measured]]) -> Iterator[tuple[str, ...]]:
    ours = measuring.median_wall(runs[OURS])
    for name, measured in runs.items():
        wall = measuring.median_wall(measured)
        yield (
            race.work if name == OURS else "",
            name,
            *measuring.cells(measured),
            _comparison(name, ours, wall),
        )


def _comparison(name: str, ours: float, theirs: float) -> str:
    if name == FLOOR:
        return f"{ours / theirs:.2f} times this"
    return "" if name == OURS else f"{theirs / ours:.2f} times as fast"


@click.command(help=__doc__)
@click.option("--row", "chosen", multiple=True, type=click.Choice(_ROWS), help="Default: all.")
@click.option(
    "--repeats",
    type=click.IntRange(1),
    default=3,
    metavar="N",
    show_default=True,
    help="Timed runs of each contestant.",
)
@click.option(
    "--count",
    type=click.IntRange(1),
    metavar="N",
    help="For a trial: this many cases, WARs or classes.",
)
@click.option("--peers/--no-peers", default=True, help="Whether Pax Exam and Arquillian run.")
def main(chosen: tuple[str, ...], repeats: int, count: int | None, peers: bool) -> None:
    measuring.keep_to_two_cores()
    compileall.compile_dir(Path(wholoaded.__file__).parent, quiet=1)  # As pip does.
    table = [_HEAD, ("---", "---", *["---:"] * 4, "---")]
    for prepare in (RACES[name] for name in chosen or RACES if name in RACES):
        with tempfile.TemporaryDirectory() as warming, tempfile.TemporaryDirectory() as folder:
            for run in contestants(prepare(Path(warming), 1), peers).values():
                run()  # Fills every cache.
            race = prepare(Path(folder), count) if count else prepare(Path(folder))
            table += rows(race, timed(race, peers, repeats))
    for measure in (_OTHERS[name] for name in chosen or _OTHERS if name in _OTHERS):
        table += measure(repeats)
    click.echo("\n".join(f"| {' | '.join(row)} |" for row in table))


if __name__ == "__main__":
    main()
