"""A POM as XML whose elements know their place in the text, so that it can be edited in place."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from xml.parsers import expat

from wholoaded.projects.texts import Replacement, Span, Texts

#: An element to write: its tag, and its text or its children.
Tree = tuple[str, "str | Sequence[Tree]"]


@dataclass
class Element:
    tag: str
    #: With and without its tags. They are equal for one such as `<a/>`.
    outer: Span
    inner: Span
    text: str = ""
    children: list["Element"] = field(default_factory=list)

    def all(self, path: str) -> list["Element"]:
        """Those below it by these tags, of which `*` is any."""
        found = [self]
        for tag in path.split("/"):
            found = [child for each in found for child in each.children if tag in ("*", child.tag)]
        return found

    def first(self, path: str) -> "Element | None":
        return next(iter(self.all(path)), None)

    def value(self, path: str) -> str:
        found = self.first(path)
        return found.text.strip() if found else ""


def read(file: Path, texts: Texts | None = None) -> Element:
    """A file that is absent or damaged has no children."""
    # With one byte for each character, the parser's positions are those of the text.
    text = re.sub(r"[^\x00-\x7f]", "_", (texts or Texts()).of(file).replace("\ufeff", " "))
    text = re.sub(r"^\s*<\?xml[^>]*>", lambda found: " " * len(found[0]), text)
    nowhere = Span(file, 0, 0)
    above = [Element("", nowhere, nowhere)]
    parser = expat.ParserCreate()
    parser.UseForeignDTD(True)  # Maven knows the entities of HTML. This has them skipped.

    def open_element(tag: str, _: object) -> None:
        start = parser.CurrentByteIndex
        opening = Span(file, start, text.index(">", start) + 1)
        above[-1].children.append(Element(tag, opening, opening))
        above.append(above[-1].children[-1])

    def close_element(_: str) -> None:
        element, end = above.pop(), parser.CurrentByteIndex
        if text[element.outer.end - 2] != "/":
            element.inner = Span(file, element.outer.end, end)
            element.outer = Span(file, element.outer.start, text.index(">", end) + 1)

    def add_text(data: str) -> None:
        above[-1].text += data

    parser.StartElementHandler = open_element
    parser.EndElementHandler = close_element
    parser.CharacterDataHandler = add_text
    try:
        parser.Parse(text, True)
    except expat.ExpatError:
        return Element("project", nowhere, nowhere)
    return above[0].children[0]


def text_span(element: Element, texts: Texts) -> Span:
    """Its text, without the spaces and comments around it."""
    inner = element.inner
    written = re.sub(r"(?s)<!--.*?-->", lambda it: " " * len(it[0]), texts.of(inner.file))
    start = written.find(element.text.strip(), inner.start, inner.end)
    return Span(inner.file, start, start + len(element.text.strip())) if start >= 0 else inner


def added(
    parent: Element, path: str, new: Sequence[Tree], texts: Texts, is_first: bool = False
) -> Replacement:
    """Puts elements below `path`, which is made as far as it is absent. It follows the layout."""
    tags = path.split("/") if path else []
    while tags and (child := parent.first(tags[0])):
        parent, tags = child, tags[1:]
    for tag in reversed(tags):
        new = [(tag, new)]
    file = parent.outer.file
    text = texts.of(file)
    unit = _unit(text)
    own = _indent(parent, text)
    if parent.inner == parent.outer or not text[parent.inner.start : parent.inner.end].strip():
        return parent.outer, _written((parent.tag, new), own, unit)
    # By custom, versions are managed before the dependencies are listed.
    first = parent.children[0] if is_first and not tags and parent.children else None
    before = first or (parent.first("dependencies") if parent.tag == "project" else None)
    neighbour = before or (parent.children[-1] if parent.children else None)
    indent = _indent(neighbour, text) if neighbour else own and own + unit
    written = [_written(each, indent, unit) for each in new]
    if before:
        at = before.outer.start
        return Span(file, at, at), "".join(each + indent for each in written)
    at = parent.inner.start + len(text[parent.inner.start : parent.inner.end].rstrip())
    return Span(file, at, at), "".join(indent + each for each in written)


def lines(tree: Tree) -> list[str]:
    """For a person to paste."""
    return _written(tree, "\n", "  ").splitlines()


def _indent(element: Element, text: str) -> str:
    """The line break and the spaces before it. Empty unless it starts a line."""
    before = text[: element.outer.start].rpartition("\n")[2]
    return "" if before.strip("\ufeff \t") else f"\n{before.strip(chr(0xFEFF))}"


def _unit(text: str) -> str:
    found = re.search(r"\n([ \t]+)<", text)
    return found[1] if found else "  "


def _written(tree: Tree, indent: str, unit: str) -> str:
    """Coordinates hold nothing that XML would read as markup."""
    tag, content = tree
    if isinstance(content, str):
        return f"<{tag}>{content}</{tag}>"
    deeper = indent and indent + unit
    inside = "".join(deeper + _written(each, deeper, unit) for each in content)
    return f"<{tag}>{inside}{indent}</{tag}>"
