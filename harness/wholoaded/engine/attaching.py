"""Has a running JVM write down what it has loaded.

This speaks HotSpot's attach protocol itself, since a server often has no JDK to do that with.
"""

import contextlib
import itertools
import os
import shutil
import signal
import socket
import tempfile
import time
from pathlib import Path

from wholoaded.engine import recordings
from wholoaded.model.errors import InputError, RunError
from wholoaded.model.recording import Recording
from wholoaded.spi.host import RECORDER

_PATIENCE = 10
_CLASS_PATH = ("-cp", "-classpath", "--class-path")
_INSTEAD = "Or start it under `wholoaded watch`, which needs no attaching."


def root_of(pid: int) -> Path:
    """Where that process has its `/`, which differs in a container."""
    return Path(f"/proc/{pid}/root")


def started_at(pid: int) -> float:
    """In seconds since 1970."""
    ticks = int(Path(f"/proc/{pid}/stat").read_bytes().rpartition(b")")[2].split()[19])
    uptime = float(Path("/proc/uptime").read_text().split()[0])
    return time.time() - uptime + ticks / os.sysconf("SC_CLK_TCK")


def class_path(pid: int) -> list[str]:
    """The entries that its command line has after `-cp`, as paths below its own root."""
    words = os.fsdecode(Path(f"/proc/{pid}/cmdline").read_bytes()).split("\0")
    given = (path for option, path in itertools.pairwise(words) if option in _CLASS_PATH)
    folder = Path(f"/proc/{pid}/cwd").readlink()
    return [str(folder / each) for each in next(given, "").split(os.pathsep) if each]


def snapshot(pid: int, timeout: float) -> Recording:
    status = _status(pid)
    _require_own_jvm(pid, status)
    temporary = root_of(pid) / "tmp"
    inner_pid = status.get("NSpid", status["Tgid"]).split()[-1]
    address = temporary / f".java_pid{inner_pid}"
    try:
        if not address.exists():
            _start_listener(pid, status, temporary / f".attach_pid{inner_pid}", address)
        with tempfile.TemporaryDirectory(prefix="wholoaded-", dir=temporary) as name:
            folder = Path(name)
            shutil.copyfile(RECORDER, folder / RECORDER.name)
            inside = f"/tmp/{folder.name}"
            reply = _load_agent(address, f"{inside}/{RECORDER.name}={inside}", timeout)
            found = recordings.in_folder(folder)
    except OSError as error:
        why = error.strerror or "it gave no answer"
        hint = f"It needs a /tmp that can be written, and must not be paused. {_INSTEAD}"
        raise RunError(f"Cannot attach to process {pid}: {why}.", hint) from error
    if not found:
        hint = "It needs -XX:+EnableDynamicAgentLoading, and a Java with java.instrument."
        said = " ".join(reply.split()[1:]).removesuffix(".")
        raise RunError(f"Process {pid} refused the recorder: {said}.", f"{hint} {_INSTEAD}")
    return found[0]


def _status(pid: int) -> dict[str, str]:
    if not Path("/proc/self/status").exists():
        raise RunError("--pid works only on Linux.", _INSTEAD)
    try:
        lines = Path(f"/proc/{pid}/status").read_text(errors="replace").splitlines()
    except OSError as error:
        raise InputError(f"There is no process {pid}.", "`pgrep -a java` lists JVMs.") from error
    return {key: value.strip() for key, _, value in (each.partition(":") for each in lines)}


def _require_own_jvm(pid: int, status: dict[str, str]) -> None:
    owner = int(status["Uid"].split()[1])
    if owner != os.geteuid():
        hint = f"Run wholoaded as that user, as with `sudo -u '#{owner}'`."
        raise RunError(f"Process {pid} belongs to user {owner}.", hint)
    libraries = Path(f"/proc/{pid}/maps").read_bytes()
    if b"/libjvm.so" not in libraries:
        hint = "Give the id of the java process, not of its script. `pgrep -a java` lists them."
        raise InputError(f"Process {pid} ({status['Name']}) is no JVM.", hint)
    if b"/libj9vm" in libraries:
        raise RunError(f"Process {pid} is an OpenJ9, and --pid needs HotSpot.", _INSTEAD)
    if status["State"].startswith(("T", "t")):
        raise RunError(f"Process {pid} is paused.", f"Let it go on, with `kill -CONT {pid}`.")


def _start_listener(pid: int, status: dict[str, str], request: Path, address: Path) -> None:
    """The signal would end a JVM that does not catch it, and make another print its threads."""
    started_with = b"".join(Path(f"/proc/{pid}/{f}").read_bytes() for f in ("cmdline", "environ"))
    hint = f"Start it without -XX:+DisableAttachMechanism and -Xrs. {_INSTEAD}"
    if b"-XX:+DisableAttachMechanism" in started_with:
        raise RunError(f"Process {pid} does not allow attaching.", hint)
    if not int(status["SigCgt"], 16) >> (signal.SIGQUIT - 1) & 1:
        raise RunError(f"Process {pid} is still starting, or takes no signals.", hint)
    request.touch()
    try:
        os.kill(pid, signal.SIGQUIT)
        deadline = time.monotonic() + _PATIENCE
        while not address.exists():
            if time.monotonic() > deadline:
                raise RunError(f"Process {pid} did not answer the request to attach.", hint)
            time.sleep(0.01)
    finally:
        with contextlib.suppress(OSError):
            request.unlink()


def _load_agent(address: Path, agent: str, timeout: float) -> str:
    """The reply comes once the agent has done its work."""
    with socket.socket(socket.AF_UNIX) as connection:
        connection.settimeout(timeout)
        connection.connect(str(address))
        words = ("1", "load", "instrument", "false", agent)
        connection.sendall("".join(f"{each}\0" for each in words).encode())
        with connection.makefile("rb") as reply:
            return reply.read().decode(errors="replace")
