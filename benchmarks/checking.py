"""A whole `check` of an earlier release's cases, beside that release as Git's history has it."""

import io
import subprocess
import sys
import tarfile
import venv
from collections.abc import Iterator
from pathlib import Path

from benchmarks import measuring
from wholoaded.provision import cache

_RELEASE = "a8b874f"


def rows(repeats: int) -> Iterator[tuple[str, ...]]:
    folder = cache.entry(f"benchmarks/release-{_RELEASE}", _install, cache.size)
    catalogues = sorted(folder.glob("source/harness/wholoaded/families/*/cases"))
    programs = (sys.executable, folder / "venv/bin/python")
    turns = [
        [measuring.passing([each, "-m", "wholoaded", "check", *catalogues]) for each in programs]
        for _ in range(repeats)
    ]
    ours, theirs = zip(*turns, strict=True)
    ratio = measuring.median_wall(ours) / measuring.median_wall(theirs)
    yield "A whole `check`", "wholoaded", *measuring.cells(ours), ""
    yield "", f"Commit {_RELEASE}", *measuring.cells(theirs), f"{ratio:.2f} times this"


def _install(folder: Path) -> None:
    source = subprocess.check_output(["git", "archive", _RELEASE], cwd=Path(__file__).parent.parent)
    with tarfile.open(fileobj=io.BytesIO(source)) as archive:
        archive.extractall(folder / "source", filter="data")
    venv.create(folder / "venv", with_pip=True, symlinks=True)
    pip = [str(folder / "venv/bin/python"), "-m", "pip", "install", "--quiet"]
    subprocess.run([*pip, folder / "source"], check=True)
