"""wholoaded.toml, which gives a command what its command line leaves out."""

import functools
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from wholoaded.cli import config_table, outputs
from wholoaded.model.options import CONFIG_FILE
from wholoaded.projects import modules
from wholoaded.provision import archives, specs

#: A command's parameters, by name.
Values = dict[str, Any]
#: With one of these, a command is not about the project's files.
_ELSEWHERE = {"pid", "recording", "case_id", "case_ids", "keyword"}
#: These commands are the gate. The others must not write over its reports.
_GATES = ("scan", "diff")


def configurable(command: Callable[..., int]) -> Callable[..., int]:
    """For a command that has `paths`, and is `reporting`."""

    @click.option(
        "--config",
        type=click.Path(path_type=Path),
        metavar="FILE",
        help=f"Default: {CONFIG_FILE}, here or above in the checkout.",
    )
    @click.option("--no-config", is_flag=True, help=f"Read no {CONFIG_FILE}.")
    @functools.wraps(command)
    def wrapper(config: Path | None, no_config: bool, **values: Any) -> int:
        context = click.get_current_context()
        name = context.command.name or ""
        sources = {key: context.get_parameter_source(key) for key in values}
        flags = {key: values[key] for key in values if sources[key] is ParameterSource.COMMANDLINE}
        # A `which` command that a report prints is whole, and must mean the same anywhere.
        is_whole = name == "which" and "paths" in flags and not config
        applies = not (no_config or is_whole or _ELSEWHERE & flags.keys())
        if config and not applies:
            raise click.UsageError("--config does not go with these options.")
        file = (config or _find()) if applies else None
        if not file:
            return command(**values)
        kept = _beside(flags, _read(file), name)
        values |= {key: value for key, value in kept.items() if key in values} | flags
        values["settings"] = (*kept.get("settings", ()), *flags.get("settings", ()))
        return command(
            **values, accept=kept.get("accept", ()), notes=(f"Took the settings in {file}.",)
        )

    return wrapper


def _find() -> Path | None:
    files = (each / CONFIG_FILE for each in modules.up_to_checkout(Path.cwd()) or [Path.cwd()])
    return next((Path(os.path.relpath(each)) for each in files if each.is_file()), None)


def _read(file: Path) -> Values:
    """What the file sets, as the command line would have given it."""
    table = config_table.read(file)

    def path(written: str) -> Path:
        given = specs.expanded(written)
        if archives.is_published(given) or given.is_absolute():
            return given
        return Path(os.path.normpath(file.parent / given))

    def output(written: str) -> str:
        named, place = outputs.split(written)
        if place == outputs.STANDARD_OUTPUT:
            return written
        return f"{named}:{path(place)}" if named else str(path(place))

    reports = tuple(map(output, table.output))
    if reports and all(outputs.split(each)[1] != outputs.STANDARD_OUTPUT for each in reports):
        reports += (outputs.STANDARD_OUTPUT,)
    values = vars(table) | {
        "paths": tuple(map(path, table.paths)),
        "old_paths": tuple(map(path, table.old_paths)),
        "baseline": table.baseline and path(table.baseline),
        "runtime_name": table.on and specs.anchored(table.on, file.parent),
        "old": table.old and specs.anchored(table.old, file.parent),
        "new": table.new and specs.anchored(table.new, file.parent),
        "settings": tuple(f"{key}={value}" for key, value in table.properties.items()),
        "output": reports,
    }
    return {key: value for key, value in values.items() if value}


def _beside(flags: Values, values: Values, command: str) -> Values:
    """Without what the flags leave no room for."""
    dropped = set()
    if command not in _GATES or "format_name" in flags:
        dropped.add("output")
    if "more_paths" in flags:
        dropped.add("paths")
    if flags.get("start") is False:
        dropped |= {"get", "port", "arguments"}
    if "save" in flags and "baseline" in values and not values["baseline"].exists():
        dropped.add("baseline")  # This run makes the first.
    if command == "diff":
        values = _for_diff(flags, values)
    return {key: value for key, value in values.items() if key not in dropped}


def _for_diff(flags: Values, values: Values) -> Values:
    """A diff is on two runtimes or on one, and the file's `paths` are its new side."""
    has_two_runtimes = "old" in flags or "new" in flags
    has_two_versions = len(flags.get("paths", ())) == 2 and "new_paths" not in flags
    if not has_two_runtimes and ("runtime_name" in flags or has_two_versions):
        values = values | {"old": None, "new": None}
    elif has_two_runtimes or "old" in values:
        values = values | {"runtime_name": None}
    if "paths" in flags or "base" in flags:
        return values
    if "old_paths" in values:
        return values | {"paths": values["old_paths"], "new_paths": values.get("paths", ())}
    if has_two_runtimes or values.get("old") or "new_paths" in flags:
        return values
    return values | {"paths": ()}  # Two of them are not an old and a new version.
