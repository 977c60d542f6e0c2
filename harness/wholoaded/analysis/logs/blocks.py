"""The lines of a log that are near an error. Most of a log is passed over a block at a time."""

import codecs
import gzip
import io
import re
from collections.abc import Iterator
from typing import TextIO, cast

from wholoaded import messages
from wholoaded.analysis.logs import records
from wholoaded.messages import foreseen

#: In characters. A trace is read whole if it lies within a block of its error, on either side.
_BLOCK = 1 << 16
#: A line is cut into pieces after about this many.
_LONGEST_LINE = 1 << 20
_GZIP = b"\x1f\x8b"
_TELLTALES = (*messages.THROWABLES, *records.TELLTALES, *foreseen.TELLTALES)
#: A log that was truncated under its writer begins with zeros. So many are passed over.
_MOST_ZEROS = 1 << 30
#: Text has hardly any of these. Random bytes have one in ten, and a heap dump has more.
_CONTROL = re.compile(rb"[\0-\x08\x0e-\x1a\x1c-\x1f]")
_LEAST_SAMPLE = 1024


class NoTextError(Exception):
    pass


def decoded(stream: io.BufferedReader) -> TextIO:
    """A rotated log is often compressed, and PowerShell saves one as UTF-16."""
    if stream.peek(2).startswith(_GZIP):
        stream = io.BufferedReader(cast("io.RawIOBase", gzip.GzipFile(fileobj=stream)))
    head = _after_zeros(stream)
    is_wide = head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    if not is_wide and len(_CONTROL.findall(head)) * 12 > max(len(head), _LEAST_SAMPLE):
        raise NoTextError
    return io.TextIOWrapper(stream, "utf-16" if is_wide else "utf-8-sig", errors="replace")


def _after_zeros(stream: io.BufferedReader) -> bytes:
    """Passes over them, and gives the next bytes without taking those."""
    left = _MOST_ZEROS
    while (head := stream.peek(1)).startswith(b"\0") and left > 0:
        zeros = len(head) if head == bytes(len(head)) else len(head) - len(head.lstrip(b"\0"))
        left -= len(stream.read(zeros))
    return head


def near_errors(text: TextIO) -> Iterator[tuple[int, str]]:
    """Each line with its number."""
    number, follows_error = 1, False
    passed_over = (number, "")
    while block := text.read(_BLOCK) + text.readline(_LONGEST_LINE):
        unbroken = block.replace("\n", "")  # A console may have wrapped a line within the word.
        has_error = any(each in unbroken for each in _TELLTALES)
        if has_error:
            yield from _numbered(*passed_over)
        if has_error or follows_error:
            yield from _numbered(number, block)
            passed_over = (number, "")
        else:
            passed_over = (number, block)
        number, follows_error = number + block.count("\n"), has_error


def _numbered(first: int, block: str) -> Iterator[tuple[int, str]]:
    return enumerate(block.split("\n"), first)
