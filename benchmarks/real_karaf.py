"""Runs a Karaf by its own bin/karaf, without wholoaded. It is kept offline, and on loopback."""

import os
import signal
import socket
import subprocess
import tarfile
import tempfile
import time
from collections.abc import Mapping, Sequence
from pathlib import Path

from benchmarks import inputs
from wholoaded.archives import zips
from wholoaded.provision import jdks


def unpacked(version: str, folder: Path) -> Path:
    """The home of a stock Karaf, in that folder."""
    archive = inputs.published("org.apache.karaf", "apache-karaf", version, "tar.gz")
    with tarfile.open(archive) as tar:
        tar.extractall(
            folder, (each for each in tar if "/examples/" not in each.name), filter="data"
        )
    return folder / f"apache-karaf-{version}"


def append(file: Path, settings: Mapping[str, object]) -> None:
    """The last line with a key counts."""
    with file.open("a") as text:
        text.writelines(f"\n{key} = {value}\n" for key, value in settings.items())


def run(home: Path, until: str | None = None, seconds: float = 120, options: str = "") -> str:
    """Its output and its log, once it has ended, has printed `until`, or has had its time."""
    _keep_local(home)
    variables = {"JAVA_HOME": str(jdks.default().home), "EXTRA_JAVA_OPTS": options}
    with tempfile.NamedTemporaryFile("w+") as output:
        process = subprocess.Popen(
            [home / "bin/karaf", "daemon"],
            env=jdks.environment() | variables,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            start_new_session=True,
        )
        deadline, printed = time.monotonic() + seconds, Path(output.name)
        try:
            while process.poll() is None and time.monotonic() < deadline:
                if until and until in printed.read_text():
                    break
                time.sleep(0.02)
        finally:
            if process.poll() is None:
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()
        logs = home.glob("data/log/karaf.log")
        return printed.read_text() + "".join(each.read_text() for each in logs)


def add_witness(home: Path, questions: Sequence[tuple[str, str]]) -> None:
    """Karaf then ends once it has booted, and has told who defines each class for each bundle."""
    witness = inputs.compiled("witness", list(home.glob("lib/boot/osgi.core-*.jar")))
    (home / "deploy/witness.jar").write_bytes(zips.pack(inputs.files_in(witness)))
    (home / "questions.txt").write_text("".join(f"{unit} {name}\n" for unit, name in questions))


def answers(output: str) -> dict[tuple[str, str], str]:
    lines = (each.split() for each in output.splitlines() if each.startswith("answer "))
    return {(unit, name): definer for _, unit, name, definer in lines}


def _keep_local(home: Path) -> None:
    etc, maven = home / "etc", "org.ops4j.pax.url.mvn"
    local = "${karaf.data}/repository"
    append(etc / f"{maven}.cfg", {f"{maven}.offline": "true", f"{maven}.localRepository": local})
    append(etc / "org.apache.karaf.shell.cfg", {"sshHost": "127.0.0.1", "sshPort": _free_port()})
    ports = {"rmiRegistryPort": _free_port(), "rmiServerPort": _free_port()}
    hosts = dict.fromkeys(("rmiRegistryHost", "rmiServerHost"), "127.0.0.1")
    append(etc / "org.apache.karaf.management.cfg", {**ports, **hosts})


def _free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as server:
        port: int = server.getsockname()[1]
        return port
