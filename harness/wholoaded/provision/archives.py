"""A real jar or WAR, named by its path or by its Maven coordinates."""

import io
import os
import re
from pathlib import Path

from wholoaded.archives import limits, zips
from wholoaded.archives.building import Supplied
from wholoaded.model.errors import InputError
from wholoaded.provision import releases
from wholoaded.provision.maven import Artifact, NotServedError

_PART = r"(\w[\w.+-]*)"
_COORDINATES = re.compile(rf"{_PART}:{_PART}:{_PART}(?::{_PART})?(?::{_PART})?", re.ASCII)
_FORMS = "Give the path of a jar, or coordinates as mvn:GROUP:NAME:VERSION[:TYPE[:CLASSIFIER]]."


def is_named_by(text: str) -> bool:
    """Whether the text can be meant as an archive."""
    return ":" in text or text.endswith(limits.ARCHIVES) or os.path.isfile(text)  # noqa: PTH113


def is_published(path: Path) -> bool:
    """Whether it is no path at all, but `mvn:` and coordinates."""
    return str(path).startswith("mvn:") and not os.path.exists(path)  # noqa: PTH110


def local(path: Path, offline: bool) -> Path:
    """The file that `mvn:` and coordinates stand for. Any other path is itself."""
    try:
        return _downloaded(path, offline) or path
    except NotServedError as error:
        hint = "Check the coordinates, which need :war at the end for a WAR, and the repository."
        raise InputError(f"Cannot get {path}. {error.cause}", hint) from error


def read(written: str | Path, folder: Path, offline: bool) -> Supplied:
    """The archive under its file's name. A path starts at the folder."""
    file = _downloaded(written, offline) or folder / written
    if os.path.isdir(file):  # noqa: PTH112 (Path's raises for a name that is too long)
        raise InputError(f"{file} is a folder.", "Pack it, as with `jar cf`.")
    if not os.path.isfile(file):  # noqa: PTH113
        raise InputError(f"There is no file {file.absolute()}.", _FORMS)
    hint = "Get a sound copy of it, or delete it if it is a download."
    try:
        if damage := limits.inspect(file, str(file)).damage.get(str(file)):
            raise InputError(f"Cannot read {file}: {damage}.", hint)
        original = file.read_bytes()
    except OSError as error:
        raise InputError(f"Cannot read {file}: {error.strerror}.", "Check the path.") from error
    try:
        return Supplied.of(file.name, zips.unpack(io.BytesIO(original)), original)
    except zips.DAMAGE as error:
        raise InputError(f"Cannot read {file}: it is damaged ({error}).", hint) from error


def _downloaded(written: str | Path, offline: bool) -> Path | None:
    """None unless it is written as coordinates."""
    if isinstance(written, Path) and not is_published(written):
        return None
    written = str(written)
    match = _COORDINATES.fullmatch(written.removeprefix("mvn:"))
    if not match and written.startswith("mvn:"):
        raise InputError(f"{written!r} are no coordinates.", _FORMS)
    if not match:
        return None
    group, name, version, kind, classifier = match.groups("")
    artifact = Artifact(group, name, "jar" if kind in ("", "bundle") else kind, classifier)
    return releases.download(artifact, version, offline)
