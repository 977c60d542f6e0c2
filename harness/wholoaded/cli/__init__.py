"""The command line. Each command is a thin module, imported only when it runs."""

import gc
import importlib
import io
import os
import pkgutil
import signal
import sys
from typing import NoReturn

import click

from wholoaded import system
from wholoaded.cli.status import publishable
from wholoaded.model.errors import WholoadedError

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
def group() -> None:
    """Which loader defined this class, from which jar, and why? Asked of the real runtime.

    Exit status: 0 nothing wrong, 1 something found, 2 bad usage or input, 3 could not run.
    """


def main() -> NoReturn:
    gc.set_threshold(100_000)  # A scan makes many objects, and next to no garbage in cycles.
    for each in system.STOPS:
        if signal.getsignal(each) is not signal.SIG_IGN:  # As under nohup.
            signal.signal(each, lambda number, _: sys.exit(128 + number))
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Windows would write to a file or a pipe in a code page that lacks most names.
        encoding = "utf-8" if system.IS_WINDOWS else None
        sys.stdout.reconfigure(encoding=encoding, errors="backslashreplace")
    try:
        sys.exit(group(prog_name="wholoaded", standalone_mode=False))
    except click.ClickException as error:
        error.show(usage := io.StringIO())
        _exit(usage.getvalue().rstrip(), 2)
    except click.Abort:
        _fail("interrupted.", 128 + signal.SIGINT)
    except WholoadedError as error:
        _fail(str(error), error.exit_status)
    except OSError as error:
        _fail(f"{error}\nCheck that path and its permissions.", 3)


def _fail(message: str, status: int) -> NoReturn:
    _exit(f"wholoaded: {message}", status)


def _exit(words: str, status: int) -> NoReturn:
    try:
        click.echo(publishable(words), err=True)
    except OSError:  # Standard error is closed.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stderr.fileno())
    sys.exit(status)
