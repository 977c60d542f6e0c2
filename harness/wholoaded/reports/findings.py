"""How a scan's findings are grouped and worded in every format."""

from collections import Counter
from collections.abc import Iterable

from wholoaded.model.findings import Finding, Severity
from wholoaded.model.results import Report


def grouped(findings: Iterable[Finding]) -> list[list[Finding]]:
    """The findings that share a severity and a cause, worst first."""
    groups: dict[tuple[str, str], list[Finding]] = {}
    for each in sorted(findings, key=lambda each: each.severity.rank):
        groups.setdefault((each.severity, each.cause), []).append(each)
    return list(groups.values())


def lines(finding: Finding) -> list[str]:
    more = (finding.use, finding.detail)
    return [f"{finding.subject} from {finding.unit}", *(f"  {line}" for line in more if line)]


def folded(result: Report) -> str:
    """What the findings of severity info are, or nothing if there are none."""
    counts = Counter(
        f"{each.baseline} in the baseline" if each.baseline else each.kind
        for each in result.findings
        if each.severity is Severity.INFO
    )
    return ", ".join(f"{number:,} {what}" for what, number in counts.most_common())
