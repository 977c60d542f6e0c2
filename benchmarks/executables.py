"""One `which` of a Spring Boot jar, beside that of a WAR with the same jars."""

import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks import inputs, measuring
from wholoaded.archives import zips


def rows(repeats: int) -> Iterator[tuple[str, ...]]:
    jar = inputs.executable()
    entries = zips.unpack(jar)
    content = {k.replace("BOOT-INF", "WEB-INF"): entries[k] for k in entries if "BOOT-INF" in k}
    which = [sys.executable, "-m", "wholoaded", "which", "org.slf4j.Logger", "--in"]
    with tempfile.TemporaryDirectory() as folder:
        war = Path(folder, "shop.war")
        war.write_bytes(zips.pack(content))
        turns = [[measuring.passing([*which, each]) for each in (jar, war)] for _ in range(repeats)]
    of_jar, of_war = zip(*turns, strict=True)
    ratio = measuring.median_wall(of_jar) / measuring.median_wall(of_war)
    yield "One `which` of a Spring Boot jar", "wholoaded", *measuring.cells(of_jar), ""
    yield "", "The same jars as a WAR", *measuring.cells(of_war), f"{ratio:.2f} times this"
