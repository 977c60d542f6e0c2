"""Fits a report for a build: what fails it, and where in its files each problem is."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from wholoaded import deployments
from wholoaded.model.findings import Severity
from wholoaded.model.problems import Problem
from wholoaded.model.results import Report
from wholoaded.projects.build_files import BuildFiles, location
from wholoaded.provision import archives


def failing_on(report: Report, severity: Severity) -> Report:
    strict = replace(report, fail_on=severity)
    if strict.exit_status == report.exit_status:
        return strict
    return replace(strict, notes=(*report.notes, "This run fails on warnings, as it was told to."))


def located(report: Report, paths: Sequence[Path]) -> Report:
    """The project is the one that built those files. With none, it is in the working folder."""
    if not report.problems and not report.exit_status:
        return report
    given = [each for each in paths if not archives.is_published(each)]
    files = [each for path in given for each in deployments.own_files(path)] or [Path.cwd()]
    one_of_each_folder = {each.parent: each for each in files}.values()
    builds = {each.name: BuildFiles(each) for each in one_of_each_folder}

    def with_location(problem: Problem) -> Problem:
        holders = {each.source.partition("!")[0] for each in problem.culprits}
        own_first = sorted(builds, key=lambda name: name not in holders)
        lines = (builds[name].line_of(problem) for name in own_first)
        return replace(problem, location=next(filter(None, lines), None))

    places = (*(each.dependencies for each in builds.values()), *map(location, given[:1]))
    problems = tuple(map(with_location, report.problems))
    return replace(report, problems=problems, location=next(filter(None, places), None))
