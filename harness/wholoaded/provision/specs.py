"""Reads a runtime's name, such as `tomcat@10.1+jdk21`."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from wholoaded.model.errors import InputError
from wholoaded.provision import archives
from wholoaded.provision.kinds import Kind, Product

_SPEC = re.compile(r"(?P<kind>\w+)(?:@(?P<where>.+?))?(?P<jdk>\+jdk(?:\d+|=.+))?")


@dataclass(frozen=True)
class Spec:
    """At most one of `version`, `path` and `image` is set. `jdk` is the suffix as written."""

    text: str
    kind: Kind
    version: str | None = None
    path: Path | None = None
    image: str | None = None
    jdk: str = ""


def parse(text: str, kinds: Mapping[str, Kind]) -> Spec:
    refusal = f"{text!r} is not a runtime."
    match = _SPEC.fullmatch(text)
    if not match or match["kind"] not in kinds:
        raise InputError(
            refusal,
            f"Write one of {', '.join(kinds)}, then optionally @VERSION or @PATH, "
            "then optionally +jdk21 or +jdk=PATH.",
        )
    kind, where, jdk = kinds[match["kind"]], match["where"], match["jdk"] or ""
    if where is None:
        return Spec(text, kind, jdk=jdk)
    if isinstance(kind, Product) and re.fullmatch(r"\w[\w.-]*", where) and not _is_local(where):
        return Spec(text, kind, version=where, jdk=jdk)
    if not kind.version_at:
        raise InputError(refusal, f"Choose its JDK with {kind.name}+jdk21.")
    if where.startswith("docker:"):
        if not kind.image or jdk:
            able = " and ".join(name.title() for name, each in kinds.items() if each.image)
            raise InputError(refusal, f"Only {able} runs in an image, on that image's JDK.")
        return Spec(text, kind, image=where.removeprefix("docker:"))
    path = expanded(where)
    if archives.is_published(path):
        return Spec(text, kind, path=path, jdk=jdk)
    if not _exists(path):
        raise InputError(
            f"{where} does not exist.",
            f"Write {kind.name}@PATH with its jar or home. A JDK is chosen with +jdk21.",
        )
    return Spec(text, kind, path=path.resolve(), jdk=jdk)


def anchored(text: str, folder: Path) -> str:
    """The same name, if the paths in it start at that folder."""
    match = _SPEC.fullmatch(text)
    if not match or folder == Path():
        return text
    where, jdk = match["where"] or "", match["jdk"] or ""
    is_path = "/" in where or os.sep in where or (where and _is_local(where, folder))
    if is_path and not where.startswith("docker:"):
        where = str(folder / expanded(where))
    if jdk.startswith("+jdk="):
        jdk = f"+jdk={folder / expanded(jdk.removeprefix('+jdk='))}"
    return match["kind"] + (where and f"@{where}") + jdk


def expanded(path: str) -> Path:
    """No shell expands a ~ in the middle of a word."""
    return Path(os.path.expanduser(path))  # noqa: PTH111 (Path's raises for an unknown user)


def _is_local(name: str, folder: Path = Path()) -> bool:
    return not re.fullmatch(r"[\d.]+", name) and (name.endswith(".jar") or _exists(folder / name))


def _exists(path: Path | str) -> bool:
    return os.path.exists(path)  # noqa: PTH110 (Path's raises for a name that is too long)
