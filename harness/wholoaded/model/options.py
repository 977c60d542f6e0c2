"""How the user wants a runtime to be run."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from wholoaded.model.arguments import require_fields, with_text_properties
from wholoaded.model.errors import InputError
from wholoaded.model.java_options import require_options

#: How many JVMs or threads work at once, unless the user says.
JOBS = min(os.cpu_count() or 1, 4)
#: Holds a project's paths and options, for the command line.
CONFIG_FILE = "wholoaded.toml"


@dataclass(frozen=True)
class Options:
    """How to run a runtime.

    `properties` are framework properties in OSGi, entries of catalina.properties in Tomcat, and
    system properties elsewhere. `launcher` is `jpype` or `java`. `exclude` has patterns for the
    files and units to leave out on purpose. `get` has the paths that a scan requests of each
    webapp, after the `start`.
    """

    properties: Mapping[str, str] = field(default_factory=dict)
    jvm_options: Sequence[str] = ()
    offline: bool = False
    timeout: float = 120
    start: bool = False
    launcher: str = "jpype"
    exclude: Sequence[str] = ()
    get: Sequence[str] = ()

    def __post_init__(self) -> None:
        with_text_properties(self)
        require_fields(self)
        require_options(self.jvm_options)
        if self.get and not self.start:
            raise InputError("--get needs --start.", "Give both. They run the application's code.")
        for path in (each for each in self.get if "://" in each.partition("?")[0]):
            raise InputError(f"--get {path} is no path.", "Give what follows the context path.")


def as_flags(options: Options) -> list[str]:
    """The flags that a command needs to set up its runtime in the same way."""
    return [
        *(f"--set={key}={value}" for key, value in options.properties.items()),
        *(f"--jvm-option={option}" for option in options.jvm_options),
        *(f"--exclude={pattern}" for pattern in options.exclude),
    ]
