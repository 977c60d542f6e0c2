"""What frameworks call, read and test. There is a file for each, and a project can add its own."""

import re
import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import msgspec

from wholoaded.model.errors import InputError

#: Where a project has its own files, below the working folder.
OWN_FOLDER = Path(".wholoaded", "frameworks")


class ClassList(msgspec.Struct, forbid_unknown_fields=True, kw_only=True):
    """Files in which a framework lists classes to load. The first entry that fits is taken."""

    #: A regular expression for a path below META-INF.
    path: str
    #: It is a properties file, whose keys name the types that the listed classes provide.
    has_keys: bool = False
    #: A regular expression. The entry is only for such keys.
    key: str | None = None
    #: The framework makes the classes only if own code has one of these annotations.
    read_for: tuple[str, ...] = ()
    #: The names of the methods that it then calls on each.
    calls: tuple[str, ...] = ()
    #: The elements of that annotation, and the setting, that name classes to leave out.
    excluded_by: tuple[str, ...] = ()
    excluded_in: str = ""
    #: A class that came with the first release which reads the file `replaced_by` instead.
    read_until: str | None = None
    replaced_by: str = "the file that has replaced it"


class Condition(msgspec.Struct, forbid_unknown_fields=True, kw_only=True):
    """An annotation that switches a class or a method. The first entry that fits is taken."""

    #: A regular expression.
    annotation: str
    #: What `elements` name has to be `present` or `absent` as classes, or `set` as a setting.
    #: One that `holds` is true unless the application changes a default. One that is `unknown`
    #: may be true, if those classes are present.
    test: Literal["present", "absent", "set", "holds", "unknown"]
    elements: tuple[str, ...] = ()
    #: The entry fits only if an element has this value.
    when: str | None = None
    #: What is tested in the place of the elements.
    classes: tuple[str, ...] = ()
    #: It fails if one of these classes is present.
    unless: tuple[str, ...] = ()


class Framework(msgspec.Struct, forbid_unknown_fields=True, kw_only=True):
    source: str
    #: The annotations of methods that it calls, whatever their access.
    calls: tuple[str, ...] = ()
    #: The annotations whose `value` names classes that it makes.
    makes: tuple[str, ...] = ()
    #: The annotations of classes that it makes, together with their annotated member classes.
    holds: tuple[str, ...] = ()
    lists: tuple[ClassList, ...] = ()
    conditions: tuple[Condition, ...] = ()


@dataclass(frozen=True)
class Conventions:
    """All frameworks together, as the probe takes them."""

    calls: tuple[str, ...]
    makes: tuple[str, ...]
    holds: tuple[str, ...]
    lists: tuple[ClassList, ...]
    conditions: tuple[Condition, ...]


def conventions() -> Conventions:
    """The project's own files come first, so that their entries are the first to fit."""
    folders = (OWN_FOLDER, Path(__file__).parent)
    files = (file for folder in folders for file in sorted(folder.glob("[!.]*.toml")))
    known = list(map(_read, files))
    return Conventions(
        tuple(name for each in known for name in each.calls),
        tuple(name for each in known for name in each.makes),
        tuple(name for each in known for name in each.holds),
        tuple(entry for each in known for entry in each.lists),
        tuple(entry for each in known for entry in each.conditions),
    )


def _read(file: Path) -> Framework:
    try:
        found = msgspec.convert(tomllib.loads(file.read_text(encoding="utf-8-sig")), Framework)
        for each in found.lists:
            re.compile(each.path)
            re.compile(each.key or "")
        for condition in found.conditions:
            re.compile(condition.annotation)
    except (OSError, ValueError, re.error, msgspec.ValidationError) as error:
        raise InputError(
            f"{file} does not describe a framework: {error}.",
            "Correct it. docs/reference/frameworks.md explains each key.",
        ) from error
    return found
