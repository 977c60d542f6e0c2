"""A CATALINA_BASE: the webapps that its default host would deploy, and what they all share."""

import re
import warnings
from collections.abc import Iterator
from dataclasses import dataclass, replace
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from wholoaded.families.tomcat.deployment import BASE
from wholoaded.families.tomcat.layout import contexts, loaders
from wholoaded.families.tomcat.layout.contexts import ConfigScope
from wholoaded.layouts import settings
from wholoaded.layouts.collector import FileCollector
from wholoaded.layouts.inputs import Input
from wholoaded.model.errors import InputError

_SIGNS = ("webapps", "conf/server.xml", "conf/catalina.properties", "conf/Catalina")
_STOCK = (
    b'<Server><Service><Engine name="Catalina"><Host name="localhost"/></Engine></Service></Server>'
)
_STRUCTURE = ("Server", "Service", "Engine", "Host")
_HOST_ATTRIBUTES = {"name", "appBase", "xmlBase", "unpackWARs", "deployXML", "deployIgnore"}
_HOST_ATTRIBUTES |= {"autoDeploy", "deployOnStartup"}


@dataclass(frozen=True)
class Webapp:
    """`name` is a base name, as `a#b##2`. `context` is an outer file's name and content."""

    name: str
    content: Input
    context: tuple[str, bytes] | None = None

    @classmethod
    def at(cls, content: Input) -> "Webapp":
        return cls(content.path.name if content.is_dir() else content.path.stem, content)


def is_webapp(given: Input) -> bool:
    return (given / "WEB-INF").is_dir() or given.path.suffix.lower() == ".war"


def is_base(given: Input) -> bool:
    return not is_webapp(given) and any((given / sign).exists() for sign in _SIGNS)


def holds_webapps(given: Input) -> bool:
    return any(map(is_webapp, given.children()))


def webapps_in(folder: Input) -> list[Webapp]:
    """WARs before folders, as Tomcat deploys them."""
    children = [
        each for each in folder.children() if each.path.name.upper() not in ("META-INF", "WEB-INF")
    ]
    wars = [each for each in children if each.is_file() and is_webapp(each)]
    return [Webapp.at(each) for each in (*wars, *filter(Input.is_dir, children))]


