"""Wording that several formats share."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

from wholoaded.model.cases import Level
from wholoaded.model.changes import (
    EXAMPLES,
    Bisection,
    Change,
    ChangedCase,
    ChangeKind,
    Judged,
    Meets,
    by_case,
)
from wholoaded.model.disagreements import Disagreement
from wholoaded.model.findings import Severity
from wholoaded.model.logs import Explained, Verdict
from wholoaded.model.observation import Member, Observation
from wholoaded.model.results import CaseResult, Outcome, Report
from wholoaded.model.runtime import RuntimeInfo

_VERDICTS = {
    Verdict.CONFIRMED: "confirmed",
    Verdict.NOT_THROWN: "would not be thrown here",
    Verdict.UNKNOWN: "could not be examined",
}
_MEETS = {
    Meets.OLD: "Only the old side meets the {}",
    Meets.NEITHER: "Neither side meets the {}",
    Meets.NEW: "Only the new side meets the {}",
    Meets.BOTH: "Both sides meet the {}",
    Meets.NOTHING_REQUIRED: "Nothing is required",
}
_NOW_SUCCEEDS = "now succeeds"


def printable(text: str) -> str:
    """Spells out what a terminal would obey, or XML would refuse."""
    unsafe = r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]"
    return re.sub(unsafe, lambda match: ascii(match[0])[1:-1], text)


def runtime(info: RuntimeInfo) -> str:
    if info.launch.launcher in ("command", "attach"):
        return f"{info.label} on JDK {info.jdk}"
    host = f" ({info.host} host)" if info.host else ""
    return f"{info.label}{host} on JDK {info.jdk}, through {info.launch.launcher}"


def asked_of(result: Report) -> str:
    verb = "Recorded" if result.runtimes[0].launch.launcher == "command" else "Asked of"
    return f"{verb} {'; '.join(map(runtime, result.runtimes))}."


def launch(info: RuntimeInfo) -> list[str]:
    """What it was launched with, besides its release and JDK."""
    properties = (f"{key}={value}" for key, value in info.launch.properties.items())
    return [*info.launch.jvm_options, *properties]


def question(seen: Observation) -> str:
    asked = f"{seen.name} from {seen.unit}" if seen.unit else seen.name
    return asked if seen.via == "load" else f"{asked} via {seen.via}"


def member(found: Member) -> str:
    verb = {True: "has", False: "lacks", None: "may or may not have"}[found.is_there]
    return f"{verb} {found.name}"


def source(seen: Observation) -> str:
    if seen.source_verified is False:
        return f"{seen.source} (not verified)" if seen.source else "not known"
    return seen.source or "none (generated)"


def alike(observations: Iterable[Observation]) -> list[list[Observation]]:
    """Among 200 bundles, most give one answer for one reason."""
    groups: dict[Observation, list[Observation]] = {}
    for each in observations:
        error = each.error and replace(each.error, message="")
        key = replace(each, unit=None, error=error, shadowed=(), explanation=None)
        groups.setdefault(key, []).append(each)
    return list(groups.values())


def also(same: Sequence[Observation]) -> str:
    """The units besides the first that gave this answer."""
    others = [each.unit or "" for each in same[1:]]
    more = f" and {len(others) - EXAMPLES} more" if len(others) > EXAMPLES else ""
    return f"from {', '.join(others[:EXAMPLES])}{more}"


def tally(results: Iterable[CaseResult]) -> str:
    counts = Counter(each.outcome for each in results)
    return ", ".join(f"{counts[each]} {each}" for each in Outcome if counts[each])


def trouble(result: CaseResult, every_step: bool = False) -> list[str]:
    """What a reader needs to know about an outcome other than a pass."""
    lines = result.message.splitlines()
    for number, step in enumerate(result.steps, 1):
        if every_step or step.is_unexpected:
            lines += [f"step {number}: {step.step}", f"  expected {step.expected or 'anything'}"]
            lines += [f"  observed {step.observed}"]
            lines += [
                f"           {o.error.message}"
                for o in step.observations
                if o.error and o.error.message
            ]
            if step.remark:
                lines.append(f"  {step.remark}")
    return lines


def matrices(result: Report) -> list[tuple[list[RuntimeInfo], dict[str, dict[str, CaseResult]]]]:
    """For each family of runtimes: its columns, and each case's result by column label."""
    tables: dict[str, dict[str, dict[str, CaseResult]]] = {}
    for each in result.cases:
        rows = tables.setdefault(each.runtime.family, {})
        rows.setdefault(each.case.id, {})[each.runtime.label] = each
    return [
        ([each for each in result.runtimes if each.family == family], dict(sorted(rows.items())))
        for family, rows in tables.items()
    ]


