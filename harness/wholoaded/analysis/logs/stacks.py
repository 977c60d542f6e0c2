"""Finds the stack traces among the lines of a log, whatever stands before each line."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from wholoaded import messages
from wholoaded.model.jvm_names import CLASS, DESCRIPTOR, LETTER, MEMBER, PLACE
from wholoaded.model.traces import Chain, Link

#: Ends a line whose message may not be the throwable's own, or not as the JVM wrote it.
GUESSED = "\ue000"
#: A loader and a module may stand before the class. Tomcat's error page leaves out the `at`.
#: A method with a space in its name is told from a sentence by the place that follows it.
FRAME = re.compile(
    r"(?:(?<!\S)at |^\t)(?:[^\s(/]*/){0,2}"
    rf"({CLASS}\.{MEMBER}(?={PLACE})|{CLASS}\.(?:{LETTER}|[<>])+|\S+\$\$Lambda\S+?)"
    r" ?\([^()]*\)(?![\w\[])"
)
_MORE = re.compile(r"\.\.\. (\d{1,6}) (?:more|common frames omitted)")
_THROWABLE = re.compile(
    r"(?<![\w$./])((?:[\w$]+\.)+[\w$]*(?:Exception|Error|Throwable|Failure))(?:: |:?\s*$|(?=[\];]))"
)
#: Their messages name classes, which may be throwables too.
_LAST_OF_A_LINE = tuple(f".{each}: " for each in messages.THROWABLES)
_CAPTION = re.compile(r"(Caused by|Suppressed|Wrapped by): ")
#: Where a VerifyError says, lines later, which method was refused.
_LOCATION = re.compile(rf"(?<!\S){CLASS}\.{MEMBER}{DESCRIPTOR} @\d+: ")
#: Most failed casts have nothing to do with loaders.
_MENTION = re.compile(
    rf"\b({'|'.join(e for e in messages.THROWABLES if e != 'ClassCastException')})\b"
)

#: What is kept of a message or a prefix, of a stack, and of a chain.
_MOST_CHARACTERS, _MOST_FRAMES, _MOST_LINKS = 2000, 1024, 32
#: How many other lines may come between the parts of a trace, as the rest of a long message does.
_LONGEST_GAP = 60


@dataclass
class _Part:
    type: str
    message: str
    frames: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Mention:
    """A line that names a throwable of class loading, and not as a trace does."""

    line: int
    type: str


@dataclass
class Trace:
    """It begins on that `line` of the log. The chain of a suppressed throwable is a trace too."""

    line: int
    indent: int = 0
    #: The frames of the throwable that has suppressed it.
    around: Sequence[str] = ()
    #: By method, the whole line of each frame. It may name a JDK or a jar.
    frame_lines: dict[str, str] = field(default_factory=dict)
    last_line: int = 0
    #: Whether one of its messages was put together by a guess.
    is_guessed: bool = False
    _parts: list[_Part] = field(default_factory=list)
    #: The causes that the last message names, which stand in for any that are not printed.
    _quoted: list[_Part] = field(default_factory=list)
    _open: _Part = field(default_factory=lambda: _Part("", ""))

    @property
    def chain(self) -> Chain:
        """A cause that is only quoted has the frames of what it caused."""
        links = [Link(each.type, each.message, tuple(each.frames)) for each in self._parts]
        frames = tuple(self._open.frames)
        return (*links, *(Link(each.type, each.message, frames) for each in self._quoted))

    @property
    def frames(self) -> Sequence[str]:
        """Those of the throwable that is being read."""
        return self._open.frames

    def add(self, parts: list[_Part], is_wrapper: bool = False) -> None:
        self._open = parts[0]
        if is_wrapper:
            self._parts.insert(0, self._open)
        else:
            self._parts.append(self._open)
            self._quoted = parts[1:]
        del self._parts[:-_MOST_LINKS]

    def quote(self, parts: list[_Part]) -> None:
        self._quoted = parts

    def add_frame(self, method: str, line: str) -> None:
        if len(self._open.frames) < _MOST_FRAMES and len(line) < _MOST_CHARACTERS:
            self._open.frames.append(method)
            if len(self.frame_lines) < _MOST_FRAMES:
                self.frame_lines[method] = line

    def add_common_frames(self, count: int) -> None:
        """Those that it shares with the throwable that it caused, or that has suppressed it."""
        if count and self._open is self._parts[-1]:
            outer = self._parts[-2].frames if len(self._parts) > 1 else self.around
            self._open.frames += outer[-count:]
            del self._open.frames[_MOST_FRAMES:]

    def add_text(self, line: str) -> None:
        is_awaited = self._open.type.endswith(".VerifyError") and "\n" not in self._open.message
        if is_awaited and (place := _LOCATION.search(line[:_MOST_CHARACTERS])):
            self._open.message += f"\nLocation: {place[0]}"


def traces(lines: Iterable[tuple[int, str]]) -> Iterator[Trace | Mention]:
    #: A trace, and then the suppressed ones that the current line is within.
    nest: list[Trace] = []
    gap, is_cause_next = 0, False
    for number, line in lines:
        frame = FRAME.search(line) if "(" in line else None
        is_header = not frame or _MENTION.search(line, 0, frame.start())
        parts = _throwables(line.removesuffix(GUESSED)) if is_header else []
        if is_header and (mention := _mention(line, parts)):
            yield Mention(number, mention)
        if parts and gap and nest and not nest[-1].frames and _is_in_brackets(line, parts):
            nest[-1].quote(parts)
        elif parts:
            caption, indent = ("Caused by", 0) if is_cause_next else _caption(line)
            yield from _place(parts, caption, Trace(number, indent), nest)
            nest[-1].is_guessed |= line.endswith(GUESSED) and _is_of_loading(parts)
        elif not nest:
            continue
        elif frame:
            if gap and nest[-1].frames:  # They are of a throwable with an unusual name.
                yield from _place([_Part("", "")], "", Trace(number), nest)
            nest[-1].add_frame(frame[1].rstrip(), line)
        elif "... " in line and (more := _MORE.search(line)):
            nest[-1].add_common_frames(int(more[1]))
        else:
            nest[-1].add_text(line)
            gap, is_cause_next = gap + 1, line.strip().lower() == "root cause"
            if gap > _LONGEST_GAP:
                yield from _closed(nest, 0)
            continue
        gap, is_cause_next, nest[-1].last_line = 0, False, number
    yield from _closed(nest, 0)


def is_of_a_trace(line: str) -> bool:
    """Whether it is one of the lines that Java prints, whatever stands before it."""
    line = line[:_MOST_CHARACTERS]
    is_frame = "(" in line and FRAME.search(line)
    is_header = any(": " in each[0] for each in _THROWABLE.finditer(line))
    return bool(is_frame or is_header or _CAPTION.search(line) or _MORE.search(line))


def _is_in_brackets(line: str, parts: Sequence[_Part]) -> bool:
    """As a message of several lines may quote its cause. The frames below are not the cause's."""
    return f"[{parts[0].type}" in line and line.rstrip().endswith("]") and not _CAPTION.search(line)


