"""The Spring Boot jars of the benchmarks, and what `java -jar` makes of them."""

import contextlib
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

import psutil
import requests

from benchmarks import inputs, measuring
from benchmarks.damage import Damage, removals
from benchmarks.subjects import Outcome, Subject, Variant, remembered
from wholoaded.archives import zips

_PATIENCE = 300
_OLDER = (
    Damage("jackson-core", ("com.fasterxml.jackson.core", "2.12.7")),
    Damage("logback-core", ("ch.qos.logback", "1.2.13")),
    Damage("spring-core", ("org.springframework", "6.0.23")),
)


def subjects() -> Iterator[Subject]:
    jar = inputs.executable("3.5.16")
    yield _subject("3.5.16", jar, [*removals(jar, 8), *_OLDER])
    for version in ("2.7.18", "4.2.0"):
        yield _subject(version, inputs.executable(version), [])


def rows(repeats: int) -> Iterator[tuple[str, ...]]:
    """For the speed benchmark: one `which` of the jar, and of a WAR with the same jars."""
    jar = inputs.executable("3.5.16")
    entries = zips.unpack(jar)
    content = {k.replace("BOOT-INF", "WEB-INF"): entries[k] for k in entries if "BOOT-INF" in k}
    which = [sys.executable, "-m", "wholoaded", "which", "org.slf4j.Logger", "--in"]
    with tempfile.TemporaryDirectory() as folder:
        war = Path(folder, "shop.war")
        war.write_bytes(zips.pack(content))
        turns = [[measuring.passing([*which, each]) for each in (jar, war)] for _ in range(repeats)]
    of_jar, of_war = zip(*turns, strict=True)
    ratio = measuring.median_wall(of_jar) / measuring.median_wall(of_war)
    yield "One `which` of a Spring Boot jar", "wholoaded", *measuring.cells(of_jar), "", ""
    target = measuring.target("at most 1.5", ratio <= 1.5)
    yield "", "The same jars as a WAR", *measuring.cells(of_war), f"{ratio:.2f} times this", target


def _subject(name: str, jar: Path, damages: Sequence[Damage]) -> Subject:
    def variant(damage: Damage) -> Variant:
        return Variant(str(damage), damage.artifact, lambda folder: [damage.apply(jar, folder)])

    def served(paths: Sequence[Path]) -> Outcome:
        return remembered("launched", [paths[0].read_bytes()], lambda: _serve(paths[0]))

    return Subject(name, "boot", [jar], served, list(map(variant, damages)), ["/items"])


def _serve(jar: Path) -> Outcome:
    """The port is read from a listening socket, since a damaged jar may log nothing."""
    command = ["java", "-XX:TieredStopAtLevel=1", "-jar", str(jar)]
    command += ["--server.address=127.0.0.1", "--server.port=0"]
    with (
        tempfile.TemporaryFile("w+") as log,
        subprocess.Popen(command, stdout=log, stderr=log) as jvm,
    ):
        try:
            answer = _answer(jvm)
        finally:
            jvm.kill()
        log.seek(0)
        return Outcome("teapot" in answer, f"{log.read()}\n{answer}")


def _answer(jvm: "subprocess.Popen[bytes]") -> str:
    deadline = time.monotonic() + _PATIENCE
    while jvm.poll() is None and time.monotonic() < deadline:
        with contextlib.suppress(psutil.Error), requests.Session() as client:
            client.trust_env = False  # No proxy.
            for socket in psutil.Process(jvm.pid).net_connections():
                if socket.status == psutil.CONN_LISTEN:
                    url = f"http://127.0.0.1:{socket.laddr.port}/shop/items"
                    return client.get(url, timeout=_PATIENCE).text
        time.sleep(0.1)
    return ""
