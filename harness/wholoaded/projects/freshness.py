"""Whether an archive was built from the build files as they are now."""

import os
import re
import zipfile
import zlib
from collections.abc import Sequence
from functools import cache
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


class Freshness:
    """Of the archives of a project with those modules. It reads each module's files once."""

    def __init__(self, project: Sequence[Path]) -> None:
        self._project = project
        self._artifact = cache(_artifact)
        self._named_by = cache(self._those_named_by)
        self._poms, self._gradle_files = cache(_poms), cache(_gradle_files)

    def changed_since(self, archive: Path, module: Path) -> Path | None:
        """A build file that is newer than the module's archive."""
        is_mavens = archive.parent.name == modules.MAVEN_OUTPUT
        used = [module]  # What another module depends on ends up in the archive too.
        for each in used:  # It grows on the way.
            used += [other for other in self._named_by(each, is_mavens) if other not in used]
        files_of = self._poms if is_mavens else self._gradle_files
        current_until = _time(archive) + _COPY
        pom = module / maven.POM
        if is_mavens and (held := _poms_in(archive, self._artifact(module))):
            is_rewritten = _time(pom) > _time(archive)
            if is_rewritten and _lines(pom.read_bytes()) not in held:
                return pom
            if is_rewritten:  # And yet the same, so the sources were checked out after the build.
                current_until = _time(pom) + _CHECKOUT
        return next((x for each in used for x in files_of(each) if _time(x) > current_until), None)

    def _those_named_by(self, module: Path, is_mavens: bool) -> list[Path]:
        if is_mavens:
            listed = xml.read(module / maven.POM).all("dependencies/dependency")
            names = {dependency.value("artifactId") for dependency in listed}
            return [each for each in self._project if self._artifact(each) in names]
        script = "".join(saved(module / name) for name in gradle.SCRIPTS)
        names = set(re.findall(r"""(?:project\([^)]*:|projects(?:\.\w+)*\.)([\w-]+)""", script))
        return [each for each in self._project if each.name in names]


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


def _gradle_files(module: Path) -> list[Path]:
    """Its own, and those of the folders above it up to the settings."""
    above = [module, *module.resolve().parents]
    has_settings = (any((each / name).is_file() for name in gradle.SETTINGS) for each in above)
    last = next((number for number, has in enumerate(has_settings) if has), 0)
    folders = above[: last + 1]
    return [x for each in folders for pattern in _GRADLE_FILES for x in sorted(each.glob(pattern))]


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
