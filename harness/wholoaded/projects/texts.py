"""The texts of build files, exactly as they are saved, and with changes that are not yet."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path


@dataclass(frozen=True, order=True)
class Span:
    """A part of a file's text. An empty one is a place to put something."""

    file: Path
    start: int
    end: int


#: What is to stand in the place of a span.
Replacement = tuple[Span, str]


@dataclass(frozen=True)
class Texts:
    edited: Mapping[Path, str] = field(default_factory=dict)

    def of(self, file: Path) -> str:
        return self.edited[file] if file in self.edited else saved(file)

    def line_of(self, span: Span) -> int:
        return self.of(span.file).count("\n", 0, span.start) + 1

    def with_all(self, replacements: Iterable[Replacement]) -> "Texts":
        """A new line ends as those of its file do."""
        edited = dict(self.edited)
        for span, new in sorted(dict(replacements).items(), reverse=True):
            text = edited.get(span.file) or self.of(span.file)
            lines = new.replace("\n", "\r\n") if "\r\n" in text else new
            edited[span.file] = text[: span.start] + lines + text[span.end :]
        return Texts({file: text for file, text in edited.items() if text != saved(file)})

    def with_its_line(self, span: Span) -> Span:
        """The whole of its lines, if nothing else is on them."""
        text = self.of(span.file)
        start = text.rfind("\n", 0, span.start) + 1
        end = text.find("\n", span.end) + 1 or len(text)
        is_alone = not (text[start : span.start] + text[span.end : end]).strip()
        return Span(span.file, start, end) if is_alone else span


def saved(file: Path) -> str:
    """Empty if it cannot be read. `encoded` gives the very bytes back, in whatever encoding."""
    try:
        return file.read_bytes().decode("utf-8", "surrogateescape")
    except OSError:
        return ""


def encoded(text: str) -> bytes:
    return text.encode("utf-8", "surrogateescape")
