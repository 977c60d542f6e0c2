"""Reads a pom.xml, with the line of each element."""

import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from wholoaded.model.artifacts import Coordinates
from wholoaded.projects.mentions import Mention, Role, text_of

POM = "pom.xml"


def read(file: Path) -> Element:
    """Each element has the attribute `line`. A POM that is absent or damaged is empty."""
    builder, parser = TreeBuilder(), expat.ParserCreate()
    parser.UseForeignDTD(True)  # Maven knows the entities of HTML. This has them skipped.
    parser.StartElementHandler = lambda tag, _: builder.start(
        tag, {"line": str(parser.CurrentLineNumber)}
    )
    parser.EndElementHandler = builder.end
    parser.CharacterDataHandler = builder.data
    try:
        parser.Parse(text_of(file), True)
    except expat.ExpatError:
        return Element("project")
    return builder.close()


def text(element: Element, child: str) -> str:
    return element.findtext(child, "").strip()


def mentions(files: Sequence[Path]) -> Iterator[Mention]:
    """Of these POMs, the nearest first. A POM without a property takes it from the others."""
    projects = {file: read(file) for file in files}
    own = {file: _properties(file, project) for file, project in projects.items()}
    inherited = {name: each for file in reversed(files) for name, each in own[file].items()}
    for file, project in projects.items():
        yield from own[file].values()
        for part in (project, *project.iterfind("profiles/profile")):
            yield from _listed(file, part, inherited | own[file])


def _properties(file: Path, project: Element) -> dict[str, Mention]:
    return {
        each.tag: Mention(Role.VERSION, Coordinates("", each.tag, text(each, ".")), file, _at(each))
        for each in project.iterfind("properties/*")
    }


def _listed(file: Path, part: Element, properties: Mapping[str, Mention]) -> Iterator[Mention]:
    def named(element: Element) -> Coordinates:
        written = (text(element, "groupId"), text(element, "artifactId"))
        found = ((each, _property(each, properties)) for each in written)
        return Coordinates(*(value.library.version if value else each for each, value in found))

    for listed in (*part.iterfind("dependencies"), *part.iterfind("dependencyManagement/*")):
        yield Mention(Role.LIST, Coordinates("", ""), file, _at(listed))
        for dependency in (each for each in listed if text(each, "scope") != "test"):
            library = named(dependency).at(text(dependency, "version"))
            if value := _property(library.version, properties):
                library = library.at(value.library.version)
                yield Mention(Role.DEPENDENCY, library, value.file, value.line)
            else:
                line = _at(dependency, "version" if library.version else "artifactId")
                yield Mention(Role.DEPENDENCY, library, file, line)
            for each in dependency.iterfind("exclusions/exclusion"):
                yield Mention(Role.EXCLUSION, named(each), file, _at(each, "artifactId"))


def _property(written: str, properties: Mapping[str, Mention]) -> Mention | None:
    """The one that holds the value of `${name}`, which may be through others."""
    found, left = None, dict(properties)
    while (name := re.fullmatch(r"\$\{(.+)}", written)) and name[1] in left:
        found = left.pop(name[1])
        written = found.library.version
    return found


def _at(element: Element, child: str = ".") -> int:
    return int(next(element.iterfind(child), element).attrib["line"])
