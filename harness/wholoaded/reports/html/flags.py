"""A browser may end a line after any dash, even between the two that start a flag."""

import re

_FLAG = re.compile(r"""(?<!\S)([("'`]?--?[A-Za-z]\S*)""")


def split(text: str) -> list[str]:
    """The whole text in pieces, of which every second one is a flag."""
    return _FLAG.split(text)
