"""The folders that make up a project."""

import os
from collections.abc import Iterator
from pathlib import Path

from wholoaded.projects import gradle, maven, xml

#: Where each tool puts the archives of a module.
MAVEN_OUTPUT, GRADLE_OUTPUT = "target", "build/libs"
_NO_MODULES = ("build", "buildSrc", "node_modules", "src", "target")


def is_maven(folder: Path) -> bool:
    return _has(folder, maven.POM)


def is_gradle(folder: Path) -> bool:
    return _has(folder, *gradle.SCRIPTS, *gradle.SETTINGS)


def is_project(folder: Path) -> bool:
    return is_maven(folder) or is_gradle(folder)


def has_sources(module: Path) -> bool:
    return _has(module, "src/main")


def of(project: Path) -> list[Path]:
    """The project's own folder, and those of its modules at any depth."""
    subprojects = _subprojects(project) if _has(project, *gradle.SETTINGS) else ()
    return list(dict.fromkeys((*_listed(project, set()), *subprojects)))


def root_of(module: Path) -> Path:
    """The outermost project that has this one among its modules, or else itself."""
    above = up_to_checkout(module) or [module, *module.parents]
    roots = (each for each in reversed(above) if is_project(each))
    return next((each for each in roots if module in of(each)), module)


def up_to_checkout(folder: Path) -> list[Path]:
    """A folder and those above it, up to the root of its Git checkout. Empty outside of one."""
    above = [folder, *folder.parents]
    return next((above[: n + 1] for n, each in enumerate(above) if _has(each, ".git")), [])


def _listed(module: Path, seen: set[Path]) -> Iterator[Path]:
    """The modules of a profile count if they were built."""
    if module.resolve() in seen:
        return
    seen.add(module.resolve())
    yield module
    pom = xml.read(module / maven.POM)
    always = [*pom.all("modules/*"), *pom.all("subprojects/*")]
    of_profiles = (f"profiles/profile/{each}/*" for each in ("modules", "subprojects"))
    for each in (*always, *(found for path in of_profiles for found in pom.all(path))):
        path = Path(os.path.normpath(module / each.text.strip()))
        folder = path.parent if path.suffix == ".xml" else path
        if each in always or _has(folder, MAVEN_OUTPUT):
            yield from _listed(folder, seen)


def _subprojects(root: Path) -> Iterator[Path]:
    """By their files, since settings are a program. One with its own settings is another build."""
    for parent, names, _ in os.walk(root):
        names[:] = (
            name
            for name in sorted(names)
            if name[0] != "." and name not in _NO_MODULES
            if not _has(Path(parent, name), *gradle.SETTINGS)
        )
        folder = Path(parent)
        if is_gradle(folder) or (has_sources(folder) and _has(folder, GRADLE_OUTPUT)):
            yield folder


def _has(folder: Path, *names: str) -> bool:
    return any(os.path.exists(folder / each) for each in names)  # noqa: PTH110 (Path's may raise)
