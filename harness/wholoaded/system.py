"""All that differs between Windows, Linux and macOS."""

import contextlib
import os
import re
import shlex
import shutil
import signal
import stat
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any

if TYPE_CHECKING:
    import psutil

IS_WINDOWS = sys.platform == "win32"

# Programs and scripts

EXE = ".exe" if IS_WINDOWS else ""
MAVEN_WRAPPER = "mvnw.cmd" if IS_WINDOWS else "mvnw"
GRADLE_WRAPPER = "gradlew.bat" if IS_WINDOWS else "gradlew"
#: The endings of Tomcat's scripts: first that of those which this system runs.
SCRIPTS = (".bat", ".sh") if IS_WINDOWS else (".sh", ".bat")
#: The system starts these for a program, with its variables, and they may outlive it.
HELPERS = ("conhost.exe", "explorer.exe") if IS_WINDOWS else ()
#: Below a JDK's home, the JVM as a library.
JVM_LIBRARY = "bin/server/jvm.dll" if IS_WINDOWS else "lib/server/libjvm.*[ob]"
#: The JVM takes the encoding of file names from the locale.
UTF8_LOCALE = {"LC_ALL": "en_US.UTF-8" if sys.platform == "darwin" else "C.UTF-8"}


def can_pass_to_java(argument: str) -> bool:
    """On Windows, `java` gets its arguments in the system's code page."""
    return not IS_WINDOWS or argument.encode("mbcs", "replace").decode("mbcs") == argument


def command_line(words: Iterable[str]) -> str:
    """As it can be pasted into the user's shell."""
    return in_shell(_shell(), words)


def in_shell(shell: str, words: Iterable[str]) -> str:
    if shell == "cmd":
        return " ".join(x if re.fullmatch(r"[\w@+=:./\\$#-]+", x) else _for_cmd(x) for x in words)
    if shell in ("powershell", "pwsh"):
        return " ".join(x if _IS_PLAIN.fullmatch(x) else _for_powershell(x) for x in words)
    return shlex.join(words)


#: PowerShell would cut `-Da.b` in two.
_IS_PLAIN = re.compile(r"(--|[\w./\\])[\w@+=:./\\-]*")


def _for_cmd(word: str) -> str:
    """A quote is doubled, and a percent sign is escaped outside the quotes."""
    inner = re.sub(r'(\\+)(?="|%|\Z)', r"\1\1", word).replace('"', '""').replace("%", '"^%"')
    return f'"{inner}"'


def _for_powershell(word: str) -> str:
    return "'" + re.sub("(['\u2018-\u201b])", r"\1\1", word) + "'"


@cache
def _shell() -> str:
    if sys.platform == "win32":
        import shellingham

        with contextlib.suppress(OSError):  # It was not started from any shell.
            return str(shellingham.detect_shell()[0])
    return "cmd" if IS_WINDOWS else "sh"


# Files


def unnamed_file() -> tuple[IO[bytes], IO[bytes]]:
    """One end to write and one to read, each with its own position. It goes with the last."""
    descriptor, name = tempfile.mkstemp()
    os.close(descriptor)

    def opener(path: str, flags: int) -> int:
        return os.open(path, flags | getattr(os, "O_TEMPORARY", 0))

    ends = open(name, "ab", opener=opener), open(name, "rb", 0, opener=opener)  # noqa: SIM115
    if not IS_WINDOWS:
        Path(name).unlink()
    return ends


def remove_folder(folder: Path) -> None:
    """As much of it as can be. Windows keeps a file that is read-only, or that is open."""
    shutil.rmtree(folder, ignore_errors=True)
    if IS_WINDOWS and folder.exists():
        for each in folder.rglob("*"):
            with contextlib.suppress(OSError):
                each.chmod(stat.S_IWRITE)
        shutil.rmtree(folder, ignore_errors=True)


def copy_owner(original: Path, copy: Path) -> None:
    if sys.platform != "win32":
        with contextlib.suppress(OSError):  # Only root can give a file away.
            os.chown(copy, original.stat().st_uid, original.stat().st_gid)


# Our own children

