"""The keys of a case for Tomcat."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from xml.etree import ElementTree

from wholoaded.archives.building import Supplied, entries, placed, tree
from wholoaded.families.tomcat.deployment import TomcatDeployment, WebappUnit
from wholoaded.model.errors import InputError
from wholoaded.model.setup import BaseSetup, Jar


@dataclass(frozen=True, kw_only=True)
class Webapp(Jar):
    """A webapp. Its classes go to WEB-INF/classes, and `jars` to WEB-INF/lib."""

    jars: Mapping[str, Jar] = field(default_factory=dict)
    context: str = "<Context/>"
    install: bool = True
    packed: bool = True


@dataclass(frozen=True, kw_only=True)
class TomcatSetup(BaseSetup):
    webapps: Mapping[str, Webapp] = field(default_factory=dict)
    unpack_wars: bool = True


def build(setup: TomcatSetup) -> TomcatDeployment:
    units, files = [], dict[str, bytes]()
    for name, webapp in setup.webapps.items():
        unit, own = _webapp(name, webapp)
        units.append(unit)
        files = own | files
    return TomcatDeployment(files=files, webapps=tuple(units), unpack_wars=setup.unpack_wars)


def _webapp(name: str, webapp: Webapp) -> tuple[WebappUnit, dict[str, bytes]]:
    base_name = re.sub(r"^(?=$|##)", "ROOT", name.removeprefix("/")).replace("/", "#")
    path = f"{base_name}.war" if webapp.packed else base_name
    content = {"WEB-INF/": b""} | entries(webapp, path, "WEB-INF/classes/")
    content |= tree({f"WEB-INF/lib/{jar}": each for jar, each in webapp.jars.items()}, f"{path}/")
    context: str | bytes = webapp.context
    if isinstance(webapp.fixture, Supplied) and context == Webapp.context:
        context = content.get("META-INF/context.xml", context)  # Ours would hide a real WAR's own.
    try:
        override = ElementTree.fromstring(context).get("override") == "true"
    except (ElementTree.ParseError, ValueError, LookupError) as error:
        raise InputError(
            f"The context of {name} is not XML: {error}.", "Write one like '<Context/>'."
        ) from error
    unit = WebappUnit(base_name, path, f"{base_name}.xml", override, webapp.install)
    files = placed(path, content, webapp, webapp.packed)
    return unit, files | {unit.context: context.encode() if isinstance(context, str) else context}
