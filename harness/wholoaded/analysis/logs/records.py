"""Writes the throwables of a JSON record as Java prints them. Its shape tells them, not its layout.

A throwable is an object, or a group of keys such as `error.*`, in which one text is a bare type.
"""

import re
from collections.abc import Iterator, Mapping
from itertools import filterfalse

from wholoaded import messages
from wholoaded.analysis.logs import stacks

#: A report that has one of these tells of an error without naming a throwable.
TELLTALES = ("Could not find or load main class", "An attempt was made to call")

_TYPE = re.compile(r"(?:class )?((?:[\w$]+\.)*[\w$]*(?:Exception|Error|Throwable|Failure))")
#: Where a record has its text, in the usual layouts.
_TEXT_KEYS = ("log", "message", "msg", "MESSAGE")
#: The last word of the key of a throwable's message, the likeliest first.
_MESSAGE_WORDS = ("message", "msg", "value", "reason", "detail", "description", "text")
#: The words of a key that say nothing of which throwable it is about.
_TYPE_WORDS = ("type", "class", "name", "kind", "fqcn")
#: A class or a member and nothing else, as opposed to what the program had to say of it.
_BARE = re.compile(r"\S+[./]\S+|'[^']+'|\S+\(\S*\).*")
_FRAME = re.compile(r"\s*(?:at )?([^\s(]+\.[^.]+\([^()]*\).*)")
_OUTERMOST = (".main(", "java.lang.Thread.run(")

Record = Mapping[str, object]


def texts(value: object) -> list[str]:
    """Those that may be part of a trace. A throwable that none of them has is at least named."""
    found = list(_texts(value))
    whole, told = str(value), "".join(found)
    lost = [each for each in messages.THROWABLES if each in whole and each not in told]
    return [*found, *(f"It names {each} in a field." for each in lost)]


def _texts(value: object, key: str = "", caption: str = "", indent: str = "") -> Iterator[str]:
    """`caption` is for a throwable, such as `Caused by: `."""
    if isinstance(value, dict):
        yield from _of_object(value, bool(key), caption, indent)
    elif isinstance(value, list):
        for each in value:
            yield from _texts(each, key, caption, indent)
    elif isinstance(value, str) and (key in _TEXT_KEYS or _may_tell(value)):
        yield value


def _may_tell(text: str) -> bool:
    """Whether it is more than a level, a time, or the bare type of a throwable."""
    words = ("Error", "Exception", "at ", "... ", *TELLTALES)
    return " " in text and any(each in text for each in words)


def _of_object(record: Record, is_nested: bool, caption: str, indent: str) -> Iterator[str]:
    rest = dict(record)
    headers = [f"{indent}{caption}{each}" for each in _headers(rest, is_nested)]
    own = [t for key, each in rest.items() if isinstance(each, str) for t in _texts(each, key)]
    stack = [f"\tat {each}" for each in next(filter(None, map(_frames, rest.values())), [])]
    if headers:
        lines = [line for each in own for line in each.splitlines()]
        common = (each for key, each in rest.items() if "common" in _words(key))
        yield from filterfalse(stacks.is_of_a_trace, lines)
        yield from (*headers, *filter(stacks.is_of_a_trace, lines), *stack)
        yield f"\t... {next(common, 0)} more"  # Nothing after this is taken for its message.
    else:
        yield from own
        yield from stack if stack and any(map(stacks.is_of_a_trace, own)) else ()
    inner = [key for key, each in rest.items() if isinstance(each, dict | list)]
    for key in sorted(inner, key=lambda key: "suppressed" not in _words(key)):
        if headers and "suppressed" in _words(key):
            yield from _texts(rest[key], key, "Suppressed: ", f"{indent}\t")
        elif not _frames(rest[key]):
            yield from _texts(rest[key], key, "Caused by: " if headers else caption, indent)