if sys.platform == "win32":
    #: Has a JVM print its threads, as a key in a terminal does.
    DUMP_KEY, _DUMP = signal.SIGBREAK, signal.CTRL_BREAK_EVENT
    #: These ask a process to end.
    STOPS = (signal.SIGTERM,)
    #: For Popen: Ctrl-C then reaches only the harness, which ends the child.
    OWN_GROUP: dict[str, Any] = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP}

    class Tree:
        """A child and all that it starts. They end with the harness, however that ends."""

        def __init__(self, child: int, is_a_group: bool = True, gently: bool = False) -> None:
            import win32api
            import win32con
            import win32job

            self._job = win32job.CreateJobObject(None, "")
            self._limit(win32job.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE)
            with contextlib.suppress(win32job.error):  # It has ended already.
                handle = win32api.OpenProcess(win32con.PROCESS_ALL_ACCESS, False, child)
                win32job.AssignProcessToJobObject(self._job, handle)

        def send(self, number: int) -> None:
            self.kill()

        def kill(self) -> None:
            import win32job

            win32job.TerminateJobObject(self._job, 1)

        def release(self) -> None:
            self._limit(0)
            self._job.Close()

        def _limit(self, flags: int) -> None:
            import win32job

            kind = win32job.JobObjectExtendedLimitInformation
            limits = win32job.QueryInformationJobObject(self._job, kind)
            limits["BasicLimitInformation"]["LimitFlags"] = flags
            win32job.SetInformationJobObject(self._job, kind, limits)

else:
    DUMP_KEY = _DUMP = signal.SIGQUIT
    STOPS = (signal.SIGTERM, signal.SIGHUP)
    OWN_GROUP: dict[str, Any] = {"start_new_session": True}

    class Tree:
        """The same, through a small process that signals them once its input closes."""

        def __init__(self, child: int, is_a_group: bool = True, gently: bool = False) -> None:
            self._target = -child if is_a_group else child
            name = "TERM" if gently else "KILL"
            self._guard = subprocess.Popen(
                ["/bin/sh", "-c", f"read _; kill -s {name} -- {self._target}"],
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                start_new_session=True,  # What ends our own group must not end it first.
            )

        def send(self, number: int) -> None:
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.kill(self._target, number)

        def kill(self) -> None:
            self.send(signal.SIGKILL)

        def release(self) -> None:
            """Lets them be. Call it once the child has gone, since its id may be given anew."""
            self._guard.kill()
            self._guard.communicate()


def dump_threads(child: "subprocess.Popen[bytes]") -> None:
    with contextlib.suppress(OSError):  # Windows needs a console for it.
        child.send_signal(_DUMP)


def inheriting(descriptor: int) -> list[int]:
    """For `pass_fds`, which Windows lacks."""
    return [] if IS_WINDOWS else [descriptor]


def keys_reach_children() -> bool:
    """Whether a terminal sends Ctrl-C to a child by itself."""
    if sys.platform != "win32":
        for descriptor in (0, 1, 2):
            with contextlib.suppress(OSError):
                return os.tcgetpgrp(descriptor) == os.getpgrp()
    return IS_WINDOWS


# Other processes. Linux tells more of them than the others.


def root_of(pid: int) -> Path:
    """Where that process has its `/`, which differs in a container."""
    return Path(f"/proc/{pid}/root" if sys.platform == "linux" else "/")


def temporary_folder_of(pid: int) -> tuple[Path, Path]:
    """As we reach it, and as that process does."""
    if sys.platform == "linux":
        return root_of(pid) / "tmp", Path("/tmp")
    return Path(tempfile.gettempdir()), Path(tempfile.gettempdir())


def started_at(process: "psutil.Process") -> float:
    """In seconds since 1970. Linux gives the time of its boot only to a second."""
    import psutil

    if sys.platform != "linux":
        return process.create_time()
    boot = time.time() - time.clock_gettime(time.CLOCK_BOOTTIME)
    return boot + process.create_time() - psutil.boot_time()


def jvm_in(process: "psutil.Process") -> str | None:
    """`HotSpot`, `OpenJ9` or None. Windows tells only on attaching, which there harms no other."""
    if sys.platform != "linux":
        return "HotSpot" if IS_WINDOWS or process.name() == "java" else None
    libraries = "\n".join(each.path for each in process.memory_maps())
    return "OpenJ9" if "/libj9vm" in libraries else "HotSpot" if "/libjvm.so" in libraries else None


def would_end_on_attaching(pid: int) -> bool:
    """Attaching sends a signal, unless the JVM listens already. One that is starting dies of it."""
    if sys.platform != "linux":
        return False
    lines = Path(f"/proc/{pid}/status").read_text(errors="replace").splitlines()
    status = {key: value.split() for key, _, value in (each.partition(":") for each in lines)}
    listens = (root_of(pid) / f"tmp/.java_pid{status.get('NSpid', status['Tgid'])[-1]}").exists()
    return not listens and not int(status["SigCgt"][0], 16) >> (signal.SIGQUIT - 1) & 1
