"""Felix's services and a bundle of components, whole and damaged, as a real Felix starts them."""

import os
import re
import subprocess
import tempfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path

from benchmarks import inputs
from benchmarks.subjects import Outcome, Subject, Variant, remembered
from wholoaded.archives import manifests, zips
from wholoaded.archives.manifests import MANIFEST
from wholoaded.provision import cache, jdks

_FELIX = "7.0.5"
_LOG = "org.apache.felix.log"
_SHOP = "shop-components"
#: What the shop prints once both of its components are made.
OPEN = '{"selling":"teapot"}'

#: By the name of the artifact, in the order in which they start.
Bundles = Mapping[str, Path]


def subjects() -> Iterator[Subject]:
    bundles = {_artifact(each): each for each in inputs.felix_services()}
    bundles[_SHOP] = shop(list(bundles.values()))
    bundles[_LOG] = bundles.pop(_LOG)  # Until it starts, what goes wrong in a component is printed.
    variants = [
        _removed(bundles, "org.osgi.util.promise"),
        _removed(bundles, "org.apache.felix.scr"),
        _removed(bundles, "commons-fileupload"),
        _older(bundles, "com.fasterxml.jackson.core", "jackson-core", "2.12.7"),
        _older(bundles, "org.apache.commons", "commons-lang3", "3.4"),
        _older(bundles, "org.osgi", "org.osgi.service.component", "1.4.0"),
        _without_import(bundles, "org.apache.felix.eventadmin", "org.osgi.util.tracker"),
        _without_import(bundles, "org.apache.felix.scr", "org.osgi.util.promise"),
        _without_import(bundles, "org.apache.felix.webconsole", "javax.servlet.http"),
        _without_import(bundles, "jackson-databind", "com.fasterxml.jackson.annotation"),
        _without_import(bundles, _SHOP, "com.fasterxml.jackson.databind"),
        _without_export(bundles, "commons-io", "org.apache.commons.io.output"),
        _without(bundles, _LOG, "org/apache/felix/log/Activator.class"),
        _without(bundles, _LOG, "org/apache/felix/log/LogServiceFactory.class"),
        _without(bundles, _SHOP, "shop/Stock.class"),
        _without(bundles, _SHOP, "OSGI-INF/shop.Stock.xml"),
        _for_newer_java(bundles, _SHOP, "shop/Counter.class"),
    ]
    yield Subject("services", f"felix@{_FELIX}", list(bundles.values()), _started, variants)


def _artifact(jar: Path) -> str:
    return re.split(r"-\d", jar.name)[0]


def shop(class_path: Sequence[Path]) -> Path:
    content = zips.pack(inputs.files_in(inputs.compiled("components", class_path)))
    name = f"{_SHOP}-1.0.0.jar"

    def fill(folder: Path) -> None:
        (folder / name).write_bytes(content)

    return cache.entry(f"benchmarks/{_SHOP}-{inputs.digest([content])}", fill) / name


def _removed(bundles: Bundles, artifact: str) -> Variant:
    rest = [jar for name, jar in bundles.items() if name != artifact]
    return Variant(f"no {artifact}", artifact, lambda _: rest)


def _older(bundles: Bundles, group: str, artifact: str, version: str) -> Variant:
    swapped = {**bundles, artifact: inputs.published(group, artifact, version)}
    return Variant(f"{artifact} {version}", artifact, lambda _: list(swapped.values()))


def _without_import(bundles: Bundles, artifact: str, package: str) -> Variant:
    return _edited(bundles, artifact, f"not importing {package}", dropping_import(package))


def dropping_import(package: str) -> Callable[[dict[str, bytes]], None]:
    return partial(_drop_clause, "Import-Package", package)


def _without_export(bundles: Bundles, artifact: str, package: str) -> Variant:
    edit = partial(_drop_clause, "Export-Package", package)
    return _edited(bundles, artifact, f"not exporting {package}", edit)


def _drop_clause(header: str, package: str, entries: dict[str, bytes]) -> None:
    headers = manifests.parse(entries[MANIFEST])
    clauses = re.findall(r'(?:"[^"]*"|[^,])+', headers[header])
    headers[header] = ",".join(each for each in clauses if each.split(";")[0].strip() != package)
    entries[MANIFEST] = manifests.render(headers)


def _for_newer_java(bundles: Bundles, artifact: str, entry: str) -> Variant:
    def edit(entries: dict[str, bytes]) -> None:
        content = bytearray(entries[entry])
        content[7] = 99  # The major version, which no JDK has reached.
        entries[entry] = bytes(content)

    return _edited(bundles, artifact, f"with {Path(entry).name} for a newer Java", edit)


def _without(bundles: Bundles, artifact: str, entry: str) -> Variant:
    return _edited(bundles, artifact, f"without {Path(entry).name}", lambda jar: jar.pop(entry))


def _edited(
    bundles: Bundles, artifact: str, how: str, edit: Callable[[dict[str, bytes]], object]
) -> Variant:
    def write(folder: Path) -> list[Path]:
        entries = zips.unpack(bundles[artifact])
        edit(entries)
        jar = folder / bundles[artifact].name
        jar.write_bytes(zips.pack(entries))
        return list({**bundles, artifact: jar}.values())

    return Variant(f"{artifact} {how}", artifact, write)


def launch(jars: Sequence[Path]) -> "subprocess.CompletedProcess[str]":
    """Starts the bundles in a plain Felix. It exits with 0 if all of them are active."""
    felix = inputs.published("org.apache.felix", "org.apache.felix.framework", _FELIX)
    class_path = f"{felix}{os.pathsep}{inputs.compiled('launcher', [felix])}"
    java = [str(jdks.default().java), "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"]
    command = [*java, "-cp", class_path, "Launcher", *map(str, jars)]
    with tempfile.TemporaryDirectory() as folder:
        return subprocess.run(
            command, cwd=folder, input="", capture_output=True, text=True, timeout=900
        )


def _started(jars: Sequence[Path]) -> Outcome:
    """They work if every bundle is active and the shop's components are made."""

    def start() -> Outcome:
        done = launch(jars)
        return Outcome(done.returncode == 0 and OPEN in done.stdout, done.stdout + done.stderr)

    return remembered("started", [_FELIX.encode(), *map(Path.read_bytes, jars)], start)
