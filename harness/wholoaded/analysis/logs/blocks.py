"""The lines of a log that are near an error. Most of a log is passed over a block at a time."""

import codecs
import gzip
import io
from collections.abc import Iterator
from typing import TextIO, cast

from wholoaded.analysis.live import messages
from wholoaded.analysis.logs import lines

#: In characters. A trace is read whole if it lies within a block of its error, on either side.
_BLOCK = 1 << 16
#: A line is cut into pieces after about this many.
_LONGEST_LINE = 1 << 20
_GZIP = b"\x1f\x8b"
_TELLTALES = (*messages.THROWABLES, *lines.TELLTALES)


def decoded(stream: io.BufferedReader) -> TextIO:
    """A rotated log is often compressed, and PowerShell saves one as UTF-16."""
    if stream.peek(2).startswith(_GZIP):
        stream = io.BufferedReader(cast("io.RawIOBase", gzip.GzipFile(fileobj=stream)))
    is_wide = stream.peek(2).startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    return io.TextIOWrapper(stream, "utf-16" if is_wide else "utf-8-sig", errors="replace")


def near_errors(text: TextIO) -> Iterator[tuple[int, str]]:
    """Each line with its number."""
    number, follows_error = 1, False
    passed_over = (number, "")
    while block := text.read(_BLOCK) + text.readline(_LONGEST_LINE):
        has_error = any(each in block for each in _TELLTALES)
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
