"""Resolves, compiles and packs an application as its build would."""

import json
import tempfile
import zipfile
from collections.abc import Mapping
from dataclasses import astuple, dataclass
from pathlib import Path

from benchmarks import inputs
from benchmarks.drawn import catalogue, hosts, store, tools
from benchmarks.drawn.catalogue import Application, Pom
from benchmarks.drawn.tools import BuildError, Jar
from wholoaded.archives import manifests, zips
from wholoaded.archives.manifests import MANIFEST
from wholoaded.model.versions import numbers

#: Raise it with any change to what is packed, to leave the cached builds behind.
_FORMAT = 1
_WEBAPP = "webapp/"


@dataclass(frozen=True)
class Build:
    kind: str
    folder: Path
    jars: tuple[Jar, ...]

    @property
    def own(self) -> Path:
        """The application's own classes, as a jar."""
        return self.folder / ("kit.jar" if self.kind == "library" else "app.jar")

    @property
    def libraries(self) -> list[Path]:
        return [self.folder / "lib" / each.file for each in self.jars]

    @property
    def paths(self) -> list[Path]:
        """What is deployed, in its order."""
        if self.kind == "bundles":
            return [*self.libraries, self.own]
        if self.kind in ("war", "boot"):
            return [self.folder / ("shop.war" if self.kind == "war" else "shop.jar")]
        return [self.own, *self.libraries]


def build(application: Application, pom: Pom) -> Build:
    """Raises BuildError where a real build would fail."""
    files = inputs.files_in(application.folder)

    def fill(folder: Path) -> None:
        try:
            jars = _write(application, pom, files, folder)
        except BuildError as error:
            (folder / "failure").write_text(str(error))
        else:
            (folder / "jars.json").write_text(json.dumps(list(map(astuple, jars))))

    folder = store.entry("builds", (_FORMAT, application.kind, files, pom), fill)
    if (folder / "failure").exists():
        raise BuildError((folder / "failure").read_text())
    rows = json.loads((folder / "jars.json").read_text())
    return Build(application.kind, folder, tuple(Jar(*each) for each in rows))


def _write(
    application: Application, pom: Pom, files: Mapping[str, bytes], folder: Path
) -> tuple[Jar, ...]:
    # Spring Boot's plugin leaves the starters out, since they hold no code.
    resolved = tools.resolve(pom).items()
    jars = {jar: path for jar, path in resolved if not jar.file.startswith("spring-boot-starter")}
    if len({each.file for each in jars}) < len(jars):
        raise BuildError("Two jars have the same name.")
    with tempfile.TemporaryDirectory() as classes:
        class_path = [*jars.values(), *hosts.provided(application.runtime.host)]
        tools.javac(sorted(application.folder.glob("*.java")), class_path, Path(classes))
        own = inputs.files_in(Path(classes))
    resources = (each for each in files if not each.endswith((".java", "app.toml")))
    own |= {each: files[each] for each in resources if not each.startswith(_WEBAPP)}
    made = Build(application.kind, folder, tuple(jars))
    for source, target in zip(jars.values(), made.libraries, strict=True):
        store.link(source, target)
    made.own.write_bytes(zips.pack(_manifest(headers(application)) | own))
    if application.kind == "war":
        pages = {k.removeprefix(_WEBAPP): v for k, v in files.items() if k.startswith(_WEBAPP)}
        _nest(made, "WEB-INF", _manifest({}) | pages, own)
    elif application.kind == "boot":
        _nest(made, "BOOT-INF", _boot_launcher(catalogue.version(pom.boms[-1])), own)
    return made.jars


def headers(application: Application) -> dict[str, str]:
    if application.kind == "bundles":
        return {
            "Bundle-ManifestVersion": "2",
            "Bundle-SymbolicName": "shop",
            "Bundle-Version": "1.0.0",
            "Bundle-Activator": "shop.Shop",
            "Import-Package": ",".join(("org.osgi.framework", *application.imports)),
        }
    return {"Main-Class": "shop.Shop"} if application.kind == "program" else {}


def _manifest(headers: Mapping[str, str]) -> dict[str, bytes]:
    return {MANIFEST: manifests.render({"Manifest-Version": "1.0", **headers})}


def _boot_launcher(version: str) -> dict[str, bytes]:
    [loader] = tools.resolve(
        Pom((f"org.springframework.boot:spring-boot-loader:{version}",), exclusions=("*:*",))
    ).values()
    package = "loader.launch" if numbers(version) >= (3, 2) else "loader"
    headers = {
        "Main-Class": f"org.springframework.boot.{package}.JarLauncher",
        "Start-Class": "shop.Shop",
        "Spring-Boot-Version": version,
        "Spring-Boot-Classes": "BOOT-INF/classes/",
        "Spring-Boot-Lib": "BOOT-INF/lib/",
    }
    entries = zips.unpack(loader).items()
    wanted = {k: v for k, v in entries if k.startswith(("org/", "META-INF/services/"))}
    return _manifest(headers) | wanted


def _nest(made: Build, inside: str, top: dict[str, bytes], own: Mapping[str, bytes]) -> None:
    [path] = made.paths
    path.write_bytes(zips.pack(top | {f"{inside}/classes/{k}": v for k, v in own.items()}))
    with zipfile.ZipFile(path, "a") as archive:  # Uncompressed, as Boot's launcher needs them.
        archive.writestr(zipfile.ZipInfo(f"{inside}/lib/"), b"")
        for each in made.libraries:
            archive.writestr(zipfile.ZipInfo(f"{inside}/lib/{each.name}"), each.read_bytes())
