"""A class that is sought through a thread's context loader, which cannot see it.

Only a run shows that, so `analysis/live/` makes the finding.
"""

from dataclasses import replace

from wholoaded.diagnosis.scene import Scene
from wholoaded.model.findings import Finding, FindingKind
from wholoaded.model.problems import Cause
from wholoaded.rules.rule import Rule


def finding(miss: Finding, context: str, own: str, holder: str) -> Finding:
    """`own` is the label of the loader of the code that asked. It has the class in `holder`."""
    return replace(
        miss,
        kind=FindingKind.CONTEXT_LOADER,
        cause=_cannot_see(holder),
        detail=f"{miss.name} was sought on a thread whose context loader is {context}, "
        f"and only {own} has it.",
        holder=holder,
    )


def _cannot_see(holder: str | None) -> str:
    return f"A thread's context loader cannot see {holder}"


def _cause(finding: Finding, scene: Scene) -> Cause:
    """No jar is at fault, so none is blamed."""
    return Cause(
        _cannot_see(scene.called(finding.holder or "")),
        (),
        "Run that code on threads that the application makes, and not in the common ForkJoinPool "
        "or another shared pool.\nOr call Thread.setContextClassLoader around it, with the loader "
        "of one of the application's classes.",
    )


RULE = Rule(
    FindingKind.CONTEXT_LOADER,
    "A thread's context loader cannot see a class",
    "A class that the application has was seen to be missed through a thread's context loader.",
    "Run that code on the application's own threads, or set the context loader around it.",
    wording=lambda it: _cannot_see(it.holder),
    causes=(_cause,),
)
