"""Reads from a class file the names that it declares and uses."""

import re
import struct
from collections.abc import Mapping
from dataclasses import dataclass

from wholoaded.model.versions import java_release

_UTF8, _CLASS, _LONG, _DOUBLE = 1, 7, 5, 6
_MEMBERS = (9, 10, 11)
_INTERFACE = 0x200
#: By tag, the bytes that each other kind of constant takes after its tag (JVMS 4.4).
_SIZES = {15: 3, _LONG: 8, _DOUBLE: 8}
_SIZES |= dict.fromkeys((_CLASS, 8, 16, 19, 20), 2)
_SIZES |= dict.fromkeys((3, 4, *_MEMBERS, 12, 17, 18), 4)
_PRIMITIVES = {"B": "byte", "C": "char", "D": "double", "F": "float", "I": "int", "J": "long"}
_PRIMITIVES |= {"S": "short", "V": "void", "Z": "boolean"}


@dataclass(frozen=True)
class Declarations:
    name: str
    is_interface: bool
    supertypes: tuple[str, ...]
    #: The access flags of each, by its readable form.
    members: Mapping[str, int]


class _Constants:
    def __init__(self, content: bytes) -> None:
        self._content = content
        #: By index, where each constant begins after its tag.
        self.starts: dict[int, int] = {}
        index, at = 1, 10
        while index < self.number(8):
            tag, self.starts[index] = content[at], at + 1
            at += 1 + (2 + self.number(at + 1) if tag == _UTF8 else _SIZES[tag])
            index += 2 if tag in (_LONG, _DOUBLE) else 1
        self.end = at

    def number(self, at: int) -> int:
        value: int = struct.unpack_from(">H", self._content, at)[0]
        return value

    def follow(self, at: int) -> int:
        """The start of the constant whose index stands there."""
        return self.starts[self.number(at)]

    def text(self, at: int) -> str:
        """The text whose index stands there."""
        start = self.follow(at)
        return self._content[start + 2 : start + 2 + self.number(start)].decode(errors="replace")


def own_name(content: bytes) -> str | None:
    """Such as `p/X`. None if the file is damaged."""
    try:
        constants = _Constants(content)
        return constants.text(constants.follow(constants.end + 2))
    except (LookupError, struct.error):
        return None


def release(content: bytes) -> int:
    """The least release of Java that takes it."""
    return java_release(int.from_bytes(content[6:8]))


def declarations(content: bytes) -> Declarations | None:
    """None if the file is damaged."""
    try:
        constants = _Constants(content)
        number, at = constants.number, constants.end + 2
        places = (at, at + 2, *range(at + 6, at + 6 + 2 * number(at + 4), 2))
        name, *supertypes = (
            constants.text(constants.follow(each)).replace("/", ".")
            for each in places
            if number(each)  # Object has no superclass.
        )
        at += 6 + 2 * number(at + 4)
        members = {}
        for _ in ("fields", "methods"):
            count, at = number(at), at + 2
            for _ in range(count):
                members[readable(constants.text(at + 2), constants.text(at + 4))] = number(at)
                at = _after_attributes(content, at + 6)
    except (LookupError, ValueError, struct.error):
        return None
    is_interface = bool(number(constants.end) & _INTERFACE)
    return Declarations(name, is_interface, tuple(supertypes), members)


def _after_attributes(content: bytes, at: int) -> int:
    (count,), at = struct.unpack_from(">H", content, at), at + 2
    for _ in range(count):
        at += 6 + struct.unpack_from(">I", content, at + 2)[0]
    return at


def members_used(content: bytes) -> list[tuple[str, str]]:
    """The class and the readable form of each field and method that the code refers to."""
    found = []
    try:
        constants = _Constants(content)
        for start in (each for each in constants.starts.values() if content[each - 1] in _MEMBERS):
            owner, member = constants.follow(start), constants.follow(start + 2)
            signature = readable(constants.text(member), constants.text(member + 2))
            found.append((constants.text(owner).replace("/", "."), signature))
    except (LookupError, struct.error):
        return []
    return found


def fields_used(content: bytes, name: str) -> list[tuple[str, str]]:
    """Those that are fields of that name."""
    return [each for each in members_used(content) if each[1].startswith(f"{name}: ")]


def readable(member: str, descriptor: str) -> str:
    """`put` and `(Ljava/lang/String;[I)V` as `put(java.lang.String, int[]): void`."""
    types = [
        _PRIMITIVES.get(letter, name.replace("/", ".")) + "[]" * len(brackets)
        for brackets, name, letter in re.findall(r"(\[*)(?:L([^;]+);|([A-Z]))", descriptor)
    ]
    *parameters, result = types or [descriptor]
    if descriptor.startswith("("):
        return f"{member}({', '.join(parameters)}): {result}"
    return f"{member}: {result}"
