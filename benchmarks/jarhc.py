"""What JarHC says of the same WARs.

It has no severities, and exits with 0 whatever it finds. So it objects to a WAR if it reports any
binary incompatibility or a class whose copies differ in their API, and to a change if it reports
one that the healthy WAR does not have. Missing annotations and duplicate resources do not count.
"""

import gzip
import json
import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path

from benchmarks import inputs, wars
from benchmarks.verdicts import Verdict
from wholoaded import registry
from wholoaded.archives import zips
from wholoaded.provision import cache, installations

_OPTIONS = ("--sections", "bc,dc", "--ignore-missing-annotations", "--ignore-exact-copy")
#: It would look every jar up online.
_NO_NETWORK = ("unshare", "--map-root-user", "--net")
_CLASSES = "WEB-INF/classes/"


class JarHC:
    def __init__(self, healthy: Sequence[Path]) -> None:
        self.known = issues(healthy[0])
        self.on_healthy = Verdict(bool(self.known))

    def on_variant(self, paths: Sequence[Path]) -> Verdict:
        found = issues(paths[0])
        return Verdict(bool(found), bool(found - self.known))


def issues(war: Path) -> set[str]:
    """Without the jars and classes that have them, so that moving one does not make it new."""
    stamp = inputs.digest([war.read_bytes(), f"{_OPTIONS} {wars.TOMCAT}".encode()])

    def fill(folder: Path) -> None:
        (folder / "report.gz").write_bytes(gzip.compress(_report(war)))

    entry = cache.entry(f"benchmarks/jarhc-{stamp}", fill)
    sections = json.loads(gzip.decompress((entry / "report.gz").read_bytes()))["sections"]
    rows = {each["title"]: each["content"][0]["rows"] for each in sections}
    lines = (line for _, cell in rows["Binary Compatibility"] for line in cell.splitlines())
    duplicates = (name for name, _, alike in rows["Duplicate Classes"] if "Different API" in alike)
    return {*(each for each in lines if each.startswith("\u2022")), *duplicates}


def command(war: Path, folder: Path) -> list[str]:
    """To run in that folder. It reads only jars, so it gets the classes as one, and Tomcat's."""
    tomcat = installations.install(registry.parse(wars.TOMCAT))
    provided = f"{tomcat.files}/lib,{tomcat.files}/bin/tomcat-juli.jar"
    lib = inputs.built("programs/jarhc", "collect") / "lib"
    classes = {
        name.removeprefix(_CLASSES): content
        for name, content in zips.unpack(war).items()
        if name.startswith(_CLASSES)
    }
    java = [str(tomcat.jdk.java), "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-cp", f"{lib}/*"]
    files = ["--data", "data", "--output", "report.json", "--provided", provided, "own.jar"]
    (folder / "own.jar").write_bytes(zips.pack(classes))
    return [*_NO_NETWORK, *java, "org.jarhc.Main", *_OPTIONS, *files, str(war)]


def _report(war: Path) -> bytes:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        done = subprocess.run(command(war, folder), cwd=folder, capture_output=True, text=True)
        if done.returncode:
            raise RuntimeError(f"JarHC failed on {war}:\n{done.stdout}{done.stderr}")
        return (folder / "report.json").read_bytes()
