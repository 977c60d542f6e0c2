"""Random Tomcat deployments: a few names, with copies in many of the places that are searched."""

from collections.abc import Mapping
from typing import ClassVar
from xml.etree.ElementTree import Element, SubElement, fromstring, tostring

from wholoaded.spi.explorer import Dice, Document, Explorer, Keeps, KeyPath

#: Classes of the JDK, the launcher and Tomcat. An empty copy above the webapp would break Tomcat.
_PROVIDED = ("javax.sql.DataSource", "org.apache.juli.logging.Log", "org.apache.catalina.Globals")
_NAMES = (
    *_PROVIDED,
    "javax.sql.X",
    "org.apache.catalina.X",
    "org.apache.tomcat.jdbc.X",
    "javax.annotation.X",
    "jakarta.annotation.X",
)
_TIERS = (
    ("files", "base/lib/common.jar"),
    ("files", "base/shared.jar"),
    ("class_path", "system.jar"),
)
#: The kind of resource set, the suffix of its base, and where it is mounted.
_MOUNTS = (
    ("Dir", "/", "/WEB-INF/classes"),
    ("Jar", ".jar", "/WEB-INF/classes"),
    ("File", ".jar", "/WEB-INF/lib/a.jar"),
    ("File", ".jar", "/WEB-INF/lib/mounted.jar"),
)
_RANKS = ("PreResources", "JarResources", "PostResources")
_VIAS = ("load", "for-name", "resource", "resources")


class TomcatExplorer(Explorer):
    tables = ("webapps", "jars")
    key_traits: ClassVar[Mapping[str, str]] = {
        "install": "late install",
        "packed": "unit in a folder",
        "unpack_wars": "packed WAR",
    }
    ways = frozenset({"common loader", "shared.loader", "system loader", *_RANKS})
    compound_key = "context"

    def draw(self, dice: Dice) -> Document:
        names = ["p.X", "p.Y", *dice.several(_NAMES, 0, 2)]
        case: Document = {"unpack_wars": False} if dice.chance(2) else {}
        case |= {"files": {}, "class_path": {}}
        if dice.chance(5):  # These need a JVM of their own.
            for table, path in dice.several(_TIERS, 1, 3):
                case[table][path] = _jar(dice, [each for each in names if each not in _PROVIDED])
        if "base/shared.jar" in case["files"]:
            case["properties"] = {"shared.loader": "${catalina.base}/shared.jar"}
        units = ["/a", "/b"][: dice.pick((1, 2))]
        case["webapps"] = {unit: _webapp(dice, names, case["files"]) for unit in units}
        return case | {"steps": dice.questions(names, units, _VIAS, 12)}

    def entry_traits(self, path: KeyPath, name: str) -> list[str]:
        if path == ("files",) and name.startswith("base/lib/"):
            return ["common loader"]
        return super().entry_traits(path, name)

    def prune(self, case: Document, path: KeyPath, value: str, keeps: Keeps) -> str:
        context = _pruned(case, path, fromstring(value), keeps)
        return tostring(context, "unicode") if len(context) or context.attrib else ""


def _pruned(case: Document, path: KeyPath, element: Element, keeps: Keeps) -> Element:
    """A mount keeps all its attributes, since it needs them."""
    attributes = {
        name: value
        for name, value in element.items()
        if element.tag in _RANKS or keeps((*path, name), [name])
    }
    copy = Element(element.tag, attributes)
    for number, child in enumerate(element):
        if keeps((*path, number), _traits(case, child)):
            copy.append(_pruned(case, (*path, number), child, keeps))
    return copy


def _traits(case: Document, element: Element) -> list[str]:
    base = element.get("base", "").partition("/")[2]
    if not base:
        return []
    traits = [element.tag, element.get("className", "").rpartition(".")[2]]
    is_there = {base, f"{base}/"} & set(case.get("files", ()))
    return traits if is_there else [*traits, "missing base"]


def _jar(dice: Dice, names: list[str]) -> Document:
    return {"classes": dice.some(names)}


def _webapp(dice: Dice, names: list[str], files: Document) -> Document:
    """Adds what it mounts to `files`."""
    context = Element("Context")
    if dice.chance(3):
        SubElement(context, "Loader", delegate="true")
    resources = SubElement(context, "Resources")
    if dice.chance(4):
        resources.set("archiveIndexStrategy", "bloom")
    for rank in dice.some(_RANKS):
        kind, suffix, mount = dice.pick(_MOUNTS)
        base = f"mount{len(files)}{suffix}"
        files[base] = _jar(dice, names)
        SubElement(
            resources,
            rank,
            className=f"org.apache.catalina.webresources.{kind}ResourceSet",
            base=f"${{wholoaded.files}}/{base.rstrip('/')}",
            webAppMount=mount,
        )
    return {
        **_jar(dice, names),
        "jars": {name: _jar(dice, names) for name in dice.some(("a.jar", "b.jar"))},
        "context": tostring(context, "unicode"),
        **({"packed": False} if dice.chance(3) else {}),
    }
