"""Writes the reference pages that follow from the code: the commands and the findings."""

import inspect
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

import click

from wholoaded import cli, gate, rules
from wholoaded.model.findings import Effect, Severity
from wholoaded.model.survey import Reach
from wholoaded.reports.markdown import code, table

FOLDER = Path(__file__).resolve().parent.parent / "docs/reference"
GENERATED = "`./dev python -m tools.reference` writes this page from {}. Do not edit it by hand."

THE_TABLE = """\
A faulty reference gets its severity from this table.
[How a fault is rated](scanning.md#how-a-fault-is-rated) defines the rows and the columns. In a
`diff` or against a baseline, a new error or warning is a *break*. A new fault that is marked "if
lost" is a break only if the old side had the same jar, and had what that jar now lacks."""
EFFECTS = {
    Effect.FAILURE: "A deployment, a page or a part of the application will surely fail",
    Effect.LOSS: "Something that was meant to run does not",
    Effect.HAZARD: "It works, but by chance or at a cost",
    Effect.HARMLESS: "Nothing comes of it",
}
SEEN = {
    gate.Seen.FATAL: "It ended a start or a request",
    gate.Seen.UNCAUGHT: "It ended a test, a job, a thread or the program",
    gate.Seen.LOGGED: "It is in a log, and `explain` confirmed it",
    gate.Seen.CAUGHT: "It was caught, but something that is there does not work",
    gate.Seen.HARMLESS: "The code only asked whether a class is there or may be used",
}
IF_NEW = {
    gate.IfNew.BREAKS: "Yes",
    gate.IfNew.BREAKS_IF_LOST: "If lost",
    gate.IfNew.NOTHING: "No",
}

Option = tuple[str, str]


def pages() -> dict[Path, str]:
    parts = {"commands.md": _commands(), "findings.md": _findings()}
    return {FOLDER / name: "\n\n".join(each) + "\n" for name, each in parts.items()}


def _commands() -> Iterator[str]:
    root = click.Context(cli.group)
    commands = {x: cli.group.get_command(root, x) for x in cli.group.list_commands(root)}
    contexts = [click.Context(each, info_name=name) for name, each in commands.items() if each]
    uses = Counter(option for each in contexts for option in _options(each))

    yield "# Commands"
    yield GENERATED.format("the commands' definitions")
    for each in contexts:
        usage = " ".join(each.command.collect_usage_pieces(each))
        yield f"## `{each.info_name}`"
        yield f"```\nwholoaded {each.info_name} {usage}\n```"
        for paragraph in inspect.cleandoc(each.command.help or "").split("\n\n"):
            # Click's mark for lines that are not to be wrapped.
            yield f"```{paragraph[1:]}\n```" if paragraph.startswith("\b") else _prose(paragraph)
        if own := [x for x in _options(each) if uses[x] == 1]:
            yield _option_table(own)
        if shared := [x[0].split()[0].rstrip(",") for x in _options(each) if uses[x] > 1]:
            yield f"[Shared options](#shared-options): {', '.join(map(code, shared))}."
    yield "## Shared options"
    yield _option_table(sorted(x for x in uses if uses[x] > 1))


def _options(context: click.Context) -> list[Option]:
    options = (each for each in context.command.params if isinstance(each, click.Option))
    shown = ((each.get_help_record(context), each) for each in options)
    return [(record[0], _help(option)) for record, option in shown if record]


def _help(option: click.Option) -> str:
    default = f"Default: {option.default}." if option.show_default else ""
    return " ".join(filter(None, (option.help, default, "Required." if option.required else "")))


def _option_table(options: Iterable[Option]) -> str:
    return table(["Option", "Meaning"], ([code(name), _prose(text)] for name, text in options))


def _prose(text: str) -> str:
    return text.replace("*", r"\*")


def _findings() -> Iterator[str]:
    yield "# Findings"
    yield GENERATED.format("`rules/` and `gate.py`")
    yield "## Kinds"
    kinds = ([code(kind), _prose(rule.meaning)] for kind, rule in rules.by_kind().items())
    yield table(["Kind", "Means"], kinds)
    yield "## The table"
    yield THE_TABLE
    rows = (
        [_name(reach), *(_cell(gate.verdict(reach, tie)) for tie in gate.Tie), reach.text]
        for reach in reversed(Reach)
    )
    yield table(["", *map(_name, gate.Tie), "A report says that it is"], rows)
    yield "## Other findings"
    yield "A finding that is not about a reference is rated by its effect."
    yield _verdicts("Effect", ((EFFECTS[each], gate.of(each)) for each in Effect))
    yield "## Errors that were seen"
    yield "What became of an error in [a real run](running.md) outranks the tables above."
    yield _verdicts("The error", ((SEEN[each], gate.of(each)) for each in gate.Seen))


def _name(member: Reach | gate.Tie) -> str:
    return member.name.replace("_", " ").capitalize()


def _cell(verdict: gate.Verdict) -> str:
    if verdict.if_new is gate.IfNew.BREAKS_IF_LOST:
        return f"{verdict.severity}, if lost"
    # THE_TABLE tells the reader so.
    assert (verdict.if_new is gate.IfNew.BREAKS) == (verdict.severity is not Severity.INFO)
    return verdict.severity


def _verdicts(subject: str, rows: Iterable[tuple[str, gate.Verdict]]) -> str:
    cells = ([words, each.severity, IF_NEW[each.if_new]] for words, each in rows)
    return table([subject, "Severity", "A break if it is new"], cells)


if __name__ == "__main__":
    for page, content in pages().items():
        page.write_text(content, encoding="utf-8", newline="\n")