def grouped(changes: Iterable[Change]) -> list[list[Change]]:
    """The changes that are shown as one, worst kind first. Those of cases are left to `by_case`."""
    groups: dict[tuple[str, str], list[Change]] = {}
    others = (each for each in changes if not each.case)
    for each in sorted(others, key=lambda each: list(ChangeKind).index(each.kind)):
        groups.setdefault((each.kind, heading(each)), []).append(each)
    return list(groups.values())


def beside_problems(result: Report) -> list[Change]:
    """The changes that no problem tells of."""
    told = ChangeKind.BREAKS if result.problems else None
    return [each for each in result.changes if each.kind is not told]


def heading(change: Change) -> str:
    return f"{change.cause} ({change.case.id})" if change.case else change.cause or change.name


def subject(change: Change) -> str:
    """What was asked."""
    asked = f"{change.name} from {change.unit}" if change.unit else change.name
    return f"{asked}: {change.detail}" if change.detail else asked


def sides(change: Change) -> tuple[str, str]:
    """The old and the new answer, each with as much as it takes to tell them apart."""
    if change.judged:
        before, after = (
            f"{side.observed or 'nothing'} {mark}".rstrip()
            for side, mark in zip(change.judged, marks(change), strict=True)
        )
        return before, after
    old, new = change.old, change.new

    def described(seen: Observation | None) -> str:
        if not (seen and old and new):
            return seen.summary if seen else "nothing"
        if old.name != new.name:
            return f"{seen.name}: {seen.summary}"
        if old.summary == new.summary and old.sha256 != new.sha256:
            return f"{seen.summary} (sha256 {(seen.sha256 or 'unknown')[:12]})"
        return seen.summary

    return described(old), described(new)


def change(change: Change) -> list[str]:
    if not change.old and not change.new:
        return [subject(change)]
    old, new = sides(change)
    return [subject(change), f"  old  {old}", f"  new  {new}"]


def marks(change: Change) -> tuple[str, ...]:
    """What tells the two answers to a step apart, and is not in their summaries."""
    old, new = (side.observations for side in change.judged)
    pairs = list(zip(old, new, strict=False))
    if any(a.name != b.name for a, b in pairs):
        return tuple(f"({'; '.join(each.name for each in side)})" for side in (old, new))
    if any(a.summary == b.summary and a.sha256 != b.sha256 for a, b in pairs):
        hashes = ("; ".join((each.sha256 or "unknown")[:12] for each in s) for s in (old, new))
        return tuple(f"(sha256 {each})" for each in hashes)
    return "", ""


def kind(change: Change) -> str:
    """A case may require an error, so a step's new success is a fix only if it was wanted."""
    if change.kind is ChangeKind.FIXED and change.judged:
        old, new = change.judged
        if old.is_met or not new.is_met:
            return _NOW_SUCCEEDS
    return change.kind


def who_meets(changed: ChangedCase) -> str:
    is_promised = changed.case.level is not Level.UNSPECIFIED
    return _MEETS[changed.meets].format("requirement" if is_promised else "expectation")


def verdict(side: Judged) -> str:
    if side.is_met:
        return "meets the expectation" if side.expected else "nothing is expected"
    return "misses the expectation" + (", as is known" if side.verdict == Outcome.KNOWN else "")


def case_heading(changed: ChangedCase) -> str:
    return f"{who_meets(changed)}: {heading(changed.worst)}"


def changed_step(step: Change) -> list[str]:
    """Each side's whole answer, and what was expected of a side that misses it."""
    lines = [f"{step.detail} ({kind(step)})"]
    for label, side, answer in zip(("old", "new"), step.judged, sides(step), strict=True):
        lines.append(f"  {label}  {answer}")
        if not side.is_met:
            lines.append(f"       {verdict(side)}: {side.expected or 'anything'}")
        if side.remark:
            lines.append(f"       {side.remark}")
    return lines


def changed_steps(changed: ChangedCase) -> list[str]:
    return [line for step in changed.steps for line in changed_step(step)]


def falls_behind(result: Report) -> bool:
    """Whether the new side misses what the old one meets, though nothing breaks."""
    return not result.exit_status and any(each.falls_behind for each in result.changes)


