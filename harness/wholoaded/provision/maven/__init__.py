"""The Maven repository: the user's local one first, then those that their Maven would ask."""

import os
import tempfile
from pathlib import Path

import click

from wholoaded.model.errors import RunError
from wholoaded.provision import memos
from wholoaded.provision.maven import client, setup
from wholoaded.provision.maven.artifact import (
    Artifact,
    checksum_beside,
    matches,
    passes_its_crcs,
)
from wholoaded.provision.maven.errors import HINT, NotServedError, explained
from wholoaded.provision.maven.project import Resolved, model, resolve
from wholoaded.provision.maven.setup import in_project

__all__ = [
    "Artifact",
    "NotServedError",
    "Resolved",
    "download",
    "in_project",
    "local",
    "local_versions",
    "model",
    "published",
    "resolve",
]


def published(artifact: Artifact) -> list[str]:
    """The versions in the repositories' lists, in Maven's order."""
    with tempfile.TemporaryDirectory(prefix="wholoaded-maven-") as store:
        reply = client.ask("versions", setup.read(), store=Path(store), artifact=artifact)
    if not reply.answer:
        raise _failure(f"the versions of {artifact.name}", reply)
    return list(reply.answer)


def download(
    artifact: Artifact,
    version: str,
    target: Path,
    offline: bool = False,
    quiet: bool = False,
    patience: float | None = None,
) -> None:
    """Writes the artifact to `target`, checked against its published checksum or its CRCs."""
    name = artifact.file(version)
    if offline:
        raise RunError(f"{name} is not in the cache.", "Run once without --offline.")
    if not quiet:
        click.echo(f"Downloading {name}", err=True)
    with tempfile.TemporaryDirectory(dir=target.parent, ignore_cleanup_errors=True) as store:
        reply = client.ask(
            "file", setup.read(), False, patience, Path(store), artifact=artifact, version=version
        )
        if reply.answer is None:
            raise _failure(name, reply)
        checksum = checksum_beside(Path(reply.answer))
        Path(reply.answer).replace(target)
    # Some mirrors keep none. Maven goes on with a warning, too.
    if checksum is None and not quiet:
        click.echo(f"The repository has no checksum for {name}; checking its CRCs.", err=True)
    if checksum is None and not passes_its_crcs(target, artifact):
        raise RunError(f"The download of {name} does not match its checksum.", HINT)


def local_repository() -> Path:
    given = setup.read()
    key = ("local repository", given.settings_mark())
    if (written := memos.recall(key, str)) is None:
        written = client.ask("local", given).answer
        memos.keep(key, written)
    return given.base / written


def local(artifact: Artifact, version: str) -> Path | None:
    """The copy in the local repository, unless it is damaged.

    A local build has no checksum. One that replaced a download still has that download's.
    """
    file = local_repository() / artifact.path(version)
    if not os.path.isfile(file) or not os.access(file, os.R_OK):  # noqa: PTH113 (Path's may raise)
        return None
    checksum = checksum_beside(file)
    is_whole = checksum is None or matches(file, checksum) or passes_its_crcs(file, artifact)
    return file if is_whole else None


def local_versions(artifact: Artifact) -> list[str]:
    """Those of which the local repository has a copy."""
    folders = (local_repository() / artifact.folder).glob("*")
    return [each.name for each in folders if local(artifact, each.name)]


def _failure(what: str, reply: client.Reply) -> RunError:
    if reply.failures or not reply.error or "Could not find" in reply.error:
        return explained(what, reply.failures)
    return RunError(f"Could not get {what}: {reply.error}", HINT)
