"""The artifacts that may have what a unit lacks, by the POMs of its jars.

Anyone can publish under a name like a package's, so a name alone never leads to a jar or a POM.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from functools import cache, cached_property
from itertools import islice

from wholoaded.analysis.fixing import copies
from wholoaded.contracts.identity import groups_like
from wholoaded.diagnosis.scene import Scene
from wholoaded.knowledge import published
from wholoaded.model import artifacts
from wholoaded.model.artifacts import Coordinates
from wholoaded.model.dependencies import Dependency
from wholoaded.model.deployment import Deployment
from wholoaded.model.survey import Defined, package_of
from wholoaded.model.versions import flavour, numbers
from wholoaded.provision.libraries import Libraries
from wholoaded.provision.poms import Pom

_AT_ONCE = 8
#: How many jars are fetched for no better reason than their name.
_LOOKS = 12


class Suppliers:
    def __init__(
        self,
        scene: Scene,
        libraries: Libraries,
        files: Deployment,
        known: Mapping[str, Coordinates],
    ) -> None:
        """`known` has the coordinates of jars by the names of their files."""
        self._known = known
        self._scene = scene
        self._libraries = libraries
        self._files = files
        self.identified = cache(self._identified)

    def _identified(self, source: str) -> Coordinates:
        """A jar that does not tell its group has the one under which its very bytes are found."""
        jar = self._known.get(artifacts.jar_name(source)) or self._scene.coordinates(source)
        if jar.group or not jar.version or not (content := copies.jar_at(self._files, source)):
            return jar
        classes = self._scene.unit.classes.items()
        held = (
            name for name, each in classes if isinstance(each, Defined) and each.source == source
        )
        guesses = groups_like(content, jar.name, package_of(min(held, default="")))
        found = (Coordinates(each, jar.name, jar.version) for each in guesses)
        return next((each for each in found if self._libraries.is_published_as(each, content)), jar)

    def wanted_by(self, user: str, name: str) -> str:
        """The version of that artifact in the POM of the jar at `user`, or the empty text."""
        listed = self._poms.get(user, Pom()).dependencies
        return next((each.version for each in listed if each.name == name), "")

    def best(self, library: Coordinates) -> Coordinates:
        """At the version of its family here, or else the newest that any POM asks for."""
        asked = [each.version for each in self._listed if each.name == library.name]
        alike = [each for each in asked if flavour(each) == flavour(library.version)]
        versions = self._scene.family_versions(library) or [library.version, *alike]
        newest = library.at(max(versions, key=numbers))
        return newest if self._libraries.file(newest) else library

    def with_entry(self, prefix: str, package: str) -> Iterator[Coordinates]:
        """Those whose jar has a file with this prefix, which is of that package."""
        named = [each.coordinates for each in self._listed]
        managed = [
            each.coordinates for pom in self._poms.values() for each in pom.managed if each.is_jar
        ]
        candidates = (
            *self.absent(),
            *islice(_most_alike(package, named), _LOOKS),
            *islice(_most_alike(package, managed), _LOOKS),
        )
        for each in dict.fromkeys(candidates):
            if not self._has_twin(each) and self.has(self.best(each), prefix):
                yield self.best(each)
        for each in published.namesakes(package):
            newest = map(each.at, self._libraries.versions(each)[-1:])
            yield from (release for release in newest if self.has(release, prefix))

    def _has_twin(self, library: Coordinates) -> bool:
        """Whether the unit has its build for the other of javax and jakarta."""
        plain = re.sub(r"-(jakarta|javax)$", "", library.name)
        twins = {plain, f"{plain}-jakarta", f"{plain}-javax"} - {library.name}
        return any(map(self._scene.jar_named, twins))

    def absent(self) -> list[Coordinates]:
        """What some jar requires, and the unit does not have."""
        required = (each for each in self._listed if each.is_required)
        missed = (each.coordinates for each in required if not self._scene.jar_named(each.name))
        return list({each.name: each for each in missed}.values())

    def with_dependencies(self, additions: Iterable[Coordinates]) -> list[Coordinates]:
        """And all that those require, without what the unit has."""
        found = list(additions)
        for each in found:  # It grows on the way.
            for listed in (self._libraries.pom(each) or Pom()).dependencies:
                is_needed = listed.is_required and listed.is_jar
                if is_needed and listed.name not in (other.name for other in found):
                    found.append(listed.coordinates)
        return [each for each in found if not self._scene.jar_named(each.name)]

    def has(self, library: Coordinates, prefix: str) -> bool:
        return any(each.startswith(prefix) for each in self.entries(library))

    def entries(self, library: Coordinates) -> frozenset[str]:
        return self._libraries.entries(library) or frozenset()

    @cached_property
    def _poms(self) -> dict[str, Pom]:
        """By source. A jar that is not published may have its POM inside it."""
        inside = {each.source: each.poms for each in self._scene.unit.libraries}

        def read(source: str) -> Pom:
            if self._scene.is_own(source):
                return self._read(inside[source][0]) if inside[source] else Pom()
            return self._libraries.pom(self.identified(source)) or Pom()

        with ThreadPoolExecutor(_AT_ONCE) as pool:
            sources = sorted(self._scene.jars)
            poms = dict(zip(sources, pool.map(read, sources), strict=True))
        own = copies.own_poms(self._files)
        return poms | {text: self._read(text) for text in own}

    def _read(self, text: str) -> Pom:
        return self._libraries.read_pom(text) or Pom()

    @cached_property
    def _listed(self) -> list[Dependency]:
        listed = (each for pom in self._poms.values() for each in pom.dependencies if each.is_jar)
        return [each for each in listed if each.scope != "test" and each.coordinates.is_whole]


def _most_alike(package: str, libraries: Iterable[Coordinates]) -> Iterator[Coordinates]:
    """One version of each that shares a word with the package."""
    left = {f"{each.group}.{each.name}": each for each in libraries}
    while closest := artifacts.closest(package, left):
        yield from (left.pop(each) for each in sorted(closest, key=len))
