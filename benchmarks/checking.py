"""A whole `check`, beside that of the first release, which is built from the Git history."""

import io
import subprocess
import sys
import tarfile
import venv
from collections.abc import Iterator
from pathlib import Path

from benchmarks import measuring
from wholoaded.provision import cache

_RELEASE = "8fca6ed"
#: The runtimes that it has cases for.
_CHECK = ["check", *(f"--on={each}" for each in ("felix", "equinox", "tomcat", "datax", "jvm"))]


def rows(repeats: int) -> Iterator[tuple[str, ...]]:
    released = cache.entry(f"benchmarks/release-{_RELEASE}", _install) / "venv/bin/python"
    turns = [
        [
            measuring.passing([each, "-m", "wholoaded", *_CHECK])
            for each in (sys.executable, released)
        ]
        for _ in range(repeats)
    ]
    ours, theirs = zip(*turns, strict=True)
    ratio = measuring.median_wall(ours) / measuring.median_wall(theirs)
    yield "A whole `check`", "wholoaded", *measuring.cells(ours), "", ""
    target = measuring.target("at most 0.5", ratio <= 0.5)
    yield "", f"Commit {_RELEASE}", *measuring.cells(theirs), f"{ratio:.2f} times this", target


def _install(folder: Path) -> None:
    source = subprocess.check_output(["git", "archive", _RELEASE], cwd=Path(__file__).parent.parent)
    with tarfile.open(fileobj=io.BytesIO(source)) as archive:
        archive.extractall(folder / "source", filter="data")
    venv.create(folder / "venv", with_pip=True, symlinks=True)
    pip = [str(folder / "venv/bin/python"), "-m", "pip", "install", "--quiet"]
    subprocess.run([*pip, folder / "source"], check=True)
