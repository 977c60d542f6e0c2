"""Findings that a project has looked at, and accepts."""

import re
from dataclasses import dataclass

from wholoaded.model.findings import Finding
from wholoaded.model.units import bare


@dataclass(frozen=True, kw_only=True)
class Waiver:
    """Accepts the findings that match. In each text, `*` stands for any characters."""

    name: str
    reason: str
    kind: str = "*"
    from_: str = "*"

    def __post_init__(self) -> None:
        if not self.reason.strip():
            raise ValueError("a waiver needs a reason")

    def covers(self, finding: Finding) -> bool:
        return (
            _matches(self.name, finding.name, finding.subject)
            and _matches(self.kind, finding.kind)
            and _matches(self.from_, finding.unit, bare(finding.unit))
        )


def _matches(pattern: str, *texts: str) -> bool:
    return any(re.fullmatch(".*".join(map(re.escape, pattern.split("*"))), each) for each in texts)
