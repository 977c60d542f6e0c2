"""A child process that holds a JVM. It ends with the harness, and so do those that it starts."""

import contextlib
import os
import subprocess
import threading
from collections.abc import Mapping, Sequence
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import IO

from wholoaded import system
from wholoaded.model.errors import JvmEndedError, RunError
from wholoaded.provision import jdks

#: How long a JVM's shutdown hooks may take, in seconds.
_TIME_TO_EXIT = 15
#: Of what it prints, only so many bytes at the start and at the end are read.
FIRST_READ, LAST_READ = 1 << 16, 1 << 20


class Process:
    """If it `exits`, it is asked to before it is killed, by an empty line on its standard input.

    If it `answers`, its standard output has a line for each line that it is asked.
    """

    def __init__(
        self,
        command: Sequence[str | Path],
        folder: Path,
        variables: Mapping[str, str] | None = None,
        exits: bool = False,
        answers: bool = False,
    ) -> None:
        self._exits = exits
        environment = jdks.environment() | system.UTF8_LOCALE
        environment.pop("WHOLOADED_SECRET", None)
        printed, self._output = system.unnamed_file()
        with printed:
            self._child = subprocess.Popen(
                command,
                cwd=folder,
                env={**environment, **(variables or {})},
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE if answers else printed,
                stderr=printed,
                **system.OWN_GROUP,
            )
        self._tree = system.Tree(self._child.pid)
        self._final_log: str | None = None
        self._lock = threading.RLock()
        self._answers = SimpleQueue[bytes]()
        if self._child.stdout:
            threading.Thread(target=self._listen, args=[self._child.stdout], daemon=True).start()

    def tell(self, line: str) -> None:
        assert self._child.stdin
        with contextlib.suppress(OSError, ValueError):  # It has ended, or was closed meanwhile.
            self._child.stdin.write(f"{line}\n".encode())
            self._child.stdin.flush()

    def ask(self, line: str, timeout: float) -> bytes:
        """Raises TimeoutError, or RunError if it has ended."""
        self.tell(line)
        try:
            answer = self._answers.get(timeout=min(timeout, threading.TIMEOUT_MAX))
        except Empty:
            raise TimeoutError from None
        if not answer.endswith(b"\n"):
            self._answers.put(b"")
            raise self.ending()
        return answer

    def _listen(self, lines: IO[bytes]) -> None:
        with lines:
            for line in lines:
                self._answers.put(line)
        self._answers.put(b"")

    def log(self) -> str:
        """What it has printed. If that is much, the middle is left out."""
        with self._lock:
            if self._final_log is not None:
                return self._final_log
            size = self._output.seek(0, os.SEEK_END)
            self._output.seek(0)
            first = self._output.read(min(size, FIRST_READ))
            self._output.seek(max(size - LAST_READ, len(first)))
            return (first + self._output.read(LAST_READ)).decode(errors="replace")

    def status(self) -> int | None:
        """None while it runs."""
        return self._child.poll()

    def wait(self) -> int:
        """Gives it no input, and returns its exit status."""
        assert self._child.stdin
        with contextlib.suppress(OSError):
            self._child.stdin.close()
        return self._child.wait()

    def dump_threads(self) -> bool:
        system.dump_threads(self._child)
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
                    self.tell("")
                    with contextlib.suppress(subprocess.TimeoutExpired):
                        self._child.wait(_TIME_TO_EXIT)
                self._tree.kill()
                self._tree.release()
                self.wait()
                self._output.close()
