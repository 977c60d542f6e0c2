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
#: The JDKs that this Gradle runs on. Where Java is another, the last of them is fetched.
JDKS = range(17, 26)
#: The build is too short for the optimising compiler to pay off.
_TUNING = "-Dorg.gradle.jvmargs=-XX:TieredStopAtLevel=1 -XX:+UseSerialGC"


def program() -> str:
    return _installed() or str(_found("gradle", _fetched("gradle", GRADLE, alone=True)))


def environment() -> dict[str, str]:
    """With a JAVA_HOME that Gradle can run on."""
    home = os.environ.get("JAVA_HOME")
    java = shutil.which("java", path=Path(home, "bin") if home else None)
    if java and _version([java, "-version"], r'version "(\d+)') in JDKS:
        return dict(os.environ)
    java = _found("java", _fetched("openjdk", JDKS[-1]))
    return os.environ | {"JAVA_HOME": str(Path(str(java)).resolve().parent.parent)}


def gradle(*tasks: str) -> None:
    command = [program(), "--quiet", "--no-daemon", _TUNING, *tasks]
    if subprocess.run(command, cwd=Path(__file__).parent, env=environment()).returncode:
        sys.exit(
            "Gradle failed (see above). It needs Maven Central, or a mirror named in "
            "WHOLOADED_MAVEN_REPOSITORY."
        )


def _installed() -> str | None:
    """The Gradle on the PATH, if it is new enough."""
    found = shutil.which("gradle")
    return found if found and _version([found, "--version"], r"Gradle (\d+)") >= GRADLE else None


def _version(command: list[str], pattern: str) -> int:
    done = subprocess.run(command, capture_output=True, text=True, errors="replace")
    found = re.search(pattern, done.stdout + done.stderr)
    return int(found[1]) if found else 0


def _found(name: str, prefix: Path) -> str | None:
    folders = ("lib/jvm/bin", "Library/lib/jvm/bin", "bin", "Library/bin", "Scripts")
    return shutil.which(name, path=os.pathsep.join(str(prefix / each) for each in folders))


def _fetched(package: str, version: int, alone: bool = False) -> Path:
    """The folder with conda-forge's package. `alone` leaves out those that it would bring."""
    import rattler

    async def install() -> None:
        records = await rattler.solve(
            [os.environ.get("WHOLOADED_CONDA_CHANNEL") or "conda-forge"],
            [f"{package} {version}.*"],
            virtual_packages=rattler.VirtualPackage.detect(),
        )
        wanted = [each for each in records if each.name.normalized == package or not alone]
        await rattler.install(wanted, prefix, show_progress=False)

    prefix = platformdirs.user_cache_path("wholoaded-build") / f"{package}-{version}"
    if not list(prefix.glob(f"conda-meta/{package}-*.json")):  # Written last.
        try:
            asyncio.run(install())
        except Exception as error:  # Rattler's errors share no base class.
            without_logins = re.sub(r"(?<=//)\S*@|/t/[^/\s]+", "", str(error))
            sys.exit(
                f"Could not fetch {package} {version}: {without_logins}\nPut Gradle {GRADLE} or "
                f"later and a JDK {JDKS[0]} to {JDKS[-1]} on the PATH, or name a mirror of "
                "conda-forge in WHOLOADED_CONDA_CHANNEL."
            )
    return prefix


class GradleHook(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        gradle("assemble")


if __name__ == "__main__":
    gradle(*sys.argv[1:])
