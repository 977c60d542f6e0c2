"""What the accuracy benchmark is made of: healthy files, changes to them, and what really runs."""

import html
import json
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

from benchmarks import inputs
from wholoaded.provision import cache

_LINKAGE_ERROR = re.compile(
    r"(NoClassDefFound|NoSuch(Method|Field)|AbstractMethod|IncompatibleClassChange|IllegalAccess"
    r"|Verify|UnsupportedClassVersion|Linkage)Error: [^\n<]+|ClassNotFoundException: [^\s<]+"
)


@dataclass(frozen=True)
class Outcome:
    """What happened when the files were run without wholoaded."""

    works: bool
    log: str

    @property
    def thrown(self) -> str:
        """The first linkage error in the log of a run that failed, or the empty text."""
        return next(iter(self.all_thrown), "")

    @property
    def all_thrown(self) -> list[str]:
        found = _LINKAGE_ERROR.finditer(html.unescape(self.log))  # Tomcat's error page is in it.
        return [] if self.works else [each[0] for each in found]


@dataclass(frozen=True)
class Variant:
    """`write` gives the changed files, and may use the empty folder that it gets.

    `culprit` is the artifact that was damaged. An upgrade has none, and must work.
    """

    name: str
    culprit: str | None
    write: Callable[[Path], Sequence[Path]]


@dataclass(frozen=True)
class Subject:
    """Files that work. `run` really runs them, or those of a variant."""

    name: str
    runtime: str
    paths: Sequence[Path]
    run: Callable[[Sequence[Path]], Outcome]
    variants: Sequence[Variant] = ()
    #: The paths that `run` requests.
    get: Sequence[str] = ()


def remembered(kind: str, contents: Iterable[bytes], run: Callable[[], Outcome]) -> Outcome:
    """The outcome for these very bytes. Only the first call runs anything."""

    def fill(folder: Path) -> None:
        (folder / f"{kind}.json").write_text(json.dumps(asdict(run())))

    entry = cache.entry(f"benchmarks/{kind}-{inputs.digest(contents)}", fill)
    return Outcome(**json.loads((entry / f"{kind}.json").read_text()))
