"""A project that is built, and the class path that goes with what it built."""

import os
from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from wholoaded.model.artifacts import Coordinates
from wholoaded.model.errors import RunError
from wholoaded.projects import maven as poms
from wholoaded.projects import modules, outputs
from wholoaded.projects.outputs import Built
from wholoaded.projects.texts import Texts, encoded
from wholoaded.provision import maven


@dataclass(frozen=True)
class Resolved:
    """One jar of a class path."""

    coordinates: Coordinates
    file: Path
    #: The dependencies that brought it in, from the module's own down. Empty for one of those.
    chain: tuple[Coordinates, ...] = ()

    @property
    def key(self) -> tuple[Coordinates, str]:
        """The same in any version. What follows the version in its name is its classifier."""
        return self.coordinates.at(""), self.file.name.partition(self.coordinates.version)[2]


#: By the folder of each module, its class path at run time.
ClassPaths = Mapping[Path, Sequence[Resolved]]


@dataclass(frozen=True)
class Project:
    """As a path it is where its files are, and as a text it is what the user wrote."""

    given: Path
    #: The real path of that folder, or of a copy in which it was built.
    folder: Path
    built: Built
    #: Gives the class paths as they would be with those texts. None if no tool can be asked.
    resolve: Callable[[Texts], ClassPaths] | None
    #: Builds it anew with those texts, or raises RunError. None if it is no copy.
    rebuilt: Callable[[Texts], AbstractContextManager["Project"]] | None = None
    #: The Git revision, if it is not the working tree.
    revision: str = ""

    def __fspath__(self) -> str:
        return os.fspath(self.folder)

    def __str__(self) -> str:
        return str(self.given)

    @cached_property
    def class_paths(self) -> ClassPaths:
        """An archive that holds its dependencies is examined even if they do not resolve here."""
        try:
            return self.resolve(Texts()) if self.resolve else {}
        except RunError:
            if not self.built.is_whole:
                raise
            return {}

    @cached_property
    def own(self) -> list[Path]:
        """Its archives, without those that another of them has on its class path."""
        if self.built.is_whole:
            return list(self.built.own)
        taken = {each.file.resolve() for jars in self.class_paths.values() for each in jars}
        own = [each for each in self.built.own if each.resolve() not in taken] or list(
            self.built.own
        )
        return outputs.with_the_program_first(own, self.given)

    @property
    def libraries(self) -> list[Path]:
        """What runs beside them. Of two versions, that of the first module counts."""
        if self.built.is_whole:
            return list(self.built.libraries)
        found: dict[object, Path] = {}
        for jar in (jar for each in self.own for jar in self.jars_of(each)):
            found.setdefault(jar.key, jar.file)
        return [each for each in found.values() if each.suffix == ".jar"]

    def jars_of(self, archive: Path) -> Sequence[Resolved]:
        return self.class_paths.get(self.built.modules[archive], ())

    def original(self, file: Path) -> Path:
        """The user's own file, for one of the copy."""
        return Path(os.path.normpath(self.given.resolve() / os.path.relpath(file, self.folder)))


#: What a command examines.
Source = Path | Project


def maven_resolver(built: Built, offline: bool) -> Callable[[Texts], ClassPaths] | None:
    """It runs nothing of the project's. None unless Maven has built that."""
    if any(each.parent.name != modules.MAVEN_OUTPUT for each in built.modules):
        return None

    archives = {**built.neighbours, **built.modules}
    siblings = {module / poms.POM: archive for archive, module in archives.items()}

    def class_paths(texts: Texts) -> ClassPaths:
        """A module that is on the class path of a later one needs none of its own."""
        edited = {k: encoded(v).decode("utf-8-sig", "replace") for k, v in texts.edited.items()}
        found: dict[Path, list[Resolved]] = {}
        taken: set[Path] = set()
        for archive in reversed(built.own):
            if built.is_whole or archive.resolve() not in taken:
                module = built.modules[archive]
                pom = maven.resolve(
                    module / poms.POM, texts=edited, built=siblings, offline=offline
                )
                found[module] = [Resolved(x.coordinates, x.file, x.chain) for x in pom.entries]
                taken.update(each.file.resolve() for each in pom.entries if each.module)
        return dict(reversed(found.items()))

    return class_paths