class Base:
    """Its server.xml is read here and never by Tomcat, so none of its ports is opened."""

    def __init__(self, root: Input, collector: FileCollector) -> None:
        self._collector = collector
        self._server = root / "conf/server.xml"
        properties = settings.properties(root / "conf/catalina.properties")
        homes = ("catalina.base", "catalina.home") if loaders.is_home(root) else ("catalina.base",)
        variables = properties | dict.fromkeys(homes, str(root.path))
        self.scope = ConfigScope(collector, root, variables)
        loaders.add(root, properties, self.scope)

        engine, self._host = self._default_host()
        self.unpack_wars = contexts.flag(self._host, "unpackWARs", True)
        self._apps = root.reach(self._host.get("appBase", "webapps"))
        usual = f"conf/{engine.get('name', 'Catalina')}/{self._host.get('name', 'localhost')}"
        self._descriptors = root.reach(self._host.get("xmlBase", usual))
        self._add_default(root / "conf/context.xml", "context.xml")
        host_default = "context.xml.default"
        self._add_default(self._descriptors / host_default, f"Catalina/localhost/{host_default}")
        if collector.start and (root / "conf/web.xml").is_file():
            collector.files[f"{BASE}/conf/web.xml"] = root.path / "conf/web.xml"
        for script in (root / "bin/setenv.sh", root / "bin/setenv.bat"):
            if script.exists():
                collector.skip(script.name, "no script is run; give its options with --jvm-option")

    def webapps(self) -> Iterator[Webapp]:
        """In the order in which Tomcat deploys. The first of each name is the one that it takes."""
        found = {each.name: each for each in reversed(webapps_in(self._apps))}
        found = {name: self._unpacked(webapp) for name, webapp in found.items()}
        for context in self._host.findall("Context"):
            path = self.scope.expand(context.get("path", ""))
            name = path.strip("/").replace("/", "#") or "ROOT"
            yield from self._described(name, context, self._server.name, found)
        if not any(
            contexts.flag(self._host, key, True) for key in ("autoDeploy", "deployOnStartup")
        ):
            self._collector.skip(self._apps.name, "its host deploys nothing by itself")
            return
        for file in self._descriptors.children():
            if file.path.suffix.lower() == ".xml" and file.is_file():
                yield from self._from_descriptor(file, found)
        for webapp in found.values():
            if self._ignores(webapp.content.path.name):
                self._collector.skip(webapp.content.name, "deployIgnore matches it")
            elif contexts.flag(self._host, "deployXML", True):
                yield webapp
            else:
                yield replace(webapp, context=(self._server.name, b"<Context/>"))

    def _default_host(self) -> tuple[Element, Element]:
        text = self._server.path.read_bytes() if self._server.is_file() else _STOCK
        server = contexts.parse(text, self._server.name, "Server")
        hosts = [(each, host) for each in server.iter("Engine") for host in each.findall("Host")]
        if not hosts:
            return Element("Engine"), Element("Host")
        for element in (each for pair in hosts for each in pair):
            element.attrib = {k: self.scope.expand(v) for k, v in element.items()}
        engine, host = min(hosts, key=lambda it: it[0].get("defaultHost") != it[1].get("name"))
        for other in (each for _, each in hosts if each is not host):
            why = "only the default host is read; give its appBase as one more path"
            self._collector.skip(f"the host {other.get('name')} in {self._server.name}", why)
        parts = [part.tag for tag in _STRUCTURE for each in server.iter(tag) for part in each]
        ignored = [f"<{tag}>" for tag in parts if tag not in (*_STRUCTURE, "Context")]
        ignored += sorted(set(host.attrib) - _HOST_ATTRIBUTES)
        self._collector.ignore(ignored, self._server.name)
        return engine, host

    def _add_default(self, file: Input, at: str) -> None:
        if file.is_file():
            context = contexts.parse(file.path.read_bytes(), file.name)
            contexts.reduce(context, file.name, self.scope)
            self._collector.files[f"{BASE}/conf/{at}"] = ElementTree.tostring(context)

    def _unpacked(self, webapp: Webapp) -> Webapp:
        """Tomcat keeps the folder beside a WAR, unless it can tell that the WAR has changed."""
        folder, war = self._apps / webapp.name, webapp.content
        if folder == war or not folder.is_dir():
            return webapp
        tracker = folder / "META-INF/war-tracker"
        stale = tracker.exists() and _millisecond(tracker) != _millisecond(war)
        used, unused = (war, folder) if stale or not self.unpack_wars else (folder, war)
        if not tracker.exists():
            self._collector.skip(unused.name, f"Tomcat would run {used.name} in its place")
        return replace(webapp, content=used)

    def _from_descriptor(self, file: Input, found: dict[str, Webapp]) -> Iterator[Webapp]:
        try:
            context = contexts.parse(file.path.read_bytes(), file.name)
        except InputError as error:
            if webapp := found.pop(file.path.stem, None):
                yield replace(webapp, context=(file.name, file.path.read_bytes()))
            else:
                self._collector.notes.append(f"Skipped a webapp. {error.cause}")
            return
        written = self.scope.expand(context.get("docBase", ""))
        if written and self._apps.reach(written).path.is_relative_to(self._apps.path):
            del context.attrib["docBase"]  # Tomcat takes no docBase from inside the appBase.
            self._collector.ignore(["docBase, which lies inside the appBase"], file.name)
        yield from self._described(file.path.stem, context, file.name, found)

    def _described(
        self, name: str, context: Element, where: str, found: dict[str, Webapp]
    ) -> Iterator[Webapp]:
        written = self.scope.expand(context.get("docBase", name))
        named, own = self._apps.reach(written), found.get(name)
        choices = [named, self._apps.reach(f"{written}.war")]
        if own and own.content in choices:
            choices = [found.pop(name).content]
        if content := next(filter(Input.exists, choices), None):
            yield Webapp(name, content, (where, ElementTree.tostring(context)))
        else:
            found.pop(name, None)
            self._collector.skip(f"the webapp {name} in {where}", f"{written} is not here")

    def _ignores(self, file_name: str) -> bool:
        try:
            with warnings.catch_warnings(action="error"):  # As for Java's nested sets.
                return bool(re.fullmatch(self._host.get("deployIgnore", ""), file_name))
        except (re.error, OverflowError, Warning):
            self._collector.ignore(["deployIgnore"], self._server.name)
            return False


def _millisecond(file: Input) -> int:
    return file.path.stat().st_mtime_ns // 1_000_000
