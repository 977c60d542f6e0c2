"""What is known about well-known artifacts and their releases. The facts are in published.toml."""

import re
import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import msgspec

from wholoaded.model.artifacts import Coordinates
from wholoaded.model.versions import numbers


@dataclass(frozen=True, kw_only=True)
class Family:
    """Artifacts that are released together, under one version.

    `members` is a regular expression for GROUP:NAME. With `group`, that is the group of them all.
    """

    name: str
    members: str
    group: str = ""
    bom: str = ""
    source: str


@dataclass(frozen=True, kw_only=True)
class _Packages:
    """The `artifact` that has the classes for which `names` is a regular expression."""

    names: str
    artifact: str
    source: str


@dataclass(frozen=True, kw_only=True)
class _Successor:
    """What to use in the place of the artifacts for whose GROUP:NAME `of` is a regular expression.

    It is a release `since` that version, of `artifact` or else of the same one.
    """

    of: str
    artifact: str = ""
    since: str
    source: str


@dataclass(frozen=True, kw_only=True)
class _TagLibrary:
    """The `artifacts` that serve these `uris`, a regular expression, in the namespace `ee`."""

    uris: str
    ee: str
    artifacts: tuple[str, ...]
    source: str


@dataclass(frozen=True, kw_only=True)
class _Renamed:
    """The classes that Jakarta EE 9 renamed. `names` is a regular expression for what follows."""

    names: str
    source: str


@dataclass(frozen=True, kw_only=True)
class _Umbrellas:
    """The packages below which many unrelated projects lie."""

    packages: tuple[str, ...]
    source: str


@dataclass(frozen=True, kw_only=True)
class _Namesakes:
    """Well-known `artifacts` whose packages lie below the name of their group."""

    artifacts: tuple[str, ...]
    source: str


@dataclass(frozen=True)
class _Facts:
    namesakes: _Namesakes
    umbrellas: _Umbrellas
    families: tuple[Family, ...]
    packages: tuple[_Packages, ...]
    renamed: _Renamed
    jakarta: tuple[_Successor, ...]
    bindings: tuple[_Successor, ...]
    tag_libraries: tuple[_TagLibrary, ...]


_TEXT = Path(__file__).with_name("published.toml").read_text(encoding="utf-8")
_FACTS = msgspec.convert(tomllib.loads(_TEXT), _Facts)

UMBRELLAS = tuple(_FACTS.umbrellas.packages)


@cache
def family_of(member: Coordinates) -> Family | None:
    return next((each for each in _FACTS.families if _matches(each.members, member)), None)


def are_related(one: Coordinates, other: Coordinates) -> bool:
    """Whether two artifacts that have one version are likely to be released together."""
    groups = sorted((f"{one.group}.", f"{other.group}."))
    family = family_of(one)
    return bool(one.group and other.group and groups[1].startswith(groups[0])) or (
        family is not None and family == family_of(other)
    )


def group_of(name: str) -> str:
    """For a jar that does not tell. Empty if it is not known."""
    grouped = (each for each in _FACTS.families if each.group)
    return next((f.group for f in grouped if _matches(f.members, Coordinates(f.group, name))), "")


def artifact_with(name: str) -> Coordinates | None:
    """The artifact, without a version, that has this class."""
    fitting = (each for each in _FACTS.packages if re.fullmatch(each.names, name))
    return next((Coordinates.parse(each.artifact) for each in fitting), None)


def namesakes(package: str) -> list[Coordinates]:
    """The well-known artifacts, without a version, that may have this package."""
    known = map(Coordinates.parse, _FACTS.namesakes.artifacts)
    return [each for each in known if f"{package}.".startswith(f"{each.group}.")]


def vendor_of(package: str) -> str:
    """The part of the package that says whose it is, like org.hibernate or org.apache.poi."""
    parts = package.split(".")
    length = 2
    while length < len(parts) and ".".join(parts[:length]) in _FACTS.umbrellas.packages:
        length += 1
    return ".".join(parts[:length])


def renamed(name: str) -> str | None:
    """A class's name in the other of the namespaces javax and jakarta, if it has one."""
    namespace, _, rest = name.partition(".")
    other = {"javax": "jakarta", "jakarta": "javax"}.get(namespace)
    return f"{other}.{rest}" if other and re.fullmatch(_FACTS.renamed.names, rest) else None


def for_jakarta(old: Coordinates) -> Coordinates | None:
    """The first release of it, or of its successor, that is built for jakarta."""
    return _successor(old, _FACTS.jakarta)


def for_new_facade(binding: Coordinates) -> Coordinates | None:
    """The same for a logging binding that a newer facade ignores."""
    return _successor(binding, _FACTS.bindings)


def tag_library(uri: str, ee: str) -> list[Coordinates]:
    fitting = (each for each in _FACTS.tag_libraries if re.fullmatch(each.uris, uri))
    return [Coordinates.parse(a) for each in fitting if each.ee == ee for a in each.artifacts]


def _successor(old: Coordinates, table: tuple[_Successor, ...]) -> Coordinates | None:
    """Where it has another name, it goes on with the old one's versions."""
    for each in table:
        if _matches(each.of, old):
            new = Coordinates.parse(each.artifact) if each.artifact else old
            return new.at(max(each.since, old.version, key=numbers))
    return None


def _matches(pattern: str, artifact: Coordinates) -> bool:
    return bool(re.fullmatch(pattern, f"{artifact.group}:{artifact.name}"))
