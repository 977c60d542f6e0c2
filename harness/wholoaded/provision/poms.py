"""The effective POMs of libraries. Each is remembered for as long as its files stay the same."""

import os
import time
from dataclasses import dataclass

import msgspec

from wholoaded.model.artifacts import Coordinates
from wholoaded.model.dependencies import Dependency
from wholoaded.model.errors import RunError
from wholoaded.provision import memos
from wholoaded.provision.downloads import REFUSED_FOR, Downloads
from wholoaded.provision.maven import client, errors

#: As `private`, it keeps every repository from being asked.
EVERYTHING = ".*"


@dataclass(frozen=True)
class Pom:
    """With what it inherits. `managed` are those of which it only fixes the version."""

    dependencies: tuple[Dependency, ...] = ()
    managed: tuple[Dependency, ...] = ()
    #: If it was relocated. The rest is then of the POM that is there.
    moved_to: Coordinates | None = None
    #: The parents and imports that it was read without.
    lacks: tuple[Coordinates, ...] = ()
    #: After a walk: what the required dependencies bring along, and whether each had its POM.
    transitive: tuple[Dependency, ...] = ()
    is_walk_whole: bool = True

    @property
    def is_whole(self) -> bool:
        return self.is_walk_whole and not self.lacks


@dataclass(frozen=True)
class Reading:
    """How a POM is read. A range counts as its lower bound, except in a walk."""

    #: Whether Maven's resolver also goes through the required dependencies.
    walk: bool = False
    #: Regular expressions for each GROUP:NAME about which nobody is asked: at all, or as a parent
    #: or an import.
    private: str = ""
    private_parents: str = ""


@dataclass(frozen=True)
class _Memo:
    pom: Pom | None
    #: By path, when each file on which it depends was written.
    stamps: dict[str, int]
    #: If a repository could tell more later: the mark of those that were asked, and when.
    asked: tuple[str, float] | None


def read(subject: Coordinates | str, reading: Reading, downloads: Downloads) -> Pom | None:
    """Of a published library, or of a text. None if it cannot be had, or is no POM."""
    # What is read of a published library serves other applications too.
    how = reading if isinstance(subject, str) else reading.walk
    key = ("pom", subject, how, downloads.local_repository)
    is_cut_off = downloads.is_cut_off
    memo = memos.recall(key, _Memo)
    if not memo or not _holds(memo, None if is_cut_off else _mark(memo.pom, reading, downloads)):
        memo = _asked(subject, reading, downloads, is_cut_off)
        memos.keep(key, memo)
    if is_cut_off and not memo.pom and isinstance(subject, Coordinates):
        cause = f"The POM of {subject} is not in the cache."
        downloads.note(RunError(cause, "Run once without --offline."))
    return memo.pom


def _holds(memo: _Memo, mark: str | None) -> bool:
    if memo.asked and mark and (memo.asked[0] != mark or time.time() > memo.asked[1] + REFUSED_FOR):
        return False
    return all(_stamp(file) == stamp for file, stamp in memo.stamps.items())


def _asked(
    subject: Coordinates | str, reading: Reading, downloads: Downloads, offline: bool
) -> _Memo:
    fields = vars(reading) | {"text" if isinstance(subject, str) else "library": subject}
    is_silent = offline or reading.private == EVERYTHING
    reply = client.ask("pom", downloads.setup, is_silent, downloads.patience, None, **fields)
    pom: Pom | None = msgspec.convert(reply.answer, Pom | None)
    stamps = {each: _stamp(each) for each in reply.sought}
    if pom and pom.is_whole and not reply.may_change:
        return _Memo(pom, stamps, None)
    what = "a POM" if isinstance(subject, str) else f"the POM of {subject}"
    error = errors.explained(what, reply.failures)
    if not (pom and pom.is_whole):
        downloads.note(error)
    has_asked = not offline and isinstance(error, errors.NotServedError)
    return _Memo(pom, stamps, (_mark(pom, reading, downloads) if has_asked else "", time.time()))


def _mark(pom: Pom | None, reading: Reading, downloads: Downloads) -> str:
    """A POM may have gaps only because of what was private."""
    return downloads.mark + (reading.private if pom else "")


def _stamp(file: str) -> int:
    try:
        return os.stat(file).st_mtime_ns  # noqa: PTH116 (a Path for each would slow a scan)
    except (OSError, ValueError):
        return 0
