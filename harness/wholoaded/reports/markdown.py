"""A short summary for a CI job or a pull request, in GitHub's Markdown."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from wholoaded.model.changes import EXAMPLES, ChangeKind
from wholoaded.model.findings import Severity
from wholoaded.model.results import Outcome, Report
from wholoaded.reports import findings, words

_MOST = 20


def render(result: Report) -> str:
    blocks = [f"## wholoaded {result.command}: {words.status(result).lower()}"]
    blocks += [text(words.conclusion(result))]
    for section in (_cases, _observations, _trials, _changes, _findings, _disagreements):
        blocks += section(result)
    remarks = [f"**Incomplete:** {text(reason)}" for reason in result.cut_off]
    remarks += [f"**Note:** {text(note)}" for note in result.notes]
    blocks += _at_most([f"- {each}" for each in remarks])
    blocks += [f"Asked of {'; '.join(code(words.runtime(each)) for each in result.runtimes)}."]
    return words.printable("\n\n".join(blocks)) + "\n"


def text(prose: str) -> str:
    """One line that renders as it reads."""
    line = re.sub(r"[\\`*_\[\]<>&~#$@]", r"\\\g<0>", " ".join(prose.split()))
    return re.sub(r"^(\d*)([-+=.)])", r"\1\\\2", line)


def code(name: str) -> str:
    name = " ".join(name.splitlines())
    fence = "`" * (max(map(len, re.findall("`+", name)), default=0) + 1)
    pad = " " if "`" in name else ""
    return f"{fence}{pad}{name}{pad}{fence}" if name else ""


def table(head: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """The cells are Markdown already."""
    lines = (head, ["---"] * len(head), *rows)
    return "\n".join(
        "| " + " | ".join(c.replace("|", r"\|") for c in line) + " |" for line in lines
    )


def outcomes(result: Report) -> str:
    """A table of how many cases ended in which way on each runtime."""
    counts = Counter((each.runtime.label, each.outcome) for each in result.cases)
    rows = (
        [code(each.label), *(str(counts[each.label, outcome] or "") for outcome in Outcome)]
        for each in result.runtimes
    )
    return table(["Runtime", *Outcome], rows)


def _verbatim(lines: Iterable[str]) -> str:
    body = "\n".join(lines)
    fence = "`" * (max(map(len, re.findall("``+", body)), default=2) + 1)
    return f"{fence}text\n{body}\n{fence}"


def _at_most(blocks: Sequence[str]) -> list[str]:
    more = f"And {len(blocks) - _MOST:,} more; the HTML and JSON reports have them all."
    return [*blocks[:_MOST], more] if len(blocks) > _MOST else list(blocks)


def _cases(result: Report) -> Iterator[str]:
    if not result.cases:
        return
    yield outcomes(result)
    yield from _at_most(
        [
            f"**{each.outcome}:** {code(each.case.id)} on {code(each.runtime.label)}. "
            f"{text(each.case.title)}\n\n{_verbatim(words.trouble(each))}"
            for each in result.cases
            if each.needs_attention
        ]
    )


def _observations(result: Report) -> list[str]:
    blocks = []
    for same in words.alike(result.observations):
        seen = same[0]
        lines = [f"**{code(words.question(seen))}**: {code(seen.summary)}"]
        if seen.source_verified is False:
            lines.append("- The source is not verified")
        if len(same) > 1:
            lines.append(f"- Also {text(words.also(same))}")
        if why := seen.explanation:
            lines += [f"- Rule {code(seen.rule or '')}: {text(why.reason)}"]
            lines += [f"- Lost: {code(each.source)}, {text(each.why)}" for each in seen.shadowed]
            if why.advice:
                lines.append(f"- {text(why.advice)}")
        blocks.append("\n".join(lines))
    return _at_most(blocks)


def _trials(result: Report) -> Iterator[str]:
    if result.bisection:
        rows = ([code(t.runtime), t.verdict, text(t.reason)] for t in result.bisection.trials)
        yield table(["Tried", "Answer", "Why skipped"], rows)


def _changes(result: Report) -> list[str]:
    groups = words.grouped(each for each in result.changes if each.kind is not ChangeKind.HARMLESS)
    return _at_most(
        [
            _cause(first.kind, words.heading(first), map(words.change, group), first.command)
            for group in groups
            for first in group[:1]
        ]
    )


def _findings(result: Report) -> Iterator[str]:
    errors, warnings = [], []
    for group in findings.grouped(result.findings):
        first = group[0]
        if first.severity is Severity.ERROR:
            errors.append(_cause("error", first.cause, map(findings.lines, group), first.command))
        elif first.severity is Severity.WARNING:
            warnings.append(f"- **warning:** {text(first.cause)} ({first.kind}, {len(group):,})")
    yield from _at_most(errors + warnings)
    if info := findings.folded(result):
        yield f"Folded: info on {info}."


def _disagreements(result: Report) -> list[str]:
    return _at_most(
        [
            _cause(words.novelty(first), first.cause, [words.disagreement(group)], first.command)
            for group in (result.exploration.by_cause if result.exploration else ())
            for first in group[:1]
        ]
    )


def _cause(grade: str, cause: str, shown: Iterable[list[str]], command: str | None) -> str:
    examples = list(shown)
    lines = [line for example in examples[:EXAMPLES] for line in example]
    if len(examples) > EXAMPLES:
        lines.append(f"and {len(examples) - EXAMPLES:,} more")
    if command:
        lines.append(f"$ {command}")
    return f"**{grade}:** {text(cause)}\n\n{_verbatim(lines)}"
