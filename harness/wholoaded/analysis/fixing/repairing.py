"""Runs `fix` from its arguments to its report."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from pathlib import Path

from wholoaded import builds
from wholoaded.analysis import gating
from wholoaded.analysis.fixing import patches
from wholoaded.analysis.fixing.branch import Branch
from wholoaded.analysis.fixing.judging import Judge
from wholoaded.analysis.fixing.plans import Planner
from wholoaded.analysis.fixing.search import Search, Try
from wholoaded.analysis.scanning import scanner
from wholoaded.analysis.scanning.application import Application
from wholoaded.analysis.scanning.baselines import Baseline
from wholoaded.deployments import default_runtime, default_runtimes
from wholoaded.engine.engine import Engine
from wholoaded.model.errors import InputError
from wholoaded.model.fixes import Fix
from wholoaded.model.options import Options
from wholoaded.model.results import Report
from wholoaded.model.survey import Survey
from wholoaded.projects.project import Project, Source
from wholoaded.provision.libraries import Libraries

TRIES = 20


@dataclass(frozen=True)
class Job:
    build: bool = False
    base: str | None = None
    apply: bool = False
    tries: int = TRIES
    threads: int = 1
    say: Callable[[str], None] = lambda line: None


def fix_files(paths: Sequence[Path], runtime: str | None, options: Options, job: Job) -> Report:
    """The report on the files as they were, with what was tried."""
    build, offline = job.build or bool(job.base), options.offline
    if build:
        builds.require_project(paths)
    with ExitStack() as stack:
        old = (
            stack.enter_context(builds.sources(paths, offline, True, job.base)) if job.base else []
        )
        new = stack.enter_context(builds.sources(paths, offline, build))
        project = _project(new)
        if job.apply and not project:
            raise InputError(
                "--apply changes a project's build files.", "Give the project's folder."
            )
        base, branch = None, None
        if project and (earlier := _project(old)):
            was, runtime = (runtime, runtime) if runtime else default_runtimes(old, new, offline)
            base, branch = _examined(old, was, options, job), Branch(earlier, project)
        engine = stack.enter_context(Engine(runtime or default_runtime(new, offline), options))
        return _repaired(Application(engine, new), base, branch, job)


def _project(sources: Sequence[Source]) -> Project | None:
    return next((each for each in sources if isinstance(each, Project)), None)


def _examined(
    sources: Sequence[Source], runtime: str, options: Options, job: Job
) -> tuple[Survey, Baseline]:
    with Engine(runtime, options) as engine:
        application = Application(engine, sources)
        job.say(f"Scanning {application.name}.")
        survey = application.survey(job.threads)
        return survey, Baseline.of(survey, scanner.findings(application, survey))


def _repaired(
    application: Application,
    base: tuple[Survey, Baseline] | None,
    branch: Branch | None,
    job: Job,
) -> Report:
    job.say(f"Scanning {application.name}.")
    project, survey = _project(application.paths), application.survey(job.threads)
    judge = Judge(application, survey, base)
    libraries = Libraries(application.engine.options.offline)
    planner = Planner(project, survey, libraries)
    search = Search(application, judge, planner, libraries, branch, job.tries, job.threads, job.say)
    best = search.run(survey)
    report = gating.located(judge.report, application.paths)

    def shown(each: Try) -> Fix:
        plan = each.plan
        patch = patches.unified(plan.texts, project) if project and plan.texts else ""
        return Fix(
            tuple(str(x.old) if x.old.is_whole else x.place for x in plan.swaps if x.old),
            tuple(str(x.new) for x in plan.swaps if x.new),
            plan.summary,
            each.outcome,
            each.is_verified,
            started=each.is_verified and application.deployment.start,
            goes_back=each.goes_back,
            patch=patch,
            lines=() if patch else tuple(patches.by_hand(plan, project)),
        )

    tried, fixes = tuple(map(shown, search.tries.values())), [shown(best)] if best else []
    if job.apply and project and best and best.is_verified and best.plan.texts:
        patches.apply(best.plan.texts, project)
        fixes = [replace(fixes[0], applied=True)]
    return replace(
        report,
        command="fix",
        notes=(*report.notes, *_remarks(best, search, project)),
        cut_off=(*(base[0].cut_off if base else ()), *report.cut_off),
        fixes=tuple(fixes),
        tried=tried,
    )


def _remarks(best: Try | None, search: Search, project: Project | None) -> Iterator[str]:
    if best and project and not best.plan.texts:
        why = "" if project.resolve else " With --build, Gradle can be asked what an edit does."
        yield f"Found no safe edit of the build files, so put the lines in by hand.{why}"
    if best and best.is_verified:
        return
    if len(search.tries) >= search.budget:
        yield f"The search ended with its budget, --tries {search.budget}."
    if search.libraries.trouble:
        yield f"Not every candidate could be fetched. {search.libraries.trouble}"
