"""What Maven makes of a pom.xml on disk. No plugin or extension of the project runs."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import msgspec

from wholoaded.model.artifacts import Coordinates
from wholoaded.model.dependencies import Dependency
from wholoaded.model.errors import RunError
from wholoaded.provision.maven import client, errors, setup


@dataclass(frozen=True)
class Place:
    """A line of a POM. Unless that `is_own`, it is a published one, and `file` a copy of it."""

    pom: Coordinates
    file: Path
    line: int
    is_own: bool


@dataclass(frozen=True)
class Declared:
    """`version_at` may be in a parent or a BOM that manages it. That line may name a property."""

    dependency: Dependency
    classifier: str
    at: Place | None = None
    version_at: Place | None = None


@dataclass(frozen=True)
class Entry:
    """One file of a class path."""

    coordinates: Coordinates
    classifier: str
    file: Path
    scope: str
    optional: bool
    #: The dependencies that brought it in, from the module's own down. Empty for one of those.
    chain: tuple[Coordinates, ...]
    #: None if the POM of the last in the chain chose the version.
    version_at: Place | None = None
    #: Its pom.xml, if it is a module of the project.
    module: Path | None = None


@dataclass(frozen=True)
class Resolved:
    """A module, with what it inherits and what its active profiles add."""

    coordinates: Coordinates
    packaging: str
    properties: dict[str, str]
    properties_at: dict[str, Place]
    #: The class path at run time, in Maven's order, without the module's own classes.
    entries: tuple[Entry, ...]
    #: Its dependencies of every scope, and those of which it only fixes the version.
    declared: tuple[Declared, ...]
    managed: tuple[Declared, ...] = ()
    #: The POMs of its modules or subprojects.
    modules: tuple[Path, ...] = ()


def resolve(
    pom: Path,
    *,
    texts: Mapping[Path, str] = {},
    built: Mapping[Path, Path] = {},
    offline: bool = False,
) -> Resolved:
    """`texts` stand in for the contents of the project's POMs.

    `built` has the jars of other modules, by their POMs. One that is not there comes from the
    repositories, as with `mvn -pl`.
    """
    return _ask("resolve", pom, texts, built, offline)


def model(pom: Path, *, texts: Mapping[Path, str] = {}, offline: bool = False) -> Resolved:
    """The same without its `entries`, so that only parents and BOMs are fetched."""
    return _ask("model", pom, texts, {}, offline)


def _ask(
    question: str, pom: Path, texts: Mapping[Path, str], built: Mapping[Path, Path], offline: bool
) -> Resolved:
    reply = client.ask(
        question,
        setup.read(pom.resolve().parent),
        offline,
        pom=pom.resolve(),
        texts={str(file.resolve()): text for file, text in texts.items()},
        built={str(file.resolve()): jar.absolute() for file, jar in built.items()},
    )
    if reply.answer is None:
        hint = "Run once without --offline." if offline and "offline" in reply.error else None
        hint = hint or errors.hint_for(reply.failures)
        raise RunError(
            f"Maven cannot resolve {pom}: {reply.error.strip()}",
            hint or "Mend the POM, or build the project. `mvn dependency:tree` shows more.",
        )
    return msgspec.convert(reply.answer, Resolved, dec_hook=lambda kind, text: Path(text))
