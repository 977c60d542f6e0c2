"""What a start was seen to do confirms or overrules what bytecode suggests."""

from collections.abc import Sequence
from dataclasses import replace

from wholoaded import gate
from wholoaded.gate import Seen
from wholoaded.model.findings import Finding, FindingKind, Severity
from wholoaded.model.runs import names_in
from wholoaded.model.survey import Survey


def merged(inferred: Sequence[Finding], survey: Survey) -> list[Finding]:
    """What failed to start comes first."""
    seen = {each.key: each for each in survey.run.findings}
    own = {
        label.split(":", 1)[-1]: names_in({label: jars})
        for label, jars in survey.run.definitions.items()
    }
    found = []
    for each in inferred:
        if same := seen.pop(each.key, None):
            found.append(_with_what_was_seen(each, same))
        elif each.kind is FindingKind.MISSING_CLASS and each.name in own.get(each.unit, ()):
            found.append(_overruled(each, Seen.HARMLESS, "It did load once the code ran."))
        else:
            found.append(each)
    return [*seen.values(), *found]


def _with_what_was_seen(inferred: Finding, seen: Finding) -> Finding:
    inferred = replace(inferred, failed_classes=seen.failed_classes)
    is_same_use = (seen.used_by or "") == (inferred.used_by or "").partition("(")[0]
    if seen.severity is not Severity.ERROR and inferred.severity is Severity.ERROR:
        if not is_same_use:
            return inferred  # That it was caught in one place says nothing of another.
        inferred = _overruled(inferred, Seen.CAUGHT, inferred.detail)
    worst = min(seen, inferred, key=lambda each: each.severity.rank)
    return replace(
        inferred,
        severity=worst.severity,
        cause=worst.cause,
        detail=inferred.detail or seen.detail,
        throws=seen.throws,
        used_by=seen.used_by,
        evidence=seen.evidence,
        user_source=seen.user_source or inferred.user_source,
        path=seen.path or (inferred.path if is_same_use else ()),
        seen=True,
        message=inferred.message or seen.message,
    )


def _overruled(finding: Finding, row: Seen, detail: str) -> Finding:
    severity, breaks = gate.severity(row), gate.breaks(row)
    return replace(finding, severity=severity, detail=detail, breaking=breaks, dangles_in=())
