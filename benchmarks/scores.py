"""The accuracy benchmark's results, and the table that sums them up."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from benchmarks.verdicts import Verdict

#: What the damaged variants of each group are called.
_DAMAGED = {
    "tuned": "WARs",
    "held-out": "held-out WARs",
    "bundles": "bundle sets",
    "datax": "DataX homes",
    "boot": "Spring Boot jars",
}
_APPLICATIONS = ("tuned", "lean", "held-out", "boot")
STARTED, FIX = "--start", "fix"
_ROW = "{:68} {:>10} {:>10}"


@dataclass(frozen=True)
class Result:
    """What one tool said of a subject or, if `changed`, of one of its variants."""

    tool: str
    group: str
    changed: bool
    works: bool
    verdict: Verdict


@dataclass(frozen=True)
class _Row:
    title: str
    results: Sequence[Result]
    counts: Callable[[Verdict], bool]
    tools: Sequence[str] = ("wholoaded", "JarHC")

    def cell(self, tool: str) -> str:
        verdicts = [each.verdict for each in self.results if each.tool == tool]
        if not verdicts or tool not in self.tools:
            return "-"
        return f"{len(list(filter(self.counts, verdicts)))} of {len(verdicts)}"


def table(results: Sequence[Result]) -> Iterator[str]:
    yield _ROW.format("", "wholoaded", "JarHC")
    for row in _rows(results):
        if row.results:
            yield _ROW.format(row.title, row.cell("wholoaded"), row.cell("JarHC"))


def of_starts(results: Sequence[Result]) -> Iterator[str]:
    """Here a verdict is `compared` if a start or a request has failed."""
    broken = [each for each in results if not each.works]
    healthy = [each for each in results if not each.changed]
    spared = [each for each in results if each.changed and each.works]
    for row in (
        _Row("Broken WARs whose start or request is seen to fail", broken, _compared, [STARTED]),
        _Row("  led by a class that Tomcat's own log has", broken, _names_culprit, [STARTED]),
        _Row("Healthy applications with an error", healthy, _alone, [STARTED]),
        _Row("Changed WARs that still work, and are seen to fail", spared, _compared, [STARTED]),
    ):
        yield _ROW.format(row.title, row.cell(STARTED), "").rstrip()


def of_fixes(results: Sequence[Result]) -> Iterator[str]:
    """Here a verdict is `compared` if a fix is verified, and names the culprit if that works."""
    for group in dict.fromkeys(each.group for each in results):
        broken = [each for each in results if each.group == group]
        flagged = [each for each in broken if each.verdict.alone]
        for row in (
            _Row(f"Broken {_DAMAGED[group]} that are flagged", broken, _alone, [FIX]),
            _Row("  with a verified fix", flagged, _compared, [FIX]),
            _Row("  after which they really answer", flagged, _names_culprit, [FIX]),
        ):
            yield _ROW.format(row.title, row.cell(FIX), "").rstrip()


def _rows(results: Sequence[Result]) -> Iterator[_Row]:
    healthy = [each for each in results if not each.changed]
    changed = [each for each in results if each.changed]
    for group, what in _DAMAGED.items():
        broken = [each for each in changed if each.group == group and not each.works]
        yield _Row(f"Broken {what} that scan alone flags", broken, _alone)
        yield _Row(f"Broken {what} that diff flags", broken, _compared)
        yield _Row("  with a break that names the culprit", broken, _names_culprit, ["wholoaded"])
    applications = [each for each in healthy if each.group in _APPLICATIONS]
    yield _Row("Healthy applications with an error", applications, _alone)
    others = [each for each in healthy if each.group in ("bundles", "datax")]
    yield _Row("Healthy bundle sets and DataX homes with an error", others, _alone)
    upgrades = [each for each in changed if each.group == "upgrades"]
    yield _Row("Working library upgrades with a break", upgrades, _compared)
    sides = [each for each in results if each.group == "upgrades"]
    yield _Row("Their old and new WARs with an error", sides, _alone)
    spared = [each for each in changed if each.group in _DAMAGED and each.works]
    yield _Row("Damaged inputs that still work, and that scan flags", spared, _alone)
    yield _Row("Damaged inputs that still work, and that diff flags", spared, _compared)


def _alone(verdict: Verdict) -> bool:
    return verdict.alone


def _compared(verdict: Verdict) -> bool:
    return verdict.compared


def _names_culprit(verdict: Verdict) -> bool:
    return verdict.names_culprit
