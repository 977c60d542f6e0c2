"""Fits a report for a build: what fails it, and where in its files each problem is."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from wholoaded.model.artifacts import jar_name
from wholoaded.model.findings import Severity
from wholoaded.model.problems import Culprit, Problem
from wholoaded.model.results import Report
from wholoaded.projects.build_files import BuildFiles, location
from wholoaded.projects.project import Project, Source
from wholoaded.provision import archives


def failing_on(report: Report, severity: Severity) -> Report:
    strict = replace(report, fail_on=severity)
    if strict.exit_status == report.exit_status:
        return strict
    return replace(strict, notes=(*report.notes, "This run fails on warnings, as it was told to."))


def located(report: Report, paths: Sequence[Source], old_paths: Sequence[Source] = ()) -> Report:
    """The project is the one that built those files. With none, it is in the working folder.

    A culprit that is gone has the chain that it had among the `old_paths`.
    """
    if not report.problems and not report.exit_status:
        return report
    projects = [each for each in paths if isinstance(each, Project)]
    earlier = [each for each in old_paths if isinstance(each, Project)]
    given = [each for each in paths if isinstance(each, Path) and not archives.is_published(each)]
    files = [*(each.original(file) for each in projects for file in each.own), *given]
    one_of_each_folder = {each.parent: each for each in files or [Path.cwd()]}.values()
    builds = {each.name: BuildFiles(each) for each in one_of_each_folder}

    def with_location(problem: Problem) -> Problem:
        culprits = tuple(_with_chain(each, (*projects, *earlier)) for each in problem.culprits)
        problem = replace(problem, culprits=culprits)
        holders = {each.source.partition("!")[0] for each in culprits}
        own_first = sorted(builds, key=lambda name: name not in holders)
        lines = (builds[name].line_of(problem) for name in own_first)
        return replace(problem, location=next(filter(None, lines), None))

    places = (*(each.dependencies for each in builds.values()), *map(location, files[:1]))
    problems = tuple(map(with_location, report.problems))
    return replace(report, problems=problems, location=next(filter(None, places), None))


def _with_chain(culprit: Culprit, projects: Sequence[Project]) -> Culprit:
    holder, name = culprit.source.partition("!")[0], jar_name(culprit.source)
    for project in projects:
        for archive in sorted(project.own, key=lambda each: each.name != holder):
            for jar in project.jars_of(archive):
                if jar.file.name == name and jar.coordinates.is_whole:
                    chain = tuple(map(str, jar.chain))
                    return Culprit(culprit.source, str(jar.coordinates), chain)
    return culprit
