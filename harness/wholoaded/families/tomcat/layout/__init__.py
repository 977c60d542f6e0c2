"""WARs, exploded webapps, and a CATALINA_BASE."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from xml.etree import ElementTree

from wholoaded.archives import zips
from wholoaded.families.tomcat.deployment import TomcatDeployment, WebappUnit
from wholoaded.families.tomcat.layout import contexts
from wholoaded.families.tomcat.layout.base import Base, is_base
from wholoaded.families.tomcat.layout.contexts import ConfigScope
from wholoaded.families.tomcat.layout.webapps import CONTEXT_FILE, Webapp, loose
from wholoaded.layouts.collector import FileCollector
from wholoaded.layouts.inputs import Input
from wholoaded.model.errors import InputError


def read(inputs: Sequence[Input], collector: FileCollector) -> TomcatDeployment:
    bases = [given for given in inputs if is_base(given)]
    if len(bases) > 1:
        raise InputError("Tomcat takes one CATALINA_BASE.", "Ask them one at a time.")
    base = Base(bases[0], collector) if bases else None
    scope = base.scope if base else ConfigScope(collector, None, contexts.variables(collector))
    found: dict[str, Webapp] = {}
    for given in inputs:
        for webapp in base.webapps() if base and given in bases else loose(given, collector):
            if collector.excludes(webapp.content):
                continue
            first = found.setdefault(webapp.name, webapp).content
            if first.path != webapp.content.path:
                why = f"{first.name} has that context path"
                if first.path.parent == webapp.content.path.parent:
                    collector.skip(webapp.content.name, why)  # As Tomcat does.
                else:
                    collector.cannot_examine(_apart(webapp.content, first), why)
    units = tuple(unit for _, webapp in sorted(found.items()) for unit in _units(webapp, scope))
    deployment = TomcatDeployment(webapps=units, links=tuple(scope.links))
    if base is None:
        return deployment
    examined = {webapp.content.path for webapp in found.values()}
    for content, host in base.elsewhere():
        if content.path not in examined and not collector.excludes(content):
            why = f"only the default host is read, and not {host}; give it as one more path"
            collector.cannot_examine(content.name, why)
    return replace(
        deployment,
        unpack_wars=base.unpack_wars,
        finds_drivers_early=base.finds_drivers_early,
        class_path=base.setenv.class_path,
        script_options=base.setenv.options,
    )


def _apart(given: Input, other: Input) -> str:
    """Its name, with as many of the folders above it as tell it from the other."""
    if given.name != other.name:
        return given.name
    count = 1
    while given.path.parts[-count:] == other.path.parts[-count:]:
        count += 1
    return "/".join(given.path.parts[-count:])


def _units(webapp: Webapp, scope: ConfigScope) -> Iterator[WebappUnit]:
    if webapp.replaces:
        yield from _units(Webapp(webapp.name, webapp.replaces, webapp.context), scope)
    collector, content = scope.collector, webapp.content
    where, text = webapp.context or (
        f"{content.name}{'' if content.is_dir() else '!'}/{CONTEXT_FILE}",
        zips.read(content.path, CONTEXT_FILE),
    )
    try:
        context = contexts.parse(b"<Context/>" if text is None else text, where)
    except contexts.MalformedError as error:
        collector.notes.append(error.cause)
        context = None
    except InputError as error:
        collector.cannot_examine(content.name, f"{error.cause} {error.hint}".removesuffix("."))
        return
    if content.header("Start-Class") and content.header("Main-Class"):
        how = "`java -jar` would load it otherwise; --on boot asks it that way"
        collector.notes.append(f"{content.name} is executable too. {how}.")
    path = scope.add(content)
    unit = WebappUnit(
        webapp.name, path, f"{path}.xml", legacy=webapp.legacy, refusal=webapp.refusal
    )
    collector.names[unit.context] = where
    if context is None:
        collector.files[unit.context] = b""  # As malformed, and Tomcat can act on none of it.
        yield unit
        return
    override = contexts.flag(context, "override", False)
    pools = (*contexts.pools(context, where, scope), *(() if override else scope.default_pools))
    contexts.reduce(context, where, scope)
    collector.files[unit.context] = ElementTree.tostring(context)
    yield replace(unit, override=override, pools=pools)
