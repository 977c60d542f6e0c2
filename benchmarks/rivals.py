"""The command lines of the peers and the floors, whose sources are in contestants/."""

import os
import shutil
import socket
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from benchmarks import inputs
from wholoaded import registry
from wholoaded.archives import zips
from wholoaded.archives.markers import marker
from wholoaded.provision import installations, jdks

#: The options that make wholoaded's own JVMs start sooner.
_TUNING = (
    "-XX:TieredStopAtLevel=1",
    "-XX:+UseSerialGC",
    "-XX:-UsePerfData",
    "-XX:MetaspaceSize=192m",
)


def felix_floor(count: int, *names: str) -> list[str]:
    return _java("floors", [_installed("felix")], "floors.Frameworks", str(count), *names)


def tomcat_floor(main: str, *wars: str) -> list[str]:
    home = _installed("tomcat")
    return _java("floors", [home / "bin/tomcat-juli.jar", home / "lib/*"], f"floors.{main}", *wars)


def pax_exam(count: int) -> list[str]:
    options = (f"-Dcount={count}", "-Dpax.exam.logging=none")
    main = ("org.junit.runner.JUnitCore", "peer.ImportTest")
    return _java("pax", [_installed("felix")], *options, *main)


def arquillian(test: str, wars: Sequence[str], folder: Path) -> list[str]:
    """Also puts a CATALINA_BASE into the folder, and a subclass of the test for each WAR."""
    shutil.copytree(_built("arquillian") / "base", folder / "base", dirs_exist_ok=True)
    (folder / "base/temp").mkdir(exist_ok=True)
    tests = folder / f"{test}.jar"
    tests.write_bytes(zips.pack(dict(marker(f"peer.{w} extends peer.{test}", w) for w in wars)))
    with (
        socket.create_server(("127.0.0.1", 0)) as http,
        socket.create_server(("127.0.0.1", 0)) as jmx,
    ):
        properties = {
            "http.port": http.getsockname()[1],
            "jmx.port": jmx.getsockname()[1],
            "tomcat.home": _installed("tomcat"),
            "tomcat.options": " ".join(_TUNING),
            "java.util.logging.config.file": "base/conf/logging.properties",
        }
    options = (f"-D{key}={value}" for key, value in properties.items())
    return _java("arquillian", [tests], *options, "peer.Wars", *wars)


def _java(project: str, jars: Sequence[Path], *arguments: str) -> list[str]:
    class_path = os.pathsep.join(map(str, [_built(project) / "build/lib/*", *jars]))
    temp = "-Djava.io.tmpdir=."  # Arquillian leaves its WARs there.
    return [str(jdks.default().java), *_TUNING, temp, "-cp", class_path, *arguments]


@cache
def _built(project: str) -> Path:
    runtimes = (f"-P{kind}={_installed(kind)}" for kind in ("felix", "tomcat"))
    return inputs.built("contestants", *runtimes, f":{project}:classPath") / project


def _installed(kind: str) -> Path:
    path = installations.install(registry.parse(kind)).path
    assert path
    return path
