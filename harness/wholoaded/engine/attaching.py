"""Has a running JVM write down what it has loaded, through a JDK's attach API."""

import contextlib
import itertools
import os
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

import psutil

from wholoaded import system
from wholoaded.engine import recordings
from wholoaded.model.errors import InputError, RunError
from wholoaded.model.recording import Recording
from wholoaded.provision import jdks, tools
from wholoaded.spi.host import RECORDER

_CLASS_PATH = ("-cp", "-classpath", "--class-path")
_INSTEAD = "Or start it under `wholoaded watch`, which needs no attaching."


def started_at(pid: int) -> float:
    with _looking_at(pid) as process:
        return system.started_at(process)


def class_path(pid: int) -> list[str]:
    """The entries that its command line has after `-cp`, as paths below its own root."""
    with _looking_at(pid) as process:
        words, folder = process.cmdline(), Path(process.cwd())
    given = (path for option, path in itertools.pairwise(words) if option in _CLASS_PATH)
    return [(folder / each).as_posix() for each in next(given, "").split(os.pathsep) if each]


def snapshot(pid: int, timeout: float) -> Recording:
    with _looking_at(pid) as process:
        _require_attachable(process)
    outside, inside = system.temporary_folder_of(pid)
    try:
        # Windows keeps the recorder's jar for as long as that JVM has it open.
        with tempfile.TemporaryDirectory("", "wholoaded-", outside, True) as name:
            folder = Path(name)
            shutil.copyfile(RECORDER, folder / RECORDER.name)
            there = inside / folder.name
            command = tools.command(_jdk(), "Attach", str(pid), str(there / RECORDER.name))
            done = subprocess.run(
                command, env=jdks.environment(), capture_output=True, timeout=timeout
            )
            found = recordings.in_folder(folder)
    except (OSError, subprocess.TimeoutExpired) as error:
        why = getattr(error, "strerror", None) or "it gave no answer"
        hint = f"It needs a temporary folder that can be written, and must not hang. {_INSTEAD}"
        raise RunError(f"Cannot attach to process {pid}: {why}.", hint) from error
    if not found:
        hint = "It needs -XX:+EnableDynamicAgentLoading, and a Java with java.instrument."
        said = " ".join(done.stdout.decode(errors="replace").split()).removesuffix(".")
        raise RunError(f"Process {pid} refused the recorder: {said}.", f"{hint} {_INSTEAD}")
    return found[0]


def _jdk() -> jdks.Jdk:
    """Any will do, whatever the release of the JVM. A server may have none."""
    able = (x for x in jdks.installed() if x.release > 8 and any(x.home.glob("*/*attach.*")))
    if found := next(able, None):
        return found
    raise RunError(
        "Found no JDK 9 or later to attach with.",
        f"Install one, or have wholoaded fetch one: `wholoaded check --on jvm+jdk21`. {_INSTEAD}",
    )


@contextlib.contextmanager
def _looking_at(pid: int) -> Iterator[psutil.Process]:
    try:
        yield psutil.Process(pid)
    except (psutil.NoSuchProcess, ValueError, OverflowError) as error:
        raise InputError(f"There is no process {pid}.", "`jps -l` lists JVMs.") from error
    except psutil.AccessDenied as error:
        raise RunError(f"Process {pid} is not yours.", "Run wholoaded as its user.") from error


def _require_attachable(process: psutil.Process) -> None:
    """Attaching sends a signal, which would end any other process."""
    pid, owner = process.pid, process.username()
    if owner != psutil.Process().username():
        raise RunError(f"Process {pid} belongs to user {owner}.", "Run wholoaded as that user.")
    if (jvm := system.jvm_in(process)) is None:
        hint = "Give the id of the java process, not of its script. `jps -l` lists them."
        raise InputError(f"Process {pid} ({process.name()}) is no JVM.", hint)
    if jvm != "HotSpot":
        raise RunError(f"Process {pid} is an {jvm}, and --pid needs HotSpot.", _INSTEAD)
    if process.status() in (psutil.STATUS_STOPPED, psutil.STATUS_TRACING_STOP):
        raise RunError(f"Process {pid} is paused.", f"Let it go on, with `kill -CONT {pid}`.")
    hint = f"Start it without -XX:+DisableAttachMechanism and -Xrs. {_INSTEAD}"
    started_with = (*process.cmdline(), *process.environ().values())
    if any("-XX:+DisableAttachMechanism" in each for each in started_with):
        raise RunError(f"Process {pid} does not allow attaching.", hint)
    if system.would_end_on_attaching(pid):
        raise RunError(f"Process {pid} is still starting, or takes no signals.", hint)
