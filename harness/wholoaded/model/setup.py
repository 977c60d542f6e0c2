"""Deployments described in a few lines. A case file's tables and the Python API share these."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Protocol, runtime_checkable

from wholoaded.model.arguments import with_text_properties
from wholoaded.model.errors import require_list


@dataclass(frozen=True, kw_only=True)
class Jar:
    """The content of a jar or a folder.

    `archive` starts from a real jar or WAR, by its path or as `GROUP:NAME:VERSION[:TYPE]`, and
    `fixture` from a shipped one. `classes` are empty marker classes, written `p.X`,
    `p.X extends q.S implements q.I` or `interface p.I`. `compiled` are shipped classes with code.
    `java` are sources to compile, each a text or the path of a .java file.
    `files` holds texts, bytes and nested jars; a Jar under a path that ends in a slash is a folder.
    """

    archive: str | Path | None = None
    fixture: str | None = None
    headers: Mapping[str, str] = field(default_factory=dict)
    classes: Sequence[str] = ()
    compiled: Sequence[str] = ()
    java: Sequence[str | Path] = ()
    files: Mapping[str, "str | bytes | Jar"] = field(default_factory=dict)
    release: int = 8
    directory_entries: bool = True

    def __post_init__(self) -> None:
        require_list("classes", self.classes)
        require_list("compiled", self.compiled)
        require_list("java", self.java)


@runtime_checkable
class Revision(Protocol):
    """A described unit that can take the place of a deployed one."""

    def replacing(self, unit: str) -> tuple[str, bytes]:
        """The name and the content of its file."""


@dataclass(frozen=True, kw_only=True)
class BaseSetup:
    """What every kind of runtime takes. A family extends it with its units and its switches."""

    files: Mapping[str, str | bytes | Jar] = field(default_factory=dict)
    class_path: Mapping[str, Jar] = field(default_factory=dict)
    properties: Mapping[str, str] = field(default_factory=dict)
    jvm_options: Sequence[str] = ()
    fresh_jvm: bool = False
    start: bool = False

    def __post_init__(self) -> None:
        require_list("jvm_options", self.jvm_options)
        with_text_properties(self)
