"""Changes a runtime's class loaders in one place at a time, and counts what the cases notice."""

from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from random import Random

import click

from benchmarks.mutants import excuses, measuring, targets
from benchmarks.mutants.measuring import Measured
from benchmarks.mutants.targets import Mutant
from wholoaded.conformance import cases


@click.command(help=__doc__)
@click.argument("runtimes", nargs=-1, type=click.Choice(list(targets.CLASSES)))
@click.option("--kind", type=click.Choice(["jump", "result"]), default="jump", show_default=True)
@click.option("-k", "text", default="", help="Only the mutants with this in their class or method.")
@click.option("--sample", type=click.IntRange(0), help="Only so many mutants, drawn by --seed.")
@click.option("--seed", default=1, show_default=True)
@click.option("--list", "listed", is_flag=True, help="List the survivors and the branches not run.")
@click.option("--afresh", is_flag=True, help="Take nothing from earlier runs.")
@click.option("--jobs", default=1, type=click.IntRange(1), help="How many runtimes at once.")
def main(runtimes: tuple[str, ...], jobs: int, **choices: object) -> None:
    with ProcessPoolExecutor(jobs) as pool:
        for lines in pool.map(partial(report, **choices), runtimes or targets.CLASSES):  # type: ignore[arg-type]
            click.echo("\n".join(lines))


def report(
    runtime: str, kind: str, text: str, sample: int | None, seed: int, listed: bool, afresh: bool
) -> list[str]:
    target = targets.of(runtime)
    excused = excuses.of(target, kind)
    every = [x for x in target.mutants if x.kind == kind and not x.is_aside and text in str(x)]
    counted = [each for each in every if each not in excused]
    if sample is not None:
        counted = sorted(Random(seed).sample(counted, sample), key=lambda each: each.number)
    own = [each for each in cases.load() if each.is_for(runtime)]
    measured = measuring.measure(target, own, counted, afresh)
    noticed = [by is not None for by in measured.noticed_by.values()]
    logging = excuses.logging(target)
    working = [each for each in every if each not in logging]
    lines = [*(_gaps(working, measured) if listed else ()), f"{runtime}, {len(own)} cases"]
    lines.append(f"  mutants noticed  {_share(noticed)}; {len(excused)} excused")
    if kind == "jump":
        run = [each.number * 2 + way in measured.branches for each in working for way in (0, 1)]
        lines.append(f"  branches run     {_share(run)}")
    return lines


def _gaps(mutants: list[Mutant], measured: Measured) -> Iterator[str]:
    for each in mutants:
        falls, jumps = (each.number * 2 + way in measured.branches for way in (0, 1))
        gaps = ["survives"] if measured.noticed_by.get(each, "") is None else []
        if not (falls or jumps):
            gaps = ["is not run"]
        elif each.kind == "jump" and not (falls and jumps):
            gaps.append("always jumps" if jumps else "never jumps")
        if gaps:
            yield f"{each}: {', '.join(gaps)}"


def _share(marks: list[bool]) -> str:
    return f"{sum(marks)} of {len(marks)} ({sum(marks) / max(len(marks), 1):.1%})"


if __name__ == "__main__":
    main()
