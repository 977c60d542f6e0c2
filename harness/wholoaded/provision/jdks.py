"""JDKs: the default one, those on the machine, and conda-forge's."""

import glob
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from wholoaded import system
from wholoaded.model.errors import InputError, RunError
from wholoaded.model.versions import numbers
from wholoaded.provision import cache

FETCHABLE = (8, 11, 17, 21, 25)
#: These would change how the JVM loads classes without showing in the launch profile.
INHERITED = ("CLASSPATH", "JAVA_TOOL_OPTIONS", "_JAVA_OPTIONS", "JDK_JAVA_OPTIONS")
_USUAL_PLACES = (
    "/usr/lib/jvm/*",
    "/usr/java/*",
    "/opt/java/*",
    "/Library/Java/JavaVirtualMachines/*/Contents/Home",
    "$ProgramFiles/Java/*",
    "$ProgramFiles/*/jdk*",
    "~/.sdkman/candidates/java/*",
    "~/.jdks/*",
    "~/.gradle/jdks/*",
)
_JAVA = f"bin/java{system.EXE}"
#: In characters. Windows takes 32,767 in all, and Linux 131,072 in one argument.
_LONGEST_ARGUMENT = 8000


@dataclass(frozen=True)
class Jdk:
    """`version` is as Java 9 and later write it, so Java 8's is like `8.0.412`."""

    home: Path
    version: str

    @property
    def release(self) -> int:
        return numbers(self.version)[0]

    @property
    def java(self) -> Path:
        return self.home / _JAVA

    def command(self, arguments: Sequence[str], folder: Path) -> list[str]:
        """`java` with them. A long class path goes into a file in that folder."""
        words = [str(self.java)]
        for each in arguments:
            if not system.can_pass_to_java(each):
                letters = "".join(dict.fromkeys(x for x in each if not system.can_pass_to_java(x)))
                raise RunError(
                    f"Java cannot be given a path with {letters}, which the code page lacks.",
                    "Rename that file or folder, or have Windows use UTF-8 in its region settings.",
                )
            if len(each) > _LONGEST_ARGUMENT and self.release > 8:
                descriptor, name = tempfile.mkstemp(prefix=".argument-", dir=folder)
                with os.fdopen(descriptor, "w", encoding="locale") as file:
                    file.write('"' + re.sub(r'["\\]', r"\\\g<0>", each) + '"')
                each = f"@{name}"
            words.append(each)
        return words

    @property
    def library(self) -> Path | None:
        """The JVM as JPype loads it."""
        return next(self.home.glob(system.JVM_LIBRARY), None)

    def properties(self) -> dict[str, str]:
        """The system properties that its JVM has by itself."""
        command = [str(self.java), "-XshowSettings:properties", "-version"]
        done = subprocess.run(command, env=environment(), capture_output=True, check=False)
        shown = done.stderr.decode(errors="replace")
        return dict(re.findall(r"^ {4}(\S+) = (.*?)\r?$", shown, re.MULTILINE))


def default() -> Jdk:
    """The one in JAVA_HOME, else the one on the PATH."""
    if chosen := os.environ.get("JAVA_HOME"):
        if found := _inspect(Path(chosen, _JAVA)):
            return found
        raise RunError(
            f"JAVA_HOME is {chosen}, but there is no Java in it.",
            "Set it to a JDK, or unset it, or let wholoaded fetch one: --on RUNTIME+jdk21.",
        )
    if (java := shutil.which("java")) and (found := _inspect(Path(java))):
        return found
    raise RunError(
        "Found no Java.",
        "Install a JDK 17 or later (such as `apt install default-jdk` or `brew install openjdk`), "
        "or set JAVA_HOME, or let wholoaded fetch one: --on RUNTIME+jdk21.",
    )


def at(home: Path) -> Jdk:
    if found := _inspect(home / _JAVA):
        return found
    raise InputError(f"There is no Java in {home}.", "Give the folder that holds bin/java.")


