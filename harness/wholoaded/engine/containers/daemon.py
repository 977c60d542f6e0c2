"""The Docker engine, and the containers that wholoaded keeps in it."""

import contextlib
import os
import socket
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import docker
from docker.errors import APIError, DockerException
from docker.models.containers import Container
from psutil import pid_exists

from wholoaded.model.errors import RunError

#: Its value is what `owner` gives for the process that made the container.
OWNER = "wholoaded.owner"
_HINT = "Start Docker or set DOCKER_HOST. Or name a release with @VERSION, which needs no Docker."


def connect() -> docker.DockerClient:
    """The engine that the `docker` command would use."""
    try:
        client = docker.from_env()
    except (DockerException, OSError, ValueError, ImportError) as error:  # ssh:// needs a library.
        place = f" at {os.environ['DOCKER_HOST']}" if os.environ.get("DOCKER_HOST") else ""
        raise RunError(f"No Docker engine answers{place}: {_reason(error)}.", _HINT) from error
    if urlsplit(client.api.base_url).hostname not in ("localhost", "127.0.0.1", "::1"):
        client.close()
        raise RunError(
            "The Docker engine is on another machine, whose loopback is out of reach.",
            "Run wholoaded there, or set DOCKER_HOST to an engine on this one.",
        )
    return client


def version() -> str:
    with contextlib.closing(connect()) as client, attempt("tell its version"):
        return str(client.version()["Version"])


@contextlib.contextmanager
def attempt(what: str) -> Iterator[None]:
    try:
        yield
    except (DockerException, OSError) as error:
        raise RunError(
            f"Docker could not {what}: {_reason(error)}.",
            "Check that `docker run` works with the same engine and image.",
        ) from error


def owner(process: int) -> str:
    """Jobs in containers may share an engine and a host name, yet not see each other's ids."""
    namespace = Path("/proc/self/ns/pid")
    return (
        f"{socket.gethostname()}:{namespace.stat().st_ino if namespace.exists() else 0}:{process}"
    )


def create(client: docker.DockerClient, image: str, **settings: Any) -> Container:
    """A labelled container that runs nothing of the image's own choosing."""
    return client.containers.create(
        image,
        labels={OWNER: owner(os.getpid())},
        healthcheck={"test": ["NONE"]},
        **settings,
    )


def remove(container: Container) -> None:
    """It may be removing itself. If the engine has gone, a later run reaps it."""
    with contextlib.suppress(DockerException, OSError):
        container.remove(force=True, v=True)


def reap(client: docker.DockerClient) -> None:
    """Removes what killed runs left. Another machine that shares the engine reaps its own."""
    for container in client.containers.list(all=True, filters={"label": OWNER}, sparse=True):
        label = container.attrs["Labels"][OWNER]
        process = label.rpartition(":")[2]
        if process.isdigit() and label == owner(int(process)) and not pid_exists(int(process)):
            remove(container)


def _reason(error: BaseException) -> str:
    """The engine's or the system's own words, without the layers that wrap them."""
    if isinstance(error, APIError):
        return str(error.explanation or error).rstrip(".")
    if isinstance(error, OSError) and error.strerror:
        return error.strerror
    return _reason(error.__context__) if error.__context__ else str(error).rstrip(".")
