"""What a branch has changed in the build since its base, which a fix should keep."""

import os
from collections.abc import Iterable
from pathlib import Path

from wholoaded.analysis.fixing.plans import Step
from wholoaded.knowledge import published
from wholoaded.model.artifacts import Coordinates
from wholoaded.model.fixes import Swap
from wholoaded.model.versions import numbers
from wholoaded.projects.build_files import BuildFiles
from wholoaded.projects.mentions import Role
from wholoaded.projects.project import Project
from wholoaded.projects.texts import Texts, saved


class Branch:
    def __init__(self, base: Project, project: Project) -> None:
        self.base = base.revision
        self._folders = base.folder, project.folder
        old, self._files = (BuildFiles(each.own[0]) for each in (base, project))
        declared = [{(x.role, x.library) for x in y.mentions(*Role)} for y in (old, self._files)]
        self._touched = [library for _, library in declared[0] ^ declared[1]]
        resolved = (each for jars in base.class_paths.values() for each in jars)
        self._had = {each.coordinates.at(""): each.coordinates.version for each in resolved}

    def is_undone_by(self, step: Step) -> bool:
        return any(map(self._is_undone_by, step))

    def texts_of_base(self) -> Texts:
        base, own = self._folders
        pairs = ((x, Path(base, os.path.relpath(x, own))) for x in self._files.files)
        return Texts({x: saved(old) for x, old in pairs if saved(old) not in ("", saved(x))})

    def _is_undone_by(self, swap: Swap) -> bool:
        """Whether it takes a library that the branch names back towards what the base had."""
        library = swap.old or swap.new
        if not library or not _names(self._touched, library):
            return False
        had = self._had.get(library.at(""))
        if not (swap.old and swap.new and had):
            return bool(swap.new) == bool(had)
        return numbers(swap.old.version) < numbers(had) and not swap.lowers


def _names(declared: Iterable[Coordinates], library: Coordinates) -> bool:
    """Itself, a BOM or a parent of its family, or a property with its version."""
    return any(
        each.name == library.name
        or (
            each.version == library.version
            and (not each.group or published.are_related(each, library))
        )
        for each in declared
    )
