"""A short summary for a CI job or a pull request, in GitHub's Markdown."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from wholoaded.model.changes import EXAMPLES, ChangeKind, by_case
from wholoaded.model.results import Outcome, Report
from wholoaded.reports import findings, fixes, moves, problems, words

_MOST = 20
#: GitHub shows no summary of a step that has more than 1 MiB. This leaves room for others' lines.
_BYTES = 1_000_000
_CUT = "This is cut to fit GitHub's limit; the HTML and JSON reports have it all."


def render(result: Report) -> str:
    blocks, remarks = _findings(result), _remarks(result)
    if _size([*blocks, *remarks]) > _BYTES:
        remarks = [_CUT, *_fitting(remarks, _BYTES // 2)]
        blocks = _fitting(_findings(replace(result, verbose=False)), _BYTES - _size(remarks))
    return words.printable("\n\n".join((*blocks, *remarks))) + "\n"


def _findings(result: Report) -> list[str]:
    blocks = [f"## wholoaded {result.command}: {words.status(result).lower()}"]
    blocks += [text(words.conclusion(result))]
    blocks += [*_problems(result), *_repair(result)]
    for section in (_cases, _observations, _trials, _changes, _info, _disagreements):
        blocks += section(result)
    return blocks + _at_most([_verbatim(words.logged(each)) for each in result.unconfirmed])


def _remarks(result: Report) -> list[str]:
    remarks = [f"**Incomplete:** {text(reason)}" for reason in result.cut_off]
    remarks += [f"**Note:** {text(note)}" for note in result.further_notes]
    runtimes = "; ".join(code(words.runtime(each)) for each in result.runtimes)
    return [*_at_most([f"- {each}" for each in remarks]), f"Asked of {runtimes}."]


def _size(blocks: Iterable[str]) -> int:
    return sum(len(words.printable(each).encode()) + 2 for each in blocks)


def _fitting(blocks: Iterable[str], room: int) -> list[str]:
    """Whole blocks only, so that no fence is left open."""
    kept = []
    for block in blocks:
        if (size := _size([block])) <= room:
            kept.append(block)
            room -= size
    return kept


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
        for source, member in seen.members:
            lines.append(f"- {code(source or seen.name)} {text(words.member(member))}")
            lines += [f"  - {code(each)}" for each in member.signatures]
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
    if result.subjects:
        lines = [f"- **{label}:** {text(line)}" for label, line in moves.summary(result.changes)]
        return lines if result.verbose else _at_most(lines)
    cases = [
        _cause(
            words.who_meets(each),
            words.heading(each.worst),
            map(words.changed_step, each.steps),
            each.worst.command,
        )
        for each in by_case(result.changes)
    ]
    groups = words.grouped(each for each in result.changes if each.kind is not ChangeKind.HARMLESS)
    return _at_most(
        cases
        + [
            _cause(first.kind, words.heading(first), map(words.change, group), first.command)
            for group in groups
            for first in group[:1]
        ]
    )


def _problems(result: Report) -> list[str]:
    blocks = []
    for problem in result.problems:
        head = f"**{problem.severity}:** {text(problem.title)}"
        if problem.severity.rank <= result.fail_on.rank or result.verbose:
            command = problems.command(problem)
            lines = problems.lines(problem, result.verbose) + ([f"$ {command}"] if command else [])
            blocks.append(f"{head}\n\n{_verbatim(lines)}")
        else:
            blocks.append(f"- {head}. {text(problem.advice.splitlines()[0])}")
    return blocks if result.verbose else _at_most(blocks)


def _repair(result: Report) -> Iterator[str]:
    if result.command != "fix":
        return
    yield f"**{text(fixes.headline(result))}**"
    for fix in result.fixes:
        yield text(" ".join(fixes.outcome(fix)))
        for label, snippet in fixes.snippets(fix).items():
            yield f"{text(label)}:\n\n{_verbatim([snippet])}"
    yield from _at_most([f"- Tried: {text(each)}" for each in fixes.failed(result)])


def _info(result: Report) -> Iterator[str]:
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
