"""What is put into a runtime."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar

#: By path: a file to copy, or bytes to write. A path that ends in a slash is an empty folder.
Files = Mapping[str, Path | bytes]


@dataclass(frozen=True, kw_only=True)
class Deployment:
    """A family extends this with its units. Every path is relative to a private copy of `files`."""

    files: Files = field(default_factory=dict)
    #: What a path is called in a `source`, where that is not the path itself.
    names: Mapping[str, str] = field(default_factory=dict)
    class_path: tuple[str, ...] = ()
    properties: Mapping[str, str] = field(default_factory=dict)
    jvm_options: tuple[str, ...] = ()
    fresh_jvm: bool = False
    start: bool = False
    #: Whether the recorder watches its JVM, which it then has to itself.
    recorded: bool = False
    #: Made from a user's files, so one broken unit must not keep the others from answering.
    user_files: bool = False
    #: Has providers of the JDK's services, or other code that a JVM runs if it can see it.
    extends_jvm: bool = False
    #: What was ignored, skipped or unreadable.
    notes: tuple[str, ...] = ()
    #: By name, why a unit or a file that the runtime would use is not in the copy.
    unexamined: Mapping[str, str] = field(default_factory=dict)
    #: Each pattern of `--exclude`, with the files that it left out.
    excluded: Mapping[str, Sequence[str]] = field(default_factory=dict)

    @property
    def is_empty(self) -> bool:
        """Whether there is nothing in it to ask."""
        return not self.class_path

    def instructions(self) -> Iterator[str]:
        """How to set it up by hand, from what `wholoaded export` writes."""
        if self.properties:
            yield "Set the system properties in case.properties."


#: One family's class of deployments.
D = TypeVar("D", bound=Deployment)
