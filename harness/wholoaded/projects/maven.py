"""Where a pom.xml names libraries, and how one more is written into it."""

import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from wholoaded.model.artifacts import Coordinates
from wholoaded.projects import xml
from wholoaded.projects.mentions import Mention, Role
from wholoaded.projects.texts import Replacement, Texts
from wholoaded.projects.xml import Element, Tree

POM = "pom.xml"


def mentions(files: Sequence[Path], texts: Texts) -> Iterator[Mention]:
    """Of these POMs, the nearest first. A POM without a property takes it from the others."""
    projects = {file: xml.read(file, texts) for file in files}
    own = {file: _properties(project, texts) for file, project in projects.items()}
    inherited = {name: each for file in reversed(files) for name, each in own[file].items()}
    for file, project in projects.items():
        yield from own[file].values()
        reader = _Reader(inherited | own[file], texts)
        for part in (project, *project.all("profiles/profile")):
            yield from reader.listed(part)
        yield from (reader.library(each, Role.MANAGED) for each in project.all("parent"))


def with_dependencies(pom: Path, libraries: Sequence[Coordinates], texts: Texts) -> Replacement:
    return xml.added(xml.read(pom, texts), "dependencies", list(map(dependency, libraries)), texts)


def with_managed(
    pom: Path, libraries: Sequence[Coordinates], texts: Texts, are_boms: bool = False
) -> Replacement:
    """The first BOM that has a library gives its version."""
    more = (("type", "pom"), ("scope", "import")) if are_boms else ()
    new = [dependency(each, *more) for each in libraries]
    path = "dependencyManagement/dependencies"
    return xml.added(xml.read(pom, texts), path, new, texts, is_first=are_boms)


def with_properties(pom: Path, values: Mapping[str, str], texts: Texts) -> Replacement:
    return xml.added(xml.read(pom, texts), "properties", list(values.items()), texts)


def with_exclusion(of: Mention, library: Coordinates, texts: Texts) -> Replacement:
    """`of` is a dependency."""
    assert of.whole
    project = xml.read(of.whole.file, texts)
    listed = (*project.all("dependencies/*"), *project.all("profiles/profile/dependencies/*"))
    element = next(each for each in listed if each.outer == of.whole)
    return xml.added(element, "exclusions", [exclusion(library)], texts)


def dependency(library: Coordinates, *more: Tree) -> Tree:
    return "dependency", (*_named(library), ("version", library.version), *more)


def exclusion(library: Coordinates) -> Tree:
    return "exclusion", _named(library)


def _named(library: Coordinates) -> tuple[Tree, Tree]:
    return ("groupId", library.group), ("artifactId", library.name)


def _properties(project: Element, texts: Texts) -> dict[str, Mention]:
    return {
        each.tag: Mention(
            Role.VERSION, Coordinates("", each.tag, each.text.strip()), xml.text_span(each, texts)
        )
        for each in project.all("properties/*")
    }


class _Reader:
    def __init__(self, properties: Mapping[str, Mention], texts: Texts) -> None:
        self._properties = properties
        self._texts = texts

    def listed(self, part: Element) -> Iterator[Mention]:
        lists = {"dependencies": Role.DEPENDENCY, "dependencyManagement/*": Role.MANAGED}
        for path, role in lists.items():
            for listed in part.all(path):
                yield Mention(Role.LIST, Coordinates("", ""), listed.outer)
                for each in (each for each in listed.children if each.value("scope") != "test"):
                    yield self.library(each, role)
                    yield from self._exclusions(each)

    def library(self, element: Element, role: Role) -> Mention:
        library = self._name(element).at(element.value("version"))
        if value := self._property(library.version):
            return Mention(role, library.at(value.library.version), value.at, element.outer)
        place = element.first("version" if library.version else "artifactId") or element
        return Mention(role, library, xml.text_span(place, self._texts), element.outer)

    def _exclusions(self, element: Element) -> Iterator[Mention]:
        for listed in element.all("exclusions"):
            for each in listed.children:
                name = each.first("artifactId") or each
                whole = each if listed.children[1:] else listed
                yield Mention(Role.EXCLUSION, self._name(each), name.outer, whole.outer)

    def _name(self, element: Element) -> Coordinates:
        written = (element.value("groupId"), element.value("artifactId"))
        found = ((each, self._property(each)) for each in written)
        return Coordinates(*(value.library.version if value else each for each, value in found))

    def _property(self, written: str) -> Mention | None:
        """The one that holds the value of `${name}`, which may be through others."""
        found, left = None, dict(self._properties)
        while (name := re.fullmatch(r"\$\{(.+)}", written)) and name[1] in left:
            found = left.pop(name[1])
            written = found.library.version
        return found
