"""What the POM inside a jar says of that jar's dependencies. A parent POM is never read."""

import re
from dataclasses import dataclass
from xml.etree import ElementTree

from wholoaded.model.artifacts import Coordinates


@dataclass(frozen=True)
class Dependency:
    """`version` is empty where a parent would give it."""

    group: str
    name: str
    version: str
    scope: str
    optional: bool

    def __str__(self) -> str:
        return ":".join(filter(None, (self.group, self.name, self.version)))

    @property
    def coordinates(self) -> Coordinates:
        return Coordinates(self.group, self.name, self.version)

    @property
    def is_required(self) -> bool:
        """Whether Maven would bring it along with the jar."""
        return self.scope in ("compile", "runtime") and not self.optional


def dependencies(pom: str) -> list[Dependency]:
    """Those outside any profile. A POM that is damaged has none."""
    try:
        project = ElementTree.fromstring(pom.lstrip("\ufeff \r\n"))
    except ElementTree.ParseError:
        return []
    values = _properties(project)

    def text(element: ElementTree.Element, name: str) -> str:
        written = (element.findtext(f"{{*}}{name}") or "").strip()
        filled = re.sub(r"\$\{([^}]*)\}", lambda each: values.get(each[1], each[0]), written)
        return "" if "${" in filled else filled

    return [
        Dependency(
            text(each, "groupId"),
            text(each, "artifactId"),
            text(each, "version"),
            text(each, "scope") or "compile",
            optional=(each.findtext("{*}optional") or "false").strip() != "false",
        )
        for each in project.iterfind("{*}dependencies/{*}dependency")
    ]


def _properties(project: ElementTree.Element) -> dict[str, str]:
    values = {
        each.tag.rpartition("}")[2]: (each.text or "").strip()
        for each in project.iterfind("{*}properties/*")
    }
    for name in ("groupId", "version"):
        inherited = project.findtext(f"{{*}}parent/{{*}}{name}") or ""
        values[f"project.{name}"] = (project.findtext(f"{{*}}{name}") or inherited).strip()
    return values
