"""A JVM in a container, with its probe behind a port that is published on loopback."""

import contextlib
import tarfile
import tempfile
import threading
from collections.abc import Iterable, Sequence
from pathlib import Path

from docker.utils.socket import frames_iter

from wholoaded.engine.containers import daemon
from wholoaded.engine.http import HttpChannel
from wholoaded.engine.processes import FIRST_READ, LAST_READ
from wholoaded.model.errors import RunError
from wholoaded.provision.installations import Image
from wholoaded.provision.jdks import INHERITED, Jdk

#: In the container. Below the range that the system hands out, and not one that servers use.
_PORT = 28417


class ContainerChannel(HttpChannel):
    """The JVM halts when its standard input closes, and the engine then removes the container.

    So it goes with the harness, however that ends. The JVM runs in the first of `folders`.
    """

    def __init__(
        self, image: Image, jdk: Jdk, arguments: Sequence[str], folders: Sequence[Path]
    ) -> None:
        super().__init__()
        self._user = image.user
        self._own = folders
        self._guest: Path | None = None
        self._output = bytearray()
        with contextlib.ExitStack() as stack, daemon.attempt("start the container"):
            client = stack.enter_context(contextlib.closing(daemon.connect()))
            self._container = daemon.create(
                client,
                image.id,
                entrypoint=[str(jdk.java), *arguments],
                working_dir=str(folders[0]),
                environment=[
                    *INHERITED,  # A bare name unsets the image's variable.
                    "LC_ALL=C.UTF-8",
                    f"WHOLOADED_SECRET={self._secret}",
                    f"WHOLOADED_LISTEN=0.0.0.0:{_PORT}",
                ],
                ports={f"{_PORT}/tcp": ("127.0.0.1", 0)},
                stdin_open=True,
                auto_remove=True,
            )
            stack.callback(daemon.remove, self._container)
            self._copy(dict.fromkeys(folders))
            streams = dict.fromkeys(("stdin", "stdout", "stderr", "stream"), 1)
            self._streams = self._container.attach_socket(params=streams)
            self._reader = threading.Thread(target=self._read_output, daemon=True)
            self._reader.start()
            self._container.start()
            self._resources = stack.pop_all()

    def share(self, folder: Path) -> None:
        if folder in self._own:
            return
        try:
            self._copy([folder], self._guest)
            self._guest = folder
        except RunError:
            if not self._has_ended():  # Otherwise `send` tells why it has, which says more.
                raise

    def log(self) -> str:
        return self._output.decode(errors="replace")

    def dump_threads(self) -> bool:
        with contextlib.suppress(OSError):  # The SDK's errors for a request are among these.
            if self._connection:
                self._container.kill("SIGQUIT")
                return True
        return False

    def close(self) -> None:
        self._resources.pop_all().close()
        super().close()

    def _copy(self, folders: Iterable[Path], spent: Path | None = None) -> None:
        with daemon.attempt("copy files into the container"), tempfile.TemporaryFile() as archive:
            with tarfile.open(fileobj=archive, mode="w") as tar:
                if spent:  # An empty file takes its place, as the image may have no rm.
                    tar.addfile(tarfile.TarInfo(str(spent.relative_to("/"))))
                for folder in folders:
                    tar.add(folder, filter=self._owned)
            archive.seek(0)
            self._container.put_archive("/", archive)

    def _owned(self, member: tarfile.TarInfo) -> tarfile.TarInfo:
        member.uid, member.gid = self._user, 0
        return member

    def _read_output(self) -> None:
        with contextlib.suppress(OSError), contextlib.closing(self._streams):
            for _, chunk in frames_iter(self._streams, tty=False):  # type: ignore[no-untyped-call]
                self._output += chunk
                del self._output[FIRST_READ:-LAST_READ]

    def _is_running(self) -> bool:
        return self._reader.is_alive()

    def _reachable_port(self, announced: int) -> int:
        with contextlib.suppress(OSError):  # The SDK's errors for a request are among these.
            self._container.reload()
        if bindings := self._container.ports.get(f"{_PORT}/tcp"):
            return int(bindings[0]["HostPort"])
        raise self._ending()

    def _has_ended(self) -> bool:
        """Gives a container that is going the time to go."""
        self._reader.join(5)
        return not self._reader.is_alive()

    def _ending(self) -> RunError:
        if self._has_ended():
            return RunError("The JVM in the container ended before it had answered.")
        return RunError("The container does not answer on this machine's loopback.")
