"""Makes the files that a Jar describes."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path

from wholoaded.archives import manifests, zips
from wholoaded.archives.manifests import MANIFEST
from wholoaded.archives.markers import marker
from wholoaded.model.errors import InputError
from wholoaded.model.setup import Jar

#: What Gradle built from java-fixtures/.
FIXTURES = Path(__file__).resolve().parent.parent / "java" / "fixtures"


def entries(jar: Jar, place: str, classes_in: str = "") -> dict[str, bytes]:
    """The content of a jar. `place` says where it will be, and stamps its marker classes."""
    found = dict(fixture(jar.fixture)) if jar.fixture else {}
    classes = dict(marker(each, place, jar.release) for each in jar.classes)
    for name in jar.compiled:
        classes |= _compiled(name)
    found |= {classes_in + path: content for path, content in classes.items()}
    if jar.headers:
        headers = manifests.parse(found.get(MANIFEST, b"")) | dict(jar.headers)
        found[MANIFEST] = manifests.render({key: value for key, value in headers.items() if value})
    return found | tree(jar.files, f"{place}/")


def tree(files: Mapping[str, str | Jar], place: str = "") -> dict[str, bytes]:
    """Texts, jars and folders by path. In a text, `{here}` becomes the text's own place."""
    found: dict[str, bytes] = {}
    for path, content in files.items():
        zips.require_inside(path)
        if isinstance(content, str):
            found[path] = content.replace("{here}", place + path).encode()
        elif path.endswith("/"):
            inner = entries(content, place + path.removesuffix("/"))
            found |= {path: b""} | {path + name: each for name, each in inner.items()}
        else:
            found[path] = zips.pack(entries(content, place + path), content.directory_entries)
    return found


def placed(path: str, content: Mapping[str, bytes], jar: Jar, packed: bool) -> dict[str, bytes]:
    """That content as one archive at the path, or as a folder there."""
    if packed:
        return {path: zips.pack(content, jar.directory_entries)}
    return {f"{path}/{name}": each for name, each in content.items()}


@cache
def fixture(name: str) -> Mapping[str, bytes]:
    known = {path.stem: path for path in FIXTURES.iterdir()}
    if name not in known:
        raise InputError(
            f"There is no fixture called {name!r}.", f"Choose from: {', '.join(sorted(known))}."
        )
    return zips.unpack(known[name])


def _compiled(name: str) -> dict[str, bytes]:
    """A shipped class, with the classes nested in it."""
    stem = name.replace(".", "/")
    parts = fixture("parts")
    if f"{stem}.class" not in parts:
        known = [each[:-6] for each in parts if each.endswith(".class") and "$" not in each]
        raise InputError(
            f"There is no compiled class called {name!r}.",
            f"Choose from: {', '.join(sorted(known)).replace('/', '.')}.",
        )
    return {path: parts[path] for path in parts if path.startswith((f"{stem}.", f"{stem}$"))}
