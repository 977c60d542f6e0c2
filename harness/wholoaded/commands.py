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
    old: str,
    new: str,
    new_paths: Sequence[Path | str] = (),
    cases: Sequence[Path | str] = (),
    keyword: str = "",
    options: Options | None = None,
    jobs: int = JOBS,
) -> Result:
    """What changes from the `old` runtime to the `new`. The Result has `changes`.

    It compares the files at `paths`, which the new side has at `new_paths` if those are given.
    Without paths it compares `cases`, by id or file, or else the shipped ones.
    """
    require_list("new_paths", new_paths)
    require_list("cases", cases)
    _require_jobs(jobs)
    options = options or Options()
    if paths and not cases and not keyword:
        return upgrade.diff_files(
            _paths(paths), _paths(new_paths or paths), old, new, options, jobs
        )
    if paths or new_paths:
        raise InputError("diff takes either paths, with any new_paths, or cases and a keyword.")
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
