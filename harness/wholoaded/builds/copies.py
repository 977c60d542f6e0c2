"""Copies a project as it lies, with what is not committed, and without what it has built."""

import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from wholoaded.builds import git
from wholoaded.model.errors import RunError
from wholoaded.projects import modules
from wholoaded.projects.texts import Texts, encoded

_MADE = ("target", "build", ".gradle", ".kotlin")
_NEVER = (".git", "node_modules")


def of_working_tree(project: Path, checkout: Path | None, copy: Path) -> None:
    """The copy is of the whole checkout, since a build may read what lies beside it."""
    root = checkout or project
    files = {*_files_in(project), *(git.tracked(checkout) if checkout else ())}
    try:
        for file in files:
            target = copy / file.relative_to(root)
            target.parent.mkdir(parents=True, exist_ok=True)
            if file.is_symlink():
                leads_to = file.resolve()
                is_inside = leads_to.is_relative_to(root)
                target.symlink_to(copy / leads_to.relative_to(root) if is_inside else leads_to)
            elif file.is_file():
                shutil.copy(file, target)
    except OSError as error:
        hint = "See that it can be read, and that the temporary folder has room."
        raise RunError(f"Cannot copy {error.filename}: {error.strerror}.", hint) from error
    if checkout:
        git.lend_history(checkout, copy)


def of_copy(copy: Path, target: Path) -> None:
    shutil.copytree(copy, target, symlinks=True, ignore=lambda at, names: _made(Path(at), names))


@contextmanager
def changed(texts: Texts) -> Iterator[None]:
    """Meanwhile those files, which are a copy's, have those texts."""
    before = {file: file.read_bytes() for file in texts.edited}
    try:
        for file, text in texts.edited.items():
            file.write_bytes(encoded(text))
        yield
    finally:
        for file, content in before.items():
            file.write_bytes(content)


def _made(folder: Path, names: Iterable[str]) -> list[str]:
    """Those that a build has put there."""
    is_module = modules.is_project(folder) or modules.has_sources(folder)
    return [each for each in names if is_module and each in _MADE and (folder / each).is_dir()]


def _files_in(project: Path) -> Iterator[Path]:
    for parent, folders, files in os.walk(project):
        here = Path(parent)
        folders[:] = set(folders).difference(_NEVER, _made(here, folders))
        yield from (here / each for each in files if each not in _NEVER)
        yield from (here / each for each in folders if (here / each).is_symlink())
