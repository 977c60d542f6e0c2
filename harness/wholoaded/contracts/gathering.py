"""Adds to a unit's jars who they are, and what their effective POMs ask for."""

import os
import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping
from concurrent.futures import Executor, ThreadPoolExecutor
from dataclasses import replace
from functools import cache

from wholoaded.contracts import order
from wholoaded.contracts.identity import Present, groups_like, identify
from wholoaded.contracts.supplying import Supplying
from wholoaded.model.artifacts import Coordinates
from wholoaded.model.dependencies import Dependency
from wholoaded.model.observation import is_provided
from wholoaded.model.survey import Library, UnitSurvey
from wholoaded.provision.libraries import Libraries
from wholoaded.provision.poms import EVERYTHING, Pom, Reading

#: By source, the jars whose contract matters, each with the classes that it misses.
Wanted = Mapping[str, Collection[str]]


def is_fetching() -> bool:
    """Or else only the POMs inside jars are read."""
    return os.environ.get("WHOLOADED_FETCH_POMS") != "0"


def at_hand(unit: UnitSurvey, wanted: Wanted) -> UnitSurvey:
    """The unit with what the jars, the cache and the local repository tell."""
    with ThreadPoolExecutor(1) as pool:
        gathering = Gathering(unit, Libraries(offline=True), pool, lambda _: None)
        return replace(unit, libraries=gathering.libraries(wanted))


