"""Reads names from the constants of a class file."""

import re
import struct

_UTF8, _CLASS, _LONG, _DOUBLE, _FIELD = 1, 7, 5, 6, 9
#: By tag, the bytes that each other kind of constant takes after its tag (JVMS 4.4).
_SIZES = {15: 3, _LONG: 8, _DOUBLE: 8}
_SIZES |= dict.fromkeys((_CLASS, 8, 16, 19, 20), 2)
_SIZES |= dict.fromkeys((3, 4, _FIELD, 10, 11, 12, 17, 18), 4)
_PRIMITIVES = {"B": "byte", "C": "char", "D": "double", "F": "float", "I": "int", "J": "long"}
_PRIMITIVES |= {"S": "short", "V": "void", "Z": "boolean"}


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


def fields_used(content: bytes, name: str) -> list[tuple[str, str]]:
    """The class and the readable form of each field of that name that the code refers to."""
    found = []
    try:
        constants = _Constants(content)
        for start in (each for each in constants.starts.values() if content[each - 1] == _FIELD):
            owner, field = constants.follow(start), constants.follow(start + 2)
            if constants.text(field) == name:
                member = readable(name, constants.text(field + 2))
                found.append((constants.text(owner).replace("/", "."), member))
    except (LookupError, struct.error):
        return []
    return found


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
