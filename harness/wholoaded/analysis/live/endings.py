"""Tells whether a throwable ended something, by how far it had come when it was shown."""

import re

from wholoaded import knowledge
from wholoaded.model.recording import Error, Logged, Shown

START, REQUEST = "a start", "a request"
_PROGRAM = "the program"
_LAUNCHER = "sun.launcher.LauncherHelper"


def what_it_ended(error: Error, jvm_failed: bool) -> str | None:
    """Reads like "a request". None if it was caught in time."""
    if error.user == _LAUNCHER:
        return START  # The launcher prints only the message, and exits.
    if not isinstance(error, Shown):
        return None
    escaped = [each for each in error.unwound if each not in error.left]
    for boundary in knowledge.BOUNDARIES:
        if any(re.fullmatch(boundary.method, each) for each in escaped):
            return boundary.ends
    if error.uncaught:
        return _PROGRAM if any(each.endswith(".main") for each in error.unwound) else "a thread"
    reached_main = bool(error.left) and error.left[0].endswith(".main")
    return _PROGRAM if jvm_failed and reached_main else None


def ended_a_start(logged: Logged) -> bool:
    hosts = (each for each in knowledge.BOUNDARIES if each.is_a_hosts)
    return any(re.fullmatch(each.method, method) for each in hosts for method in logged.escaped)
