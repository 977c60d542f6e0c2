"""A JVM that runs as `java` does, with its probe behind loopback HTTP."""

import re
import secrets
import time
from abc import ABC, abstractmethod
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from wholoaded.engine import loopback
from wholoaded.engine.processes import Process
from wholoaded.model.errors import RunError
from wholoaded.provision.jdks import Jdk

if TYPE_CHECKING:  # JPype's workers do without it.
    from http.client import HTTPConnection


class HttpChannel(ABC):
    """The harness's side of the probe's HTTP server, wherever the JVM runs."""

    def __init__(self) -> None:
        self._secret = secrets.token_hex()
        self._connection: HTTPConnection | None = None

    def send(self, request: str, timeout: float) -> bytes:
        from http.client import HTTPConnection, HTTPException

        deadline = time.monotonic() + timeout
        try:
            if self._connection is None:
                self._connection = HTTPConnection(loopback.HOST, self._await_port(deadline))
            connection = self._connection
            connection.request("POST", "/", request.encode(), {"Authorization": self._secret})
            connection.sock.settimeout(max(deadline - time.monotonic(), 0.001))
            response = connection.getresponse()
            if response.status != 200:
                raise HTTPException(response.status)
            return response.read()
        except TimeoutError:
            raise
        except (OSError, HTTPException, AttributeError) as error:  # The last, once it is closed.
            raise self._ending() from error

    def close(self) -> None:
        if self._connection:
            self._connection.close()

    @abstractmethod
    def log(self) -> str: ...

    @abstractmethod
    def _is_running(self) -> bool: ...

    @abstractmethod
    def _ending(self) -> RunError:
        """Why the JVM does not answer."""

    def _reachable_port(self, announced: int) -> int:
        return announced

    def _await_port(self, deadline: float) -> int:
        while not (announced := re.search(r"wholoaded-port (\d+)\s", self.log())):
            if not self._is_running():
                raise self._ending()
            if time.monotonic() > deadline:
                raise TimeoutError
            time.sleep(0.01)
        return self._reachable_port(int(announced[1]))


class ProcessChannel(HttpChannel):
    def __init__(
        self, jdk: Jdk, arguments: Sequence[str], folder: Path, exits: bool = False
    ) -> None:
        super().__init__()
        variables = {"WHOLOADED_SECRET": self._secret, "WHOLOADED_LISTEN": "127.0.0.1:0"}
        self._process = Process(jdk.command(arguments, folder), folder, variables, exits=exits)

    def share(self, folder: Path) -> None:
        """A local process sees it already."""

    def log(self) -> str:
        return self._process.log()

    def dump_threads(self) -> bool:
        return self._connection is not None and self._process.dump_threads()

    def close(self) -> None:
        self._process.close()
        super().close()

    def _is_running(self) -> bool:
        return self._process.status() is None

    def _ending(self) -> RunError:
        return self._process.ending()
