"""What an upgrade changes without breaking it, in a line for each library or cause."""

from collections import defaultdict
from collections.abc import Iterable

from wholoaded.model.artifacts import artifact, version_of
from wholoaded.model.changes import Change, ChangeKind, some
from wholoaded.model.observation import Observation
from wholoaded.reports import words


def summary(changes: Iterable[Change]) -> list[tuple[str, str]]:
    """Each line with its label."""
    upgrades, rest = split(changes)
    others = (each for each in rest if each.kind not in (ChangeKind.BREAKS, ChangeKind.HARMLESS))
    lines = [(str(group[0].kind), _cause(group)) for group in words.grouped(others)]
    for step, moved in upgrades.items():
        classes = words.counted(len(moved), "class")
        lines.append(("version", f"{upgrade(step, moved)} ({classes})"))
    return lines


def split(changes: Iterable[Change]) -> tuple[dict[tuple[str, str], list[Change]], list[Change]]:
    """The moves between releases of a library, by the two versions, and all other changes."""
    steps: dict[tuple[str, str], list[Change]] = defaultdict(list)
    others = []
    for each in changes:
        if step := _version_step(each):
            steps[step].append(each)
        else:
            others.append(each)
    return steps, others


def upgrade(step: tuple[str, str], moved: list[Change]) -> str:
    """One line for the libraries that took the same step."""
    names = sorted({artifact(each.new.source or "") for each in moved if each.new})
    return f"{some(names)} from {step[0]} to {step[1]}"


def _version_step(change: Change) -> tuple[str, str] | None:
    """The old and the new version, if the class moved from one release of a jar to another."""
    if change.kind is not ChangeKind.MOVED or not change.old or not change.new:
        return None
    old, new = change.old.source or "", change.new.source or ""
    is_same_jar = artifact(old) == artifact(new) and _kind(change.old) == _kind(change.new)
    step = version_of(old), version_of(new)
    return step if is_same_jar and all(step) and step[0] != step[1] else None


def _kind(seen: Observation) -> str:
    """Of its loader, whose name may have a version too."""
    return (seen.loader or "").partition(":")[0]


def _cause(group: list[Change]) -> str:
    names = list(dict.fromkeys(each.name for each in group))
    return f"{words.heading(group[0])} ({some(names, 1)})"
