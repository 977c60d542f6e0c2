"""Finds the processes that a command has left running."""

import contextlib
import os
import threading
import time
from typing import Self

import psutil

from wholoaded import knowledge, system


class Survivors:
    """A process is known by `mark` among its JVM's options, or by holding `descriptor` open.

    A launcher may close what it has inherited, and a system may hide a process's variables, so it
    takes both. Give the command that descriptor.
    """

    def __init__(self, mark: str) -> None:
        self._mark = mark
        pipe, self.descriptor = os.pipe()
        self._own = os.fdopen(self.descriptor, "wb")
        self._reader = threading.Thread(target=_drain, args=[pipe], daemon=True)
        self._reader.start()

    def outlast(self, seconds: float) -> bool:
        """Whether any runs on for that long. Ask once the command has ended."""
        self._own.close()
        deadline = time.monotonic() + seconds
        self._reader.join(seconds)
        while self._reader.is_alive() or self._has_the_mark():
            if time.monotonic() >= deadline:
                return True
            time.sleep(0.05)
        return False

    def _has_the_mark(self) -> bool:
        """A build tool's daemon is meant to stay, and has done its work."""
        with contextlib.suppress(OSError, IndexError):  # There is no list of processes.
            for each in psutil.process_iter(["environ", "cmdline"]):
                options = (each.info["environ"] or {}).get("JAVA_TOOL_OPTIONS", "")
                words = each.info["cmdline"] or [""]
                stays = not knowledge.DAEMONS.isdisjoint(words) or words[0].endswith(system.HELPERS)
                if self._mark in options and not stays:
                    return True
        return False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._own.close()


def _drain(pipe: int) -> None:
    """Returns once no process holds the other end."""
    while os.read(pipe, 4096):
        pass
    os.close(pipe)
