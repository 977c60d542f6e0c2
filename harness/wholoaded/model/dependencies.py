"""What a POM says of the artifacts that its own needs."""

from dataclasses import dataclass

from wholoaded.model.artifacts import Coordinates


@dataclass(frozen=True)
class Dependency:
    """`version` is empty where a parent that could not be had would give it."""

    group: str
    name: str
    version: str = ""
    scope: str = "compile"
    optional: bool = False
    type: str = "jar"
    #: As GROUP:NAME, of which either may be `*`.
    exclusions: tuple[str, ...] = ()
    #: If a range is asked for: its lower bound, which is empty if it includes none.
    at_least: str | None = None
    #: The versions that are here and that Maven puts before the one asked, by a qualifier alone.
    later_than: tuple[str, ...] = ()

    def __str__(self) -> str:
        return ":".join(filter(None, (self.group, self.name, self.version)))

    @property
    def coordinates(self) -> Coordinates:
        return Coordinates(self.group, self.name, self.version)

    @property
    def lowest(self) -> str:
        """The earliest version that would do, if that is known."""
        return self.version if self.at_least is None else self.at_least

    @property
    def is_required(self) -> bool:
        """Whether Maven would bring it along with the jar."""
        return self.scope in ("compile", "runtime") and not self.optional

    @property
    def is_jar(self) -> bool:
        return self.type in ("jar", "bundle")


@dataclass(frozen=True)
class Supply:
    """Missing classes that the jar of a dependency really has, in the version that is asked."""

    dependency: Dependency
    classes: tuple[str, ...]
