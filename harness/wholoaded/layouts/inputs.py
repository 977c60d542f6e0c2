"""A user's files, and what sources call them."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from urllib.parse import unquote

from wholoaded.archives import limits, manifests, zips
from wholoaded.archives.manifests import MANIFEST

#: Two letters at least, so that a Windows drive is no scheme.
_REMOTE = re.compile(r"(?!file:)[a-z][a-z0-9+.-]+:", re.IGNORECASE)


@dataclass(frozen=True)
class Input:
    """A file or folder, which need not exist."""

    path: Path
    name: str

    @classmethod
    def given(cls, path: Path) -> "Input":
        absolute = path.resolve() if ".." in path.parts else path.absolute()
        return cls(absolute, absolute.name)

    def __truediv__(self, child: str) -> "Input":
        return Input(self.path / child, f"{self.name}/{child}")

    # Unlike pathlib's, these answer for any text that a configuration may hold.
    def is_file(self) -> bool:
        return os.path.isfile(self.path)  # noqa: PTH113

    def is_dir(self) -> bool:
        return os.path.isdir(self.path)  # noqa: PTH112

    def exists(self) -> bool:
        return self.is_file() or self.is_dir()

    def reach(self, written: str) -> "Input":
        """What a path in this folder's configuration means. One outside goes by its own name."""
        path = Path(os.path.normpath(self.path / written))
        if path.is_relative_to(self.path):
            return Input(path, Path(self.name, path.relative_to(self.path)).as_posix())
        above, _, last = self.name.rpartition("/")
        if above and last == self.path.name:
            return Input(self.path.parent, above).reach(str(path))
        return Input(path, path.name)

    def reach_url(self, url: str) -> "Input | None":
        """The same for a URL, if it names a file."""
        url = url.removeprefix("reference:")
        return None if is_remote(url) else self.reach(path_in(url))

    def children(self) -> list["Input"]:
        """In name order, without hidden files such as .DS_Store and ._x.jar."""
        names = sorted(each.name for each in self.path.iterdir()) if self.is_dir() else []
        return [self / name for name in names if not name.startswith(".") and name != "__MACOSX"]

    @cached_property
    def inspection(self) -> limits.Inspection:
        """Of an archive or an unpacked one. Raises InputError if it is past a limit."""
        if self.is_file() and os.access(self.path, os.R_OK):
            return limits.inspect(self.path, self.name)
        return limits.Inspection(manifests.parse(zips.read(self.path, MANIFEST) or b""))

    def header(self, name: str) -> str:
        return manifests.header(self.inspection.headers, name)

    def jars(self, above: tuple[Path, ...] = ()) -> Iterator["Input"]:
        """Itself if it is a jar or an unpacked one, else those at any depth below it."""
        if not self.is_dir() or (self / MANIFEST).is_file():
            yield self
        elif self.path.resolve() not in above:
            for child in self.children():
                if child.is_dir() or child.path.suffix.lower() == ".jar":
                    yield from child.jars((*above, self.path.resolve()))


def path_in(url: str) -> str:
    """Of a `file:` address, or of a relative one."""
    return unquote(re.sub(r"^file:/+(?=\w:/)|^file:/*(?=/)|^file:", "", url))


def is_remote(url: str) -> bool:
    return bool(_REMOTE.match(url))


def is_absolute(url: str) -> bool:
    return url.startswith(("/", "file:/"))
