"""The commands as functions. Each starts its runtimes, and ends them again."""

from collections.abc import Sequence
from os import PathLike
from pathlib import Path

from wholoaded.analysis import diffing, gating
from wholoaded.analysis import which as asking
from wholoaded.analysis.fixing import repairing
from wholoaded.analysis.logs import explain as logs
from wholoaded.analysis.scanning import scanner
from wholoaded.conformance import cases as case_files
from wholoaded.conformance import runner
from wholoaded.model.arguments import checked
from wholoaded.model.errors import InputError
from wholoaded.model.findings import Severity
from wholoaded.model.options import JOBS, Options
from wholoaded.model.results import Result
from wholoaded.model.scrubbing import without_secrets
from wholoaded.model.steps import VIAS


@checked
def scan(
    *paths: Path | str,
    on: str | None = None,
    baseline: Path | str | None = None,
    save: Path | str | None = None,
    options: Options | None = None,
    jobs: int = JOBS,
    fail_on: str = "error",
    build: bool = False,
) -> Result:
    """Checks every class that these files hold or refer to. The Result has `findings`."""
    _require_jobs(jobs)
    severity = _severity(fail_on)
    report = scanner.scan_files(
        _required(paths, build),
        on,
        options or Options(),
        jobs,
        baseline=Path(baseline) if baseline else None,
        save=Path(save) if save else None,
        build=build,
    )
    return without_secrets(gating.failing_on(report, severity))


@checked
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
    fail_on: str = "error",
    build: bool = False,
    base: str | None = None,
) -> Result:
    """What an upgrade changes. The Result has `changes`.

    `diff(old_path, new_path)` compares two versions of the files, `on` one runtime. With an `old`
    and a `new` runtime it compares all the files at `paths`, or without paths the `cases`, by id
    or file, or else the shipped ones. Either way the new side has `new_paths`, if they are given,
    and two paths that are versions of one thing are the old and the new side. With a `base`, that
    Git revision of the project is the old side, and the working tree the new.
    """
    _require_jobs(jobs)
    options = options or Options()
    if build or base:
        paths = paths or (".",)
    if (paths and (cases or keyword)) or (new_paths and not paths):
        raise InputError("diff takes either paths, with any new_paths, or cases and a keyword.")
    if bool(old) != bool(new) or (old and on):
        raise InputError("diff takes two runtimes as old and new, or one as on.")
    severity = _severity(fail_on)
    if old and new and not paths:
        report = diffing.of_cases(old, new, list(map(str, cases)), keyword, options, jobs)
    else:
        report = diffing.of_files(
            _paths(paths),
            _paths(new_paths),
            on=on,
            old=old,
            new=new,
            options=options,
            jobs=jobs,
            build=build,
            base=base,
        )
    return without_secrets(gating.failing_on(report, severity))


@checked
def fix(
    *paths: Path | str,
    on: str | None = None,
    build: bool = False,
    base: str | None = None,
    apply: bool = False,
    tries: int = repairing.TRIES,
    options: Options | None = None,
    jobs: int = JOBS,
) -> Result:
    """Looks for the change of dependencies that clears the errors. The Result has `fixes`.

    With a `base`, the errors are what has broken since that Git revision. `apply` writes the patch.
    """
    _require_jobs(jobs)
    if tries < 1:
        raise InputError(f"tries is {tries}.", "Give 1 or more.")
    given = _required(paths, build or bool(base))
    job = repairing.Job(build, base, apply, tries, jobs)
    return without_secrets(repairing.fix_files(given, on, options or Options(), job))


@checked
def explain(
    log: Path | str,
    *paths: Path | str,
    on: str | None = None,
    build: bool = False,
    options: Options | None = None,
    jobs: int = JOBS,
) -> Result:
    """Finds the cause of the class-loading errors in a log file. The Result has `logged`."""
    _require_jobs(jobs)
    given = _required(paths, build)
    return without_secrets(logs.of_files(Path(log), given, on, options or Options(), jobs, build))


@checked
def which(
    *names: str,
    paths: Sequence[Path | str] = (),
    on: str | None = None,
    unit: str | None = None,
    via: str = "load",
    build: bool = False,
    options: Options | None = None,
) -> Result:
    """Asks who defines each class in these files. The Result has `observations`."""
    if not names or not all(names):
        raise InputError("which needs the name of a class.")
    if via not in VIAS:
        raise InputError(f"via is {via!r}.", f"Give one of {', '.join(VIAS)}.")
    given = _required(paths, build)
    return without_secrets(
        asking.of_files(names, given, on, options or Options(), unit, via, build)
    )


@checked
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
    _require_jobs(jobs)
    chosen = case_files.load(_paths(cases), keyword)
    return without_secrets(runner.check(chosen, on, options or Options(), jobs))


def _required(given: Sequence[Path | str], is_built: bool) -> list[Path]:
    """What is to be built is in the working folder, unless a path says otherwise."""
    if not given and not is_built:
        raise InputError("It needs the path of what to examine.")
    return _paths(given) or [Path()]


def _paths(given: Sequence[Path | str]) -> list[Path]:
    for each in given:
        if not isinstance(each, str | PathLike):
            raise InputError(f"{each!r} is no path.", "Give each path as an argument of its own.")
    return [Path(each) for each in given]


def _severity(fail_on: str) -> Severity:
    if fail_on not in (Severity.ERROR, Severity.WARNING):
        raise InputError(f"fail_on is {fail_on!r}.", "Give 'error' or 'warning'.")
    return Severity(fail_on)


def _require_jobs(jobs: int) -> None:
    if jobs < 1:
        raise InputError(f"jobs is {jobs}.", "Give 1 or more.")
