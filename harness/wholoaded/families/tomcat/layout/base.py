"""A CATALINA_BASE: the webapps that its default host would deploy, and what they all share."""

import contextlib
import re
import warnings
from collections.abc import Iterator, Mapping
from dataclasses import replace
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from wholoaded.archives import zips
from wholoaded.families.tomcat.deployment import BASE
from wholoaded.families.tomcat.layout import contexts, loaders, setenv
from wholoaded.families.tomcat.layout.contexts import ConfigScope
from wholoaded.families.tomcat.layout.webapps import (
    CONTEXT_FILE,
    Webapp,
    in_app_base,
    is_webapp,
    unit_name,
)
from wholoaded.layouts import settings
from wholoaded.layouts.collector import FileCollector
from wholoaded.layouts.inputs import Input
from wholoaded.model.errors import InputError

_SIGNS = (
    "webapps",
    "webapps-javaee",
    "conf/server.xml",
    "conf/catalina.properties",
    "conf/Catalina",
)
_LEAK_LISTENER = "org.apache.catalina.core.JreMemoryLeakPreventionListener"
_STOCK = f"""<Server><Listener className="{_LEAK_LISTENER}"/>
  <Service><Engine name="Catalina"><Host name="localhost"/></Engine></Service></Server>""".encode()
_STRUCTURE = ("Server", "Service", "Engine", "Host")
_DEPLOYING = ("autoDeploy", "deployOnStartup")
_HOST_ATTRIBUTES = {"name", "appBase", "xmlBase", "unpackWARs", "deployXML", "deployIgnore"}
_HOST_ATTRIBUTES |= {"legacyAppBase", *_DEPLOYING}


def is_base(given: Input) -> bool:
    return not is_webapp(given) and any((given / sign).exists() for sign in _SIGNS)


