"""Which artifact of a Maven repository a jar is, by what is known without asking one."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache

from wholoaded.archives import zips
from wholoaded.archives.manifests import MANIFEST
from wholoaded.knowledge import published
from wholoaded.model.artifacts import Coordinates, artifact, jar_name, jar_of, version_of
from wholoaded.model.dependencies import Dependency
from wholoaded.model.survey import Library

#: Maven's local repository, and Gradle's cache.
_IN_A_CACHE = (
    r"/repository/(?P<group>.+)/(?P<release>[^/]+/[^/]+)/[^/]+$",
    r"/files-2\.1/(?P<group>[^/]+)/(?P<release>[^/]+/[^/]+)/",
)
_OWN_NAME = re.compile(
    r"(?m)^(?:Automatic-Module-Name|Bundle-SymbolicName|Implementation-Vendor-Id): (\w+\.[\w.]+)"
)


class Present:
    """The jars of a unit, as artifacts."""

    def __init__(self, libraries: Iterable[Library]) -> None:
        self._named: dict[str, list[tuple[str, Coordinates]]] = defaultdict(list)
        for library in libraries:
            own = identify(library)
            self._named[own.name].insert(0, (library.source, own))
            for shaded in map(_from_properties, library.pom_properties):
                if shaded != own:
                    self._named[shaded.name].append((library.source, shaded))

    def copies(self, dependency: Dependency) -> dict[str, Coordinates]:
        """By source, each version of it. A jar into which it was shaded counts too."""
        named = self._named.get(dependency.name, ())
        return {s: each for s, each in named if each.group in ("", dependency.group)}

    def named(self, name: str) -> list[Coordinates]:
        """Whatever their group."""
        return [each for _, each in self._named.get(name, ())]

    def is_named(self, source: str, name: str) -> bool:
        """Whatever its group, since an artifact may move to another."""
        return any(each == jar_of(source) for each, _ in self._named.get(name, ()))


def identify(library: Library) -> Coordinates:
    """By what Maven wrote into it, or else by its name and its place. The group may be empty."""
    return library.coordinates or _identify(library.source, library.pom_properties)


def groups_like(jar: bytes, name: str, package: str) -> list[str]:
    """Where a jar with this package may be published. Only its checksum can tell."""
    try:
        with zips.opened(jar) as archive:
            names = sorted(_OWN_NAME.findall(archive.read(MANIFEST).decode(errors="replace")))
    except (KeyError, *zips.DAMAGE):
        names = []
    prefixes = (each.split(".") for each in (*names, package))
    groups = [".".join(each[:size]) for each in prefixes for size in (3, 2, 4) if size <= len(each)]
    return [*dict.fromkeys(groups), name]  # Early artifacts have their own name for a group.


@lru_cache(maxsize=4096)
def _identify(source: str, properties: tuple[str, ...]) -> Coordinates:
    name, version = artifact(source), version_of(source)
    written = [_from_properties(each) for each in properties]
    # The others are those of libraries that were shaded in.
    own = [each for each in written if each.name == name]
    # A name may itself hold what looks like a version, as log4j-1.2-api does.
    own = own or [x for x in written if jar_name(source).startswith(f"{x.name}-{x.version}")]
    is_renamed = len(written) == 1 and (not version or version.startswith(written[0].version))
    if not own and is_renamed:
        # A build for jakarta is often made from the plain jar, and keeps that one's properties.
        is_a_variant = version and name == f"{written[0].name}-jakarta"
        own = [Coordinates(written[0].group, name, version)] if is_a_variant else written
    if own and own[0].is_whole:
        return own[0]
    return Coordinates(_group(source, name, version), name, version)


@lru_cache(maxsize=4096)
def _from_properties(text: str) -> Coordinates:
    values = dict(re.findall(r"^(\w+)\s*=\s*(\S+)", text, re.MULTILINE))
    return Coordinates(*(values.get(key, "") for key in ("groupId", "artifactId", "version")))


def _group(source: str, name: str, version: str) -> str:
    for form in _IN_A_CACHE:
        if (found := re.search(form, source)) and found["release"] == f"{name}/{version}":
            return found["group"].replace("/", ".")
    return published.group_of(name)
