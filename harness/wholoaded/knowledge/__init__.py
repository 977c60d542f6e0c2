"""What is known about well-known libraries and the JDK. The facts are in libraries.toml."""

import re
import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import msgspec


@dataclass(frozen=True, kw_only=True)
class KnownService:
    name: str
    source: str
    #: Only one provider is used, however many there are.
    takes_one: bool = False
    #: The class whose static methods look for the providers.
    facade: str | None = None
    #: The class that stood in for a provider before the library used this service.
    old_binding: str | None = None
    #: The first release of the facade that uses this service.
    since: str = ""


@dataclass(frozen=True, kw_only=True)
class RemovedApi:
    """Packages that the JDK had until `release`. `names` is a regular expression."""

    names: str
    release: int
    what: str
    #: The artifacts that have it now, the API first. If there are none, `instead` has the advice.
    artifacts: tuple[str, ...] = ()
    instead: str = ""
    source: str


@dataclass(frozen=True, kw_only=True)
class OtherPlatform:
    """Classes that no JVM has. A library that runs there too uses them only there."""

    names: str
    source: str


@dataclass(frozen=True, kw_only=True)
class Boundary:
    """A throwable that leaves a `method`, which is a regular expression, `ends` what that runs."""

    method: str
    ends: str
    #: Only a host calls it, so a throwable of any kind that leaves it has ended a real start.
    is_a_hosts: bool = False
    source: str


@dataclass(frozen=True, kw_only=True)
class Daemon:
    """The `main` class of a process that a build tool leaves idle for the next build."""

    main: str
    source: str


@dataclass(frozen=True)
class _Facts:
    services: tuple[KnownService, ...]
    removed: tuple[RemovedApi, ...]
    platforms: tuple[OtherPlatform, ...]
    boundaries: tuple[Boundary, ...]
    daemons: tuple[Daemon, ...]


_TEXT = Path(__file__).with_name("libraries.toml").read_text(encoding="utf-8")
_FACTS = msgspec.convert(tomllib.loads(_TEXT), _Facts)

SERVICES = {each.name: each for each in _FACTS.services}
FACADES = {each.facade: each.name for each in _FACTS.services if each.facade}
BOUNDARIES = _FACTS.boundaries
DAEMONS = frozenset(each.main for each in _FACTS.daemons)


@cache
def removed_api(name: str, jdk: int) -> RemovedApi | None:
    """The API that this class was part of, if that JDK no longer has it."""
    gone = (each for each in _FACTS.removed if each.release <= jdk)
    return next((each for each in gone if re.fullmatch(each.names, name)), None)


def is_of_another_platform(name: str) -> bool:
    return any(re.fullmatch(each.names, name) for each in _FACTS.platforms)
