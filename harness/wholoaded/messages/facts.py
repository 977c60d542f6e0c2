"""What a message of the JVM tells besides which class is at fault."""

import re
from typing import NamedTuple

from wholoaded.model.jvm_names import CLASS
from wholoaded.model.versions import java_release

#: As HotSpot and OpenJ9 say it. That minor version marks a class with preview features.
_BUILT_FOR = re.compile(r"(?:class file|major\.minor|bad major|JVMCFRE\w+) version (\d+)(\.65535)?")
_REFUSED = re.compile(r"(\S+) \(class file version \d+\.65535")
_RECOGNIZES = re.compile(r"(?:class file versions up to|maximum supported major version is) (\d+)")
_CLOSED = re.compile(r'module ([\w.]+) does not "?(export|open)s? (?:package )?([\w.]*\w)')


class Build(NamedTuple):
    release: int
    is_preview: bool
    #: If it is told. It may be a supertype of the class that was asked for.
    name: str


def built_for(message: str) -> Build | None:
    version, refused = _BUILT_FOR.search(message), _REFUSED.search(message)
    name = refused[1].replace("/", ".") if refused else ""
    return Build(java_release(int(version[1])), bool(version[2]), name) if version else None


def jdk_that_refused(message: str) -> int | None:
    found = _RECOGNIZES.search(message)
    return java_release(int(found[1])) if found else None


def opening_option(message: str) -> str | None:
    """The JVM option that would let the code in, if it is a module that keeps it out."""
    closed = _CLOSED.search(message)
    return f"--add-{closed[2]}s={closed[1]}/{closed[3]}=ALL-UNNAMED" if closed else None


def interface_not_implemented(message: str) -> str | None:
    found = re.search(rf"does not implement the (?:requested )?interface ({CLASS})", message)
    return found[1].replace("/", ".") if found else None


def names_in(message: str) -> list[str]:
    """Each word that could be the name of a class."""
    return re.findall(CLASS, message.replace("/", "."))
