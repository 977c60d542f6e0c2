"""Runs the catalogue on every supported release and JDK, and writes down where they differ."""

import sys
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path

import click

from tools import regressions
from tools.regressions import PAGE, link
from wholoaded import reports
from wholoaded.analysis.changes import between_runs
from wholoaded.cli import status
from wholoaded.cli.shared import PATH
from wholoaded.conformance import cases, runner
from wholoaded.families.osgi.releases import EQUINOX, FELIX
from wholoaded.families.tomcat.releases import TOMCAT
from wholoaded.model.cases import CaseInfo
from wholoaded.model.options import Options
from wholoaded.model.results import Outcome, Report
from wholoaded.model.versions import numbers
from wholoaded.provision import releases
from wholoaded.provision.kinds import Product
from wholoaded.provision.maven import NotServedError
from wholoaded.reports import words
from wholoaded.reports.markdown import code, outcomes, table, text

RELEASES = {
    FELIX: ("5.6.12", "6.0.5", "7.0.5"),
    EQUINOX: ("3.13.0", "3.18.0", "3.18.100", "3.23.100", "3.23.200", "3.24.300"),
    TOMCAT: ("8.5.100", "9.0.96", "9.0.98", "10.1.59", "11.0.24"),
}
#: The frameworks get the oldest and the newest JDK. Tomcat 9 is the last to run on both.
JDKS = {
    "jvm": (8, 11, 17, 21, 25),
    "felix@7.0.5": (8, 17, 25),
    "equinox@3.24.300": (8, 17, 25),
    "tomcat@9.0.98": (8, 17, 25),
    "datax": (8, 17, 25),
}
INTRODUCTION = """\
# Where runtimes differ

`./dev python -m tools.matrix` writes this whole page, by running the shipped cases on every runtime
in [the last table](#what-ran). Do not edit it by hand.

Releases are compared on JDK 17. A row shows the first answer that differs in a case. Where a step
lists several answers, `nothing` means that this side's list is shorter.
`wholoaded diff --old OLD --new NEW` shows every difference ([guide](guides/test-a-release.md))."""
DEVIATIONS = """\
Here a runtime departs from what a case expects, in a way that is
[listed with its reason](reference/cases.md#known-deviations)."""
WHAT_RAN = """\
How many cases ended in each [outcome](guides/test-a-release.md#run-the-catalogue).
An `observed` case shows behaviour that nobody promises. It would count under `fail` if it missed
one of its expectations."""


@click.command(help=__doc__)
@click.option("-k", "keyword", default="", help="Only cases with this in their id or title.")
@click.option("--output", type=PATH, default=PAGE, help="Default: docs/differences.md.")
@click.option("--html", type=PATH, help="Also write the whole matrix as a page.")
@click.option("--jobs", default=2)
def main(keyword: str, output: Path, html: Path | None, jobs: int) -> None:
    series = {
        "Felix against Equinox": [
            [f"{each.name}@{each.pinned}+jdk17" for each in (FELIX, EQUINOX)]
        ],
        "Between releases": [[f"{k.name}@{each}+jdk17" for each in _served(k)] for k in RELEASES],
        "Between JDKs": [[f"{name}+jdk{jdk}" for jdk in jdks] for name, jdks in JDKS.items()],
    }
    named = (name for chains in series.values() for chain in chains for name in chain)
    names = sorted(set(named), key=_order)
    result = runner.check(cases.load(keyword=keyword), names, Options(), jobs, status.bar)
    blocks = [INTRODUCTION]
    for title, chains in series.items():
        blocks.append(f"## {title}")
        for old, new in (pair for chain in chains for pair in pairwise(chain)):
            blocks += _comparison(result, old, new)
    blocks.append(regressions.section())
    blocks += ["## Known deviations", DEVIATIONS, _deviations(result)]
    blocks += ["## What ran", WHAT_RAN, outcomes(result), *_trouble(result)]
    output.write_text("\n\n".join(blocks) + "\n", encoding="utf-8")
    if html:
        html.write_text(reports.render(result, "html"), encoding="utf-8")
    click.echo(reports.render(result, "markdown"))
    sys.exit(result.exit_status)


def _served(kind: Product) -> Sequence[str]:
    """The chosen releases, and the newest if the repository has a later one."""
    newest = releases.known(kind)[-1]
    try:
        releases.fetch(kind, newest, offline=False)
    except NotServedError as refusal:
        click.echo(f"Left out {kind.name}@{newest}: {refusal.cause}", err=True)
        return RELEASES[kind]
    return sorted({*RELEASES[kind], newest}, key=numbers)


def _order(name: str) -> tuple[str, tuple[int, ...], int]:
    runtime, _, jdk = name.partition("+jdk")
    kind, _, version = runtime.partition("@")
    return kind, numbers(version), int(jdk)


def _comparison(result: Report, old: str, new: str) -> Iterator[str]:
    before, after = (
        {each.case.id: each for each in result.cases if each.runtime.label == name and each.steps}
        for name in (old, new)
    )
    shared = sorted(before.keys() & after.keys())
    rows = [
        [link(after[case].case), code(first.detail.partition(": ")[2])]
        + [code(side.replace("java.lang.", "")) for side in words.sides(first)]
        for case in shared
        if (first := next(between_runs(before[case], after[case]), None))
    ]
    if old.endswith("+jdk17") and new.endswith("+jdk17"):
        old, new = old.removesuffix("+jdk17"), new.removesuffix("+jdk17")
    yield f"### {code(old)} to {code(new)}"
    yield f"Different in {len(rows)} of the {words.counted(len(shared), 'case')} that both can run."
    if rows:
        yield table(["Case", "Step", code(old), code(new)], rows)


def _deviations(result: Report) -> str:
    listed: dict[tuple[CaseInfo, str], dict[str, None]] = {}
    for each in result.cases:
        for step in (step for step in each.steps if step.verdict is Outcome.KNOWN):
            release = code(each.runtime.label.partition("+")[0])
            listed.setdefault((each.case, step.remark), {})[release] = None
    rows = ([link(case), ", ".join(on), text(reason)] for (case, reason), on in listed.items())
    return table(["Case", "Seen on", "Why"], sorted(rows))


def _trouble(result: Report) -> Iterator[str]:
    """Names what failed, so that the page of a bad run cannot be taken for a good one."""
    rows = [
        [link(each.case), code(each.runtime.label), each.outcome]
        for each in result.cases
        if each.needs_attention
    ]
    if rows:
        yield "## What failed"
        yield table(["Case", "Runtime", "Outcome"], rows)


if __name__ == "__main__":
    main()