def _is_of_loading(parts: Sequence[_Part]) -> bool:
    return bool(parts) and f"{parts[-1].type}: ".endswith(_LAST_OF_A_LINE)


def _mention(line: str, parts: Sequence[_Part]) -> str | None:
    may_have_one = ("Error" in line or "Exception" in line) and not _is_of_loading(parts)
    found = _MENTION.search(line) if may_have_one else None
    return messages.TYPES[found[1]] if found else None


def _place(parts: list[_Part], caption: str, new: Trace, nest: list[Trace]) -> Iterator[Trace]:
    """Adds a throwable to the trace that it belongs to, and gives those that it ends."""
    if caption and nest:
        is_sibling = caption == "Suppressed"
        within = sum(each.indent + is_sibling <= new.indent for each in nest[1:_MOST_LINKS])
        yield from _closed(nest, 1 + within)
    # Causes without any frames between them, as `grep` leaves them, may be of different errors.
    if caption in ("Caused by", "Wrapped by") and nest and nest[-1].frames:
        nest[-1].add(parts, is_wrapper=caption == "Wrapped by")
        return
    if caption != "Suppressed":
        yield from _closed(nest, 0)
    new.around = nest[-1].frames if nest else ()
    new.add(parts)
    nest.append(new)


def _closed(nest: list[Trace], keep: int) -> Iterator[Trace]:
    ended = nest[keep:]
    del nest[keep:]
    return iter(ended)


def _caption(line: str) -> tuple[str, int]:
    """Such as `Caused by`, with the width of the space before it."""
    found = _CAPTION.search(line)
    if not found:
        return "", 0
    return found[1], found.start() - len(line[: found.start()].rstrip())


def _throwables(line: str) -> list[_Part]:
    """The first that the line names, and then the causes that its message quotes."""
    if not ("Error" in line or "Exception" in line or "Throwable" in line or "Failure" in line):
        return []
    found: list[re.Match[str]] = []
    for each in _THROWABLE.finditer(line):
        found = [*found[-_MOST_LINKS:], each]
        if each[0].endswith(_LAST_OF_A_LINE):
            break
    ends = [each.start() for each in found[1:]] + [len(line)]
    return [
        _Part(each[1][-_MOST_CHARACTERS:], _message(line[each.end() : end]))
        for each, end in zip(found, ends, strict=False)
    ]


def _message(text: str) -> str:
    """Without the end of the sentence in which a logger has quoted it."""
    text = text[:_MOST_CHARACTERS]
    if text.count('"') % 2:
        text = text.rpartition('"')[0]
    if text.count("]") > text.count("["):
        text = text.rpartition("]")[0]
    return text.strip().removesuffix("; nested exception is")