class Gathering:
    """`content` gives the bytes of the jar at a source, if they can be had."""

    def __init__(
        self,
        unit: UnitSurvey,
        repository: Libraries,
        pool: Executor,
        content: Callable[[str], bytes | None],
    ) -> None:
        self._unit = unit
        self._repository = repository
        self._pool = pool
        self._content = cache(content)
        self._libraries = {each.source: each for each in unit.libraries}
        self._jars = {each.source: identify(each) for each in unit.libraries}
        self._own = [self._jars[each] for each in unit.own_code if each in self._jars]
        self._poms: dict[str, Pom | None] = {}
        self._wanted: Wanted = {}
        self._private = _pattern_of(self._own) if is_fetching() else EVERYTHING

    def libraries(self, wanted: Wanted) -> tuple[Library, ...]:
        self._wanted = wanted
        self._identify_and_read([each for each in wanted if each in self._jars])
        identified = [
            replace(each, coordinates=jar if (jar := self._jars[each.source]).is_whole else None)
            for each in self._unit.libraries
        ]
        present = Present(identified)
        described = [self._described(each, present) for each in identified]
        supplying = Supplying(self._unit, present, self._repository, self._pool, self._may_ask)
        return tuple(
            supplying.added(each, wanted[each.source], pom.is_whole)
            if each.source in wanted and (pom := self._poms[each.source])
            else each
            for each in described
        )

    def _described(self, library: Library, present: Present) -> Library:
        def settled(listed: Iterable[Dependency]) -> tuple[Dependency, ...]:
            kept = (each for each in listed if each.scope != "test")
            return tuple(order.settled(each, present.named(each.name)) for each in kept)

        pom = self._poms.get(library.source)
        listed = settled(pom.dependencies) if pom else ()
        if not pom or (pom.lacks and not listed):
            return replace(library, dependencies=None)
        return replace(library, dependencies=listed, transitive=settled(pom.transitive))

    def _identify_and_read(self, sources: list[str]) -> None:
        """The POMs of other jars are read only for as long as one of these has no group."""
        self._read(sources)
        if not is_fetching() or not self._nameless(sources):
            return
        self._read([each for each in self._jars if not is_provided(each)])
        while nameless := self._nameless(sources):
            found = dict(zip(nameless, self._pool.map(self._by_checksum, nameless), strict=True))
            if not any(each.group for each in found.values()):
                return
            self._jars |= found
            for source in (source for source, each in found.items() if each.group):
                self._poms.pop(source, None)
            self._read(sources)

    def _read(self, sources: list[str]) -> None:
        """Each POM may name the group of a further jar, whose POM can then be had."""
        while unread := [each for each in sources if each not in self._poms]:
            self._poms.update(zip(unread, self._pool.map(self._pom, unread), strict=True))
            listed = [each for pom in self._read_poms() for each in pom.dependencies]
            groups, releases = _groups(listed), {each.coordinates for each in listed}
            for source, jar in self._jars.items():
                if not jar.group and len(groups[jar.name]) == 1:
                    named = replace(jar, group=groups[jar.name][0])
                    if named in releases or self._may_be(source, named):
                        self._jars[source] = named
                        self._poms.pop(source, None)

    def _may_be(self, source: str, named: Coordinates) -> bool:
        """For another release than a POM lists, which may be from before a change of group."""
        vendor = named.group.split(".")[:2]
        packages = self._unit.packages_by_source.get(source, ())
        if not packages or any(each.split(".")[: len(vendor)] == vendor for each in packages):
            return True
        content = self._content(source) if is_fetching() else None
        return content is not None and self._repository.is_published_as(named, content)

    def _pom(self, source: str) -> Pom | None:
        jar, is_own = self._jars[source], source in self._unit.own_code
        reading = Reading(source in self._wanted, self._private)
        if not is_own and self._may_ask(jar) and (pom := self._repository.read_pom(jar, reading)):
            return pom
        if (text := _embedded(self._libraries[source], jar)) is None:
            return None
        if is_own:
            reading = replace(reading, private_parents=_pattern_of_vendors(self._own))
        return self._repository.read_pom(text, reading)

    def _by_checksum(self, source: str) -> Coordinates:
        jar = self._jars[source]
        listed = (each for pom in self._read_poms() for each in (*pom.dependencies, *pom.managed))
        named = _groups(each for each in listed if each.name == jar.name)[jar.name]
        packages = self._unit.packages_by_source.get(source, ())
        if not (content := self._content(source)):
            return jar
        groups = dict.fromkeys((*named, *groups_like(content, jar.name, min(packages, default=""))))
        candidates = (replace(jar, group=each) for each in groups)
        return next((c for c in candidates if self._repository.is_published_as(c, content)), jar)

    def _nameless(self, sources: Iterable[str]) -> list[str]:
        others = (each for each in sources if each not in self._unit.own_code)
        return [each for each in others if not self._jars[each].group and self._jars[each].version]

    def _read_poms(self) -> list[Pom]:
        return [each for each in self._poms.values() if each]

    def _may_ask(self, library: Coordinates) -> bool:
        return not re.fullmatch(self._private, f"{library.group}:{library.name}")


def _pattern_of(own: Iterable[Coordinates]) -> str:
    """For the GROUP:NAME of the user's own jars. One whose group is not known may have any."""
    return "|".join(f"{re.escape(each.group) or '.*'}:{re.escape(each.name)}" for each in own)


def _pattern_of_vendors(own: Iterable[Coordinates]) -> str:
    """For all that is not known to be someone else's."""
    vendors = sorted({".".join(each.group.split(".")[:2]) for each in own if each.group})
    return "|".join(f"{re.escape(each)}[.:].*" for each in vendors) or EVERYTHING


def _groups(listed: Iterable[Dependency]) -> dict[str, list[str]]:
    """By the name of an artifact."""
    groups: dict[str, list[str]] = defaultdict(list)
    for each in listed:
        if each.group and each.group not in groups[each.name]:
            groups[each.name].append(each.group)
    return groups


def _embedded(library: Library, jar: Coordinates) -> str | None:
    """Its own, and not that of a library which was shaded in."""
    if not library.pom_properties:
        return library.poms[0] if len(library.poms) == 1 else None
    # A jar's POMs come in the order of the properties beside them.
    for properties, pom in zip(library.pom_properties, library.poms, strict=False):
        if identify(Library("", (properties,))) == jar:
            return pom
    return None
