import click

from wholoaded.analysis.inventory import take
from wholoaded.cli.outputs import show
from wholoaded.reports import inventory
from wholoaded.reports.words import printable


@click.command("runtimes")
@click.option(
    "--format",
    "format_name",
    type=click.Choice(["terminal", "json"]),
    default="terminal",
    help="How to print them.",
)
@click.option("--offline", is_flag=True, help="Download nothing.")
def command(format_name: str, offline: bool) -> None:
    """List the releases and JDKs that are known, cached and usable."""
    found = take(offline)
    if format_name == "json":
        show(f"{inventory.as_json(found)}\n".encode())
    else:
        show(printable("\n".join([*inventory.lines(found), ""])))
