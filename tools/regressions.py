"""Runs the case of each shipped regression on the releases around it, and lists them."""

import re
import sys
import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import click

from wholoaded.conformance import cases, runner
from wholoaded.model.cases import CaseInfo
from wholoaded.model.options import Options
from wholoaded.model.results import Outcome
from wholoaded.reports.markdown import table, text

PAGE = Path(__file__).resolve().parent.parent / "docs/differences.md"
HEADING = "## Regressions that shipped"
INTRODUCTION = """\
Each of these faults came with one release and was removed by a later one. Its case passes on the
releases before and after, and `wholoaded check` fails on the bad ones. The table names the releases
that are run, on JDK 17; those between them, and those of other branches, may have the fault too.
Such a fault is a [known deviation](#known-deviations) only on a release in
[the last table](#what-ran).

`./dev python -m tools.regressions` runs them all, and writes this section from
`tools/regressions.toml`."""


@dataclass(frozen=True, kw_only=True)
class Regression:
    kind: str
    case: str
    fault: str
    before: str
    bad: Sequence[str]
    after: str

    @property
    def expected(self) -> dict[str, Outcome]:
        """The case's outcome on each runtime, from the release before to the one after."""
        bad = dict.fromkeys(self.bad, Outcome.FAIL)
        outcomes = {self.before: Outcome.PASS, **bad, self.after: Outcome.PASS}
        return {f"{self.kind}@{each}+jdk17": outcomes[each] for each in outcomes}

    def observe(self) -> dict[str, Outcome]:
        names = list(self.expected)
        report = runner.check([cases.find(self.case)], names, Options())
        return {name: each.outcome for name, each in zip(names, report.cases, strict=True)}


def listed() -> list[Regression]:
    data = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    return [Regression(**each) for each in data["regressions"]]


def section() -> str:
    rows = [_row(each) for each in listed()]
    head = ["Case", "Fault", "Runtime", "Before", "Bad", "After", "Report"]
    return "\n\n".join([HEADING, INTRODUCTION, table(head, rows)])


def link(case: CaseInfo) -> str:
    file = cases.find(case.id).file.relative_to(PAGE.parent.parent)
    return f"[{text(case.title)}](../{file})"


def _row(regression: Regression) -> list[str]:
    case = cases.find(regression.case).info
    releases = [regression.before, ", ".join(regression.bad), regression.after]
    runtime = regression.kind.title()
    return [link(case), text(regression.fault), runtime, *releases, text(case.source)]


@click.command(help=__doc__)
@click.option("-k", "keyword", default="", help="Run only the cases with this in their id.")
def main(keyword: str) -> None:
    wrong = False
    for regression in (each for each in listed() if keyword in each.case):
        observed = regression.observe()
        holds = observed == regression.expected
        wrong |= not holds
        outcomes = ", ".join(f"{name} {outcome}" for name, outcome in observed.items())
        click.echo(f"{'ok' if holds else 'WRONG'} {regression.case}: {outcomes}")
    if wrong:
        sys.exit(1)
    old = re.compile(rf"^{HEADING}\n.*?(?=\n\n## )", re.MULTILINE | re.DOTALL)
    page = old.sub(lambda _: section(), PAGE.read_text(encoding="utf-8"))
    PAGE.write_text(page, encoding="utf-8")


if __name__ == "__main__":
    main()
