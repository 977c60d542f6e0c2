"""A JVM inside a JPype worker process."""

import importlib.util
import json
import sys
from collections.abc import Sequence
from pathlib import Path

from wholoaded import system
from wholoaded.engine.processes import Process
from wholoaded.model import java_options
from wholoaded.provision.jdks import Jdk

_OLDEST_JDK = 11


def can_serve(jdk: Jdk, options: Sequence[str] = ()) -> bool:
    """JPype replaces the system loader if the class path, or its own jar's, is not ASCII."""
    if java_options.need_the_launcher(options):
        return False
    paths = "".join((str(importlib.util.find_spec("jpype")), *options))
    return jdk.release >= _OLDEST_JDK and jdk.library is not None and paths.isascii()


class EmbeddedChannel:
    def __init__(self, jdk: Jdk, options: Sequence[str], folder: Path, exits: bool = False) -> None:
        script = Path(__file__).with_name("worker.py")
        command = [sys.executable, "-P", str(script), f"{system.DUMP_KEY:d}"]
        self._process = Process(command, folder, exits=exits, answers=True)
        self._process.tell(json.dumps([str(jdk.library), *options]))

    def share(self, folder: Path) -> None:
        """A local process sees it already."""

    def send(self, request: str, timeout: float) -> bytes:
        return self._process.ask(request, timeout)

    def log(self) -> str:
        return self._process.log()

    def dump_threads(self) -> bool:
        return self._process.dump_threads()

    def close(self) -> None:
        self._process.close()
