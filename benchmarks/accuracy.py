"""Holds `scan` and `diff` against inputs that are damaged or upgraded, and then really run.

Choose inputs by GROUP, or by GROUP/NAME as in tuned/hawtio. The default is all of them.
"""

import tempfile
from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from pathlib import Path

import click

from benchmarks import (
    bundle_sets,
    datax_homes,
    executables,
    fixing,
    jarhc,
    karafs,
    scores,
    starting,
    wars,
)
from benchmarks.scores import Result
from benchmarks.subjects import Outcome, Subject
from benchmarks.verdicts import Verdict, Wholoaded
from wholoaded.engine.engine import Engine
from wholoaded.model.options import Options

SCREEN = 24
GROUPS: dict[str, Callable[[], Iterator[Subject]]] = {
    "tuned": wars.tuned,
    "lean": wars.lean,
    "held-out": wars.held_out,
    "upgrades": wars.upgrades,
    "bundles": bundle_sets.subjects,
    "karaf": karafs.subjects,
    "datax": datax_homes.subjects,
    "boot": executables.subjects,
}
_ROW = "{:9} {:13} {:64} {:6} {:6} {:8} {}"


def chosen(choices: Sequence[str]) -> Iterator[tuple[str, Subject]]:
    for choice in choices or GROUPS:
        group, _, name = choice.partition("/")
        if group not in GROUPS:
            raise click.UsageError(f"There is no group {group}. Choose from {', '.join(GROUPS)}.")
        subjects = [each for each in GROUPS[group]() if name in ("", each.name)]
        if not subjects:
            raise click.UsageError(f"There is no {name} in {group}.")
        yield from ((group, each) for each in subjects)


def by_wholoaded(group: str, subject: Subject, faults: list[str]) -> Iterator[Result]:
    """Adds to `faults` what should fail the benchmark."""
    outcome = _working(subject, subject.paths)
    with Engine(subject.runtime, Options(timeout=1800)) as engine:
        tool = Wholoaded(engine, subject.paths)
        size = f"healthy: {tool.classes:,} classes, {tool.lines} lines"
        _show("wholoaded", subject, size, outcome, tool.on_healthy)
        yield Result("wholoaded", group, changed=False, works=True, verdict=tool.on_healthy)
        if tool.on_healthy.alone or tool.lines > SCREEN:
            faults.append(f"{subject.name} is healthy, but gives an error or more than a screen.")
        for name, culprit, paths, outcome in _variants(subject):
            verdict = tool.on_variant(paths, culprit)
            _show("wholoaded", subject, name, outcome, verdict)
            yield Result("wholoaded", group, changed=True, works=outcome.works, verdict=verdict)
            if culprit is None and verdict.compared:
                faults.append(f"diff fails the upgrade of {subject.name}, which works.")
            if not outcome.works and not verdict.compared:
                faults.append(f"diff passes {subject.name}, {name}, which is broken.")


def by_jarhc(group: str, subject: Subject) -> Iterator[Result]:
    outcome = _working(subject, subject.paths)
    tool = jarhc.JarHC(subject.paths)
    _show("JarHC", subject, f"healthy: {len(tool.known):,} issues", outcome, tool.on_healthy)
    yield Result("JarHC", group, changed=False, works=True, verdict=tool.on_healthy)
    for name, _, paths, outcome in _variants(subject):
        verdict = tool.on_variant(paths)
        _show("JarHC", subject, name, outcome, verdict)
        yield Result("JarHC", group, changed=True, works=outcome.works, verdict=verdict)


def by_starting(group: str, subject: Subject, faults: list[str]) -> Iterator[Result]:
    healthy = ("healthy", None, subject.paths, _working(subject, subject.paths))
    for name, _, paths, outcome in chain([healthy], _variants(subject)):
        verdict = starting.verdict(subject, paths, outcome)
        _show(scores.STARTED, subject, name, outcome, verdict)
        yield Result(scores.STARTED, group, name != "healthy", outcome.works, verdict)
        fails = not outcome.works or "threw load() exception" in outcome.log  # Another servlet.
        is_not_found = "404" in outcome.log.rpartition("\n")[2]  # That is only a warning.
        if verdict.compared != fails and not (fails and is_not_found):
            faults.append(f"--start is wrong about whether {subject.name}, {name}, works.")


