"""Where a version catalog of Gradle, such as libs.versions.toml, gives a library its version."""

import re
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from wholoaded.model.artifacts import Coordinates
from wholoaded.projects.mentions import Mention, Role
from wholoaded.projects.texts import Span


def plugin(name: str) -> Coordinates:
    """As Gradle looks it up. Its group is then that of the libraries whose versions it manages."""
    return Coordinates(name, f"{name}.gradle.plugin")


def mentions(file: Path, text: str) -> Iterator[Mention]:
    try:
        catalog = tomllib.loads(text.removeprefix("\ufeff"))
    except tomllib.TOMLDecodeError:
        return

    def span(table: str, key: str, version: str) -> Span:
        entry = rf"""(?ms)^\W*\[{table}].*?^[ \t"']*{re.escape(key)}(?=[\s"'.=])"""
        found = re.search(rf"""{entry}.*?[:"']({re.escape(version)})["'!]""", text)
        return Span(file, *found.span(1)) if found else Span(file, 0, 0)

    versions = _table(catalog.get("versions"))
    for table in ("libraries", "plugins"):
        for alias, entry in _table(catalog.get(table)).items():
            keys = _table(entry) or {"module": entry, "id": entry}
            library = _library(keys) if table == "libraries" else _plugin(keys)
            if reference := str(_table(keys.get("version")).get("ref", "")):
                version = _version(versions.get(reference))
                at = span("versions", reference, version)
            else:
                version = library.version or _version(keys.get("version"))
                at = span(table, alias, version or library.name)
            yield Mention(Role.MANAGED, library.at(version), at)


def _library(keys: dict[str, Any]) -> Coordinates:
    module = keys.get("module") or f"{keys.get('group')}:{keys.get('name')}"
    return Coordinates(*f"{module}::".replace("!!", "").split(":")[:3])


def _plugin(keys: dict[str, Any]) -> Coordinates:
    name, _, version = str(keys.get("id")).partition(":")
    return plugin(name).at(version)


def _table(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def _version(value: object) -> str:
    """Of a text, or of a table such as `{ strictly = "1.0" }`."""
    return str(next(iter(_table(value).values()), value or "")).removesuffix("!!")
