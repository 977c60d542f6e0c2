"""Puts together the lines of a trace that a console or a mail has broken."""

import re
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from wholoaded import messages
from wholoaded.analysis.logs import stacks
from wholoaded.model.jvm_names import CLASS
from wholoaded.model.traces import Link

Numbered = tuple[int, str]

_TYPES = tuple(messages.TYPES.values())
_LONGEST_TYPE = max(map(len, _TYPES))
_HEADER = re.compile(rf"({'|'.join(map(re.escape, _TYPES))})(?::\s*(.*?))?\s*$")
_UNFINISHED_FRAME = re.compile(r"(?:^|\t| {2})at(?: [^\s()]*(?:\([^()]*)?)?$")
_WORD = re.compile(rf"[./]?{CLASS}")
#: Into how many more lines one may have been broken.
_MOST_PIECES = 8
_LONGEST = 2000


def rejoined(lines: Iterable[Numbered]) -> Iterator[Numbered]:
    ahead: deque[Numbered] = deque()
    for each in lines:
        ahead.append(each)
        if len(ahead) > _MOST_PIECES + 1:
            yield _first(ahead)
    while ahead:
        yield _first(ahead)


def _first(ahead: deque[Numbered]) -> Numbered:
    """Takes the first line, and the pieces that belong to it."""
    number, line = ahead.popleft()
    is_a_whole_frame = line.endswith((")", "]")) and line.lstrip().startswith("at ")
    if not ahead or is_a_whole_frame or len(line) > _LONGEST:
        return number, line
    for _ in range(_pieces_of_the_type(line, ahead)):
        line += ahead.popleft()[1]
    if ("Error" in line or "Exception" in line) and (header := _HEADER.search(line)):
        following = [each for _, each in ahead]
        is_broken = ahead[0][0] != number or _before_the_stack(following)  # And not only marked up.
        message, taken = _message(header[1], header[2] or "", following if is_broken else ())
        if taken:
            line = f"{line[: header.end(1)]}: {message}"
    elif "at" in line and not line.endswith(")") and _UNFINISHED_FRAME.search(line):
        line, taken = _frame(line, [each for _, each in ahead])
    else:
        taken = 0
    for _ in range(taken):
        ahead.popleft()
    return number, line


def _pieces_of_the_type(line: str, ahead: Iterable[Numbered]) -> int:
    """How many more lines it takes to finish the type that this one ends in, with its colon."""
    rest = ""
    for taken, (_, piece) in enumerate(islice(ahead, 2), 1):
        word, colon, _ = piece[:_LONGEST_TYPE].partition(":")
        rest += word
        if " " in rest or rest.endswith(_TYPES):
            break
        if (word or colon) and (line[-_LONGEST_TYPE:] + rest).endswith(_TYPES):
            return taken + (not colon and _next_is_colon(ahead, taken))
    return 0


def _next_is_colon(ahead: Iterable[Numbered], position: int) -> bool:
    return any(each.startswith(":") for _, each in islice(ahead, position, position + 1))


def _is_another_line(line: str) -> bool:
    return stacks.is_of_a_trace(line) or _UNFINISHED_FRAME.search(line[:_LONGEST]) is not None


def _frame(line: str, following: Sequence[str]) -> tuple[str, int]:
    whole = f"{line} " if line.endswith("at") and line[-3:-2].isspace() else line
    for taken, piece in enumerate(following[:3], 1):
        if _is_another_line(piece) or len(piece) > _LONGEST:
            break
        whole += f" {piece}" if whole.endswith(("(Native", "(Unknown")) else piece.strip()
        if stacks.FRAME.search(whole):
            return whole, taken
    return line, 0


def _message(kind: str, begun: str, following: Sequence[str]) -> tuple[str, int]:
    """The whole of it, and how many of the following lines that took."""
    if kind.endswith("VerifyError") and begun:  # That has many lines by itself.
        return begun, 0
    if pieces := _before_the_stack(following):
        return _joined(kind, begun, pieces), len(pieces)
    piece = following[0].strip() if following and not _is_another_line(following[0]) else ""
    if not piece or len(piece) > _LONGEST:
        return begun, 0
    if begun.count("(") > begun.count(")") or begun.count("'") % 2:
        return _joined(kind, begun, [piece]), 1
    if " " in begun or not _WORD.fullmatch(piece):
        return begun, 0
    # Without a stack below it, a lone word may as well be the log's next line.
    if "." in piece or "/" in piece or begun.endswith((".", "/")):
        return begun + piece + (stacks.GUESSED if begun else ""), 1
    return (begun + stacks.GUESSED, 1) if begun else (begun, 0)


def _before_the_stack(following: Sequence[str]) -> list[str]:
    """What stands between a header and its first frame, without the prefix of that frame."""
    end = next((n for n, each in enumerate(following) if _is_another_line(each)), 0)
    first = following[end][:_LONGEST] if end else ""
    frame = stacks.FRAME.search(first) or _UNFINISHED_FRAME.search(first)
    prefix = len(first[: frame.start()].rstrip()) if frame else 0
    return [each[prefix:_LONGEST].strip() for each in following[:end]] if frame else []


def _joined(kind: str, begun: str, pieces: Sequence[str]) -> str:
    """A break may have been within a word or in the place of a space."""
    tight, loose = begun + "".join(pieces), " ".join((begun, *pieces)).strip()
    if tight == loose or _subject(kind, begun) == _subject(kind, tight) == _subject(kind, loose):
        return loose
    for text in tight, loose:
        _, name, member = _subject(kind, text)
        if ": " in (member or "") or (" " not in text and (name or member)):
            return text
    # The lines may also be those of another thread.
    if _subject(kind, loose)[0] == _subject(kind, begun)[0] and any(_subject(kind, begun)[1:]):
        return begun + stacks.GUESSED
    return (loose if any(_subject(kind, loose)[1:]) else tight) + stacks.GUESSED


def _subject(kind: str, message: str) -> tuple[str | None, str | None, str | None]:
    """The kind of fault, the class and the member that a message tells of."""
    reading = messages.read(Link(kind, message))
    return (reading.kind, reading.name, reading.member) if reading else (None, None, None)