def _headers(record: dict[str, object], is_nested: bool) -> Iterator[str]:
    """The first line of each throwable. Its message is taken out of the record."""
    strings = {key: each for key, each in record.items() if isinstance(each, str)}
    types = {key: name for key, each in strings.items() if (name := _type(each))}
    for key, name in types.items():
        if len(types) > 1 and set(_words(key)[-1:]) & set(_MESSAGE_WORDS):
            continue  # The class that is missing may be a throwable too.
        simple_name = name.rpartition(".")[2]
        if any(f"{simple_name}: " in each for each in strings.values()):
            continue  # One of the texts has it as Java prints it.
        others = {other: each for other, each in strings.items() if other != key}
        chosen, is_sure = _message_key(key, others, is_nested)
        if not is_sure and str(record).count(simple_name) > list(types.values()).count(name):
            continue  # It only repeats what a deeper part of the record tells.
        whole_name = messages.TYPES.get(name, name if "." in name else f"unknown.{name}")
        message = others[chosen] if chosen else ""
        record.pop(chosen or key, None)
        if simple_name != "VerifyError":  # That names its class some lines later.
            message = message.partition("\n")[0]
        yield f"{whole_name}: {message}{'' if is_sure else stacks.GUESSED}"


def _type(value: object) -> str | None:
    """A level may be called `Error` too, but has no package."""
    found = _TYPE.fullmatch(value) if isinstance(value, str) else None
    return found[1] if found and found[1] not in ("Error", "Exception", "Failure") else None


def _message_key(of: str, texts: Mapping[str, str], is_nested: bool) -> tuple[str | None, bool]:
    """With whether it is surely the throwable's. A record's own message is the program's."""
    group = [word for word in _words(of) if word not in _TYPE_WORDS]
    named = [key for word in _MESSAGE_WORDS for key in texts if _words(key)[-1:] == [word]]
    for key in named:
        if group and _words(key)[:-1] == group:
            return key, True
    for key in named:
        if is_nested or _BARE.fullmatch(texts[key]):
            return key, True
    bare = (key for key, each in texts.items() if _BARE.fullmatch(each) and "/" in each)
    return next(bare, None), False


def _frames(value: object) -> list[str]:
    """The innermost first. Empty unless it is a list of frames, or an object around one."""
    if isinstance(value, dict):
        parts = [each for each in value.values() if each and isinstance(each, str | dict | list)]
        return _frames(parts[0]) if len(parts) == 1 and isinstance(parts[0], list) else []
    if not isinstance(value, list):
        return []
    frames = list(map(_frame, value))
    if not frames or not frames[0]:
        return []
    begins, ends = (any(e in frame for e in _OUTERMOST) for frame in (frames[0], frames[-1]))
    # Layouts that are shared with other languages speak of functions, and put the newest last.
    is_shared = isinstance(value[0], dict) and "function" in value[0]
    is_reversed = not ends and (begins or is_shared)
    return list(filter(None, reversed(frames) if is_reversed else frames))


def _frame(value: object) -> str:
    """Empty if it is none."""
    if isinstance(value, str):
        found = _FRAME.fullmatch(value)
        return found[1] if found and ": " not in value else ""
    if not isinstance(value, dict):
        return ""
    parts = {
        " ".join(word for word in _words(key) if word not in ("name", "declaring")): each
        for key, each in value.items()
        if isinstance(each, str)
    }
    owner = parts.get("class") or parts.get("module") or parts.get("type")
    method = parts.get("method") or parts.get("function")
    name = ".".join(filter(None, (owner, method)))
    is_frame = method and "." in name and "/" not in name.partition("$$")[0]
    return f"{name}(Unknown Source)" if is_frame else ""


def _words(key: str) -> list[str]:
    """`error.stack_trace` and `errorStackTrace` have the same."""
    return [each.lower() for each in re.findall("[A-Z]?[a-z]+|[A-Z]+(?![a-z])", key)]
