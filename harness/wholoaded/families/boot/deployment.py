"""One executable archive."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Self

from wholoaded.model.deployment import Deployment


@dataclass(frozen=True, kw_only=True)
class BootDeployment(Deployment):
    #: The jar, WAR or folder that `java` is given.
    archive: str = ""
    start_class: str = ""
    #: False if `-Djarmode=tools` has extracted it, which leaves a plain jar with a Class-Path.
    has_launcher: bool = True
    #: The folder in which PropertiesLauncher looks, if it is not the JVM's own.
    home: str | None = None
    #: What the `java` launcher makes of the Add-Exports and Add-Opens headers.
    module_options: tuple[str, ...] = ()
    is_a_program: bool = True

    @property
    def is_empty(self) -> bool:
        return not self.archive

    @property
    def applications(self) -> tuple[str, ...]:
        return (self.archive,) if self.has_launcher else ()

    def with_jar(self, path: str) -> Self:
        return self if self.has_launcher else replace(self, class_path=(*self.class_path, path))

    def instructions(self) -> Iterator[str]:
        yield from super().instructions()
        yield f"Add the classes of spring-boot-loader to the root of files/{self.archive}."
        yield "Start the launcher that its Main-Class names, in that release's package."
