"""What each sort of alert means, for a reader who has only the alert before them."""

from wholoaded import rules
from wholoaded.rules.rule import Rule

_OF_NO_FINDING = (
    Rule(
        "case",
        "A case does not pass",
        "The runtime answered a case otherwise than expected, or the case could not run.",
        "Compare the expected and the observed answer. `wholoaded export` writes the case's files.",
    ),
    Rule(
        "breaks",
        "An upgrade breaks something",
        "What worked on the old side fails on the new side.",
        "Compare the two answers. `wholoaded bisect` finds the release that changed them.",
    ),
    Rule(
        "no-longer-met",
        "The new side misses a case",
        "The old side gives the answers that a case expects, and the new side does not.",
        "Read the case's source. `wholoaded export` writes the case's files for a bug report.",
    ),
    Rule(
        "not-loaded",
        "A name does not load",
        "A class, resource or service that was asked for loads in no unit that was asked.",
        "Check the name, and add the jar that has it or make that visible to the unit.",
    ),
    Rule(
        "disagreement",
        "Runtimes disagree",
        "A generated deployment got different answers from the runtimes, or from their rules.",
        "Run the case that was written for it with `wholoaded check`.",
    ),
)
#: By `Alert.rule`.
RULES = rules.by_kind() | {each.kind: each for each in _OF_NO_FINDING}
