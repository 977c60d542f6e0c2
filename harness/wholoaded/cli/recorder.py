from pathlib import Path

import click

from wholoaded.cli import outputs, shared
from wholoaded.engine import watching


@click.command("recorder")
@click.argument("folder", type=shared.PATH)
def command(folder: Path) -> int:
    """Set up FOLDER for recording a service or a container.

    This puts the recorder there, and prints the option to give the JVM.
    `wholoaded watch --recording FOLDER` then reads what it has written.
    """
    outputs.show(f"{watching.set_up(folder)}\n")
    return 0
