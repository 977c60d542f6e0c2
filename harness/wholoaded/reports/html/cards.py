"""Which findings go on which card, and which units a card's rows belong to."""

from collections.abc import Iterable
from typing import TypeVar

from wholoaded.model.changes import Change
from wholoaded.model.findings import Finding
from wholoaded.model.problems import Problem
from wholoaded.model.results import Report

Entry = TypeVar("Entry", Finding, Change)


def beside_problems(result: Report) -> list[Finding]:
    """The findings that no problem tells of."""
    told = {each for problem in result.problems for each in problem.findings}
    return [each for each in result.findings if each not in told]


def examples(entries: Iterable[Entry]) -> list[Entry]:
    """The first of each unit."""
    first: dict[str | None, Entry] = {}
    for each in entries:
        first.setdefault(each.unit, each)
    return list(first.values())


def affected(problem: Problem) -> dict[str, list[str]]:
    """Each affected class with its units. One that no finding lists has none."""
    units: dict[str, set[str]] = {}
    for finding in problem.findings:
        for name in finding.affected:
            units.setdefault(name, set()).add(finding.unit)
    return {name: sorted(units.get(name, ())) for name in problem.affected}
