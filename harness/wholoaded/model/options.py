"""How the user wants a runtime to be run."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from wholoaded.model.errors import require_list

#: How many JVMs or threads work at once, unless the user says.
JOBS = min(os.cpu_count() or 1, 4)


@dataclass(frozen=True)
class Options:
    """How to run a runtime.

    `properties` are framework properties in OSGi, entries of catalina.properties in Tomcat, and
    system properties elsewhere. `launcher` is `jpype` or `java`. `exclude` has patterns for the
    files and units to leave out on purpose.
    """

    properties: Mapping[str, str] = field(default_factory=dict)
    jvm_options: Sequence[str] = ()
    offline: bool = False
    timeout: float = 120
    start: bool = False
    launcher: str = "jpype"
    exclude: Sequence[str] = ()

    def __post_init__(self) -> None:
        require_list("jvm_options", self.jvm_options)
        require_list("exclude", self.exclude)


def as_flags(options: Options) -> list[str]:
    """The flags that a command needs to set up its runtime in the same way."""
    return [
        *(f"--set={key}={value}" for key, value in options.properties.items()),
        *(f"--jvm-option={option}" for option in options.jvm_options),
        *(f"--exclude={pattern}" for pattern in options.exclude),
    ]
