"""Whether bundles work, found out without wholoaded: a plain Felix starts them."""

import os
import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path

from benchmarks import inputs
from wholoaded.provision import jdks

_FELIX = "7.0.5"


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
