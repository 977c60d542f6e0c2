"""Decides what the sources of each jar in a description are compiled against."""

import contextlib
import io
import re
from collections.abc import Iterator, Mapping, Sequence

from wholoaded.archives import building, classfiles, limits, zips
from wholoaded.model.deployment import Files, bytes_of
from wholoaded.model.setup import Jar
from wholoaded.provision.javac import Javac, Source, Visible

#: The keys that lead to a Jar, such as ("bundles", "app").
Place = tuple[str | int, ...]


class Compilation:
    """Sources may use all that the `jars` hold, and then what is `deployed` already."""

    def __init__(
        self,
        javac: Javac,
        jars: Mapping[Place, Jar],
        sources: Mapping[Place, Sequence[Source]],
        deployed: Files,
    ) -> None:
        self._javac = javac
        self._jars = jars
        self._sources = sources
        self._deployed = dict(_classes(deployed))
        #: A jar offers its sources until it has their classes, so two may use each other.
        self._held: dict[Place, Visible] = {
            place: {**_own_classes(jar), **{each.name: each for each in sources[place]}}
            for place, jar in jars.items()
        }
        self._begun: set[Place] = set()
        self._done: dict[Place, dict[str, bytes]] = {}

    def classes(self, place: Place) -> dict[str, bytes]:
        """Of that jar's sources, by path. The jars that they name are compiled first."""
        if place not in self._begun:
            self._begun.add(place)
            own = self._sources[place]
            words = {word for each in own for word in re.findall(r"[\w$]+", each.text)}
            for other, sources in self._sources.items():
                is_named = any(each.name.rpartition("/")[2] in words for each in sources)
                if is_named and other not in self._begun:
                    self.classes(other)
            done = self._javac.compile(own, self._visible(place), self._jars[place].release)
            self._done[place] = done
            self._held[place] = {**self._held[place], **dict(_classes(done))}
        return self._done[place]

    def _visible(self, place: Place) -> Visible:
        """Of several copies of a class, the jar's own wins, then the nearest, then the first."""

        def distance(other: Place) -> tuple[bool, int]:
            holders = (x for x in self._jars if place[: len(x)] == x == other[: len(x)])
            return other != place, -max(map(len, holders), default=0)

        visible: dict[str, bytes | Source] = dict(self._deployed)
        for other in reversed(sorted(self._jars, key=distance)):  # noqa: C413 (ties must turn too)
            visible |= self._held[other]
        return visible


def _own_classes(jar: Jar) -> dict[str, bytes]:
    """Without those of the Jars that are described inside it."""
    own = Jar(fixture=jar.fixture, classes=jar.classes, compiled=jar.compiled)
    return dict(_classes(building.entries(own, "")))


def _classes(files: Files) -> Iterator[tuple[str, bytes]]:
    """Each class by its name, in whatever folder. Those of nested archives come first."""
    for path in sorted(files, key=lambda path: path.endswith(".class")):
        if path.endswith((".class", *limits.ARCHIVES)) and "META-INF/versions/" not in path:
            content = bytes_of(files[path])
            if not path.endswith(".class"):
                with contextlib.suppress(*zips.DAMAGE):  # That is for the runtime to meet.
                    yield from _classes(zips.unpack(io.BytesIO(content)))
            elif (name := classfiles.own_name(content)) and name != "module-info":
                yield name, content
