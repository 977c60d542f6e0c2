"""Which runtime answered, and how it was launched."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class LaunchProfile:
    """What changes a runtime's answers besides its release."""

    launcher: str
    jvm_options: tuple[str, ...] = ()
    properties: Mapping[str, str] = field(default_factory=dict)
    framework: str | None = None


@dataclass(frozen=True)
class RuntimeInfo:
    """A runtime as it was launched. `label` names it in reports.

    `host` says whether DataX is the `fixture` or a real `home`. `ee` is the package that its
    servlet API would be in.
    """

    label: str
    kind: str
    version: str
    jdk: str
    launch: LaunchProfile
    host: str | None = None
    family: str = field(kw_only=True)
    ee: str = field(default="jakarta", kw_only=True)
