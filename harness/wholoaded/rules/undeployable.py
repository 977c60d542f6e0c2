"""Files that the runtime refuses before any class is asked for. Its family finds them."""

from wholoaded.model.findings import FindingKind
from wholoaded.rules.rule import Rule

UNDEPLOYABLE = Rule(
    FindingKind.UNDEPLOYABLE,
    "The runtime refuses a unit",
    "The runtime will not deploy an archive, or rejects its web.xml.",
    "Correct what the runtime's message names.",
)
ABORTS_JOB = Rule(
    FindingKind.ABORTS_JOB,
    "A plugin would end a job",
    "A stray file or a wrong plugin.json would end a DataX job before it runs.",
    "Remove the file, or correct the descriptor.",
)
