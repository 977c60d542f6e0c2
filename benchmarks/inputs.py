"""Real software from the Maven repository. All of it is kept in the cache, none in the checkout."""

import hashlib
import os
import shutil
import subprocess
import sys
import tarfile
from collections.abc import Iterable, Sequence
from pathlib import Path

from wholoaded.provision import cache, jdks, maven, releases

_HERE = Path(__file__).parent

#: Declarative Services, its companions, the web console on Jetty, and common libraries.
_FELIX_SERVICES = """
    org.osgi:org.osgi.util.function:1.2.0
    org.osgi:org.osgi.util.promise:1.3.0
    org.osgi:org.osgi.service.component:1.5.1
    org.apache.felix:org.apache.felix.log:1.3.0
    org.apache.felix:org.apache.felix.scr:2.2.12
    org.apache.felix:org.apache.felix.eventadmin:1.6.4
    org.apache.felix:org.apache.felix.inventory:2.0.0
    org.apache.felix:org.apache.felix.gogo.runtime:1.1.6
    org.apache.felix:org.apache.felix.gogo.command:1.1.2
    org.apache.felix:org.apache.felix.gogo.shell:1.1.4
    org.apache.felix:org.apache.felix.http.servlet-api:1.2.0
    org.apache.felix:org.apache.felix.http.jetty:4.2.10
    commons-io:commons-io:2.16.1
    commons-fileupload:commons-fileupload:1.5
    org.apache.felix:org.apache.felix.webconsole:4.8.12
    org.apache.felix:org.apache.felix.prefs:1.1.0
    org.apache.commons:commons-lang3:3.17.0
    com.fasterxml.jackson.core:jackson-annotations:2.17.2
    com.fasterxml.jackson.core:jackson-core:2.17.2
    com.fasterxml.jackson.core:jackson-databind:2.17.2
"""


def published(group: str, name: str, version: str, extension: str = "jar") -> Path:
    return releases.download(maven.Artifact(group, name, extension), version)


def hawtio(version: str) -> Path:
    return published("io.hawt", "hawtio-war", version, "war")


def application(name: str) -> Path:
    """The WAR that Gradle packs from that folder of applications/."""
    return built("applications", f":{name}:war") / f"{name}/build/libs/{name}.war"


def boot_jar() -> Path:
    return built("hosts", "bootJar", "installDist") / "boot/build/libs/boot.jar"


def executable() -> Path:
    """The jar that Maven builds from executable/."""
    source = _HERE / "executable"
    stamp = digest(files_in(source).values())

    def fill(folder: Path) -> None:
        shutil.copytree(source, folder, dirs_exist_ok=True)
        subprocess.run(["mvn", "--quiet", "--batch-mode", "package"], cwd=folder, check=True)

    return cache.entry(f"benchmarks/executable-{stamp}", fill) / "target/shop.jar"


def jetty_script() -> Path:
    return built("hosts", "bootJar", "installDist") / "jetty/build/install/jetty/bin/jetty"


def compiled(name: str, class_path: Sequence[Path]) -> Path:
    """A copy of that folder of programs/, with classes in the place of its Java sources."""
    source = _HERE / "programs" / name
    stamp = digest([*files_in(source).values(), *map(Path.read_bytes, class_path)])

    def fill(folder: Path) -> None:
        shutil.copytree(source, folder, dirs_exist_ok=True, ignore=shutil.ignore_patterns("*.java"))
        javac = [jdks.default().home / "bin/javac", "--release", "17", "-d", folder]
        path = os.pathsep.join(map(str, class_path))
        subprocess.run([*map(str, javac), "-cp", path, *source.rglob("*.java")], check=True)

    return cache.entry(f"benchmarks/{name}-{stamp}", fill)


def files_in(folder: Path) -> dict[str, bytes]:
    files = (each for each in sorted(folder.rglob("*")) if each.is_file())
    return {each.relative_to(folder).as_posix(): each.read_bytes() for each in files}


def built(name: str, *arguments: str) -> Path:
    """A copy of that folder of benchmarks/, in which Gradle has run with the arguments."""
    stamp = digest([*files_in(_HERE / name).values(), *map(str.encode, arguments)])

    def fill(folder: Path) -> None:
        shutil.copytree(_HERE / name, folder, dirs_exist_ok=True)
        gradle = [sys.executable, str(_HERE.parent / "hatch_build.py")]
        subprocess.run([*gradle, "--project-dir", folder, *arguments], check=True)

    return cache.entry(f"benchmarks/{name}-{stamp}", fill)


def karaf() -> Path:
    """A folder of the bundles in Karaf's system/, less its two frameworks."""

    def fill(folder: Path) -> None:
        with tarfile.open(published("org.apache.karaf", "apache-karaf", "4.4.6", "tar.gz")) as tar:
            for member in tar:
                path = Path(member.name)
                is_framework = path.name.startswith(
                    ("org.apache.felix.framework-", "org.eclipse.osgi-")
                )
                if path.match("*.jar") and path.parts[1] == "system" and not is_framework:
                    content = tar.extractfile(member)
                    assert content
                    (folder / path.name).write_bytes(content.read())

    return cache.entry("benchmarks/karaf", fill)


def felix_services() -> list[Path]:
    """Bundles that all start on a plain framework, in this order."""
    return [published(*each.split(":")) for each in _FELIX_SERVICES.split()]


def digest(contents: Iterable[bytes]) -> str:
    return hashlib.sha256(b"".join(contents)).hexdigest()[:12]
