"""Findings that a project has looked at, and accepts."""

import re
from dataclasses import dataclass

from wholoaded.model.artifacts import jar_name
from wholoaded.model.findings import Finding
from wholoaded.model.units import bare


@dataclass(frozen=True, kw_only=True)
class Waiver:
    """Accepts the findings that match. In each text, `*` stands for any characters."""

    reason: str
    name: str = ""
    #: The file name of the jar whose code has the fault.
    jar: str = ""
    kind: str = "*"
    from_: str = "*"

    def __post_init__(self) -> None:
        if not self.reason.strip():
            raise ValueError("a waiver needs a reason")
        if not self.name and not self.jar:
            raise ValueError("a waiver needs a name or a jar")

    @property
    def subject(self) -> str:
        return self.name or self.jar

    def covers(self, finding: Finding) -> bool:
        jars = map(jar_name, (finding.user_source or "", *finding.sources))
        return (
            _matches(self.name or "*", finding.name, finding.subject)
            and _matches(self.jar or "*", *jars)
            and _matches(self.kind, finding.kind)
            and _matches(self.from_, finding.unit, bare(finding.unit))
        )


def _matches(pattern: str, *texts: str) -> bool:
    return any(re.fullmatch(".*".join(map(re.escape, pattern.split("*"))), each) for each in texts)
