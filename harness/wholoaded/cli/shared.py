"""The options that commands have in common, and how a result leaves the program."""

import functools
from collections.abc import Callable, Iterable
from dataclasses import dataclass, fields, replace
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from wholoaded import reports
from wholoaded.analysis import gating
from wholoaded.cli import status
from wholoaded.cli.outputs import Destination
from wholoaded.model.errors import InputError
from wholoaded.model.findings import Severity
from wholoaded.model.options import JOBS, Options
from wholoaded.model.results import Report

PATH = click.Path(path_type=Path)
#: The parameters that are fields of `Options`.
_OPTIONS = [each.name for each in fields(Options)]
_OUTPUT_OPTIONS = (
    click.option(
        "--format",
        "format_name",
        type=click.Choice(reports.FORMATS),
        help="Default: by the suffix of --output, else terminal.",
    ),
    click.option(
        "--output",
        multiple=True,
        metavar="[FORMAT:]FILE",
        help="Write a report to this file, or with - to standard output. May be repeated.",
    ),
    click.option("--verbose", "-v", is_flag=True, help="Cut no list short."),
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
    click.option("--offline/--no-offline", help="Download nothing."),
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
    click.option("--start/--no-start", help="Start the application, which runs its code."),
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
building = click.option(
    "--build/--no-build", help="Have the project's Maven or Gradle build a copy of it first."
)
since_base = click.option(
    "--base", metavar="GIT_REF", help="Build that revision and the working tree, and compare them."
)


_STARTING_OPTIONS = (
    click.option(
        "--get",
        multiple=True,
        metavar="[STATUS:]URL_PATH",
        help="After --start, request this path below each webapp's context path.",
    ),
    click.option(
        "--port", type=int, metavar="N", help="The port that the started program listens on."
    ),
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
failing_on = click.option(
    "--fail-on",
    type=click.Choice(["error", "warning"]),
    default="error",
    help="The least severity that gives exit status 1. Default: error.",
)


class StartsPrograms(click.Command):
    """What follows `--` are the `arguments` of the program that `--start` runs."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        end = args.index("--") if "--" in args else len(args)
        if "--start" not in args[:end]:  # Then `--` only ends the options, as is the custom.
            end = len(args)
        rest = super().parse_args(ctx, args[:end])
        ctx.params["arguments"] = tuple(args[end + 1 :])
        if end < len(args):
            ctx.set_parameter_source("arguments", ParameterSource.COMMANDLINE)
        return rest

    def collect_usage_pieces(self, ctx: click.Context) -> list[str]:
        return [*super().collect_usage_pieces(ctx), "[--start -- ARGUMENT...]"]


def starting(command: Callable[..., int]) -> Callable[..., int]:
    """For a command that `StartsPrograms`."""
    for option in reversed(_STARTING_OPTIONS):
        command = option(command)
    return command


def output_options(command: Callable[..., int]) -> Callable[..., int]:
    """Gives a command `format_name`, `output` and `verbose`."""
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
        output: tuple[str, ...],
        verbose: bool,
        settings: tuple[str, ...],
        jobs: int,
        fail_on: str = "error",
        notes: tuple[str, ...] = (),
        **given: Any,
    ) -> int:
        common = {key: given.pop(key) for key in _OPTIONS if key in given}
        destination = Destination(format_name, output, verbose, paths_among(given.values()))
        options = Options(dict(map(_setting, settings)), **common)
        with status.line():
            report = command(Run(options, jobs), **given)
        report = replace(report, notes=(*notes, *report.notes))
        return destination.write(gating.failing_on(report, Severity(fail_on)))

    for option in reversed(_RUN_OPTIONS):
        wrapper = option(wrapper)
    return output_options(wrapper)


def paths_among(parameters: Iterable[object]) -> list[Path]:
    several = (each if isinstance(each, tuple) else (each,) for each in parameters)
    return [each for values in several for each in values if isinstance(each, Path)]


def _setting(text: str) -> tuple[str, str]:
    key, equals, value = text.partition("=")
    if not key or not equals:
        raise InputError(f"--set {text} has no value.", "Write --set KEY=VALUE.")
    return key, value
