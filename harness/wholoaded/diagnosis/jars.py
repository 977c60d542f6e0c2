"""Which artifact of a Maven repository a jar is."""

import re
from collections.abc import Iterable, Sequence

from wholoaded.archives.poms import Dependency
from wholoaded.knowledge import published
from wholoaded.model.artifacts import Coordinates, artifact, version_of
from wholoaded.model.survey import Library, Survey

#: Maven's local repository, and Gradle's cache.
_IN_A_CACHE = (
    r"/repository/(?P<group>.+)/{name}/{version}/[^/]+$",
    r"/files-2\.1/(?P<group>[^/]+)/{name}/{version}/",
)


def identified(
    libraries: Sequence[Library], listed: Iterable[Dependency]
) -> dict[str, Coordinates]:
    """By source. A jar that does not tell its group gets the one that another's POM has for it."""
    groups = {each.name: each.group for each in listed}
    found = {each.source: identify(each) for each in libraries}
    return {
        source: Coordinates(each.group or groups.get(each.name, ""), each.name, each.version)
        for source, each in found.items()
    }


def elsewhere(source: str, survey: Survey) -> Coordinates:
    """For a jar of any unit."""
    libraries = (each for unit in survey.units for each in unit.libraries)
    return identify(next((each for each in libraries if each.source == source), Library(source)))


def identify(library: Library) -> Coordinates:
    """By what Maven wrote into it, or else by its name and its place."""
    name, version = artifact(library.source), version_of(library.source)
    written = [_from_properties(each) for each in library.pom_properties]
    # The others are those of libraries that were shaded in.
    own = [each for each in written if each.name == name]
    is_renamed = len(written) == 1 and (not version or version.startswith(written[0].version))
    if not own and is_renamed:
        own = written
    if own and own[0].is_whole:
        return own[0]
    return Coordinates(_group(library.source, name, version), name, version)


def _from_properties(text: str) -> Coordinates:
    values = dict(re.findall(r"^(\w+)\s*=\s*(\S+)", text, re.MULTILINE))
    return Coordinates(*(values.get(key, "") for key in ("groupId", "artifactId", "version")))


def _group(source: str, name: str, version: str) -> str:
    for form in _IN_A_CACHE:
        if found := re.search(
            form.format(name=re.escape(name), version=re.escape(version)), source
        ):
            return found["group"].replace("/", ".")
    return published.group_of(name)
