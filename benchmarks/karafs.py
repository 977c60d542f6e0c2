"""A KAR with components and their libraries, whole and damaged, as a real Karaf deploys it.

Run as a program, this times the answers for a Karaf against that Karaf's own boot.
"""

import re
import shutil
import statistics
import sys
import tempfile
import time
from collections.abc import Callable, Mapping
from pathlib import Path

import click

from benchmarks import inputs, measuring, real_karaf
from benchmarks.subjects import Outcome, Subject, Variant, remembered
from wholoaded.archives import manifests, zips
from wholoaded.provision import cache

_KARAF = "4.4.10"
_JACKSON = "com.fasterxml.jackson.core"
_SHOP = "shop/shop-components/1.0.0"
_LIBRARIES = (
    f"{_JACKSON}/jackson-annotations/2.17.2",
    f"{_JACKSON}/jackson-core/2.17.2",
    f"{_JACKSON}/jackson-databind/2.17.2",
    "org.apache.commons/commons-lang3/3.17.0",
)
#: What the feature scr needs and a stock Karaf lacks. The real one is kept from downloading it.
_SCR = (
    "org.osgi/org.osgi.service.component/1.5.1",
    "org.apache.felix/org.apache.felix.scr/2.2.6",
    "org.apache.felix/org.apache.felix.inventory/1.1.0",
    "org.apache.felix/org.apache.felix.webconsole.plugins.ds/2.2.0",
    f"org.apache.karaf.scr/org.apache.karaf.scr.management/{_KARAF}",
    f"org.apache.karaf.scr/org.apache.karaf.scr.state/{_KARAF}",
)
_FEATURES = """<features name="shop" xmlns="http://karaf.apache.org/xmlns/features/v1.4.0">
  <feature name="shop" version="1.0.0">{}</feature>
</features>"""
#: What the shop prints once both of its components are made.
_OPEN = '{"selling":"teapot"}'
#: By GROUP/NAME/VERSION.
Jars = Mapping[str, bytes]


def subject() -> Subject:
    jars = _jars()
    annotations, core, databind, _ = _LIBRARIES
    old = f"{_JACKSON}/jackson-core/2.12.7"
    older = _less(jars, core) | {old: _published(old).read_bytes()}
    unimported = _edited(jars, databind, _drop_import_of_annotations)
    no_class = _edited(jars, _SHOP, lambda entries: entries.pop("shop/Stock.class"))
    variants = [
        _variant("no jackson-annotations", _less(jars, annotations)),
        _variant("jackson-core 2.12.7", older),
        _variant("no dependency on the feature scr", jars, feature=""),
        _variant("jackson-databind not importing the annotations", unimported),
        _variant("shop-components without Stock.class", no_class),
    ]
    return Subject(f"karaf@{_KARAF}", _healthy(), _deployed, variants)


def _jars() -> dict[str, bytes]:
    libraries = {each: _published(each) for each in _LIBRARIES}
    shop = zips.pack(inputs.files_in(inputs.compiled("components", list(libraries.values()))))
    return {name: jar.read_bytes() for name, jar in libraries.items()} | {_SHOP: shop}


def _healthy() -> Path:
    content = _kar(_jars(), "scr")

    def fill(folder: Path) -> None:
        (folder / "shop.kar").write_bytes(content)

    return cache.entry(f"benchmarks/shop-kar-{inputs.digest([content])}", fill) / "shop.kar"


def _published(coordinates: str) -> Path:
    return inputs.published(*coordinates.split("/"))


def _path(coordinates: str) -> str:
    group, name, version = coordinates.split("/")
    return f"{group.replace('.', '/')}/{name}/{version}/{name}-{version}.jar"


def _kar(jars: Jars, feature: str) -> bytes:
    parts = [f"<feature>{feature}</feature>"] if feature else []
    parts += (f"<bundle>mvn:{each}</bundle>" for each in jars)
    features = _FEATURES.format("".join(parts)).encode()
    entries = {f"repository/{_path(name)}": jar for name, jar in jars.items()}
    return zips.pack(entries | {"repository/shop/shop/1.0.0/shop-1.0.0-features.xml": features})


