"""Holds `scan` and `diff` against a KAR and a DataX home that are damaged, and then really run.

The drawn benchmark has neither of these runtimes.
"""

import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

import click

import wholoaded
from benchmarks import datax_homes, karafs
from benchmarks.subjects import Subject

_SUBJECTS = {"karaf": karafs.subject, "datax": datax_homes.subject}
_OPTIONS = wholoaded.Options(timeout=1800)
_ROW = "{:48} {:6} {:>4} {:>4}  {}"


def _rows(subject: Subject) -> Iterator[tuple[str, bool]]:
    """Each with whether it will do. A damaged copy that survives its one run proves nothing."""
    if not (outcome := subject.run(subject.path)).works:
        raise click.ClickException(f"{subject.path} does not work undamaged:\n{outcome.log}")
    status = wholoaded.scan(subject.path, on=subject.runtime, options=_OPTIONS).exit_status
    yield _ROW.format(f"{subject.path.name}, healthy", "works", status, "", ""), status == 0
    for variant in subject.variants:
        with tempfile.TemporaryDirectory() as folder:
            path = variant.write(Path(folder))
            works = subject.run(path).works
            status = wholoaded.scan(path, on=subject.runtime, options=_OPTIONS).exit_status
            diff = wholoaded.diff(subject.path, path, on=subject.runtime, options=_OPTIONS)
        title = diff.problems[0].title if diff.problems else ""
        row = (variant.name, "works" if works else "fails", status, diff.exit_status, title)
        yield _ROW.format(*row), works or diff.exit_status == 1


@click.command(help=__doc__)
@click.argument("names", nargs=-1, type=click.Choice(list(_SUBJECTS)))
def main(names: Sequence[str]) -> None:
    click.echo(_ROW.format("Input", "Really", "scan", "diff", "The first problem of diff"))
    wrong = 0
    for name in names or _SUBJECTS:
        for row, is_right in _rows(_SUBJECTS[name]()):
            click.echo(row.rstrip())
            wrong += not is_right
    if wrong:
        raise click.ClickException(f"Wrong exit statuses: {wrong}.")


if __name__ == "__main__":
    main()
