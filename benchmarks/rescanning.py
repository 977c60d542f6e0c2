"""A Spring Boot WAR: a first scan, one after a jar has changed, their diff, and a fix."""

import json
import shutil
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from benchmarks import inputs, jarhc_reports, measuring
from benchmarks.damage import Damage
from benchmarks.measuring import Measured
from wholoaded import registry
from wholoaded.archives import zips
from wholoaded.provision import cache, installations

_CLASSES = "WEB-INF/classes/"
_OTHER_RELEASE = Damage("jackson-databind", ("com.fasterxml.jackson.core", "2.19.1"))
_TOO_OLD = Damage("jackson-core", ("com.fasterxml.jackson.core", "2.13.5"))


def rows(repeats: int) -> Iterator[tuple[str, ...]]:
    old = inputs.application("boot")
    runs: dict[str, list[Measured]] = {
        key: [] for key in ("JarHC", "first", "again", "diff", "try")
    }
    with tempfile.TemporaryDirectory() as name, tempfile.TemporaryDirectory() as other:
        folder = Path(name)
        new, broken = _OTHER_RELEASE.apply(old, folder), _TOO_OLD.apply(old, Path(other))
        for _ in range(repeats):
            runs["JarHC"].append(measuring.passing(_jarhc(old, folder), folder))
            runs["first"].append(_wholoaded("scan", old))
            runs["again"].append(_wholoaded("scan", new, forget=False))
            runs["diff"].append(_wholoaded("diff", old, new))
            runs["try"].append(_one_try(broken))

    def row(work: str, key: str, other: str, called: str) -> tuple[str, ...]:
        ratio = measuring.median_wall(runs[key]) / measuring.median_wall(runs[other])
        return work, "wholoaded", *measuring.cells(runs[key]), f"{ratio:.2f} times {called}"

    yield "`scan` of a Spring Boot WAR", "JarHC", *measuring.cells(runs["JarHC"]), ""
    yield row("", "first", "JarHC", "JarHC's time")
    yield row("Again, after one jar changed", "again", "JarHC", "JarHC's time")
    yield row("`diff` of the two", "diff", "JarHC", "JarHC's time")
    yield row("One try of `fix`", "try", "first", "the first `scan`")


def _one_try(war: Path) -> Measured:
    """What `fix` takes beyond a scan, for each of its tries."""
    scan, fix = (
        measuring.measure([sys.executable, "-m", "wholoaded", each, war, "--format=json"])
        for each in ("scan", "fix")
    )
    tries = len(json.loads(fix.output)["tried"])
    return replace(fix, wall=(fix.wall - scan.wall) / tries, cpu=(fix.cpu - scan.cpu) / tries)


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