class Base:
    """Its server.xml is read here and never by Tomcat, so none of its ports is opened."""

    def __init__(self, root: Input, collector: FileCollector) -> None:
        self._collector = collector
        self._server = root / "conf/server.xml"
        self._root = root
        self.setenv = setenv.read(root, collector)
        properties = settings.properties(root / "conf/catalina.properties")
        variables = contexts.variables(collector, self.setenv.properties, properties)
        variables |= dict.fromkeys(("catalina.base", "catalina.home"), str(root.path))
        self.scope = ConfigScope(collector, root, variables)
        loaders.add(root, properties, self.scope)

        text = self._server.path.read_bytes() if self._server.is_file() else _STOCK
        server = contexts.parse(text, self._server.name, "Server")
        #: Whether DriverManager looks for drivers before there is a webapp.
        self.finds_drivers_early = any(
            each.get("className") == _LEAK_LISTENER
            and contexts.flag(each, "driverManagerProtection", True)
            for each in server.iter("Listener")
        )
        for resources in server.findall("GlobalNamingResources"):
            self.scope.global_pools.extend(contexts.pools(resources, self._server.name, self.scope))
        (engine, self._host), *self._other_hosts = self._hosts(server)
        self.unpack_wars = contexts.flag(self._host, "unpackWARs", True)
        self._apps = root.reach(self._host.get("appBase", "webapps"))
        self._descriptors = self._xml_base(engine, self._host)
        self._add_default(root / "conf/context.xml", "context.xml")
        host_default = "context.xml.default"
        self._add_default(self._descriptors / host_default, f"Catalina/localhost/{host_default}")
        if collector.start and (root / "conf/web.xml").is_file():
            collector.files[f"{BASE}/conf/web.xml"] = root.path / "conf/web.xml"

    def webapps(self) -> Iterator[Webapp]:
        """Of those with one name, only the first that Tomcat comes to."""
        taken: dict[str, Input] = {}
        for webapp in self._in_order():
            if webapp.name not in taken:
                taken[webapp.name] = webapp.content
                yield webapp
            elif (first := taken[webapp.name]) != webapp.content:
                self._collector.skip(webapp.content.name, f"{first.name} has that context path")

    def elsewhere(self) -> Iterator[tuple[Input, str]]:
        """The webapps of the other hosts, each with its host's name."""
        for engine, host in self._other_hosts:
            apps = self._root.reach(host.get("appBase", "webapps"))
            found = {each.name: each.content for each in reversed(in_app_base(apps))}
            declared = host.findall("Context")
            for file in self._xml_base(engine, host).children():
                if file.path.suffix.lower() == ".xml" and file.is_file():
                    with contextlib.suppress(InputError):
                        declared.append(contexts.parse(file.path.read_bytes(), file.name))
            written = filter(
                None, (self.scope.expand(each.get("docBase", "")) for each in declared)
            )
            for content in (*found.values(), *map(apps.reach, written)):
                if is_webapp(content) and content.path.parent != self._apps.path:
                    yield content, host.get("name", "")

    def _in_order(self) -> Iterator[Webapp]:
        found = {each.name: each for each in reversed(in_app_base(self._apps))}
        found = {name: self._unpacked(webapp) for name, webapp in found.items()}
        deploys = any(contexts.flag(self._host, key, True) for key in _DEPLOYING)
        if deploys:
            found |= {each.name: each for each in self._converted(found)}
        for context in self._host.findall("Context"):
            path = self.scope.expand(context.get("path", ""))
            name = path.strip("/").replace("/", "#") or "ROOT"
            yield from self._described(name, context, self._server.name, found)
        if not deploys:
            self._collector.skip(self._apps.name, "its host deploys nothing by itself")
            return
        for file in self._descriptors.children():
            if file.path.suffix.lower() == ".xml" and file.is_file():
                yield from self._from_descriptor(file, found)
        for webapp in found.values():
            if self._ignores(webapp.content.path.name):
                self._collector.skip(webapp.content.name, "deployIgnore matches it")
            else:
                yield self._admitted(webapp)

    def _hosts(self, server: Element) -> list[tuple[Element, Element]]:
        """Each host with its engine, the default host first."""
        hosts = [(each, host) for each in server.iter("Engine") for host in each.findall("Host")]
        if not hosts:
            return [(Element("Engine"), Element("Host"))]
        for element in (each for pair in hosts for each in pair):
            element.attrib = {k: self.scope.expand(v) for k, v in element.items()}
        hosts.sort(key=lambda pair: pair[0].get("defaultHost") != pair[1].get("name"))
        for _, other in hosts[1:]:
            why = "only the default host is read; give its appBase as one more path"
            self._collector.skip(f"the host {other.get('name')} in {self._server.name}", why)
        if self._server.is_file():
            parts = [part.tag for tag in _STRUCTURE for each in server.iter(tag) for part in each]
            ignored = [f"<{tag}>" for tag in parts if tag not in (*_STRUCTURE, "Context")]
            ignored += sorted(set(hosts[0][1].attrib) - _HOST_ATTRIBUTES)
            self._collector.ignore(ignored, self._server.name)
        return hosts

    def _xml_base(self, engine: Element, host: Element) -> Input:
        usual = f"conf/{engine.get('name', 'Catalina')}/{host.get('name', 'localhost')}"
        return self._root.reach(host.get("xmlBase", usual))

    def _converted(self, found: Mapping[str, Webapp]) -> Iterator[Webapp]:
        """What Tomcat would convert into the appBase, where it is absent or out of date."""
        folder = self._root.reach(self._host.get("legacyAppBase", "webapps-javaee"))
        for webapp in reversed(in_app_base(folder)):
            source, result = webapp.content, self._apps / webapp.content.path.name
            if source.exists() and result.exists() and _millisecond(result) >= _millisecond(source):
                self._collector.skip(source.name, f"Tomcat has converted it to {result.name}")
            else:
                older = found.get(webapp.name)
                yield replace(webapp, legacy=True, replaces=older.content if older else None)

    def _admitted(self, webapp: Webapp) -> Webapp:
        content = webapp.content
        if contexts.flag(self._host, "deployXML", True):
            return webapp
        if zips.read(content.path, CONTEXT_FILE) is None:
            return webapp
        refusal = (
            f'{content.name} has a {CONTEXT_FILE}, and its host has deployXML="false". '
            f"Move that file to {self._descriptors.name}/{webapp.name}.xml."
        )
        return replace(webapp, context=(self._server.name, b"<Context/>"), refusal=refusal)

    def _add_default(self, file: Input, at: str) -> None:
        if file.is_file():
            context = contexts.parse(file.path.read_bytes(), file.name)
            self.scope.default_pools.extend(contexts.pools(context, file.name, self.scope))
            contexts.reduce(context, file.name, self.scope)
            self._collector.files[f"{BASE}/conf/{at}"] = ElementTree.tostring(context)

    def _unpacked(self, webapp: Webapp) -> Webapp:
        """Tomcat keeps the folder beside a WAR, unless it can tell that the WAR has changed."""
        folder, war = self._apps / webapp.name, webapp.content
        if folder == war or not folder.is_dir() or not war.exists():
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
                self._collector.cannot_examine(file.name, error.cause.removesuffix("."))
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
        described = (where, ElementTree.tostring(context))
        if own and self._apps / own.content.path.name in choices:
            yield replace(found.pop(name), context=described)
        elif content := next(filter(Input.exists, choices), None):
            yield Webapp(name, content, described)
        else:
            found.pop(name, None)
            why = f"its docBase in {where}, {context.get('docBase', name)}, is not on this machine"
            self._collector.cannot_examine(unit_name(name), why)

    def _ignores(self, file_name: str) -> bool:
        try:
            with warnings.catch_warnings(action="error"):  # As for Java's nested sets.
                return bool(re.fullmatch(self._host.get("deployIgnore", ""), file_name))
        except (re.error, OverflowError, Warning):
            self._collector.ignore(["deployIgnore"], self._server.name)
            return False


def _millisecond(file: Input) -> int:
    return file.path.stat().st_mtime_ns // 1_000_000
