"""What the two ways to download have in common."""

from pathlib import Path
from typing import Protocol

from wholoaded.model.errors import RunError
from wholoaded.provision.maven.artifact import Artifact

HINT = "Try again, or name a mirror in ~/.m2/settings.xml or WHOLOADED_MAVEN_REPOSITORY."
_LOGIN_HINT = "Put the login in a <server> of ~/.m2/settings.xml, or for a proxy in its <proxy>."


class Source(Protocol):
    def lists(self, artifact: Artifact) -> str:
        """The text of its maven-metadata.xml, in each repository that has one."""

    def download(self, artifact: Artifact, version: str, target: Path, quiet: bool) -> bytes | None:
        """Writes the file to `target`. Gives its published checksum, if there is one."""


class NotServedError(RunError):
    """The repository answered that it has no such file, or will not give it."""


class UnreachableError(RunError):
    """There was no connection, or the login was not taken."""


class BusyError(RunError):
    """The repository may serve it later."""

    #: The seconds that it has asked us to wait.
    retry_after = 0


def refusal(cause: str, *statuses: int) -> RunError:
    """The error for the HTTP statuses of those repositories that answered at all."""
    hint = _LOGIN_HINT if {401, 407} & set(statuses) else HINT
    if any(each == 429 or each >= 500 for each in statuses):
        return BusyError(cause, hint)
    if {403, 404, 410} & set(statuses):
        return NotServedError(cause, hint)
    return UnreachableError(cause, hint)
