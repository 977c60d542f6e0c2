"""Takes off what loggers and tools wrap a stack trace in, so that it reads as Java prints it."""

import html
import json
import re
from collections.abc import Iterable, Iterator, Mapping

#: A report that has one of these tells of an error without naming a throwable.
TELLTALES = ("Could not find or load main class", "An attempt was made to call")

_COLOUR = re.compile(r"(?:\x1b|#033)\[[\d;]*[A-Za-z]")
#: As in logfmt, in syslog, or in JSON that was cut short.
_ESCAPED_BREAK = re.compile(r"(?:\\r)?\\n|(?:#015)?#012")
_TAG = re.compile(r"</?(?:pre|p|b)>")
_NO_MAIN = re.compile(r"Could not find or load main class ([\w$./]+)")
_METHOD = re.compile(r"'[\w$.\[\]]+ [\w$.<>]+\([^()]*\)'|(?<![\w$.])[\w$.<>]+\([^() ]*\)[\w$/;\[]+")
_CALLER = re.compile(r"(?<![\w$.])[\w$.<>]+\([^()]*\)")
#: Where a record has its text, in the usual layouts.
_TEXT_KEYS = ("log", "message", "msg", "MESSAGE")
#: How many lines after its first Spring Boot's report has named the caller and the method.
_REPORT_LENGTH = 12

Numbered = tuple[int, str]


def plain(lines: Iterable[Numbered]) -> Iterator[Numbered]:
    """Without blank lines. A prefix stays, since nothing tells where it ends."""
    unwrapped = ((number, each) for number, line in lines for each in _unwrapped(line))
    return _as_traces(each for each in unwrapped if each[1])


def _unwrapped(line: str) -> list[str]:
    if "\x1b" in line or "#033" in line:
        line = _COLOUR.sub("", line)
    if '{"' in line and (texts := _of_json(line)) is not None:
        return [each for text in texts for part in text.splitlines() for each in _unwrapped(part)]
    if "\\n" in line or "#012" in line:
        line = line.replace("\\t", "\t").replace("#011", "\t").replace('\\"', '"')
        return _ESCAPED_BREAK.split(line)
    if "pre>" in line or "&#" in line or "&lt;" in line:  # An error page.
        return [html.unescape(each) for each in _TAG.split(line)]
    return [line]


def _of_json(line: str) -> list[str] | None:
    """The texts of a record. None if the line is no record."""
    start = line.index('{"')
    try:
        record = json.loads(line[start:])
        return (
            [line[:start].strip(), *_texts(record)]
            if _may_tell(line[:start])
            else [*_texts(record)]
        )
    except (ValueError, RecursionError):
        return None


def _texts(value: object, key: str = "") -> Iterator[str]:
    if isinstance(value, dict) and _is_throwable(value):
        yield from _printed(value)
    elif isinstance(value, dict):
        for name, each in value.items():
            yield from _texts(each, name)
    elif isinstance(value, list):
        for each in value:
            yield from _texts(each, key)
    elif isinstance(value, str) and (key in _TEXT_KEYS or _may_tell(value)):
        yield value


def _may_tell(text: str) -> bool:
    """Whether it is more than a level, a time, or the bare type of a throwable."""
    words = ("Error", "Exception", "at ", "... ", *TELLTALES)
    return " " in text and any(each in text for each in words)


def _is_throwable(record: Mapping[str, object]) -> bool:
    """As Log4j's `thrown` or logback's `throwable`."""
    is_log4j = "name" in record and "commonElementCount" in record
    return is_log4j or "extendedStackTrace" in record or "stepArray" in record


def _printed(thrown: Mapping[str, object], caption: str = "", indent: str = "") -> Iterator[str]:
    name, message = thrown.get("name") or thrown.get("className"), thrown.get("message")
    yield f"{indent}{caption}{name}: {message or ''}"
    frames = thrown.get("extendedStackTrace") or thrown.get("stepArray")
    if isinstance(frames, str):
        yield frames
    for frame in _records(frames):
        owner = frame.get("class") or frame.get("className")
        yield f"\tat {owner}.{frame.get('method') or frame.get('methodName')}(Unknown Source)"
    if common := thrown.get("commonElementCount") or thrown.get("commonFramesCount"):
        yield f"\t... {common} more"
    for each in _records(thrown.get("suppressed")):
        yield from _printed(each, "Suppressed: ", f"{indent}\t")
    for each in _records([thrown.get("cause")]):
        yield from _printed(each, "Caused by: ", indent)


def _records(value: object) -> list[Mapping[str, object]]:
    return [each for each in value if isinstance(each, dict)] if isinstance(value, list) else []


def _as_traces(lines: Iterable[Numbered]) -> Iterator[Numbered]:
    """Writes the reports of the launcher and of Spring Boot as the errors that they stand for."""
    left, began, caller = 0, 0, ""
    for number, line in lines:
        if "An attempt was made to call" in line:
            left, began, caller = _REPORT_LENGTH, number, ""
        if left and (method := _METHOD.search(line)):
            yield began, f"java.lang.NoSuchMethodError: {method[0]}"
            yield began, f"\tat {caller}"
            left = 0
        elif "main class" in line and (main := _NO_MAIN.search(line)):
            yield number, f"java.lang.ClassNotFoundException: {main[1]}"
        else:
            if left and (found := _CALLER.search(line)):
                caller = found[0]
            left = max(left - 1, 0)
            yield number, line
