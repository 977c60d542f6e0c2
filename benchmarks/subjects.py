"""Healthy files, damage to them, and what comes of really running them."""

import json
from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

from benchmarks import inputs
from wholoaded.provision import cache


@dataclass(frozen=True)
class Outcome:
    """What happened when the files were run without wholoaded."""

    works: bool
    log: str


@dataclass(frozen=True)
class Variant:
    """`write` gives the damaged file or folder, which it puts into the empty one that it gets."""

    name: str
    write: Callable[[Path], Path]


@dataclass(frozen=True)
class Subject:
    """A file or folder that works. `run` really runs it, or that of a variant."""

    runtime: str
    path: Path
    run: Callable[[Path], Outcome]
    variants: Sequence[Variant]


def remembered(kind: str, contents: Iterable[bytes], run: Callable[[], Outcome]) -> Outcome:
    """The outcome for these very bytes. Only the first call runs anything."""

    def fill(folder: Path) -> None:
        (folder / f"{kind}.json").write_text(json.dumps(asdict(run())))

    entry = cache.entry(f"benchmarks/{kind}-{inputs.digest(contents)}", fill)
    return Outcome(**json.loads((entry / f"{kind}.json").read_text()))
