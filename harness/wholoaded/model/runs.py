"""What happened when a deployment's code was run."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from wholoaded.model.findings import Finding

#: By the label of a loader and the name of a jar, the classes that were defined.
Definitions = Mapping[str, Mapping[str, Sequence[str]]]


@dataclass(frozen=True)
class HostFailure:
    """`part` reads like "the servlet shop", or is empty. `trace` is a stack trace or a message."""

    unit: str
    part: str
    trace: str


@dataclass(frozen=True)
class Run:
    findings: tuple[Finding, ...] = ()
    definitions: Definitions = field(default_factory=dict)
    cut_off: tuple[str, ...] = ()
    #: The deployment's code ended or hung its JVM, so it cannot be started to be asked.
    is_fatal: bool = False


def names_in(definitions: Definitions) -> set[str]:
    return {name for jars in definitions.values() for names in jars.values() for name in names}
