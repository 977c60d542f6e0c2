"""How the user wants a runtime to be run."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from wholoaded.model import secrets
from wholoaded.model.arguments import require_fields, with_text_properties
from wholoaded.model.errors import InputError
from wholoaded.model.java_options import in_files, require_options
from wholoaded.model.requests import Request
from wholoaded.model.waivers import Waiver

#: How many JVMs or threads work at once, unless the user says.
JOBS = min(os.cpu_count() or 1, 4)
#: Holds a project's paths and options, for the command line.
CONFIG_FILE = "wholoaded.toml"


@dataclass(frozen=True)
class Options:
    """How to run a runtime.

    `properties` are framework properties in OSGi, entries of catalina.properties in Tomcat, and
    system properties elsewhere. `launcher` is `jpype` or `java`. `exclude` has patterns for the
    files and units to leave out on purpose, and `accept` the findings that are to fail nothing.

    The rest is for a `start`. `get` has the paths to request, each as `[STATUS:]PATH`. A program
    gets the `arguments`, and is to listen on the `port`.
    """

    properties: Mapping[str, str] = field(default_factory=dict)
    jvm_options: Sequence[str] = ()
    offline: bool = False
    timeout: float = 120
    start: bool = False
    launcher: str = "jpype"
    exclude: Sequence[str] = ()
    get: Sequence[str] = ()
    port: int | None = None
    arguments: Sequence[str] = ()
    accept: Sequence[Waiver] = ()

    def __post_init__(self) -> None:
        with_text_properties(self)
        require_fields(self)
        for key, value in self.properties.items():
            secrets.add_setting(key, value)
        secrets.add_jvm_options((*self.jvm_options, *in_files(self.jvm_options)))
        secrets.add_arguments(self.arguments)
        require_options(self.jvm_options)
        for_a_start = {
            "--get": requests_of(self),
            "--port": self.port,
            "An argument": self.arguments,
        }
        for what, given in for_a_start.items():
            if given and not self.start:
                raise InputError(f"{what} needs --start.", "Give both. That runs your code.")
        if self.port is not None and not 0 < self.port < 1 << 16:
            raise InputError(
                f"{self.port} is no port.", "Give the one that the program listens on."
            )


def requests_of(options: Options) -> list[Request]:
    return list(map(Request.parse, options.get))


def as_flags(options: Options) -> list[str]:
    """The flags that a command needs to set up its runtime in the same way, without secrets."""
    flags = (
        *(f"--set={key}={value}" for key, value in options.properties.items()),
        *(f"--jvm-option={option}" for option in options.jvm_options),
        *(f"--exclude={pattern}" for pattern in options.exclude),
    )
    return list(map(secrets.scrubbed_name, flags))
