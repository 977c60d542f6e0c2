"""Asks Maven's resolver, which runs in a JVM of its own. The other end is harness/probe/resolver.

The JVM starts at the first question, serves any number of threads, and ends with this process.
"""

import contextlib
import itertools
import os
import subprocess
import threading
import weakref
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from queue import SimpleQueue
from typing import Any

import msgspec

from wholoaded import system
from wholoaded.model.errors import InputError, RunError
from wholoaded.provision import cache, jdks, tools
from wholoaded.provision.maven import network
from wholoaded.provision.maven.errors import Failure
from wholoaded.provision.maven.setup import Setup

_JAR = Path(__file__).resolve().parents[2] / "java/probe/resolver.jar"
_TUNING = ("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-UsePerfData", "-Xmx768m")
_LOCK = threading.Lock()


@dataclass(frozen=True)
class Reply:
    #: None if there is an `error`, which is Maven's own reason.
    answer: Any = None
    error: str = ""
    #: The settings' file that cannot be read.
    bad_settings: str = ""
    failures: tuple[Failure, ...] = ()
    #: The files on which the answer depends, whether they are there or not.
    sought: tuple[str, ...] = ()
    #: Whether it rests on a snapshot or on a list of versions.
    may_change: bool = False


def ask(
    question: str,
    setup: Setup,
    offline: bool = False,
    patience: float | None = None,
    store: Path | None = None,
    **fields: object,
) -> Reply:
    """Downloads go below `store`, or else into the cache. `patience` is for each, in seconds."""
    # The resolver reads the settings and the pom.xml anew when these change.
    marks = {"marks": (setup.settings_mark(), setup.repositories_mark())}
    request = fields | {
        "ask": question,
        "setup": vars(setup) | network.read() | marks,
        "offline": offline,
        "patience": patience,
        "store": store or cache.root() / "maven",
    }
    with _LOCK:
        resolver = _resolver(frozenset(jdks.environment().items()))
    try:
        reply = msgspec.json.decode(resolver.ask(request), type=Reply)
    except msgspec.DecodeError:
        _resolver.cache_clear()
        hint = "Try again. It needs a Java 8 or later, in JAVA_HOME or on the PATH."
        raise RunError("The JVM of Maven's resolver has ended.", hint) from None
    if reply.bad_settings:
        raise InputError(f"Cannot read {reply.bad_settings}.", "`mvn validate` shows the mistake.")
    return reply


class _Resolver:
    def __init__(self, environment: Iterable[tuple[str, str]]) -> None:
        jdk = next((each for each in jdks.installed() if each.release >= 8), None) or jdks.default()
        self._process = subprocess.Popen(
            [str(jdk.java), *_TUNING, "-jar", str(_JAR)],
            env=dict(environment) | system.UTF8_LOCALE,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        weakref.finalize(self, tools.end, self._process)
        self._numbers = itertools.count()
        self._writing = threading.Lock()
        self._replies = _Replies(self._process.stdout or ())

    def ask(self, request: dict[str, object]) -> bytes:
        """Empty if the JVM has ended."""
        number = next(self._numbers)
        line = msgspec.json.encode(request | {"id": number}, enc_hook=os.fspath) + b"\n"
        reply = self._replies.expect(b"%d" % number)
        assert self._process.stdin
        with self._writing, contextlib.suppress(OSError):
            self._process.stdin.write(line)
            self._process.stdin.flush()
        return reply.get()


#: Settings may refer to any variable, so one JVM serves for as long as these stay the same.
_resolver = lru_cache(maxsize=1)(_Resolver)


class _Replies:
    """Hands each reply to the thread that waits for it."""

    def __init__(self, lines: Iterable[bytes]) -> None:
        self._waiting: dict[bytes, SimpleQueue[bytes]] = {}
        self._has_ended = False
        threading.Thread(target=self._read, args=[lines], daemon=True).start()

    def expect(self, number: bytes) -> SimpleQueue[bytes]:
        reply = self._waiting[number] = SimpleQueue()
        if self._has_ended:
            reply.put(b"")
        return reply

    def _read(self, lines: Iterable[bytes]) -> None:
        for line in lines:
            number, _, text = line.partition(b" ")
            if number in self._waiting:
                self._waiting.pop(number).put(text)
        self._has_ended = True
        for reply in list(self._waiting.values()):
            reply.put(b"")
