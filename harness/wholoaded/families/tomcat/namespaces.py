"""Whether webapps are built for `javax.servlet` or for `jakarta.servlet`, and so for which Tomcat.

Many a library has a servlet that nobody uses, so a jar counts only where Tomcat would take it up.
An old web.xml tells nothing, since every Tomcat reads one.
"""

import re
import zipfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from functools import cache, partial

from wholoaded.archives import classfiles, zips
from wholoaded.families.tomcat.layout import base, webapps
from wholoaded.families.tomcat.releases import LAST_WITH_JAVAX, TOMCAT
from wholoaded.layouts.inputs import Input

_JAVAX, _JAKARTA = b"javax", b"jakarta"
_CLASSES = "WEB-INF/classes/"
_IN_A_CLASS = re.compile(rb"(javax|jakarta)/(?:servlet|websocket)/")
_IN_A_PAGE = re.compile(rb"(javax|jakarta)\.(?:servlet|websocket)\.(?:[a-z]+\.)*[A-Z*]")
_PAGE = (".jsp", ".jspx", ".jspf", ".tag", ".tagx")
_JAR = re.compile(r"WEB-INF/lib/[^/]+\.jar")
_COMMENT = re.compile(rb"<!--.*?-->", re.DOTALL)
_DECLARED = re.compile(rb"<(?:\w+:)?(?:servlet|filter|listener)-class>\s*([\w.$]+)")
#: The files for which Tomcat looks in every jar.
_PLUGS_IN = re.compile(
    r"META-INF/(services/\w+\.servlet\.ServletContainerInitializer|web-fragment\.xml|.*\.tld)"
)


@dataclass(frozen=True)
class _Files:
    names: Sequence[str]
    reader: Callable[[str], bytes | None]

    def read(self, name: str) -> bytes:
        """Empty if it is absent or damaged. That is for Tomcat to meet."""
        try:
            return self.reader(name) or b""
        except (KeyError, *zips.DAMAGE):
            return b""


def release_for(inputs: Sequence[Input]) -> str | None:
    """None if no webapp tells. Where they differ, jakarta decides."""
    if any(map(base.is_base, inputs)):
        return None
    near = (each for given in inputs for each in _at_or_in(given))
    used = {namespace for each in near for namespace in _used_by(each)}
    if not used:
        return None
    return TOMCAT.pinned if _JAKARTA in used else LAST_WITH_JAVAX


def _at_or_in(given: Input) -> Iterable[Input]:
    return [given] if webapps.is_webapp(given) else filter(webapps.is_webapp, given.children())


def _used_by(webapp: Input) -> set[bytes]:
    """By the best evidence that there is."""
    if webapp.inspection.damage.get(webapp.name):  # This also refuses one that is past a limit.
        return set()
    with ExitStack() as stack, suppress(*zips.DAMAGE):
        files = _in_folder(webapp) if webapp.is_dir() else _in(zips.opened(webapp.path), stack)
        descriptor = _COMMENT.sub(b"", files.read("WEB-INF/web.xml"))
        is_converted = b"jakartaConverter" in _COMMENT.sub(b"", files.read(webapps.CONTEXT_FILE))
        if is_converted or b"jakarta.ee/xml/ns/jakartaee" in descriptor:
            return {_JAKARTA}
        if used := _in_classes([files], _CLASSES) | _in_pages(files):
            return used
        jars = list(_jars(webapp, files, stack))
        declared = (each.decode() for each in _DECLARED.findall(descriptor))
        plugged_in = (jar for jar in jars if any(map(_PLUGS_IN.fullmatch, jar.names)))
        return _in_lineage(declared, files, jars) or _in_classes(plugged_in)
    return set()


def _in_classes(archives: Iterable[_Files], folder: str = "") -> set[bytes]:
    """It stops at the first that uses jakarta, since that decides."""
    used: set[bytes] = set()
    for files in archives:
        for name in (x for x in files.names if x.startswith(folder) and x.endswith(".class")):
            used.update(_IN_A_CLASS.findall(files.read(name)))
            if _JAKARTA in used:
                return used
    return used


def _in_pages(files: _Files) -> set[bytes]:
    pages = (each for each in files.names if each.endswith(_PAGE))
    return {found for each in pages for found in _IN_A_PAGE.findall(files.read(each))}


def _in_lineage(classes: Iterable[str], own: _Files, jars: Sequence[_Files]) -> set[bytes]:
    """What these classes and their supertypes use."""
    names, used = list(classes), set()
    for name in names:  # It grows on the way.
        entry = f"{name.replace('.', '/')}.class"
        copies = (own.read(_CLASSES + entry), *(x.read(entry) for x in jars if entry in x.names))
        content = next(filter(None, copies), b"")
        used.update(_IN_A_CLASS.findall(content))
        if declarations := classfiles.declarations(content):
            names += [each for each in declarations.supertypes if each not in names]
    return used


def _jars(webapp: Input, files: _Files, stack: ExitStack) -> Iterator[_Files]:
    """Each is opened only if it is read."""

    @cache
    def opened(jar: str) -> zipfile.ZipFile:
        return stack.enter_context(zips.opened(files.read(jar)))

    for jar in filter(_JAR.fullmatch, files.names):
        names = webapp.inspection.nested.get(jar) or (webapp / jar).inspection.entries
        yield _Files(names, partial(lambda jar, name: opened(jar).read(name), jar))


def _in(archive: zipfile.ZipFile, stack: ExitStack) -> _Files:
    return _Files(stack.enter_context(archive).namelist(), archive.read)


def _in_folder(webapp: Input) -> _Files:
    files = (each for each in webapp.path.rglob("*") if each.is_file())
    names = [each.relative_to(webapp.path).as_posix() for each in files]
    return _Files(names, partial(zips.read, webapp.path))
