"""`diff`: works out from its arguments what the two sides are, and has them compared."""

from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

from wholoaded import builds
from wholoaded.analysis import catalogue, gating
from wholoaded.analysis.scanning import likeness, upgrade
from wholoaded.conformance import cases
from wholoaded.deployments import default_runtimes
from wholoaded.model.errors import InputError
from wholoaded.model.options import Options
from wholoaded.model.progress import Progress, silent
from wholoaded.model.results import Report
from wholoaded.projects import modules


def of_files(
    paths: Sequence[Path],
    new_paths: Sequence[Path],
    *,
    on: str | None,
    old: str | None,
    new: str | None,
    options: Options,
    jobs: int,
    build: bool = False,
    base: str | None = None,
) -> Report:
    """Compares them `on` one runtime, or on an `old` and a `new` one."""
    notes = []
    if base:
        if new_paths:
            raise InputError("With --base, the new side is the working tree.", "Drop --new-path.")
        new_paths = paths
    elif len(paths) == 2 and not new_paths:
        is_a_pair = not old or (build and all(map(modules.is_project, paths)))
        if old and (is_a_pair or likeness.are_versions(*paths, offline=options.offline)):
            notes.append(
                f"Took {paths[0]} for the old side and {paths[1]} for the new, as two versions of "
                "one thing. To have both on each side, give each again with --new-path."
            )
        if is_a_pair or notes:
            paths, new_paths = paths[:1], paths[1:]
    if not paths or not (new_paths or old):
        raise InputError(
            "There is nothing to compare.",
            "Give --base, or the old and the new path, or name an old and a new runtime.",
        )
    build = build or bool(base)
    if build:
        builds.require_project((*paths, *new_paths))
    with ExitStack() as stack:
        before = after = stack.enter_context(builds.sources(paths, options.offline, build, base))
        if new_paths:
            after = stack.enter_context(builds.sources(new_paths, options.offline, build))
        if not old or not new:
            old, new = (on, on) if on else default_runtimes(before, after, options.offline)
        report = upgrade.diff_files(before, after, old, new, options, jobs)
        report = gating.located(report, after, before)
    return replace(report, notes=(*notes, *report.notes))


def of_cases(
    old: str,
    new: str,
    case_ids: Sequence[str],
    keyword: str,
    options: Options,
    jobs: int,
    progress: Progress = silent,
) -> Report:
    chosen = cases.load([cases.find(each).file for each in case_ids], keyword)
    report = catalogue.diff(chosen, old, new, options, jobs, progress)
    if old != new:
        return report
    note = f"Both sides are {old}, so this shows only whether its answers vary."
    return replace(report, notes=(note, *report.notes))
