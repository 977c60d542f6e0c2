"""What Tomcat's loaders are called in a recording."""

import re
from urllib.parse import unquote

from wholoaded.families.tomcat.layout.webapps import unit_name
from wholoaded.model.recording import Label, Loader, Recording

_WEBAPP = "org.apache.catalina.loader.WebappClassLoaderBase"
_JSP = "org.apache.jasper.servlet.JasperLoader"
_SERVER = "org.apache.catalina.startup.Catalina"


def label(loader: Loader, recording: Recording) -> Label | None:
    if _WEBAPP in loader.types:
        is_stopped = loader.facts.get("state") in ("STOPPED", "DESTROYING", "DESTROYED", "FAILED")
        return Label(f"webapp:{_context(loader, recording)}", is_stopped, private=True)
    if _JSP in loader.types and loader.parent in recording.loaders:
        return Label(f"jsp:{_context(recording.loaders[loader.parent], recording)}")
    if _is_middle(loader.id, recording) and _SERVER in recording.definitions:
        return _middle(loader, recording)
    return None


def _context(loader: Loader, recording: Recording) -> str:
    """A stopped loader has forgotten its webapp, but its classes know their folder."""
    if "webapp" in loader.facts:
        return f"/{loader.facts['webapp'].removeprefix('/')}"
    for source in recording.sources(loader.id):
        if found := re.search(r"([^/]+?)(\.war[*!])?/WEB-INF/", source):
            return unit_name(unquote(found[1]))
    return "?"


def _middle(loader: Loader, recording: Recording) -> Label | None:
    is_server = recording.defines(loader.id, _SERVER)
    children = [each for each in recording.loaders.values() if each.parent == loader.id]
    has_webapps = any(_WEBAPP in each.types for each in children)
    if _is_middle(loader.parent, recording):
        return Label("server" if is_server else "shared") if is_server or has_webapps else None
    is_above_server = any(recording.defines(each.id, _SERVER) for each in children)
    return Label("common") if is_server or is_above_server else None


def _is_middle(loader: int | None, recording: Recording) -> bool:
    found = None if loader is None else recording.loaders.get(loader)
    return found is not None and found.types[:1] == ("java.net.URLClassLoader",)
