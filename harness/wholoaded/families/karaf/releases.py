"""Where a Karaf comes from: a published release, or a local home."""

import os
from pathlib import Path

from wholoaded.families.karaf import home, packed
from wholoaded.families.karaf.home import Home
from wholoaded.model.errors import InputError
from wholoaded.provision.kinds import Distribution, Product
from wholoaded.provision.maven import Artifact

_FOLDERS = ("bin", "etc", "lib", "system")
#: A copy of the launcher. Every jar of a release has a version in its name.
_MAIN_JAR = "launcher.jar"


def home_at(folder: Path) -> Home:
    places = (each for name in _FOLDERS for each in os.walk(folder / name, followlinks=True))
    files = (Path(above, name) for above, _, names in places for name in names)
    readable = (each for each in files if each.is_file() and not each.name.startswith("."))
    return Home({each.relative_to(folder).as_posix(): each for each in readable}, str(folder))


def _version_at(folder: Path) -> str:
    found = home_at(folder)
    found.require_whole()
    return found.version


def _unpack(archive: Path) -> bool:
    try:
        entries = packed.entries(archive, archive.name)
    except InputError:
        return False
    for name, content in entries.items():
        path = name.partition("/")[2]
        if path.partition("/")[0] in _FOLDERS:
            (archive.parent / path).parent.mkdir(parents=True, exist_ok=True)
            (archive.parent / path).write_bytes(content)
        if home.LAUNCHER.fullmatch(path):
            archive.with_name(_MAIN_JAR).write_bytes(content)
    archive.unlink()
    return True


KARAF = Product(
    name="karaf",
    artifact=Artifact("org.apache.karaf", "apache-karaf", "tar.gz"),
    pinned="4.4.10",
    supported=">=4.3",
    series_length=2,
    distribution=Distribution(_unpack, _MAIN_JAR),
    version_at=_version_at,
    comes_with_files=True,
)