def by_fixing(group: str, subject: Subject, start: bool, faults: list[str]) -> Iterator[Result]:
    for name, _, paths, outcome in _variants(subject):
        if not outcome.works:
            verdict, fix = fixing.verdict(subject, paths[0], start)
            really = "answers" if verdict.names_culprit else "fails" if verdict.compared else "-"
            flagged = "error" if verdict.alone else "-"
            click.echo(_ROW.format(scores.FIX, subject.name, name, "broke", flagged, really, fix))
            yield Result(scores.FIX, group, changed=True, works=False, verdict=verdict)
            if start and verdict.compared and not verdict.names_culprit:
                faults.append(f"The verified fix of {subject.name}, {name}, does not work.")


def _variants(subject: Subject) -> Iterator[tuple[str, str | None, Sequence[Path], Outcome]]:
    """Each one's name, culprit, files and outcome. The files last until the next is taken."""
    for variant in subject.variants:
        with tempfile.TemporaryDirectory() as folder:
            paths = variant.write(Path(folder))
            outcome = subject.run(paths) if variant.culprit else _working(subject, paths)
            yield variant.name, variant.culprit, paths, outcome


def _working(subject: Subject, paths: Sequence[Path]) -> Outcome:
    if not (outcome := subject.run(paths)).works:
        raise click.ClickException(f"{subject.name} does not work undamaged:\n{outcome.log}")
    return outcome


def _show(tool: str, subject: Subject, what: str, outcome: Outcome, verdict: Verdict) -> None:
    really = "works" if outcome.works else "broke"
    scan = "error" if verdict.alone else "-"
    diff = "culprit" if verdict.names_culprit else "breaks" if verdict.compared else "-"
    click.echo(_ROW.format(tool, subject.name, what, really, scan, diff, outcome.thrown).rstrip())


@click.command(help=__doc__, epilog=f"Groups: {', '.join(GROUPS)}.")
@click.argument("choices", nargs=-1, metavar="[GROUP[/NAME]]...")
@click.option("--jarhc", "with_jarhc", is_flag=True, help="Run JarHC on the WARs too.")
@click.option("--only-jarhc", is_flag=True, help="Run JarHC, and not wholoaded.")
@click.option("--start", is_flag=True, help="Measure `scan --start --get` on the WARs instead.")
@click.option("--fix", is_flag=True, help="Measure `fix` on the broken WARs, with --start or not.")
def main(
    choices: tuple[str, ...], with_jarhc: bool, only_jarhc: bool, start: bool, fix: bool
) -> None:
    subjects = list(chosen(choices))
    results: list[Result] = []
    faults: list[str] = []
    columns = ("Fixed", "The fix") if fix else ("diff", "First thrown")
    click.echo(_ROW.format("Tool", "Input", "Change", "Really", "scan", *columns))
    if fix:
        for group, subject in subjects:
            if subject.get:
                results += by_fixing(group, subject, start, faults)
    elif start:
        for group, subject in subjects:
            if subject.get:
                results += by_starting(group, subject, faults)
    elif not only_jarhc:
        for group, subject in subjects:
            results += by_wholoaded(group, subject, faults)
    if with_jarhc or only_jarhc:
        for group, subject in subjects:
            if subject.runtime == wars.TOMCAT:
                results += by_jarhc(group, subject)
    table = scores.of_fixes if fix else scores.of_starts if start else scores.table
    click.echo("\n".join(["", *table(results)]))
    if faults:
        raise click.ClickException("\n".join(faults))


if __name__ == "__main__":
    main()
