"""`scan`, `diff` and `check` as functions. Each starts its runtimes, and ends them again."""

from collections.abc import Sequence
from os import PathLike
from pathlib import Path

from wholoaded.analysis import catalogue
from wholoaded.analysis.scanning import scanner, upgrade
from wholoaded.conformance import cases as case_files
from wholoaded.conformance import runner
from wholoaded.model.errors import InputError, require_list
from wholoaded.model.options import JOBS, Options
from wholoaded.model.results import Result


def scan(
    *paths: Path | str,
    on: str | None = None,
    baseline: Path | str | None = None,
    save: Path | str | None = None,
    options: Options | None = None,
    jobs: int = JOBS,
) -> Result:
    """Checks every class that these files hold or refer to. The Result has `findings`."""
    if not paths:
        raise InputError("scan needs the path of what to scan.")
    _require_jobs(jobs)
    return scanner.scan_files(
        _paths(paths),
        on,
        options or Options(),
        jobs,
        baseline=Path(baseline) if baseline else None,
        save=Path(save) if save else None,
    )


def diff(
    *paths: Path | str,
    on: str | None = None,
    old: str | None = None,
    new: str | None = None,
    new_paths: Sequence[Path | str] = (),
    cases: Sequence[Path | str] = (),
    keyword: str = "",
    options: Options | None = None,
    jobs: int = JOBS,
) -> Result:
    """What an upgrade changes. The Result has `changes`.

    `diff(old_path, new_path)` compares two versions of the files, `on` one runtime. With an `old`
    and a `new` runtime it compares all the files at `paths`, or without paths the `cases`, by id
    or file, or else the shipped ones. Either way the new side has `new_paths`, if they are given.
    """
    require_list("new_paths", new_paths)
    require_list("cases", cases)
    _require_jobs(jobs)
    options = options or Options()
    if (paths and (cases or keyword)) or (new_paths and not paths):
        raise InputError("diff takes either paths, with any new_paths, or cases and a keyword.")
    if bool(old) != bool(new) or (old and on):
        raise InputError("diff takes two runtimes as old and new, or one as on.")
    if not old or not new:
        return upgrade.diff_versions(_paths(paths), _paths(new_paths), on, options, jobs)
    if paths:
        return upgrade.diff_files(
            _paths(paths), _paths(new_paths or paths), old, new, options, jobs
        )
    chosen = case_files.load([case_files.find(str(each)).file for each in cases], keyword)
    return catalogue.diff(chosen, old, new, options, jobs)


def check(
    *cases: Path | str,
    on: Sequence[str] = (),
    keyword: str = "",
    options: Options | None = None,
    jobs: int = JOBS,
) -> Result:
    """Runs cases, by id, file or folder, or else the shipped ones. The Result has `cases`.

    Each runs on those of the runtimes `on` that it is for, or else on the pinned ones.
    """
    require_list("on", on)
    _require_jobs(jobs)
    return runner.check(case_files.load(_paths(cases), keyword), on, options or Options(), jobs)


def _paths(given: Sequence[Path | str]) -> list[Path]:
    for each in given:
        if not isinstance(each, str | PathLike):
            raise InputError(f"{each!r} is no path.", "Give each path as an argument of its own.")
    return [Path(each) for each in given]


def _require_jobs(jobs: int) -> None:
    if jobs < 1:
        raise InputError(f"jobs is {jobs}.", "Give 1 or more.")
