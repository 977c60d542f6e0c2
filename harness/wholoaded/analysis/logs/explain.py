"""The report on a log: the problems behind its errors, and the errors that are not confirmed."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from wholoaded.analysis import gating
from wholoaded.analysis.live import libraries, loaders, watch
from wholoaded.analysis.logs import files, units
from wholoaded.analysis.logs.answers import Answer, Unconfirmed, unknown
from wholoaded.analysis.logs.errors import AS_PRINTED, Log, LoggedError, Stack, read
from wholoaded.analysis.logs.process import Process
from wholoaded.analysis.scanning import scanner
from wholoaded.analysis.scanning.application import Application, opened
from wholoaded.diagnosis import grouping
from wholoaded.diagnosis.scene import Scenes
from wholoaded.engine import attaching
from wholoaded.engine.naming import stable
from wholoaded.model.changes import EXAMPLES
from wholoaded.model.findings import Finding, Severity
from wholoaded.model.logs import Explained, Verdict
from wholoaded.model.options import Options
from wholoaded.model.results import Report
from wholoaded.model.survey import Survey

_CHECK_FILES = (
    "Check that these are the files that ran, on this runtime and with these JVM options. "
    "`wholoaded explain --pid` reads the JVM itself."
)
_CHECK_PROCESS = (
    "Check that this is the JVM that wrote the log, and that the error is a recent one."
)
_UNREAD = "The line names this error, and was not understood."
_MORE_STACKS = unknown(
    "The log has it with more stacks than were examined.", "Give a shorter part of the log."
)
_ONLY_LOADED = (
    "A running JVM tells only what it has loaded, and not where it would search. "
    "With --in, the runtime is asked, and the copies that lost are found."
)


def of_files(
    log_file: Path,
    paths: Sequence[Path],
    runtime: str | None,
    options: Options,
    threads: int = 1,
    build: bool = False,
) -> Report:
    log = read(log_file)
    with opened(paths, runtime, options, build) as application:
        return gating.located(in_files(log, application, threads), application.paths)


def in_files(log: Log, application: Application, threads: int = 1) -> Report:
    survey = application.survey(threads)
    scanned = scanner.findings(application, survey)
    deployment = application.deployment
    with application.engine.deploy(deployment) as session:
        asked = [files.UnitFiles(u, scanned, session, deployment.start) for u in survey.units]
        report = _report(log, partial(units.answers_to, units=asked), survey, _CHECK_FILES)
    survey = replace(survey, units=tuple(each.survey for each in asked))
    found = scanner.with_commands(report.findings, application)
    return replace(
        report,
        findings=found,
        problems=application.problems(Scenes(found, survey)),
        notes=(*survey.notes, *_beyond_the_log(scanned, found)),
        topology=survey.topology,
        subjects=(log.name, application.name),
    )


def in_process(log: Log, pid: int, timeout: float) -> Report:
    jvm = watch.of_process(pid, timeout)
    process = Process(jvm, attaching.class_path(pid))
    survey = Survey(jvm.info, (), loaders.topology([jvm]), cut_off=tuple(jvm.gaps))
    report = _report(log, process.answers_to, survey, _CHECK_PROCESS)
    scenes = Scenes(report.findings, libraries.surveyed(survey, [jvm], report.findings))
    return replace(
        report,
        problems=grouping.problems(scenes),
        notes=(_ONLY_LOADED,),
        subjects=(log.name, f"process {pid}"),
    )


def _report(
    log: Log, ask: Callable[[LoggedError, Stack], list[Answer]], survey: Survey, advice: str
) -> Report:
    findings: dict[tuple[str, str, str], Finding] = {}
    logged: list[Explained] = []
    unrelated: list[Explained] = []
    for error in log.errors:
        answers = [each for stack in error.stacks for each in ask(error, stack)]
        answers += [_MORE_STACKS] if error.has_more_stacks else []
        for each in (each for each in answers if isinstance(each, Finding)):
            findings.setdefault(each.key, each)
        explained = _explained(error, answers, survey, advice)
        is_doubtful = error.may_be_unrelated and explained.verdict is not Verdict.CONFIRMED
        (unrelated if is_doubtful else logged).append(explained)
    logged = logged or unrelated
    for line in log.unread:
        unread = Explained(line.type, "", None, line.line, 1, Verdict.UNKNOWN)
        logged.append(replace(unread, reasons=(_UNREAD,), advice=AS_PRINTED))
    logged.sort(key=lambda each: each.line)
    # A confirmed error fails the run anyway, and its status says more.
    open_ones = [] if findings else [each for each in logged if each.verdict is Verdict.UNKNOWN]
    return Report(
        "explain",
        (survey.runtime,),
        findings=tuple(findings.values()),
        cut_off=(
            *survey.cut_off,
            *log.gaps,
            *(f"The error at line {each.line:,} could not be examined." for each in open_ones),
        ),
        logged=tuple(logged),
    )


def _explained(
    error: LoggedError, answers: Sequence[Answer], survey: Survey, advice: str
) -> Explained:
    link = error.reading.link
    message = stable(link.message.partition("\n")[0])
    caller = error.stacks[0].caller
    explained = Explained(link.type, message, caller, error.line, error.count, Verdict.CONFIRMED)
    others = [each for each in answers if isinstance(each, Unconfirmed)]
    if len(others) < len(answers):
        return explained
    others.sort(key=lambda each: each.verdict is not Verdict.UNKNOWN)
    reasons = list(dict.fromkeys(each.reason for each in others))[:EXAMPLES]
    advice = others[0].advice or advice if others else advice
    if error.jdk and error.jdk != survey.jdk:
        reasons.append(f"The log is of JDK {error.jdk}, and this is JDK {survey.jdk}.")
        if survey.runtime.launch.launcher != "attach":
            runtime = survey.runtime.label.partition("+")[0]
            advice = f"Try --on {runtime}+jdk{error.jdk}. {advice}"
    verdict = others[0].verdict if others else Verdict.UNKNOWN
    return replace(explained, verdict=verdict, reasons=tuple(reasons), advice=advice)


def _beyond_the_log(scanned: Sequence[Finding], found: Sequence[Finding]) -> list[str]:
    told = {(each.unit, each.subject) for each in found}
    errors = (each for each in scanned if each.severity is Severity.ERROR)
    if all((each.unit, each.subject) in told for each in errors):
        return []
    return ["A scan finds more errors than the log has. `wholoaded scan` shows them."]
