"""The keys of a case for Spring Boot."""

import io
import zipfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from wholoaded.archives import manifests, zips
from wholoaded.archives.building import entries, placed, tree
from wholoaded.archives.manifests import MANIFEST
from wholoaded.families.boot.deployment import BootDeployment
from wholoaded.families.boot.launchers import PACKAGE
from wholoaded.model.setup import BaseSetup, Jar


@dataclass(frozen=True, kw_only=True)
class Executable(Jar):
    """A Spring Boot archive. Its classes go to BOOT-INF/classes, and `jars` to BOOT-INF/lib.

    With the WarLauncher it is a WAR, and both are in WEB-INF. `script` stands in front of the
    archive. The launcher copies the jars in `unpack` out of it. Those in `compress` are deflated.
    """

    jars: Mapping[str, Jar] = field(default_factory=dict)
    launcher: Literal["JarLauncher", "WarLauncher", "PropertiesLauncher"] = "JarLauncher"
    packed: bool = True
    script: str = ""
    unpack: Sequence[str] = ()
    compress: Sequence[str] = ()


@dataclass(frozen=True, kw_only=True)
class BootSetup(BaseSetup):
    executable: Executable | None = None


def build(setup: BootSetup) -> BootDeployment:
    if (given := setup.executable) is None:
        return BootDeployment()
    suffix, inf = (".war", "WEB-INF") if given.launcher == "WarLauncher" else (".jar", "BOOT-INF")
    path = f"app{suffix}" if given.packed else "app"
    defaults = {"Main-Class": PACKAGE + given.launcher, "Start-Class": "app.Main"}
    headers = given.headers if given.fixture else {**defaults, **given.headers}
    content = {f"{inf}/classes/": b""}
    content |= entries(replace(given, headers=headers), path, f"{inf}/classes/")
    content |= tree({f"{inf}/lib/{name}": jar for name, jar in given.jars.items()}, f"{path}/")
    files = {path: _packed(content, given)} if given.packed else placed(path, content, given, False)
    start_class = manifests.parse(content.get(MANIFEST, b"")).get("Start-Class", "")
    return BootDeployment(files=files, archive=path, start_class=start_class)


def _packed(content: Mapping[str, bytes], given: Executable) -> bytes:
    packed = io.BytesIO()
    packed.write(given.script.encode())
    with (
        zipfile.ZipFile(io.BytesIO(zips.pack(content, given.directory_entries))) as plain,
        zipfile.ZipFile(packed, "w") as archive,
    ):
        for entry in plain.infolist():
            name, data = entry.filename.rpartition("/")[2], plain.read(entry)
            if name in given.unpack:
                entry.comment = b"UNPACK:" + b"0" * 40  # The place of a hash, which is not checked.
            if name in given.compress:
                entry.compress_type = zipfile.ZIP_DEFLATED
            archive.writestr(entry, data)
    return packed.getvalue()
