"""Copies of a webapp's files."""

import os
from collections.abc import Iterator
from pathlib import Path

from wholoaded.layouts.collector import FileCollector
from wholoaded.layouts.inputs import Input

_PAGES = (".jsp", ".jspx", ".jspf", ".inc", ".tld")


def add(content: Input, collector: FileCollector) -> str:
    """Of a folder, only WEB-INF and the pages. Beside them may lie gigabytes of uploads."""
    if collector.start or not content.is_dir():
        return collector.add(content)
    path = collector.place(content)
    collector.files[f"{path}/"] = b""
    for name in ("WEB-INF", *_pages(content.path)):
        if (content / name).exists():
            collector.add(content / name, f"{path}/{name}")
    return path


def links(content: Input, path: str, collector: FileCollector) -> Iterator[str]:
    """The files and folders in the copy at `path` whose originals are symbolic links."""
    for each in collector.files if content.is_dir() else ():
        inside = each.removeprefix(f"{path}/")
        if inside not in (each, "") and (content.path / inside).is_symlink():
            yield each


def _pages(root: Path) -> Iterator[str]:
    for folder, folders, files in os.walk(root):
        folders[:] = sorted(name for name in folders if name != "WEB-INF")
        for name in sorted(files):
            if name.endswith(_PAGES):
                yield Path(folder, name).relative_to(root).as_posix()