def _less(jars: Jars, name: str) -> dict[str, bytes]:
    return {key: jar for key, jar in jars.items() if key != name}


def _edited(jars: Jars, name: str, edit: Callable[[dict[str, bytes]], object]) -> Jars:
    with tempfile.NamedTemporaryFile() as file:
        Path(file.name).write_bytes(jars[name])
        entries = zips.unpack(Path(file.name))
    edit(entries)
    return {**jars, name: zips.pack(entries)}


def _drop_import_of_annotations(entries: dict[str, bytes]) -> None:
    headers = manifests.parse(entries[manifests.MANIFEST])
    clauses = re.findall(r'(?:"[^"]*"|[^,])+', headers["Import-Package"])
    kept = (each for each in clauses if not each.startswith("com.fasterxml.jackson.annotation;"))
    entries[manifests.MANIFEST] = manifests.render({**headers, "Import-Package": ",".join(kept)})


def _variant(name: str, jars: Jars, feature: str = "scr") -> Variant:
    def write(folder: Path) -> Path:
        (folder / "shop.kar").write_bytes(_kar(jars, feature))
        return folder / "shop.kar"

    return Variant(name, write)


def _home(kar: Path | None, folder: Path) -> Path:
    home = real_karaf.unpacked(_KARAF, folder)
    if kar:
        shutil.copy(kar, home / "deploy")
        for each in _SCR:
            (home / "system" / _path(each)).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(_published(each), home / "system" / _path(each))
    return home


def _deployed(kar: Path) -> Outcome:
    """It works if the shop's components are made."""

    def deploy() -> Outcome:
        with tempfile.TemporaryDirectory() as folder:
            log = real_karaf.run(_home(kar, Path(folder)), _OPEN, seconds=45)
        return Outcome(_OPEN in log, log)

    return remembered("karaf", [_KARAF.encode(), kar.read_bytes()], deploy)


def _own_boot(kar: Path | None, unit: str, name: str) -> float:
    """Until the boot features are installed, and that bundle is active and has loaded the class."""
    with tempfile.TemporaryDirectory() as folder:
        home = _home(kar, Path(folder))
        real_karaf.add_witness(home, [(unit, name)])
        started = time.monotonic()
        if not real_karaf.answers(log := real_karaf.run(home)):
            raise click.ClickException(f"Karaf did not boot:\n{log}")
        return time.monotonic() - started


def _answer(*arguments: str | Path) -> float:
    measured = measuring.measure([sys.executable, "-m", "wholoaded", *arguments])
    if measured.status:
        raise click.ClickException(measured.output)
    return measured.wall


@click.command(help="Times the answers for a Karaf against that Karaf's own boot.")
@click.option("--runs", default=5, show_default=True, help="Each figure is the median of so many.")
def main(runs: int) -> None:
    measuring.keep_to_two_cores()
    click.echo("| Karaf | Its own boot | `which` | `scan` |\n| --- | --- | --- | --- |")
    questions = [
        ("Stock", None, f"org.apache.karaf.log.core@{_KARAF}", "org.slf4j.Logger"),
        ("With shop.kar", _healthy(), "shop-components@1.0.0", "org.apache.commons.lang3.Range"),
    ]
    for title, kar, unit, name in questions:
        with tempfile.TemporaryDirectory() as folder:
            home = _home(kar, Path(folder))
            which = ("which", name, "--in", home, "--from", unit)
            rounds = [
                (_own_boot(kar, unit, name), _answer(*which), _answer("scan", home))
                for _ in range(runs)
            ]
        own, *ours = map(statistics.median, zip(*rounds, strict=True))
        cells = (f"{each:.1f} s ({each / own:.2f} times)" for each in ours)
        click.echo(f"| {title} | {own:.1f} s | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
