"""What the two sides of a diff do not have in common, and so cannot be compared class by class."""

import filecmp
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from wholoaded.analysis.scanning.supplies import Supplies, jars_of
from wholoaded.model.changes import EXAMPLES, Change, ChangeKind
from wholoaded.model.deployment import Deployment
from wholoaded.model.errors import InputError
from wholoaded.model.findings import Finding
from wholoaded.model.survey import Defined, Survey, UnitSurvey
from wholoaded.model.units import bare
from wholoaded.projects.project import Source
from wholoaded.system import command_line


def require_other_files(old: Sequence[Source], new: Sequence[Source]) -> None:
    """For two sides on one runtime."""
    if [Path(each).resolve() for each in old] == [Path(each).resolve() for each in new]:
        raise InputError(
            "Both sides have the same runtime and the same files, so there is nothing to compare.",
            "Give the new side's files with --new-path, or name two different runtimes.",
        )


def are_copies(old: Deployment, new: Deployment) -> bool:
    def is_copy(one: Path | bytes, other: Path | bytes) -> bool:
        if isinstance(one, Path) and isinstance(other, Path):
            return filecmp.cmp(one, other, shallow=False)
        return one == other

    is_as_many = len(old.files) == len(new.files)
    try:
        return is_as_many and all(map(is_copy, old.files.values(), new.files.values()))
    except OSError:
        return False


def require_common_unit(old: Survey, new: Survey, old_units: Mapping[str, str]) -> None:
    if not old_units and not old.cut_off and not new.cut_off:
        was, now = (", ".join(list(each.by_name)[:EXAMPLES]) for each in (old, new))
        raise InputError(
            f"The sides have no unit in common: the old has {was}, and the new has {now}.",
            "Give two versions of the same files.",
        )


def not_compared(old: Survey, new: Survey, old_units: Mapping[str, str]) -> Iterator[str]:
    for unit, was in sorted(old_units.items()):
        if new.by_name[unit].failure and old.by_name[was].failure:
            yield (
                f"{unit} was not compared: it has no loader on either side. `wholoaded scan` "
                f"says why, and --exclude {command_line([bare(unit)])} leaves it out."
            )


def failed_on_both_sides(findings: Sequence[Finding]) -> Iterator[str]:
    """Takes the new side's findings, none of which is new. What would have run next did not."""
    for each in (each for each in findings if each.is_failed_run):
        yield f"The run fails on both sides, so it was not compared: {each.cause}"


def removed(old: Survey, new: Survey, new_units: Mapping[str, str]) -> Iterator[Change]:
    """Configuration may name what no code refers to, so a unit or a jar that is gone is shown."""
    for was in old.units:
        if was.unit in new_units:
            yield from _removed_jars(was, new.by_name[new_units[was.unit]])
        elif not new.cut_off:
            yield Change(ChangeKind.REMOVED, was.unit, was.unit, None, None, "Units are gone")


def _removed_jars(was: UnitSurvey, unit: UnitSurvey) -> Iterator[Change]:
    if unit.failure:
        return
    still_loading = {
        each.source
        for name, each in was.classes.items()
        if isinstance(each, Defined) and isinstance(unit.classes.get(name), Defined)
    }
    for jar in Supplies.of(was).gone_jars(unit):
        source = jars_of(was)[jar]
        if source not in still_loading:  # Otherwise it has only been renamed.
            yield Change(ChangeKind.REMOVED, unit.unit, jar, None, None, f"{source} is gone")
