"""The ways in which wholoaded fails. Each says what happened and what to do next."""

import re
from os import PathLike

from wholoaded.model import secrets
from wholoaded.model.runtime import RuntimeInfo


class WholoadedError(Exception):
    """The base of every error that wholoaded raises."""

    exit_status = 3

    def __init__(self, cause: str, hint: str = "") -> None:
        self.cause = secrets.scrubbed(cause)
        self.hint = secrets.scrubbed(hint)
        super().__init__(f"{self.cause}\n{self.hint}".strip())


class InputError(WholoadedError):
    """Bad usage, bad input, or nothing to run."""

    exit_status = 2


class RunError(WholoadedError):
    """The question was sound, but the runtime could not be had, started or kept alive."""

    #: As it was launched for the deployment, if it got that far.
    runtime: RuntimeInfo | None = None
    #: Whether the JVM had served another deployment, which may have left a trace.
    in_reused_jvm = False


class StepError(WholoadedError):
    """The runtime threw at a life-cycle step, as when a bundle does not start."""


class JvmEndedError(RunError):
    """The JVM ended while it was being asked."""

    status: int | None = None


class JvmRefusedError(RunError):
    """The JVM would not start with the options that it was given."""

    exit_status = 2


def require_list(name: str, value: object) -> None:
    """A type checker takes a text for a sequence of texts, and it would be split into letters."""
    if isinstance(value, str | PathLike):
        raise InputError(f"{name} takes a list.", f"Write {name}=[{value!r}].")


def written_key(key: tuple[str | int, ...]) -> str:
    """A place in a case, as a message names it: `files."a.jar".java[1]`."""

    def written(part: str | int) -> str:
        if isinstance(part, int):
            return f"[{part + 1}]"
        return f".{part}" if re.fullmatch(r"[\w-]+", part) else f'."{part}"'

    return "".join(map(written, key))[1:]
