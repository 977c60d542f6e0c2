"""WARs, exploded webapps, and a CATALINA_BASE."""

from collections.abc import Iterator, Sequence
from xml.etree import ElementTree

from wholoaded.archives import zips
from wholoaded.families.tomcat.deployment import TomcatDeployment, WebappUnit
from wholoaded.families.tomcat.layout import contexts
from wholoaded.families.tomcat.layout.base import Base, Webapp, is_base, is_webapp, webapps_in
from wholoaded.families.tomcat.layout.contexts import ConfigScope
from wholoaded.layouts.collector import FileCollector
from wholoaded.layouts.inputs import Input
from wholoaded.model.errors import InputError


def read(inputs: Sequence[Input], collector: FileCollector) -> TomcatDeployment:
    bases = [given for given in inputs if is_base(given)]
    if len(bases) > 1:
        raise InputError("Tomcat takes one CATALINA_BASE.", "Ask them one at a time.")
    base = Base(bases[0], collector) if bases else None
    scope = base.scope if base else ConfigScope(collector)
    found: dict[str, Webapp] = {}
    for given in inputs:
        for webapp in base.webapps() if base and given in bases else _loose(given, collector):
            if collector.excludes(webapp.content):
                continue
            if (first := found.setdefault(webapp.name, webapp)).content != webapp.content:
                collector.skip(webapp.content.name, f"{first.content.name} has that context path")
    units = (_unit(webapp, scope) for _, webapp in sorted(found.items()))
    return TomcatDeployment(
        webapps=tuple(filter(None, units)),
        unpack_wars=base.unpack_wars if base else True,
    )


def _loose(given: Input, collector: FileCollector) -> Iterator[Webapp]:
    if is_webapp(given):
        yield Webapp.at(given)
    elif found := [each for each in webapps_in(given) if is_webapp(each.content)]:
        yield from found
    else:
        collector.skip(given.name, "it is no WAR, webapp or CATALINA_BASE, and holds none")


def _unit(webapp: Webapp, scope: ConfigScope) -> WebappUnit | None:
    collector, content = scope.collector, webapp.content
    path = contexts.add_content(content, collector)
    where, text = webapp.context or (
        f"{content.name}{'' if content.is_dir() else '!'}/META-INF/context.xml",
        zips.read(content.path, "META-INF/context.xml"),
    )
    unit = WebappUnit(webapp.name, path, f"{path}.xml")
    collector.names[unit.context] = where
    try:
        context = contexts.parse(b"<Context/>" if text is None else text, where)
    except contexts.MalformedError as error:
        collector.notes.append(error.cause)
        collector.files[unit.context] = b""  # As malformed, and Tomcat can act on none of it.
        return unit
    except InputError as error:
        collector.notes.append(f"Skipped {content.name}. {error.cause} {error.hint}")
        return None
    contexts.reduce(context, where, scope)
    collector.files[unit.context] = ElementTree.tostring(context)
    return WebappUnit(webapp.name, path, unit.context, contexts.flag(context, "override", False))
