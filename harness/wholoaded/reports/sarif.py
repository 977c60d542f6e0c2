"""SARIF 2.1.0, for code scanning."""

import hashlib
import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from importlib.metadata import version
from urllib.parse import quote

from wholoaded.model.results import Report
from wholoaded.reports import alerts, words
from wholoaded.reports.alerts import Alert

Object = dict[str, object]
_SCHEMA = (
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
)
#: As in `shop-1.4.war`, `guava 33.0-jre`, `app@1.0.0` and `/shop##002`.
_VERSION = re.compile(r"(?:[-_@ ]|##)\d[\w.+-]*?(?=\.[jw]ar\b|[^\w.+-]|$)")


def render(result: Report) -> str:
    found = list(alerts.of(result))
    rules = [{"id": each} for each in sorted({each.rule for each in found})]
    remarks = [
        *(("error", each) for each in result.cut_off),
        *(("note", each) for each in ("\n".join(alerts.summary(result)), *result.further_notes)),
    ]
    invocation = {
        "executionSuccessful": result.exit_status <= 1,
        "exitCode": result.exit_status,
        "toolExecutionNotifications": [
            {"level": level, "message": _message([text])} for level, text in remarks
        ],
    }
    run = {
        "tool": {"driver": {"name": "wholoaded", "version": version("wholoaded"), "rules": rules}},
        "invocations": [invocation],
        "results": list(map(_result, found, _fingerprints(found))),
    }
    return json.dumps({"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}, indent=2) + "\n"


def _result(alert: Alert, fingerprint: str) -> Object:
    written: Object = {
        "ruleId": alert.rule,
        "level": alert.severity,
        "message": _message([alert.title, *alert.lines]),
        # GitHub reads only the second.
        "partialFingerprints": {"problem/v1": fingerprint, "primaryLocationLineHash": fingerprint},
    }
    if at := alert.location:
        file = {"uri": quote(at.file, errors="surrogateescape")}
        place = {"artifactLocation": file, "region": {"startLine": at.line}}
        written["locations"] = [{"physicalLocation": place}]
    return written


def _fingerprints(found: Sequence[Alert]) -> Iterator[str]:
    """They outlast a new version of the application, a jar or the runtime, and a moved line."""
    met: Counter[str] = Counter()
    for each in found:
        text = _VERSION.sub("", "\n".join((each.title, *each.about)))
        digest = hashlib.sha256(words.printable(text).encode()).hexdigest()[:16]
        met[digest] += 1
        yield f"{digest}:{met[digest]}"


def _message(lines: Iterable[str]) -> Object:
    """In a message, `{0}` would be a placeholder and `[a](b)` a link."""
    text = re.sub(r"[{}]", r"\g<0>\g<0>", words.printable("\n".join(lines)))
    return {"text": re.sub(r"\[([^\[\]]*)]\(", r"\\[\1\\](", text)}
