"""Runs Gradle as part of the Python build, so that the wheel carries the probe and fixtures.

`python hatch_build.py TASK...` runs the same Gradle by hand.
"""

import asyncio
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

import platformdirs
from hatchling.builders.hooks.plugin.interface import BuildHookInterface

GRADLE = 9
#: The build is too short for the optimising compiler to pay off.
_TUNING = "-Dorg.gradle.jvmargs=-XX:TieredStopAtLevel=1 -XX:+UseSerialGC"


def program() -> str:
    return _installed() or _fetched()


def gradle(*tasks: str) -> None:
    command = [program(), "--quiet", "--no-daemon", _TUNING, *tasks]
    if subprocess.run(command, cwd=Path(__file__).parent).returncode:
        sys.exit(
            "Gradle failed (see above). It needs a JDK 17+ on the PATH or in JAVA_HOME, and Maven "
            "Central or a mirror named in WHOLOADED_MAVEN_REPOSITORY."
        )


def _installed() -> str | None:
    """The Gradle on the PATH, if it is new enough."""
    if not (program := shutil.which("gradle")):
        return None
    banner = subprocess.run([program, "--version"], capture_output=True, text=True).stdout
    version = re.search(r"^Gradle (\d+)", banner, re.MULTILINE)
    return program if version and int(version[1]) >= GRADLE else None


def _fetched() -> str:
    """conda-forge's Gradle, without the JDK that it would bring."""
    import rattler

    async def install() -> None:
        records = await rattler.solve(
            [os.environ.get("WHOLOADED_CONDA_CHANNEL") or "conda-forge"],
            [f"gradle {GRADLE}.*"],
            virtual_packages=rattler.VirtualPackage.detect(),
        )
        only_gradle = [each for each in records if each.name.normalized == "gradle"]
        await rattler.install(only_gradle, prefix, show_progress=False)

    prefix = platformdirs.user_cache_path("wholoaded-build") / f"gradle-{GRADLE}"
    if not list(prefix.glob("conda-meta/gradle-*.json")):  # Written last.
        try:
            asyncio.run(install())
        except Exception as error:  # Rattler's errors share no base class.
            without_logins = re.sub(r"(?<=//)\S*@|/t/[^/\s]+", "", str(error))
            sys.exit(
                f"Could not fetch Gradle: {without_logins}\nPut Gradle {GRADLE} or later on the "
                "PATH, or name a mirror of conda-forge in WHOLOADED_CONDA_CHANNEL."
            )
    return str(shutil.which("gradle", path=prefix / "bin"))


class GradleHook(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        gradle("assemble")


if __name__ == "__main__":
    gradle(*sys.argv[1:])
