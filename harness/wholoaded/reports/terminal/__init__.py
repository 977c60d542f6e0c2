"""Text for a person. Each command has a module here, with `lines(result)`."""

import importlib

import click

from wholoaded.model.results import Report
from wholoaded.reports import words


def render(result: Report) -> str:
    lines = list(importlib.import_module(f"{__name__}.{result.command}").lines(result))
    lines += [paint(f"Note: {note}", "yellow") for note in result.further_notes]
    lines += [paint(f"Incomplete: {reason}", "magenta") for reason in result.cut_off]
    return "\n".join(lines).rstrip() + "\n"


def paint(text: str, colour: str | None = None, bold: bool = False) -> str:
    """Colour is stripped later, when the output is not a terminal."""
    text = words.printable(text)
    return click.style(text, fg=colour, bold=bold or None) if colour or bold else text
