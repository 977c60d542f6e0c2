"""Starts a JDK's compiler or its attach API. The other end is harness/probe/tools."""

import contextlib
import subprocess
from pathlib import Path

from wholoaded.provision.jdks import Jdk

_JAR = Path(__file__).resolve().parents[1] / "java/probe/tools.jar"
_TUNING = ("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-UsePerfData", "-Duser.language=en")


def command(jdk: Jdk, tool: str, *arguments: str) -> list[str]:
    return [str(jdk.java), *_TUNING, "-cp", str(_JAR), f"wholoaded.tools.{tool}", *arguments]


def end(process: "subprocess.Popen[bytes]") -> None:
    with contextlib.suppress(OSError), process:
        process.kill()
