"""Context files, reduced to what bears on class loading and pointed at copies."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from wholoaded.families.tomcat.deployment import Pool
from wholoaded.families.tomcat.layout import copies
from wholoaded.layouts import classpath, settings
from wholoaded.layouts.collector import FileCollector
from wholoaded.layouts.inputs import Input
from wholoaded.model.errors import InputError

#: The attributes of Context that name no code, port or path, and bear on class loading.
_INERT = {"antiResourceLocking", "delegate", "override", "privileged", "reloadable", "unpackWAR"}
_INERT |= {"useBloomFilterForArchives", "notFoundClassResourceCacheSize"}
_INERT |= {"ignoreAnnotations", "xmlBlockExternal"}
#: Tomcat would write there, or read a file that was not reduced.
_NEVER = {"altDDName", "className", "defaultContextXml", "defaultWebXml", "workDir"}
_SETS = ("PreResources", "JarResources", "PostResources")
_CHILDREN = {
    "Context": ("JarScanner", "Loader", "Resources", "WatchedResource"),
    "JarScanner": ("JarScanFilter",),
    "Resources": _SETS,
}
#: By name, because people put classes of their own into Tomcat's packages.
_TOMCATS = {
    "org.apache.tomcat.util.scan.StandardJarScanner",
    "org.apache.tomcat.util.scan.StandardJarScanFilter",
    *(
        f"org.apache.catalina.loader.{name}"
        for name in ("WebappLoader", "WebappClassLoader", "ParallelWebappClassLoader")
    ),
    *(
        f"org.apache.catalina.webresources.{name}"
        for name in (
            "StandardRoot",
            "ExtractingRoot",
            "DirResourceSet",
            "FileResourceSet",
            "JarResourceSet",
        )
    ),
}
_OF_THE_JVM = re.compile(r"\$\{(file|java|os|user)\.")
_MAX_DEPTH = 16
_DECLARED = re.compile(rb"""<\?xml[^>]*\sencoding\s*=\s*["'](?!utf)([\w.-]+)""", re.IGNORECASE)
Expand = Callable[[str], str]


class MalformedError(InputError):
    """Tomcat cannot read it either."""


@dataclass(frozen=True)
class ConfigScope:
    """What the paths in a context file are read against. A lone WAR has no base."""

    collector: FileCollector
    base: Input | None = None
    variables: Mapping[str, str] = field(default_factory=dict)
    #: Those of server.xml, and those of the context files that hold for every webapp.
    global_pools: list[Pool] = field(default_factory=list)
    default_pools: list[Pool] = field(default_factory=list)
    #: The paths in the copy whose originals are symbolic links.
    links: list[str] = field(default_factory=list)

    def add(self, given: Input, is_whole: bool = False) -> str:
        """Adds a webapp, or the whole of a folder that one mounts."""
        path = self.collector.add(given) if is_whole else copies.add(given, self.collector)
        self.links.extend(copies.links(given, path, self.collector))
        return path

    def expand(self, text: str) -> str:
        if _OF_THE_JVM.search(text):  # Only then, since it takes a JVM to learn them.
            return settings.expand(text, self.collector.jdk_properties() | dict(self.variables))
        return settings.expand(text, self.variables)

    def find(self, written: str) -> Input | None:
        path = self.expand(written)
        found = self.base.reach(path) if self.base else Input(Path(path), Path(path).name)
        return found if path and found.path.is_absolute() and found.exists() else None


def variables(
    collector: FileCollector,
    script: Mapping[str, str] | None = None,
    properties: Mapping[str, str] | None = None,
) -> dict[str, str]:
    """Tomcat's system properties. Those of catalina.properties replace the -D options."""
    options = collector.options
    given = (each[2:].partition("=") for each in options.jvm_options if each.startswith("-D"))
    defined = {name: value for name, _, value in given}
    return {**(script or {}), **defined, **(properties or {}), **options.properties}


