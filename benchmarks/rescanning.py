"""A first scan of a Spring Boot WAR, a scan after one jar has changed, and the diff of the two."""

import shutil
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks import inputs, jarhc_reports, measuring
from benchmarks.damage import Damage
from benchmarks.measuring import Measured, target
from wholoaded import registry
from wholoaded.archives import zips
from wholoaded.provision import cache, installations

_CLASSES = "WEB-INF/classes/"
_OTHER_RELEASE = Damage("jackson-databind", ("com.fasterxml.jackson.core", "2.19.1"))


def rows(repeats: int) -> Iterator[tuple[str, ...]]:
    old = inputs.application("boot")
    runs: dict[str, list[Measured]] = {"first": [], "again": [], "diff": [], "JarHC": []}
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        new = _OTHER_RELEASE.apply(old, folder)
        for _ in range(repeats):
            runs["JarHC"].append(measuring.passing(_jarhc(old, folder), folder))
            runs["first"].append(_wholoaded("scan", old))
            runs["again"].append(_wholoaded("scan", new, forget=False))
            runs["diff"].append(_wholoaded("diff", old, new))
    wall = {key: measuring.median_wall(each) for key, each in runs.items()}
    peak = {key: max(run.peak for run in each) for key, each in runs.items()}
    first, again = wall["first"] / wall["JarHC"], wall["JarHC"] / wall["again"]
    memory, diff = peak["first"] / peak["JarHC"], wall["diff"] / wall["first"]
    yield "`scan` of a Spring Boot WAR", "wholoaded", *measuring.cells(runs["first"]), "", ""
    yield (
        "",
        "JarHC",
        *measuring.cells(runs["JarHC"]),
        f"{first:.2f} times this, in {memory:.2f} times the memory",
        f"{target('no slower', first <= 1)}; {target('no larger', memory <= 1)}",
    )
    yield (
        "Again, after one jar changed",
        "wholoaded",
        *measuring.cells(runs["again"]),
        f"{again:.2f} times as fast as JarHC",
        target("at least 3", again >= 3),
    )
    yield (
        "`diff` of the two",
        "wholoaded",
        *measuring.cells(runs["diff"]),
        f"{diff:.2f} times the first `scan`",
        target("at most 1.3", diff <= 1.3),
    )


def _jarhc(war: Path, folder: Path) -> list[str]:
    """To run in that folder. It reads only jars, so it gets the classes as one, and Tomcat's."""
    tomcat = installations.install(registry.parse("tomcat@10.1.59"))
    provided = [tomcat.files / "lib", tomcat.files / "bin/tomcat-juli.jar"]
    classes = {
        name.removeprefix(_CLASSES): content
        for name, content in zips.unpack(war).items()
        if name.startswith(_CLASSES)
    }
    (folder / "own.jar").write_bytes(zips.pack(classes))
    return jarhc_reports.command(tomcat.jdk.java, [Path("own.jar"), war], provided)


def _wholoaded(*arguments: str | Path, forget: bool = True) -> Measured:
    if forget:
        shutil.rmtree(cache.root() / "indexes", ignore_errors=True)
    return measuring.passing([sys.executable, "-m", "wholoaded", *arguments, "--format=json"])
