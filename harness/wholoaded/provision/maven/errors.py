"""What the repositories' failures mean, and what to do about them."""

from collections.abc import Sequence
from dataclasses import dataclass

from wholoaded.model.errors import RunError
from wholoaded.provision import cache

HINT = "Try again, or name a mirror in ~/.m2/settings.xml or WHOLOADED_MAVEN_REPOSITORY."
_LOGIN_HINT = "Put the login in a <server> of ~/.m2/settings.xml, or for a proxy in its <proxy>."
_HINTS = {
    "401": _LOGIN_HINT,
    "407": _LOGIN_HINT,
    "untrusted": "Name your company's CA file in REQUESTS_CA_BUNDLE, or add it to the JDK's store.",
    "unreachable": f"{HINT} --offline uses only the cache.",
}
_WORDS = {
    "untrusted": "gave no trusted connection",
    "unreachable": "gave no connection",
    "silent": "did not answer in time",
    "cut": "began, but the download was cut off",
    "checksum": "sent a file that does not match its checksum",
}


class NotServedError(RunError):
    """The repository answered that it has no such file, or will not give it."""


class FailingError(RunError):
    """The repository is busy or out of reach, or did not take the login."""


@dataclass(frozen=True)
class Failure:
    """One download from one repository. `reason` is an HTTP status, a word above, or a message."""

    repository: str
    url: str
    reason: str

    @property
    def is_refusal(self) -> bool:
        return self.reason in ("403", "404", "410")

    @property
    def is_busy(self) -> bool:
        return self.reason.isdecimal() and (self.reason == "429" or self.reason >= "500")

    def __str__(self) -> str:
        verb = "answered" if self.reason.isdecimal() else "failed:"
        return f"{self.repository} ({self.url}) {_WORDS.get(self.reason, f'{verb} {self.reason}')}"


def explained(what: str, failures: Sequence[Failure]) -> RunError:
    """A repository that is out of reach does not matter if another one has answered."""
    if unwritten := [each.reason for each in failures if each.reason.startswith("disk ")]:
        return cache.unwritable(unwritten[0].removeprefix("disk "))
    told = ", ".join(dict.fromkeys(map(str, failures))) or "no repository is for it"
    cause, hint = f"Could not get {what}: {told}.", hint_for(failures) or HINT
    if any(each.reason in ("cut", "checksum") for each in failures):
        return RunError(cause, hint)
    failing = {each.url for each in failures if not each.is_refusal}
    all_fail = failing and failing == {each.url for each in failures}
    is_failing = all_fail or any(each.is_busy for each in failures)
    return (FailingError if is_failing else NotServedError)(cause, hint)


def hint_for(failures: Sequence[Failure]) -> str | None:
    """None if the repositories work."""
    return next((_HINTS.get(each.reason, HINT) for each in failures if not each.is_refusal), None)
