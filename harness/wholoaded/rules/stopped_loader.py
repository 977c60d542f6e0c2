"""A loader that outlives its webapp."""

from wholoaded import gate
from wholoaded.model.findings import Effect, Finding, FindingKind
from wholoaded.rules.rule import Rule


def finding(unit: str, classes: list[int]) -> Finding:
    """`classes` has how many each of the unit's stopped loaders holds."""
    cause = f"Stopped loaders of {unit} are still alive"
    detail = (
        f"Loaders: {len(classes)}. Classes: {sum(classes):,}. "
        "If they outlast `jcmd PID GC.run`, something leaks them."
    )
    severity = gate.severity(Effect.HAZARD)
    return Finding(FindingKind.STOPPED_LOADER, severity, unit, unit, cause, detail)


RULE = Rule(
    FindingKind.STOPPED_LOADER,
    "A stopped loader is still alive",
    "The loader of a stopped webapp has not been collected, so its classes stay in memory.",
    "Look in a heap dump for the thread or the field that holds them.",
)
