"""The options that commands have in common, and how a result leaves the program."""

import contextlib
import functools
import itertools
import os
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import click

from wholoaded import reports, saving
from wholoaded.model.errors import InputError, RunError
from wholoaded.model.options import JOBS, Options
from wholoaded.model.results import Report

PATH = click.Path(path_type=Path)
_FORMATS = {".json": "json", ".xml": "junit", ".md": "markdown", ".html": "html"}
_OUTPUT_OPTIONS = (
    click.option(
        "--format",
        "format_name",
        type=click.Choice(reports.FORMATS),
        help="Default: by the suffix of --output, else terminal.",
    ),
    click.option("--output", type=PATH, metavar="FILE", help="Write the report to this file."),
)
_RUN_OPTIONS = (
    click.option(
        "--set", "settings", multiple=True, metavar="KEY=VALUE", help="A framework property."
    ),
    click.option(
        "--jvm-option",
        "jvm_options",
        multiple=True,
        metavar="OPTION",
        help="An option for the JVM.",
    ),
    click.option(
        "--launcher",
        type=click.Choice(["jpype", "java"]),
        default="jpype",
        help="What starts the JVM.",
    ),
    click.option("--offline", is_flag=True, help="Use only what is in the cache."),
    click.option(
        "--jobs",
        type=click.IntRange(1),
        metavar="N",
        default=JOBS,
        help="How much to run at once.",
    ),
    click.option(
        "--timeout",
        type=click.FloatRange(0, 1e6, min_open=True),
        metavar="SECONDS",
        default=Options.timeout,
        help="For one case or unit.",
    ),
    click.option("--start", is_flag=True, help="Start the application, which runs its code."),
)


def _at_most_one(_: click.Context, __: click.Parameter, given: tuple[str, ...]) -> str | None:
    if len(given) > 1:
        raise click.BadParameter("give one runtime. `wholoaded diff` compares two.")
    return given[0] if given else None


on_one_runtime = click.option(
    "--on",
    "runtime_name",
    multiple=True,
    callback=_at_most_one,
    metavar="RUNTIME",
    help="Default: what the files are for.",
)
excluding = click.option(
    "--exclude",
    multiple=True,
    metavar="PATTERN",
    help="Leave out the units or files with this name, which may have * and ?.",
)


getting = click.option(
    "--get",
    multiple=True,
    metavar="URL_PATH",
    help="After --start, request this path below each webapp's context path.",
)
attaching = click.option(
    "--pid", type=click.IntRange(1), metavar="PID", help="Read this running JVM instead of files."
)
from_recording = click.option(
    "--recording", type=PATH, metavar="PATH", help="Read what the recorder wrote there."
)
saving_baseline = click.option(
    "--save", type=PATH, metavar="FILE", help="Write a baseline of what is found."
)
with_baseline = click.option(
    "--baseline", type=PATH, metavar="FILE", help="Fail only on what is new since it."
)


class Destination:
    """Where a report goes. It is checked before the work, so that none is lost."""

    def __init__(self, format_name: str | None, output: Path | None) -> None:
        if output:
            saving.require_writable(output)
        self._format = format_name or _FORMATS.get(output.suffix if output else "", "terminal")
        self._output = output

    @property
    def needs_stdout_alone(self) -> bool:
        return not self._output and self._format != "terminal"

    def write(self, result: Report) -> int:
        """Returns the exit status."""
        text = reports.render(result, self._format)
        if self._output:
            saving.write(self._output, click.unstyle(text))
        else:
            show(text if self._format == "terminal" else text.encode())
        return result.exit_status


def output_options(command: Callable[..., int]) -> Callable[..., int]:
    """Gives a command `format_name` and `output`."""
    for option in reversed(_OUTPUT_OPTIONS):
        command = option(command)
    return command


@dataclass(frozen=True)
class Run:
    options: Options
    jobs: int

    def require_no_launch(self, runtime_name: str | None) -> None:
        if runtime_name or self.options != Options(timeout=self.options.timeout):
            raise click.UsageError("That JVM is not ours to start, so it takes no option for that.")


def reporting(command: Callable[..., Report]) -> Callable[..., int]:
    """Gives a command the common options as a Run, and reports the Report that it returns."""

    @functools.wraps(command)
    def wrapper(
        format_name: str | None,
        output: Path | None,
        settings: tuple[str, ...],
        jobs: int,
        exclude: tuple[str, ...] = (),
        get: tuple[str, ...] = (),
        **given: Any,
    ) -> int:
        common = {
            key: given.pop(key)
            for key in ("jvm_options", "launcher", "offline", "timeout", "start")
        }
        destination = Destination(format_name, output)
        options = Options(dict(map(_setting, settings)), exclude=exclude, get=get, **common)
        return destination.write(command(Run(options, jobs), **given))

    for option in reversed(_RUN_OPTIONS):
        wrapper = option(wrapper)
    return output_options(wrapper)


def show(text: str | bytes) -> None:
    """Writes to standard output. A reader that has gone, as `head` does, changes no verdict."""
    try:
        click.echo(text, nl=False)
    except OSError as error:
        # Python would try again as it exits, and then end with a status of its own.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if not isinstance(error, BrokenPipeError):
            cause = f"Cannot write to standard output: {error.strerror}."
            raise RunError(cause, "Make room, or name a file with --output.") from error


@contextlib.contextmanager
def progress(total: int | None) -> Iterator[Callable[[], None]]:
    hidden = not (sys.stderr and sys.stderr.isatty())
    bar = click.progressbar(itertools.count(), total, file=sys.stderr, show_pos=True, hidden=hidden)
    with bar as shown:
        yield lambda: shown.update(1)


def _setting(text: str) -> tuple[str, str]:
    key, equals, value = text.partition("=")
    if not key or not equals:
        raise InputError(f"--set {text} has no value.", "Write --set KEY=VALUE.")
    return key, value
