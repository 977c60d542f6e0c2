"""Whether an archive was built from the build files as they are now."""

import os
import re
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path

from wholoaded.projects import gradle, maven, modules, xml
from wholoaded.projects.texts import saved

_GRADLE_FILES = (
    *gradle.PATTERNS,
    "gradle/*.gradle.kts",
    "gradle.lockfile",
    "buildSrc/build.gradle*",
    "buildSrc/src/main/*/*.gradle*",
)
#: In seconds, how far apart the files of one copy, and of one checkout, may be written.
_COPY, _CHECKOUT = 0.5, 60


def changed_since(archive: Path, module: Path, project: Sequence[Path]) -> Path | None:
    """A build file that is newer than the module's archive. `project` holds all the modules."""
    is_mavens = archive.parent.name == modules.MAVEN_OUTPUT
    used = _with_those_it_names(module, project, is_mavens)
    files = (file for each in used for file in (_poms if is_mavens else _gradle_files)(each))
    current_until = _time(archive) + _COPY
    pom = module / maven.POM
    if is_mavens and (held := _poms_in(archive, _artifact(module))):
        is_rewritten = _time(pom) > _time(archive)
        if is_rewritten and _lines(pom.read_bytes()) not in held:
            return pom
        if is_rewritten:  # And yet the same, so the sources were checked out after the build.
            current_until = _time(pom) + _CHECKOUT
    return next((each for each in files if _time(each) > current_until), None)


def _with_those_it_names(module: Path, project: Sequence[Path], is_mavens: bool) -> list[Path]:
    """What another module depends on ends up in the archive too."""
    found = [module]
    for each in found:  # It grows on the way.
        if is_mavens:
            listed = xml.read(each / maven.POM).all("dependencies/dependency")
            names = {dependency.value("artifactId") for dependency in listed}
        else:
            script = "".join(saved(each / name) for name in gradle.SCRIPTS)
            names = set(re.findall(r"""(?:project\([^)]*:|projects(?:\.\w+)*\.)([\w-]+)""", script))
        found += [
            other
            for other in project
            if other not in found and (_artifact(other) if is_mavens else other.name) in names
        ]
    return found


def _poms(module: Path) -> list[Path]:
    """Its own, and those of its parents that Maven would take from the project's folders."""
    found = [module / maven.POM]
    for pom in found:  # It grows on the way.
        parent = xml.read(pom).first("parent")
        place = parent and parent.first("relativePath")
        written = place.text.strip() if place else ".."
        if parent and written:
            path = Path(os.path.normpath(pom.parent / written))
            file = path if path.suffix == ".xml" else path / maven.POM
            named = xml.read(file).value("artifactId")
            if file not in found and named == parent.value("artifactId"):
                found.append(file)
    return found


def _gradle_files(module: Path) -> Iterator[Path]:
    """Its own, and those of the folders above it up to the settings."""
    above = [module, *module.resolve().parents]
    has_settings = (any((each / name).is_file() for name in gradle.SETTINGS) for each in above)
    last = next((number for number, has in enumerate(has_settings) if has), 0)
    for folder in above[: last + 1]:
        yield from (file for pattern in _GRADLE_FILES for file in sorted(folder.glob(pattern)))


def _poms_in(archive: Path, artifact: str) -> list[list[bytes]]:
    place = re.compile(rf"(.*/)?META-INF/maven/[^/]+/{re.escape(artifact)}/pom\.xml")
    try:
        with zipfile.ZipFile(archive) as opened:
            return [
                _lines(opened.read(each)) for each in opened.namelist() if place.fullmatch(each)
            ]
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError):
        return []


def _lines(content: bytes) -> list[bytes]:
    """A checkout may have other line endings."""
    return content.splitlines()


def _artifact(module: Path) -> str:
    return xml.read(module / maven.POM).value("artifactId")


def _time(file: Path) -> float:
    try:
        return file.stat().st_mtime
    except OSError:
        return 0
