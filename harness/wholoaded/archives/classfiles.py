"""Reads the name that a class file gives itself."""

import struct

_UTF8, _CLASS, _LONG, _DOUBLE = 1, 7, 5, 6
#: By tag, the bytes that each other kind of constant takes after its tag (JVMS 4.4).
_SIZES = {15: 3, _LONG: 8, _DOUBLE: 8}
_SIZES |= dict.fromkeys((_CLASS, 8, 16, 19, 20), 2)
_SIZES |= dict.fromkeys((3, 4, 9, 10, 11, 12, 17, 18), 4)


def own_name(content: bytes) -> str | None:
    """Such as `p/X`. None if the file is damaged."""

    def number(at: int) -> int:
        value: int = struct.unpack_from(">H", content, at)[0]
        return value

    starts, index, at = {}, 1, 10
    try:
        while index < number(8):
            tag, starts[index] = content[at], at + 1
            at += 1 + (2 + number(at + 1) if tag == _UTF8 else _SIZES[tag])
            index += 2 if tag in (_LONG, _DOUBLE) else 1
        text = starts[number(starts[number(at + 2)])]
        return content[text + 2 : text + 2 + number(text)].decode(errors="replace")
    except (LookupError, struct.error):
        return None
