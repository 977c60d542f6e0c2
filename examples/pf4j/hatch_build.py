"""Compiles the Java host as part of the Python build, so that the wheel carries host.jar."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

try:
    from wholoaded.spi import PROBE_JARS, Artifact, download
except ImportError:
    sys.exit("Install wholoaded first, and then this package with --no-build-isolation.")

HERE = Path(__file__).parent
SOURCES = HERE / "host/src/main"
JAR = HERE / "src/wholoaded_pf4j/host.jar"
#: The oldest supported release, so that the host uses nothing that a later one added.
PF4J = "3.8.0"
FLAGS = ("--release", "8", "-proc:none", "-Xlint:all,-options", "-Werror")


class HostJarHook(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        pf4j = download(Artifact("org.pf4j", "pf4j"), PF4J)
        libraries = (PROBE_JARS / "agent.jar", PROBE_JARS / "core.jar", pf4j)
        class_path = os.pathsep.join(map(str, libraries))
        with tempfile.TemporaryDirectory() as classes:
            _run("javac", *FLAGS, "-cp", class_path, "-d", classes, *SOURCES.rglob("*.java"))
            _run("jar", "cf", JAR, "-C", classes, ".", "-C", SOURCES / "resources", ".")


def _run(tool: str, *arguments: str | Path) -> None:
    home = os.environ.get("JAVA_HOME")
    program = shutil.which(tool, path=Path(home, "bin") if home else None)
    if program is None:
        sys.exit(f"Found no {tool}. Put a JDK 17+ on the PATH or in JAVA_HOME.")
    subprocess.run([program, *arguments], check=True)
