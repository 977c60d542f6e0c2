"""A module's build files, and the line in them on which a problem can be put right."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from wholoaded.model import artifacts
from wholoaded.model.artifacts import Coordinates
from wholoaded.model.options import CONFIG_FILE
from wholoaded.model.problems import Culprit, Location, Problem
from wholoaded.projects import gradle, maven, modules
from wholoaded.projects.mentions import Mention, Role
from wholoaded.projects.texts import Texts

LIBRARIES = (Role.DEPENDENCY, Role.MANAGED)


class BuildFiles:
    """Those of the project that built a file: its module's, those above, and the other modules'."""

    def __init__(self, built: Path, texts: Texts | None = None) -> None:
        self.texts = texts or Texts()
        path = built.resolve()
        above = modules.up_to_checkout(path) or [path, *path.parents]
        projects = list(filter(modules.is_project, above))
        folders = dict.fromkeys((*projects, *(modules.of(projects[-1]) if projects else ())))
        is_gradles = path.parent.match(modules.GRADLE_OUTPUT)
        self.is_maven = bool(projects) and modules.is_maven(projects[0]) and not is_gradles
        if self.is_maven:
            self.files = [each / maven.POM for each in folders if modules.is_maven(each)]
        else:
            found = (each.glob(pattern) for each in folders for pattern in gradle.PATTERNS)
            self.files = [file for files in found for file in sorted(files)]
        self._mentions = list((maven if self.is_maven else gradle).mentions(self.files, self.texts))

    def mentions(self, *roles: Role) -> Sequence[Mention]:
        return [each for each in self._mentions if each.role in roles]

    def exclusions_of(self, library: Coordinates) -> list[Mention]:
        """Those that name it, and not all artifacts at once."""
        return [
            each
            for each in self.mentions(Role.EXCLUSION)
            if each.library.group in (library.group, "*", "")
            if each.library.name == library.name or each.library == Coordinates(library.group, "*")
        ]

    def properties_for(self, library: Coordinates) -> list[Mention]:
        """Those that have its version and are named like it, as one that a parent reads is."""
        return [
            each
            for each in self.mentions(Role.VERSION)
            if library.version and each.library.version == library.version
            if artifacts.closest(library.name, [each.library.name])
        ]

    @property
    def dependencies(self) -> Location | None:
        """Where a dependency would be added. None if there is no project."""
        if not self.files:
            return None
        lists = (each.at for each in self.mentions(Role.LIST) if each.at.file == self.files[0])
        return location(self.files[0], min(map(self.texts.line_of, lists), default=1))

    def line_of(self, problem: Problem) -> Location | None:
        found = next(self._candidates(problem), None)
        return location(found.at.file, self.texts.line_of(found.at)) if found else None

    def _candidates(self, problem: Problem) -> Iterator[Mention]:
        """The best first. No line names a transitive culprit, so then a neighbour's will do."""
        culprits = list(map(_library, problem.culprits))
        for absent in (each for each in problem.absent if ":" in each):
            yield from self.exclusions_of(Coordinates.parse(absent))
        for culprit in culprits:
            yield from self._of(culprit)
        for culprit in (each for each in culprits if each.group):  # Its BOM, or a sibling.
            for each in self.mentions(*LIBRARIES):
                if (each.library.group, each.library.version) == (culprit.group, culprit.version):
                    yield each
        for declared in (each.chain[0] for each in problem.culprits if each.chain):
            yield from self._of(Coordinates.parse(declared))
        users = dict.fromkeys(each.user_source for each in problem.findings)
        for user in filter(None, users):
            yield from self._of(_library(Culprit(user)))

    def _of(self, library: Coordinates) -> Iterator[Mention]:
        """The lines that give a library its version, and then those that only name it."""
        listed = [
            each
            for each in self.mentions(*LIBRARIES)
            if each.library.name == library.name and library.group in ("", each.library.group)
        ]
        listed.sort(key=lambda each: each.library.version != library.version)
        yield from (each for each in listed if each.library.version)
        yield from self.properties_for(library)
        yield from listed


def location(file: Path, line: int = 1) -> Location:
    """From the root of the checkout, as a pull request names files, or else from here."""
    root = (modules.up_to_checkout(file.resolve()) or [Path.cwd()])[-1]
    return Location(Path(os.path.relpath(file.resolve(), root)).as_posix(), line)


def stand_in() -> Location:
    """A file of the working folder's checkout, for what must be shown at one and is about none."""
    here = Path.cwd()
    dependencies = BuildFiles(here).dependencies
    if dependencies and is_inside(dependencies):
        return dependencies
    root = (modules.up_to_checkout(here) or [here])[-1]
    likely = (here / CONFIG_FILE, *sorted(root.glob("README*")), *sorted(root.glob("[!.]*")))
    files = (location(each) for each in likely if os.path.isfile(each))  # noqa: PTH113
    return next(filter(is_inside, files), Location(CONFIG_FILE, 1))


def is_inside(place: Location) -> bool:
    """Whether it is below the root that it starts at."""
    return place.file.partition("/")[0] not in ("", ".", "..")


def _library(culprit: Culprit) -> Coordinates:
    if culprit.coordinates:
        return Coordinates.parse(culprit.coordinates)
    return Coordinates("", artifacts.artifact(culprit.source), artifacts.version_of(culprit.source))