def logged(found: Explained) -> list[str]:
    """A heading, and what there is to say of an error in a log."""
    times = f", {found.count:,} times" if found.count > 1 else ""
    caller = f", in {found.caller}" if found.caller else ""
    fields = {
        "log": [f"line {found.line:,}{times}{caller}"],
        "here": found.reasons,
        "next": [found.advice] if found.advice else [],
    }
    return [
        f"{_VERDICTS[found.verdict]}: {found.summary}",
        *(
            f"  {'' if n else label:9}{text}"
            for label, texts in fields.items()
            for n, text in enumerate(texts)
        ),
    ]


def novelty(found: Disagreement) -> str:
    return "known" if found.known else "new"


def disagreement(group: Sequence[Disagreement]) -> list[str]:
    """The simplest case of one cause, and where the others are."""
    first, *others = group
    lines = [first.step, *(f"  {side}" for side in first.sides)]
    if first.known:
        lines.append(f"In the catalogue: {first.known}")
    lines.append(f"Seen in {counted(sum(each.examples for each in group), 'example')}.")
    lines += [f"Also: {each.file}" for each in others[:EXAMPLES]]
    if len(others) > EXAMPLES:
        lines.append(f"and {len(others) - EXAMPLES} more")
    return lines


def status(result: Report) -> str:
    """The exit status in words."""
    if falls_behind(result):
        return "The new side misses a case"
    fine = "Nothing breaks" if result.changes else "Nothing wrong"
    fine = "Not thrown here" if result.logged else fine
    return (fine, "Something found", "Nothing could run", "Incomplete")[result.exit_status]


def conclusion(result: Report) -> str:
    """What a command found, in a sentence or two."""
    if result.cases:
        cases = counted(len({each.case.id for each in result.cases}), "case")
        return f"{cases} on {counted(len(result.runtimes), 'runtime')}: {tally(result.cases)}."
    if result.observations:
        if missing := result.missing:
            return f"Loaded in no unit asked: {', '.join(missing)}."
        lacks = [
            f"{each.name} of {each.source} {member(each.member)}."
            for each in result.observations
            if each.member and each.lacks_member
        ]
        if lacks:
            return " ".join(dict.fromkeys(lacks))
        return f"{counted(len(result.observations), 'answer')} from {result.runtimes[0].label}."
    if result.logged:
        return _of_log(result.logged)
    if result.command in ("scan", "watch", "fix"):
        classes = counted(sum(result.scanned.values()), "class")
        severities = Counter(each.severity for each in result.findings)
        worst = ", ".join(
            counted(severities[each], each) for each in (Severity.ERROR, Severity.WARNING)
        )
        return f"{classes} in {counted(len(result.scanned), 'unit')}: {worst}."
    if explored := result.exploration:
        counts = Counter(novelty(group[0]) for group in explored.by_cause)
        causes = f"{counted(counts.total(), 'cause')} of disagreement, {counts['new']} new"
        examples = f"{counted(explored.examples, 'example')} from seed {explored.seed}"
        return f"{examples}: {causes if counts else 'no disagreement'}."
    if result.bisection:
        return _of_bisection(result.bisection)
    changed = by_case(result.changes)
    missed = Counter(who_meets(c) for c in changed if c.new_side_misses or c.meets is Meets.NEW)
    who = "".join(f"{text} in {counted(number, 'case')}. " for text, number in missed.items())
    kinds = Counter(map(kind, result.changes))
    changes = ", ".join(f"{kinds[k]:,} {k}" for k in (*ChangeKind, _NOW_SUCCEEDS) if kinds[k])
    old, new = result.runtimes[0].label, result.runtimes[-1].label
    sides = f"On {old}" if old == new else f"From {old} to {new}"
    return f"{who}{sides}, in {result.compared}: {changes or 'no change'}."


def _of_bisection(found: Bisection) -> str:
    if len(found.suspects) > EXAMPLES:
        return (
            f"The answer changed after {found.last_same}, in {found.first_changed} or in one "
            f"of the {len(found.suspects)} releases between them, which could not be tried."
        )
    if found.suspects:
        return (
            f"The answer changed after {found.last_same}, in {found.first_changed} or in one "
            f"that could not be tried: {', '.join(found.suspects)}."
        )
    return f"The answer first changed in {found.first_changed}, after {found.last_same}."


def _of_log(errors: Sequence[Explained]) -> str:
    counts = Counter(each.verdict for each in errors)
    verdicts = ", ".join(f"{counts[each]:,} {_VERDICTS[each]}" for each in Verdict if counts[each])
    return f"{counted(len(errors), 'error')} of class loading in the log: {verdicts}."


def counted(number: int, noun: str) -> str:
    plural = f"{noun}es" if noun.endswith("s") else f"{noun}s"
    return f"{number:,} {noun if number == 1 else plural}"
