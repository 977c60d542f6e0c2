"""The releases of Spring Boot's launchers, and how one gets into an archive."""

import io
import zipfile
from pathlib import Path

from wholoaded.archives import manifests, zips
from wholoaded.archives.manifests import MANIFEST
from wholoaded.model.deployment import Files, bytes_of
from wholoaded.model.errors import InputError
from wholoaded.model.versions import numbers
from wholoaded.provision.kinds import Product
from wholoaded.provision.maven import Artifact

PACKAGE = "org.springframework.boot.loader."
_FOLDER = PACKAGE.replace(".", "/")
_PROVIDER = "META-INF/services/java.nio.file.spi.FileSystemProvider"


def _version_at(jar: Path) -> str:
    headers = manifests.parse(zips.read(jar, MANIFEST) or b"")
    if not any(zips.read(jar, f"{_FOLDER}{each}JarLauncher.class") for each in ("", "launch/")):
        raise InputError(f"{jar} has no launcher.", "Give the jar of spring-boot-loader.")
    return ".".join(map(str, numbers(headers.get("Implementation-Version", "0"))))


BOOT = Product(
    name="boot",
    artifact=Artifact("org.springframework.boot", "spring-boot-loader"),
    pinned="3.5.16",
    supported=">=2.7",
    series_length=2,
    version_at=_version_at,
    oldest_jdks={">=3": 17},  # From Spring Boot's system requirements.
    comes_with_files=True,
)


def put_in(release: Path, archive: str, files: Files) -> dict[str, bytes]:
    """The files that change when the archive gets that release's launcher, in place of any."""
    launcher = {path: each for path, each in zips.unpack(release).items() if _is_launchers(path)}
    if archive not in files:
        manifest = _renamed(bytes_of(files[f"{archive}/{MANIFEST}"]), launcher)
        return {f"{archive}/{k}": v for k, v in (launcher | {MANIFEST: manifest}).items()}
    original, changed = bytes_of(files[archive]), io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(original)) as old:
        changed.write(original[: old.infolist()[0].header_offset])  # A launch script.
        with zipfile.ZipFile(changed, "w") as new:
            for entry in old.infolist():
                content = old.read(entry)
                if entry.filename == MANIFEST:
                    new.writestr(entry, _renamed(content, launcher))
                elif not _is_launchers(entry.filename):
                    new.writestr(entry, content)
            for path, content in launcher.items():
                new.writestr(zipfile.ZipInfo(path), content)
    return {archive: changed.getvalue()}


def _is_launchers(path: str) -> bool:
    return path.startswith(_FOLDER) or path == _PROVIDER


def _renamed(manifest: bytes, launcher: dict[str, bytes]) -> bytes:
    """The launchers moved to a package of their own in 3.2."""
    headers = manifests.parse(manifest)
    name = headers.get("Main-Class", "").rpartition(".")[2]
    for main in (f"{PACKAGE}launch.{name}", PACKAGE + name):
        if f"{main.replace('.', '/')}.class" in launcher:
            return manifests.render(headers | {"Main-Class": main})
    return manifest
