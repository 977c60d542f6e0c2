"""Draws changes to real applications from a seed, runs them, and scores `scan`, `diff` or `fix`.

Builds and truths are cached, so a second run with the same seed runs only wholoaded.
"""

import shlex
import sys
from collections.abc import Iterable, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from pathlib import Path

import click

from benchmarks.drawn import catalogue, drawing, product, questions, repairs, report, rival, store
from benchmarks.drawn.catalogue import Application
from benchmarks.drawn.drawing import Subject, UnhealthyError
from benchmarks.drawn.questions import Answer, Question


@click.command(help=__doc__)
@click.option("--seed", default=1, show_default=True)
@click.option("--held-out", is_flag=True, help="Take the held-out third, and show only totals.")
@click.option("--jobs", default=1, type=click.IntRange(1), help="How much to run at once.")
@click.option("-k", "text", default="", help="Only what has this in its KIND/NAME or its change.")
@click.option("--only", type=click.Choice(["diff", "scan"]), help="Only this command.")
@click.option("--misses", is_flag=True, help="Only what was wrong when it was last asked.")
@click.option("--truths-only", is_flag=True, help="Build and run the inputs, and ask no tool.")
@click.option("--jarhc", is_flag=True, help="Ask JarHC too.")
@click.option("--fix", is_flag=True, help="Measure fix on the breaks, as real projects.")
@click.option("--start", is_flag=True, help="Ask with --start too, which runs the applications.")
@click.option(
    "--command",
    envvar="WHOLOADED_COMMAND",
    show_envvar=True,
    default=shlex.join([sys.executable, "-m", "wholoaded"]),
    help="What starts wholoaded. Default: python -m wholoaded.",
)
def main(
    seed: int,
    held_out: bool,
    jobs: int,
    text: str,
    only: str | None,
    misses: bool,
    truths_only: bool,
    jarhc: bool,
    fix: bool,
    start: bool,
    command: str,
) -> None:
    if held_out and (text or misses):
        raise click.UsageError("-k and --misses would tell the held-out inputs apart.")
    applications = [each for each in catalogue.applications() if each.is_held_out == held_out]
    if "/" in text:  # No change has one in its title, so the others need not be drawn.
        applications = [each for each in applications if text.partition(":")[0] in each.name]
    pool = ThreadPoolExecutor(jobs)
    click.get_current_context().call_on_close(lambda: pool.shutdown(cancel_futures=True))
    subjects = _drawn(applications, seed, pool, listed=truths_only and not held_out)
    _show(report.totals(subjects))
    if truths_only:
        return
    folder = store.folder(f"answers/{'held-out' if held_out else 'visible'}-{seed}")
    asked = [
        each
        for subject in subjects
        for each in questions.of(subject)
        if text in str(each) and only in (None, each.command)
        if not misses or str(each) in _misses(folder)
    ]
    if not asked:
        raise click.UsageError("That leaves nothing to ask.")
    if fix:
        breaks = filter(repairs.is_of_dependencies, asked)
        measured = []
        for each in pool.map(lambda it: repairs.measure(it, shlex.split(command), folder), breaks):
            measured += [each] if each else []
            if each and not held_out:
                _show([str(each)])
        _show(["", *repairs.table(measured)])
        return
    answers = {"wholoaded": _answers(asked, shlex.split(command), folder, pool)}
    if start:
        started = questions.with_start(asked)
        answers["with --start"] = _answers(started, shlex.split(command), folder, pool)
    if jarhc:
        answers["JarHC"] = list(pool.map(rival.ask, asked))
    _show(["", *report.table(answers)])


def _drawn(
    applications: Sequence[Application], seed: int, pool: Executor, listed: bool
) -> list[Subject]:
    def draw(application: Application) -> Subject | None:
        try:
            subject = drawing.draw(application, seed)
        except UnhealthyError as error:
            reason = "An application does not work unchanged." if application.is_held_out else error
            _show([f"Left out: {reason}"])
            return None
        if listed:
            _show(report.truths(subject))
        return subject

    return [each for each in pool.map(draw, applications) if each]


def _answers(
    asked: Sequence[Question], command: Sequence[str], folder: Path, pool: Executor
) -> list[Answer]:
    """Shows and records each miss as it comes, so that a run can be cut short."""
    answers = []
    for answer in pool.map(lambda each: product.ask(each, command, folder), asked):
        answers.append(answer)
        if not answer.question.subject.application.is_held_out:
            wrong = _misses(folder) - {str(answer.question)}
            if answer.mistake:
                wrong.add(str(answer.question))
                _show(["", *report.miss(answer)])
            (folder / "misses.txt").write_text("\n".join(sorted(wrong)))
    return answers


def _misses(folder: Path) -> set[str]:
    file = folder / "misses.txt"
    return set(file.read_text().splitlines()) if file.exists() else set()


def _show(lines: Iterable[str]) -> None:
    click.echo("\n".join(lines))


if __name__ == "__main__":
    main()
