"""A plan as what the user gets: a patch of their own files, or lines to put in by hand."""

import difflib
import os
import re
from collections.abc import Iterator
from pathlib import Path

from wholoaded import saving
from wholoaded.analysis.fixing.plans import Plan
from wholoaded.model.errors import InputError
from wholoaded.projects import editing, maven, modules
from wholoaded.projects.build_files import BuildFiles
from wholoaded.projects.project import Project
from wholoaded.projects.texts import Texts, encoded, saved


def unified(texts: Texts, project: Project) -> str:
    """Its paths start at the root of the checkout, or else of the project."""
    here = project.given.resolve()
    root = (modules.up_to_checkout(here) or [modules.root_of(here)])[-1]
    lines: list[str] = []
    for file, text in sorted(texts.edited.items()):
        name = Path(os.path.relpath(project.original(file), root)).as_posix()
        old, new = (re.findall(r".*\n|.+", each) for each in (saved(file), text))
        lines += difflib.unified_diff(old, new, f"a/{name}", f"b/{name}")
    ended = (x if x.endswith("\n") else f"{x}\n\\ No newline at end of file\n" for x in lines)
    return encoded("".join(ended)).decode(errors="replace")


def apply(texts: Texts, project: Project) -> None:
    """Writes all of them or none. `project` has the files as they were when the search began."""
    for file in texts.edited:
        own = project.original(file)
        saving.require_writable(own)
        if saved(own) != saved(file):
            raise InputError(f"{own} has changed while the fix was sought.", "Run it again.")
    for file, text in texts.edited.items():
        saving.write(project.original(file), text)


def by_hand(plan: Plan, project: Project | None) -> Iterator[tuple[str, tuple[str, ...]]]:
    """For the project's own kind of build file, or else for both tools."""
    added = [(each.new, each.lowers) for each in plan.swaps if each.new]
    gone = (each.old for each in plan.swaps if each.old and not each.is_of_version)
    removed = [each for each in gone if each.is_whole]
    own = [each.name for each in BuildFiles(project.own[0]).files[:1]] if project else []
    for file in own or (maven.POM, "build.gradle"):
        if lines := tuple(editing.by_hand(added, removed, file)):
            yield file, lines