def parse(content: bytes, name: str, root: str = "Context") -> Element:
    """No DTD or external entity is fetched, here or by Tomcat, which gets only the elements."""
    try:
        declared = _DECLARED.match(content)  # Expat knows no GBK, Big5 or Shift_JIS.
        element = ElementTree.fromstring(
            content.decode(declared[1].decode()) if declared else content
        )
    except (LookupError, ValueError) as error:
        raise InputError(f"Cannot read the encoding of {name}.", "Save it as UTF-8.") from error
    except ElementTree.ParseError as error:
        if b"<!ENTITY" in content:
            cause = f"Cannot read {name}, which uses XML entities: {error}."
            raise InputError(cause, "Write their text in place.") from error
        raise MalformedError(f"{name} is not well-formed XML: {error}.", "Correct it.") from error
    level = [element]
    for _ in range(_MAX_DEPTH):
        level = [child for each in level for child in each]
    if level or element.tag.rpartition("}")[2] != root:
        raise MalformedError(f"{name} does not hold a {root} element as Tomcat knows it.")
    for each in element.iter():  # Tomcat reads these files without regard to namespaces.
        each.tag = each.tag.rpartition("}")[2]
    return element


def flag(element: Element, name: str, default: bool) -> bool:
    return element.get(name, str(default)).lower() == "true"


def pools(parent: Element, where: str, scope: ConfigScope) -> Iterator[Pool]:
    """The connection pools that a context declares or links to."""
    for each in parent.findall("Resource"):
        if driver := scope.expand(each.get("driverClassName", "")).strip():
            is_tomcats = each.get("factory", "org.apache.tomcat.").startswith("org.apache.tomcat.")
            yield Pool(each.get("name", ""), driver, where, is_tomcats)
    linked = {each.get("global") for each in parent.findall("ResourceLink")}
    yield from (pool for pool in scope.global_pools if pool.name in linked)


def reduce(context: Element, where: str, scope: ConfigScope) -> None:
    """Leaves no path to an original and, without --start, nothing that runs or connects."""
    for key in ("docBase", "path"):  # They have already said what is deployed, and where.
        context.attrib.pop(key, None)
    ignored = disarm(context, scope.expand, start=scope.collector.start)
    for resources in context.findall("Resources"):
        for each in list(resources):
            if each.tag in _SETS and not _redirect(each, where, scope):
                resources.remove(each)
    scope.collector.ignore(ignored, where)


def disarm(context: Element, expand: Expand = str, *, start: bool = False) -> list[str]:
    """Takes out what would write, run or connect, and names it."""
    ignored = [key for key in context.attrib if key in _NEVER or not (start or key in _INERT)]
    context.attrib = {key: value for key, value in context.items() if key not in ignored}
    return ignored if start else [*ignored, *_disarm(context, expand)]


def _disarm(parent: Element, expand: Expand) -> Iterator[str]:
    parent.attrib |= {k: expand(v) for k, v in parent.items() if k != "base"}
    for child in list(parent):
        classes = {
            # Tomcat turns an attribute into a setter, so its first letter may have either case.
            key: value
            for key, value in child.items()
            if key.lower() in ("classname", "loaderclass") and expand(value) not in _TOMCATS
        }
        if child.tag not in _CHILDREN.get(parent.tag, ()) or (child.tag in _SETS and classes):
            parent.remove(child)
            detail = child.get("className") or child.get("name")
            yield f"<{child.tag} {detail}>" if detail else f"<{child.tag}>"
        else:
            child.attrib = {key: value for key, value in child.items() if key not in classes}
            yield from (f"{key}={value}" for key, value in classes.items())
            yield from _disarm(child, expand)


def _redirect(resources: Element, where: str, scope: ConfigScope) -> bool:
    """Points a set of resources at a copy, if it can hold classes and is on this machine."""
    collector, written = scope.collector, resources.get("base", "")
    mount = scope.expand(resources.get("webAppMount", "/")).rstrip("/")
    found = scope.find(written)
    mention = f"<{resources.tag} {written}> in {where}"
    if mount and not mount.startswith("/WEB-INF"):
        collector.skip(mention, f"it is mounted at {mount}, where no class is sought")
        return False
    if found is None:
        if mount in ("", "/WEB-INF") or mount.startswith(("/WEB-INF/classes", "/WEB-INF/lib")):
            collector.cannot_examine(written, f"{where} mounts it, and it is not on this machine")
        else:
            collector.skip(mention, "its base is not on this machine")
        return False
    if found.is_file():  # Tomcat lists a mounted file only if its name is the mount's.
        collector.names[path := classpath.place(found.path)] = found.name
        collector.add(found, path)
    else:
        is_whole = bool(mount) or resources.get("internalPath", "/") != "/"
        path = scope.add(found, is_whole)
    resources.set("base", f"${{wholoaded.files}}/{path}")
    return True
