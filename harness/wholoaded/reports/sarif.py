"""SARIF 2.1.0, for code scanning."""

import hashlib
import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from importlib.metadata import version
from urllib.parse import quote

from wholoaded.model.problems import Location
from wholoaded.model.results import Report
from wholoaded.projects import build_files
from wholoaded.reports import alerts, words
from wholoaded.reports.alerts import Alert
from wholoaded.reports.rules import RULES

Object = dict[str, object]
_SCHEMA = (
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
)
#: As in `shop-1.4.war`, `guava 33.0-jre`, `app@1.0.0` and `/shop##002`.
_VERSION = re.compile(r"(?:[-_@ ]|##)\d[\w.+-]*?(?=\.[jw]ar\b|[^\w.+-]|$)")
#: GitHub keeps so many results, and refuses a file with five times as many.
MOST_RESULTS = 5000
#: In characters, of all messages together. GitHub refuses a file that compresses to over 10 MB.
_MOST_TEXT = 4_000_000


def render(result: Report) -> str:
    every = sorted(alerts.of(result), key=lambda each: each.severity.rank)
    found = every[:MOST_RESULTS]
    rules = list(map(_rule, sorted({each.rule for each in found})))
    left_out = f"Only the worst {len(found):,} of {len(every):,} results are here. JSON has all."
    remarks = [
        *(("error", each) for each in result.cut_off),
        *([("warning", left_out)] if len(every) > len(found) else []),
        *(("note", each) for each in ("\n".join(alerts.summary(result)), *result.further_notes)),
    ][:MOST_RESULTS]
    room = _MOST_TEXT // (len(found) + len(remarks))
    stand_in = cache(build_files.stand_in)

    def place(alert: Alert) -> Location:
        """GitHub refuses the whole file if one result has none."""
        known = filter(None, (alert.location, result.location))
        return next(filter(build_files.is_inside, known), None) or stand_in()

    invocation = {
        "executionSuccessful": result.exit_status <= 1,
        "exitCode": result.exit_status,
        "toolExecutionNotifications": [
            {"level": level, "message": _message([text], room)} for level, text in remarks
        ],
    }
    run = {
        "tool": {"driver": {"name": "wholoaded", "version": version("wholoaded"), "rules": rules}},
        "invocations": [invocation],
        "results": [
            _result(each, fingerprint, place(each), room)
            for each, fingerprint in zip(found, _fingerprints(found), strict=True)
        ],
    }
    return json.dumps({"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}, indent=2) + "\n"


def _rule(name: str) -> Object:
    rule = RULES[name]
    return {
        "id": name,
        "shortDescription": {"text": rule.title},
        "fullDescription": {"text": rule.meaning},
        "help": {"text": rule.advice},
    }


def _result(alert: Alert, fingerprint: str, at: Location, room: int) -> Object:
    file = {"uri": quote(at.file, errors="surrogateescape")}
    place = {"artifactLocation": file, "region": {"startLine": at.line}}
    return {
        "ruleId": alert.rule,
        "level": alert.severity,
        "message": _message([alert.title, *alert.lines], room),
        # GitHub reads only the second.
        "partialFingerprints": {"problem/v1": fingerprint, "primaryLocationLineHash": fingerprint},
        "locations": [{"physicalLocation": place}],
    }


def _fingerprints(found: Sequence[Alert]) -> Iterator[str]:
    """They outlast a new version of the application, a jar or the runtime, and a moved line."""
    met: Counter[str] = Counter()
    for each in found:
        text = _VERSION.sub("", "\n".join((each.title, *each.about)))
        digest = hashlib.sha256(words.printable(text).encode()).hexdigest()[:16]
        met[digest] += 1
        yield f"{digest}:{met[digest]}"


def _message(lines: Iterable[str], room: int) -> Object:
    """In a message, `{0}` would be a placeholder and `[a](b)` a link."""
    text = words.printable("\n".join(lines))
    text = re.sub(r"[{}]", r"\g<0>\g<0>", text if len(text) <= room else f"{text[:room]}…")
    return {"text": re.sub(r"\[([^\[\]]*)]\(", r"\\[\1\\](", text)}