def of_release(release: int, offline: bool) -> Jdk:
    if found := next((each for each in _in(_own_homes()) if each.release == release), None):
        return found

    def fill(folder: Path) -> None:
        if offline:
            raise RunError(f"JDK {release} is not on this machine.", "Run once without --offline.")
        _fetch(release, folder)

    return at(_home_in(cache.entry(f"jdk/{release}", fill, cache.size)).resolve())


def installed() -> Iterator[Jdk]:
    """Those in JAVA_HOME, on the PATH, in the usual places and in the cache."""
    cached = (f"jdk/{name}" for name in sorted(cache.names("jdk")))
    sound = (cache.root() / each for each in cached if not cache.is_damaged(each, cache.size))
    return _in([*_own_homes(), *map(_home_in, sound)])


def environment() -> dict[str, str]:
    """The variables that a JVM is started with."""
    return {key: value for key, value in os.environ.items() if key not in INHERITED}


def modern(version: str) -> str:
    """`1.8.0_412` as `8.0.412`."""
    return version.removeprefix("1.").replace("_", ".")


def _own_homes() -> list[Path]:
    homes = [Path(value) for key, value in os.environ.items() if key.startswith("JAVA_HOME")]
    homes += [Path(java).resolve().parent.parent for java in [shutil.which("java")] if java]
    for place in _USUAL_PLACES:
        homes += map(Path, sorted(glob.glob(os.path.expandvars(Path(place).expanduser()))))  # noqa: PTH207
    return homes


def _in(homes: list[Path]) -> Iterator[Jdk]:
    return filter(None, map(_inspect, dict.fromkeys(home.resolve() / _JAVA for home in homes)))


def _inspect(java: Path) -> Jdk | None:
    if not shutil.which(java):
        return None
    home = java.resolve().parent.parent
    release = home / "release"
    if release.is_file() and (found := re.search(rb'JAVA_VERSION="(.+)"', release.read_bytes())):
        return Jdk(home, modern(found[1].decode()))
    # Java 8 may have no release file, and a version manager's shim has none.
    command = [str(java), "-XshowSettings:properties", "-version"]
    asked = subprocess.run(command, env=environment(), capture_output=True)
    settings = dict(re.findall(r"(java\.\w+) = ([^\r\n]+)", os.fsdecode(asked.stderr)))
    if "java.version" not in settings:
        return None
    return Jdk(Path(settings["java.home"]), modern(settings["java.version"]))


def _home_in(prefix: Path) -> Path:
    homes = (prefix / each for each in ("lib/jvm", "Library/lib/jvm", "Library"))
    return next((each for each in homes if (each / _JAVA).exists()), prefix)


def _fetch(release: int, prefix: Path) -> None:
    import asyncio

    import rattler

    channel = os.environ.get("WHOLOADED_CONDA_CHANNEL") or "conda-forge"

    async def install() -> None:
        records = await rattler.solve(
            [channel],
            [f"openjdk {release}.*"],
            virtual_packages=rattler.VirtualPackage.detect(),
        )
        # Rattler links to its own cache, which would share any damage and then hand it back.
        with tempfile.TemporaryDirectory(dir=prefix) as packages:
            shown = sys.stderr.isatty()
            await rattler.install(records, prefix, cache_dir=Path(packages), show_progress=shown)

    print(f"Downloading JDK {release} from {_without_logins(channel)}", file=sys.stderr)
    try:
        asyncio.run(install())
    except Exception as error:  # Rattler's errors share no base class.
        raise RunError(
            f"Could not fetch JDK {release}: {_without_logins(str(error).strip())}",
            f"JDKs {', '.join(map(str, FETCHABLE))} can be fetched, from conda-forge or the mirror "
            "of it in WHOLOADED_CONDA_CHANNEL. Name another with +jdk=PATH.",
        ) from None


def _without_logins(text: str) -> str:
    """A channel's address may hold a password, or a token after /t/."""
    return re.sub(r"(?<=//)\S*@|/t/[^/\s]+", "", text)
