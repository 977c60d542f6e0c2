"""Makes the files that a Jar describes."""

import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Self

from wholoaded.archives import manifests, zips
from wholoaded.archives.manifests import MANIFEST
from wholoaded.archives.markers import marker
from wholoaded.model.errors import InputError
from wholoaded.model.setup import Jar

#: What Gradle built from java-fixtures/.
FIXTURES = Path(__file__).resolve().parent.parent / "java" / "fixtures"
_SIGNATURE = re.compile(r"META-INF/[^/]*\.(SF|RSA|DSA|EC)", re.IGNORECASE)


class Supplied(str):
    """A name for `fixture` or `compiled` that is not shipped, and so brings its own files.

    A Jar's `archive` and `java` reach a family as these, so it needs to know neither key.
    """

    files: Mapping[str, bytes]
    #: An archive as it was read.
    original: bytes | None = None
    #: Whether its description asks for no change, so that a family's default headers do not apply.
    keeps_manifest: bool = False

    @classmethod
    def of(cls, name: str, files: Mapping[str, bytes], original: bytes | None = None) -> Self:
        supplied = cls(name)
        supplied.files, supplied.original = files, original
        return supplied


def entries(jar: Jar, place: str, classes_in: str = "") -> dict[str, bytes]:
    """The content of a jar. `place` says where it will be, and stamps its marker classes."""
    if jar.archive or jar.java:
        raise ValueError(f"{place} has an archive or java that no engine has supplied")
    found = dict(fixture(jar.fixture)) if jar.fixture else {}
    classes = dict(marker(each, place, jar.release) for each in jar.classes)
    for name in jar.compiled:
        classes |= _compiled(name)
    found |= {classes_in + path: content for path, content in classes.items()}
    if isinstance(jar.fixture, Supplied):
        found = found if jar.fixture.keeps_manifest else _with_headers(found, jar.headers)
    elif jar.headers:
        found[MANIFEST] = _main_section(found.get(MANIFEST, b""), jar.headers)
    return found | tree(jar.files, f"{place}/")


def tree(files: Mapping[str, str | bytes | Jar], place: str = "") -> dict[str, bytes]:
    """Texts, bytes, jars and folders by path. In a text, `{here}` becomes its own place."""
    found: dict[str, bytes] = {}
    for path, content in files.items():
        zips.require_inside(path)
        if isinstance(content, str):
            found[path] = content.replace("{here}", place + path).encode()
        elif isinstance(content, bytes):
            found[path] = content
        elif path.endswith("/"):
            inner = entries(content, place + path.removesuffix("/"))
            found |= {path: b""} | {path + name: each for name, each in inner.items()}
        else:
            found[path] = _packed(entries(content, place + path), content)
    return found


def placed(path: str, content: Mapping[str, bytes], jar: Jar, packed: bool) -> dict[str, bytes]:
    """That content as one archive at the path, or as a folder there."""
    if packed:
        return {path: _packed(content, jar)}
    return {f"{path}/{name}": each for name, each in content.items()}


def fixture(name: str) -> Mapping[str, bytes]:
    return name.files if isinstance(name, Supplied) else _shipped(name)


def _packed(content: Mapping[str, bytes], jar: Jar) -> bytes:
    """A real archive in which nothing has changed stays as it is, byte for byte."""
    real = jar.fixture
    if isinstance(real, Supplied) and real.original and jar.directory_entries and not jar.files:
        files = {path: each for path, each in content.items() if not path.endswith("/")}
        if files == real.files:
            return real.original
    return zips.pack(content, jar.directory_entries)


def _main_section(manifest: bytes, headers: Mapping[str, str]) -> bytes:
    merged = manifests.parse(manifest) | dict(headers)
    return manifests.render({key: value for key, value in merged.items() if value})


def _with_headers(files: dict[str, bytes], headers: Mapping[str, str]) -> dict[str, bytes]:
    """A real archive keeps the other sections of its manifest, but its signature cannot hold."""
    manifest = files.get(MANIFEST, b"")
    own = manifests.parse(manifest)
    changes = {
        next((name for name in own if name.lower() == key.lower()), key): value
        for key, value in headers.items()
        if value != manifests.header(own, key)
    }
    if not changes:
        return files
    unsigned = {path: each for path, each in files.items() if not _SIGNATURE.fullmatch(path)}
    return unsigned | {MANIFEST: _main_section(manifest, changes) + manifests.sections(manifest)}


@cache
def _shipped(name: str) -> Mapping[str, bytes]:
    known = {path.stem: path for path in FIXTURES.iterdir()}
    if name not in known:
        raise InputError(
            f"There is no fixture called {name!r}.", f"Choose from: {', '.join(sorted(known))}."
        )
    return zips.unpack(known[name])


def _compiled(name: str) -> Mapping[str, bytes]:
    """A class, with the classes nested in it."""
    if isinstance(name, Supplied):
        return name.files
    stem = name.replace(".", "/")
    parts = fixture("parts")
    if f"{stem}.class" not in parts:
        known = [each[:-6] for each in parts if each.endswith(".class") and "$" not in each]
        raise InputError(
            f"There is no compiled class called {name!r}.",
            f"Choose from: {', '.join(sorted(known)).replace('/', '.')}.",
        )
    return {path: parts[path] for path in parts if path.startswith((f"{stem}.", f"{stem}$"))}
