"""Which other releases of a library are worth a try."""

from bisect import bisect_left

from wholoaded.model.artifacts import Coordinates
from wholoaded.model.versions import flavour, numbers
from wholoaded.provision.libraries import Libraries
from wholoaded.provision.poms import Pom


class Releases:
    """All are of the flavour that the library has, such as `-jre` or `.jre11`."""

    def __init__(self, libraries: Libraries) -> None:
        self._libraries = libraries

    def newest(self, jar: Coordinates) -> list[Coordinates]:
        """The newest of its minor version, of its major version, and of all."""
        has, later = numbers(jar.version), self._lines(jar, is_later=True)
        lines = ([x for x in later if numbers(x.version)[:n] == has[:n]] for n in (2, 1, 0))
        return list(dict.fromkeys(each[-1] for each in lines if each))

    def built_for(self, jar: Coordinates, other: Coordinates) -> list[Coordinates]:
        """The earliest whose POM asks for that line of the other library, if there is one."""
        later = self._lines(jar, is_later=True)

        def is_recent(release: Coordinates) -> bool:
            pom = self._libraries.pom(release) or Pom()
            listed = (x.version for x in (*pom.dependencies, *pom.managed) if x.name == other.name)
            asked = next(listed, "")
            return bool(asked) and numbers(asked)[:2] >= numbers(other.version)[:2]

        first = bisect_left(later, True, key=is_recent)
        return later[first : first + 1]

    def earlier(self, jar: Coordinates) -> list[Coordinates]:
        """The minor versions just before it, and then the last of each major one."""
        lines = self._lines(jar, is_later=False)
        majors = {numbers(each.version)[:1]: each for each in lines}
        return list(dict.fromkeys((*lines[:-3:-1], *reversed(majors.values()))))

    def _lines(self, jar: Coordinates, is_later: bool) -> list[Coordinates]:
        """The last release of each minor version on that side of it, the oldest first."""
        has, listed = numbers(jar.version), self._libraries.versions(jar.at(""))
        beyond = [v for v in listed if numbers(v) != has and (numbers(v) > has) == is_later]
        lines: dict[tuple[int, ...], str] = {}
        # Guava had no flavours before it had -jre and -android.
        own = (flavour(jar.version),) if flavour(jar.version) else ("", "jre")
        for each in (each for each in beyond if flavour(each) in own):
            lines[numbers(each)[:2]] = each
        return [jar.at(lines[line]) for line in sorted(lines)]
