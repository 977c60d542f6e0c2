"""Chooses between a direct download and Maven, and asks again while a repository is busy."""

import os
import threading
import time
from collections.abc import Callable
from functools import lru_cache
from typing import TypeVar

from wholoaded.model.errors import RunError, WholoadedError
from wholoaded.provision.maven import settings
from wholoaded.provision.maven.direct import Direct
from wholoaded.provision.maven.mvn import Mvn, NotStartedError
from wholoaded.provision.maven.settings import Settings
from wholoaded.provision.maven.source import BusyError, Source, UnreachableError

T = TypeVar("T")
#: In seconds, before each further try.
PAUSES = (1, 2, 4)
LONGEST_PAUSE = 30
_LOCK = threading.Lock()


def ask(question: Callable[[Source], T]) -> T:
    for pause in PAUSES:
        try:
            return _ask_once(question)
        except BusyError as busy:
            time.sleep(min(busy.retry_after or pause, LONGEST_PAUSE))
    return _ask_once(question)


def _ask_once(question: Callable[[Source], T]) -> T:
    if chosen := os.environ.get("WHOLOADED_MAVEN_REPOSITORY"):
        return question(Direct(chosen))
    with _LOCK:
        route = _route(settings.read())
    return route.ask(question)


class _Route:
    def __init__(self, given: Settings) -> None:
        self._settings = given
        self._direct = Direct(given.mirror, given.login)
        self._needs_maven = bool(given.beyond_us)
        self._maven: Mvn | None = None
        self._why_no_maven = "" if given.mvn else "there is no mvn on the PATH"

    def ask(self, question: Callable[[Source], T]) -> T:
        if self._needs_maven and (maven := self._started()):
            return question(maven)
        try:
            return question(self._direct)
        except WholoadedError as error:
            if self._settings.beyond_us:
                raise type(error)(error.cause, self._advice()) from None
            # Maven may know a way that its settings do not show, such as the JDK's trust store.
            if isinstance(error, UnreachableError) and (maven := self._started()):
                return self._ask_instead(maven, question, error)
            raise

    def _ask_instead(self, maven: Mvn, question: Callable[[Source], T], first: RunError) -> T:
        self._needs_maven = True
        try:
            return question(maven)
        except UnreachableError:
            self._needs_maven = False
            raise first from None

    def _started(self) -> Mvn | None:
        with _LOCK:
            if self._settings.mvn and not (self._maven or self._why_no_maven):
                try:
                    self._maven = Mvn(self._settings.mvn, self._settings.user_file)
                except NotStartedError as error:
                    self._why_no_maven = f"{error.cause}; `mvn validate` shows why"
        return self._maven

    def _advice(self) -> str:
        return (
            f"Maven's settings have {self._settings.beyond_us}, for which wholoaded needs Maven, "
            f"but {self._why_no_maven}. Put a working mvn on the PATH, or name a repository in "
            "WHOLOADED_MAVEN_REPOSITORY."
        )


#: One for as long as the settings stay the same, so that Maven is started only once.
_route = lru_cache(maxsize=1)(_Route)
