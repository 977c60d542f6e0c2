"""The main section of META-INF/MANIFEST.MF."""

import re
from collections.abc import Mapping

from wholoaded.model.errors import InputError

MANIFEST = "META-INF/MANIFEST.MF"
_WIDTH = 70


def parse(content: bytes) -> dict[str, str]:
    """The headers as written. Lines that are no header are left for the runtime to judge."""
    main = re.split(rb"\n\n", re.sub(rb"\r\n?", b"\n", content), maxsplit=1)[0]
    lines = main.replace(b"\n ", b"").decode("utf-8-sig", "replace").split("\n")
    pairs = (line.partition(":") for line in lines)
    return {name.strip(): value.strip() for name, colon, value in pairs if colon}


def sections(content: bytes) -> bytes:
    """What follows the main section."""
    return b"\r\n".join(re.sub(rb"\r\n?", b"\n", content).partition(b"\n\n")[2].split(b"\n"))


def header(headers: Mapping[str, str], name: str) -> str:
    """A header in whatever case it is written, or the empty text."""
    return next((value for key, value in headers.items() if key.lower() == name.lower()), "")


def render(headers: Mapping[str, str]) -> bytes:
    """A line break in a value becomes a space, so that it cannot start another header."""
    lines = []
    for name, value in {"Manifest-Version": "1.0", **headers}.items():
        if not re.fullmatch(r"[A-Za-z0-9_-]{1,68}", name):
            raise InputError(f"{name!r} is no manifest header.", "Use letters, digits, - and _.")
        line = b""
        for character in f"{name}: " + re.sub(r"[\r\n\0]+", " ", value):
            if len(line) + len(character.encode()) > _WIDTH:
                lines.append(line)
                line = b" "
            line += character.encode()
        lines.append(line)
    return b"\r\n".join([*lines, b"", b""])
