"""A child process that holds a JVM. It ends with the harness, and so do those that it starts."""

import contextlib
import os
import signal
import subprocess
import sys
import tempfile
import threading
from collections.abc import Mapping, Sequence
from pathlib import Path

from wholoaded.engine.lifeline import Lifeline
from wholoaded.model.errors import JvmEndedError, RunError
from wholoaded.provision import jdks

#: How long a JVM's shutdown hooks may take, in seconds.
_TIME_TO_EXIT = 15


class Process:
    """If it `exits`, it is asked to before it is killed, by a byte on its standard input."""

    def __init__(
        self,
        command: Sequence[str | Path],
        folder: Path,
        variables: Mapping[str, str] | None = None,
        pass_fds: Sequence[int] = (),
        exits: bool = False,
    ) -> None:
        self._exits = exits
        environment = jdks.environment()
        # The JVM takes the encoding of file names from the locale.
        environment["LC_ALL"] = "en_US.UTF-8" if sys.platform == "darwin" else "C.UTF-8"
        environment.pop("WHOLOADED_SECRET", None)
        self._output = tempfile.TemporaryFile()  # noqa: SIM115 (lives as long as this object)
        self._child = subprocess.Popen(
            command,
            cwd=folder,
            env={**environment, **(variables or {})},
            stdin=subprocess.PIPE,
            stdout=self._output,
            stderr=self._output,
            pass_fds=pass_fds,
            start_new_session=True,  # Ctrl-C reaches only the harness, which then ends this.
        )
        self._lifeline = Lifeline(-self._child.pid, "KILL")
        self._final_log: str | None = None
        self._lock = threading.RLock()

    def log(self) -> str:
        with self._lock:
            if self._final_log is not None:
                return self._final_log
            size = os.fstat(self._output.fileno()).st_size
            return os.pread(self._output.fileno(), size, 0).decode(errors="replace")

    def status(self) -> int | None:
        """None while it runs."""
        return self._child.poll()

    def wait(self) -> int:
        """Gives it no input, and returns its exit status."""
        assert self._child.stdin
        with contextlib.suppress(BrokenPipeError):
            self._child.stdin.close()
        return self._child.wait()

    def dump_threads(self) -> bool:
        self._child.send_signal(signal.SIGQUIT)
        return self.status() is None

    def ports(self) -> list[int]:
        """The TCP ports that it listens on."""
        import psutil

        try:
            sockets = psutil.Process(self._child.pid).net_connections("tcp")
        except psutil.Error:  # It has just ended.
            return []
        return sorted({each.laddr[1] for each in sockets if each.status == psutil.CONN_LISTEN})

    def ending(self) -> RunError:
        """Says how the JVM ended, once it is known to be going."""
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._child.wait(5)
        status = self._child.returncode
        if status is None:
            return RunError("The JVM stopped answering.")
        how = f"was killed by signal {-status}" if status < 0 else f"exited with status {status}"
        ended = JvmEndedError(f"The JVM {how} before it had answered.")
        ended.status = status
        return ended

    def close(self) -> None:
        """Returns only once the process has gone, whichever thread ends it."""
        with self._lock:
            if self._final_log is None:
                self._final_log = self.log()
                if self._exits:
                    self._let_exit()
                with contextlib.suppress(ProcessLookupError, PermissionError):
                    os.killpg(self._child.pid, signal.SIGKILL)
                self._lifeline.close()
                self.wait()
                self._output.close()

    def _let_exit(self) -> None:
        assert self._child.stdin
        with contextlib.suppress(BrokenPipeError, subprocess.TimeoutExpired):
            os.write(self._child.stdin.fileno(), b"\n")
            self._child.wait(_TIME_TO_EXIT)
