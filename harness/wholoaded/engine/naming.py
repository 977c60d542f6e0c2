"""Takes what belongs to one run out of a result: temporary paths, hashes and bundle ids."""

import os
import re
from collections.abc import Mapping
from pathlib import Path
from urllib.parse import quote

_UNSTABLE = re.compile(
    r"""\ ?@(0x)?[0-9a-f]{5,8}\b(?!\.\d)    # An identity hash, but not a version.
      | \ \[\d+(\.\d+)?\](\(R\ [\d.]+\))?    # A bundle's id and revision.
      | \ ?\[id=\d+\] | \(id=\d+\) | \.fwk\d+
      | [0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}(_[\d.]+)?""",
    re.VERBOSE,
)
#: Stands for the one name that differs between deployments, so that they share a compiled pattern.
_ANY_FOLDER = "files-of-a-deployment"


class Naming:
    """Calls each path by the name of the file or folder that the user gave."""

    def __init__(self, names: Mapping[Path, str], files: Path) -> None:
        self._folder = files.name
        self._names = {
            form.replace(self._folder, _ANY_FOLDER): name
            for path, name in names.items()
            for form in _forms(path)
        }
        longest_first = sorted(self._names, key=len, reverse=True)
        self._pattern = re.compile(
            f"({'|'.join(map(re.escape, longest_first))})([/\\\\]|(?![\\w-]))"
        )

    def source(self, location: str) -> str:
        return self._pattern.sub(self._replace, location.replace(self._folder, _ANY_FOLDER))

    def message(self, text: str) -> str:
        return stable(self.source(text))

    def _replace(self, match: re.Match[str]) -> str:
        name = self._names[match[1]]
        return name + "/" * len(match[2]) if name else ""


def stable(text: str) -> str:
    return _UNSTABLE.sub("", text)


def _forms(path: Path) -> set[str]:
    """As a message has it, as the probe does, and as a URL does."""
    slashed = path.as_posix()
    in_a_url = quote(os.fsencode(slashed), safe="/:")
    return {str(path), slashed, in_a_url, f"/{in_a_url.removeprefix('/')}"}
