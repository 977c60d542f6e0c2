"""Workflow commands, which GitHub Actions shows as annotations. Each line is one command."""

from collections.abc import Iterable

from wholoaded.model.problems import Location
from wholoaded.model.results import Report
from wholoaded.reports import alerts, words

_IN_MESSAGE = {"%": "%25", "\n": "%0A"}
_IN_PROPERTY = _IN_MESSAGE | {":": "%3A", ",": "%2C"}


def render(result: Report) -> str:
    name = f"wholoaded {result.command}"
    commands = [_command("error", f"{name} is incomplete", [each]) for each in result.cut_off]
    for each in alerts.of(result):
        # The log of a job shows the message alone, so that has the title too.
        lines = [each.title, *each.lines]
        commands.append(_command(each.severity, each.title, lines, each.location))
    notes = (f"Note: {each}" for each in result.further_notes)
    title = f"{name}: {words.status(result).lower()}"
    commands.append(_command("notice", title, [*alerts.summary(result), *notes]))
    return "".join(commands)


def _command(level: str, title: str, lines: Iterable[str], at: Location | None = None) -> str:
    place = f"file={_escaped(at.file, _IN_PROPERTY)},line={at.line}," if at else ""
    message = _escaped("\n".join(lines), _IN_MESSAGE)
    return f"::{level} {place}title={_escaped(title, _IN_PROPERTY)}::{message}\n"


def _escaped(text: str, escapes: dict[str, str]) -> str:
    return words.printable(text).translate(str.maketrans(escapes))
