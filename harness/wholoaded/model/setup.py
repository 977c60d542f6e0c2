"""Deployments described in a few lines. A case file's tables and the Python API share these."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import ClassVar, Protocol, runtime_checkable

from wholoaded.model.errors import require_list


@dataclass(frozen=True, kw_only=True)
class Jar:
    """The content of a jar or a folder.

    `fixture` starts from a shipped archive. `classes` are empty marker classes, written `p.X`,
    `p.X extends q.S implements q.I` or `interface p.I`. `compiled` are shipped classes with code.
    `files` holds texts and nested jars; a Jar under a path that ends in a slash is a folder.
    """

    __pydantic_config__: ClassVar = {"extra": "forbid"}

    fixture: str | None = None
    headers: Mapping[str, str] = field(default_factory=dict)
    classes: Sequence[str] = ()
    compiled: Sequence[str] = ()
    files: Mapping[str, "str | Jar"] = field(default_factory=dict)
    release: int = 8
    directory_entries: bool = True

    def __post_init__(self) -> None:
        require_list("classes", self.classes)
        require_list("compiled", self.compiled)


@runtime_checkable
class Revision(Protocol):
    """A described unit that can take the place of a deployed one."""

    def replacing(self, unit: str) -> tuple[str, bytes]:
        """The name and the content of its file."""


@dataclass(frozen=True, kw_only=True)
class BaseSetup:
    """What every kind of runtime takes. A family extends it with its units and its switches."""

    __pydantic_config__: ClassVar = {"extra": "forbid"}

    files: Mapping[str, str | Jar] = field(default_factory=dict)
    class_path: Mapping[str, Jar] = field(default_factory=dict)
    properties: Mapping[str, str] = field(default_factory=dict)
    jvm_options: Sequence[str] = ()
    fresh_jvm: bool = False
    start: bool = False

    def __post_init__(self) -> None:
        require_list("jvm_options", self.jvm_options)
