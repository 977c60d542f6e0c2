"""Reads the files of a deployment, which are on disk or came out of an archive."""

from collections.abc import Mapping
from pathlib import Path

from wholoaded.archives import manifests, zips
from wholoaded.archives.manifests import MANIFEST
from wholoaded.model.deployment import Files

Content = Path | bytes


def below(folder: str, files: Files) -> dict[str, Content]:
    """The files in a folder, by their paths from there."""
    return {
        path.removeprefix(f"{folder}/"): content
        for path, content in files.items()
        if path.startswith(f"{folder}/") and not path.endswith("/")
    }


def headers(jar: Content) -> dict[str, str] | None:
    """None if it is no sound zip archive."""
    try:
        with zips.opened(jar) as archive:
            has_manifest = MANIFEST in archive.namelist()
            return manifests.parse(archive.read(MANIFEST)) if has_manifest else {}
    except zips.DAMAGE:
        return None


def header(jar: Content, name: str) -> str:
    return manifests.header(headers(jar) or {}, name)


def name_of(path: str, names: Mapping[str, str]) -> str:
    """What a source calls that file."""
    above = (each for each in names if f"{path}/".startswith(f"{each}/"))
    nearest = max(above, key=len, default="")
    return names.get(nearest, "") + path.removeprefix(nearest)
