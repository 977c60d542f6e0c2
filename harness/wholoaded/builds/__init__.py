"""Has a project's own Maven or Gradle build it. That is done in a copy, so its files stay."""

import os
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path

from wholoaded import deployments
from wholoaded.builds import copies, git
from wholoaded.builds.tools import Tool
from wholoaded.engine.engine import Engine
from wholoaded.engine.scratch import TemporaryFolder
from wholoaded.model.errors import InputError
from wholoaded.model.options import Options
from wholoaded.model.progress import doing
from wholoaded.projects import modules, outputs
from wholoaded.projects.project import Project, Source, maven_resolver
from wholoaded.projects.texts import Texts
from wholoaded.provision import archives, maven


@contextmanager
def sources(
    paths: Sequence[Path], offline: bool, build: bool = False, revision: str | None = None
) -> Iterator[list[Source]]:
    """The paths, with a Project for each that is one. `build` builds that `revision` of it."""
    folders = [_project_of(each) if build else None for each in paths]
    with ExitStack() as stack:
        found = [
            _built(folder, stack.enter_context(TemporaryFolder()).path, revision or "", offline)
            if folder
            else deployments.source(path, offline)
            for path, folder in zip(paths, folders, strict=True)
        ]
        for project in [each for each in found if isinstance(each, Project)][:1]:
            stack.enter_context(maven.in_project(project.folder))
        yield found


@contextmanager
def started(
    paths: Sequence[Path], runtime: str | None, options: Options, build: bool = False
) -> Iterator[tuple[Engine, list[Source]]]:
    """The same, with that runtime or else the one that the files are for."""
    if build:
        require_project(paths)
    with sources(paths, options.offline, build) as found:
        chosen = runtime or deployments.default_runtime(found, options.offline)
        with Engine(chosen, options) as engine:
            yield engine, found


def require_project(paths: Sequence[Path]) -> None:
    if not any(map(_project_of, paths)):
        raise InputError(
            f"There is no Maven or Gradle project to build in {', '.join(map(str, paths))}.",
            "Give the folder that has its pom.xml, build.gradle or settings.gradle.",
        )


def _project_of(path: Path) -> Path | None:
    """Itself, or the project whose build puts it there."""
    if archives.is_published(path):
        return None
    if modules.is_project(path):
        return path
    outputs_above = (each for each in (path, *path.parents) if each.name in ("target", "build"))
    return next((each.parent for each in outputs_above if modules.is_project(each.parent)), None)


def _built(given: Path, temporary: Path, revision: str, offline: bool) -> Project:
    real = given.resolve()
    checkout = git.checkout_of(real)
    root = checkout or modules.root_of(real)
    copy = temporary / "copy" / (root.name or "project")
    folder = Path(os.path.normpath(copy / real.relative_to(root)))
    name = f"{real.name} at {revision}" if revision else real.name
    doing(f"Copying {name}")
    if revision:
        git.export(git.commit(real, revision), root, copy)
    else:
        copies.of_working_tree(modules.root_of(real), checkout, copy)
    if not modules.is_project(folder):
        raise InputError(f"There is no project in {name}.", "Name a revision that has it.")
    place = folder.relative_to(copy)

    def built_in(copy: Path) -> Project:
        tool = Tool.of(copy / place, copy, root, name, offline)
        tool.build()
        built = outputs.of(copy / place, deployments.is_application)
        resolve = tool.resolver(built) or maven_resolver(built, offline)
        return Project(given, copy / place, built, resolve, rebuilt, revision)

    @contextmanager
    def rebuilt(texts: Texts) -> Iterator[Project]:
        """In a further copy, since a build may keep what is out of date."""
        with TemporaryFolder() as other:
            again = other.path / copy.relative_to(temporary)
            with copies.changed(texts):
                copies.of_copy(copy, again)
            yield built_in(again)

    return built_in(copy)
