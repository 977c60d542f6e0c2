"""Sends requests down a channel, and turns all that can go wrong there into our errors."""

import json
import re
import time
from typing import Any

import msgspec

from wholoaded.engine import stacks
from wholoaded.engine.channel import Channel
from wholoaded.engine.naming import Naming
from wholoaded.engine.protocol import Done, Failed, Open, Refused, Reply, Request, Scan
from wholoaded.engine.scratch import require_room
from wholoaded.model.errors import InputError, JvmEndedError, JvmRefusedError, RunError
from wholoaded.model.progress import confide
from wholoaded.model.runtime import RuntimeInfo

_LOG_LINES = 12
_REFUSAL = re.compile(
    r"Could not create the Java Virtual Machine|Unable to start JVM"
    r"|initialization of (VM|boot layer)|^Error: (-\S+ requires|could not open)",
    re.MULTILINE,
)
#: How a Java that `jlink` has cut down fails.
_NO_MODULE = re.compile(
    r"Module java\.instrument may be missing|Could not find agent library instrument"
    r"|NoClassDefFoundError: (java|javax/(management|naming))/"
)


class Connection:
    """For one deployment. `timeout` is for each request, or with `one_timeout` for them all."""

    def __init__(
        self, channel: Channel, naming: Naming, info: RuntimeInfo, timeout: float, one_timeout: bool
    ) -> None:
        self.info = info
        self.naming = naming
        #: False once the JVM is gone or in an unknown state.
        self.alive = True
        #: Whether the user's own code runs in the JVM, and so may have printed anything.
        self.is_private = False
        #: Whether a time-out shows the threads. A user's application may name one after a secret.
        self.shows_threads = False
        #: Whether its JVM has served another deployment.
        self.is_reused = False
        self._channel = channel
        self._timeout = timeout
        self._deadline = time.monotonic() + timeout if one_timeout else None

    def send(self, request: Request, reply_type: type[Reply]) -> Reply:
        try:
            text = self._exchange(request)
            if isinstance(request, Open | Scan):
                self._require_room(text)
            response = _decode(text, reply_type)
            if isinstance(response, Failed):
                cause = f"{self.info.label} failed: {self.naming.message(response.cause)}"
                raise RunError(cause, self._last_words())
        except RunError as error:
            error.runtime, error.in_reused_jvm = self.info, self.is_reused
            raise
        self.alive = True
        if isinstance(response, Refused):
            raise InputError(response.cause, response.hint)
        reply: Reply = response.reply
        return reply

    def _exchange(self, request: Request) -> bytes:
        if not self.alive:
            raise RunError("This deployment's JVM has ended.", "Deploy again.")
        left = self._deadline - time.monotonic() if self._deadline else self._timeout
        text = json.dumps(msgspec.to_builtins(request))  # In ASCII, as the channels need it.
        self.alive = False
        try:
            return self._channel.send(text, max(left, 0.001))
        except TimeoutError:
            cause = f"The JVM gave no answer within {self._timeout:g} s. --timeout allows more."
            words = self._last_words()
            threads = self.naming.source(stacks.of(self._channel)) if self.shows_threads else ""
            raise RunError(cause, f"{words}\n{threads}".strip()) from None
        except RunError as error:
            log = self._channel.log()
            if "OutOfMemoryError" in log:
                raise RunError(
                    "The JVM ran out of memory.", "Give it more, as with --jvm-option=-Xmx4g."
                ) from error
            if isinstance(request, Open) and (not_started := self._why_not_started(log)):
                raise not_started from error
            told = type(error)(error.cause, self._last_words())
            if isinstance(told, JvmEndedError) and isinstance(error, JvmEndedError):
                told.status = error.status
            raise told from error

    def _why_not_started(self, log: str) -> RunError | None:
        if _NO_MODULE.search(log):
            advice = (
                "Name a whole JDK, as with +jdk=PATH, or give jlink --add-modules java.se. "
                "wholoaded itself needs only java.instrument."
            )
            return RunError("This Java lacks a module.", f"{advice}\n{self._last_words()}")
        if not _REFUSAL.search(log):
            return None
        self.is_private = False  # No code has run.
        if not (self.info.launch.jvm_options or self.info.launch.properties):
            return RunError("The JVM could not start.", self._last_words())
        return JvmRefusedError("The JVM refused its options.", self._last_words())

    def _require_room(self, reply: bytes) -> None:
        """A runtime that cannot unpack a file may go on without it, or blame the file."""
        require_room(self._channel.log().encode(errors="replace") + reply)

    def _last_words(self) -> str:
        return last_words(self.naming.message(self._channel.log()), self.is_private)


def last_words(output: str, is_private: bool) -> str:
    """What the user's own code has printed may be a secret, so only a terminal is shown that."""
    lines = [
        f"  {line}"
        for line in output.splitlines()
        if line.strip() and not line.lstrip().startswith(("at ", "...", "wholoaded-port"))
    ]
    words = "\n".join(["Its last output:", *lines[-_LOG_LINES:]]) if lines else ""
    if not (is_private and words):
        return words
    confide(words)
    return "Its last output may hold a secret, and is shown only on a terminal."


def _decode(text: bytes, reply_type: Any) -> Any:
    return msgspec.json.decode(text, type=Done[reply_type] | Refused | Failed)
