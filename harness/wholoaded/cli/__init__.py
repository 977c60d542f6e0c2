"""The command line. Each command is a thin module, imported only when it runs."""

import contextlib
import gc
import importlib
import io
import os
import pkgutil
import signal
import sys
from collections.abc import Iterator
from typing import NoReturn

import click

from wholoaded.model.errors import WholoadedError
from wholoaded.reports.words import printable

_SUPPORT = {"config", "config_table", "outputs", "shared", "status"}
_COMMANDS = sorted({module.name for module in pkgutil.iter_modules(__path__)} - _SUPPORT)


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        command: click.Command = importlib.import_module(f"{__name__}.{cmd_name}").command
        return command


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="wholoaded")
def _group() -> None:
    """Which loader defined this class, from which jar, and why? Asked of the real runtime.

    Exit status: 0 nothing wrong, 1 something found, 2 bad usage or input, 3 could not run.
    """


def main() -> NoReturn:
    gc.set_threshold(100_000)  # A scan makes many objects, and next to no garbage in cycles.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        sys.exit(_group(prog_name="wholoaded", standalone_mode=False))
    except click.ClickException as error:
        with _despite_closed_stderr():
            error.show()
        sys.exit(2)
    except click.Abort:
        _fail("interrupted.", 128 + signal.SIGINT)
    except WholoadedError as error:
        _fail(str(error), error.exit_status)
    except OSError as error:
        _fail(f"{error}\nCheck that path and its permissions.", 3)


def _fail(message: str, status: int) -> NoReturn:
    with _despite_closed_stderr():
        click.echo(printable(f"wholoaded: {message}"), err=True)
    sys.exit(status)


@contextlib.contextmanager
def _despite_closed_stderr() -> Iterator[None]:
    try:
        yield
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stderr.fileno())
