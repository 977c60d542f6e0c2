"""Starts a user's files with the recorder, in a JVM of their own, and sends the requests."""

from collections.abc import Sequence
from dataclasses import replace

from wholoaded import rules
from wholoaded.analysis.live import errors, failures, requests
from wholoaded.analysis.live.jvms import RecordedJvm, definitions
from wholoaded.analysis.live.requests import Answer
from wholoaded.engine import programs
from wholoaded.engine.connection import last_words
from wholoaded.engine.engine import Engine
from wholoaded.engine.programs import ProgramEndedError, ProgramRun
from wholoaded.engine.session import Session
from wholoaded.model import traces
from wholoaded.model.deployment import Deployment
from wholoaded.model.errors import InputError, JvmEndedError, JvmRefusedError, RunError
from wholoaded.model.findings import Finding, Severity
from wholoaded.model.options import requests_of
from wholoaded.model.progress import doing
from wholoaded.model.recording import Shown
from wholoaded.model.requests import Reply, Request
from wholoaded.model.runs import HostFailure, Run
from wholoaded.model.survey import Defined, Survey

_UNCAUGHT = 'Exception in thread "main" '


def of_units(engine: Engine, deployment: Deployment) -> Run:
    """For a runtime that starts its units by itself."""
    options = engine.options
    if (options.port or options.arguments) and not deployment.is_a_program:
        raise InputError(
            f"--port and arguments are for a program, and {engine.info.label} runs none.",
            "Leave them out. --get finds a webapp by itself.",
        )
    programs.require_free(options.port)
    doing(f"Starting the application on {engine.info.label}")
    try:
        with engine.deploy(replace(deployment, recorded=True)) as session:
            return _started(session, requests_of(options))
    except JvmRefusedError:
        raise
    except JvmEndedError as error:
        is_done = deployment.is_a_program and error.status == 0 and not options.get
        if is_done and isinstance(error, ProgramEndedError):
            jvm = RecordedJvm(error.run.recording, error.run.naming)
            return _run([each for each, _ in errors.findings(jvm)], jvm)
        cause = "The application ended its JVM"
        ended = replace(failures.not_started(engine.info.kind), cause=cause, detail=error.hint)
        return Run((ended,), is_fatal=True)
    except RunError as error:
        return Run(cut_off=(f"The start was not seen to its end. {error}",), is_fatal=True)


def with_program(engine: Engine, deployment: Deployment, survey: Survey) -> Survey:
    """Starts the program that the scan of a class path has found."""
    options = engine.options
    mains = [(each.unit, main) for each in survey.units for main in each.programs]
    if len(mains) == 1:
        return added(_of_program(engine, deployment, *mains[0]), survey)
    names = ", ".join(main for _, main in mains[:3])
    why = f"there are {len(mains)}: {names}" if mains else "no class has a main method"
    said = f"No program was started, since {why}. `wholoaded watch` starts what you mean."
    if mains or options.get or options.port or options.arguments:
        return added(Run(cut_off=(said,)), survey)
    return replace(survey, notes=(*survey.notes, said))


def _of_program(engine: Engine, deployment: Deployment, unit: str, main: str) -> Run:
    programs.require_free(engine.options.port)
    doing(f"Running {main}")
    unseen = f"The start of {main} was not seen to its end."
    try:
        with engine.run_program(deployment, main) as run:
            jvm = RecordedJvm(run.recording, run.naming)
            found = [each for each, _ in errors.findings(jvm, failed=bool(run.status))]
            if run.status:
                found = [*_not_started(unit, main, run, found, jvm), *found]
            found = [*requests.findings(_answers(unit, run), jvm), *found]
    except RunError as error:
        return Run(cut_off=(f"{unseen} {error}",))
    return _run(found, jvm, [f"{unseen} {run.doubt}"] if run.doubt else [])


def added(run: Run, survey: Survey) -> Survey:
    """Of what happened outside the units, only errors are kept. A lone unit gets those."""
    found = []
    for each in run.findings:
        if each.unit in survey.by_name:
            found.append(each)
        elif each.severity is Severity.ERROR:
            unit = survey.units[0].unit if len(survey.units) == 1 else each.unit
            found.append(replace(each, unit=unit))
    found = [_as_scanned(each, survey) for each in errors.worst_of_each(found)]
    run = replace(run, findings=tuple(found))
    return replace(survey, run=run, cut_off=(*survey.cut_off, *run.cut_off))


def _as_scanned(finding: Finding, survey: Survey) -> Finding:
    """A runtime may load from a copy that it has unpacked. A scan names the user's own file."""
    unit = survey.by_name.get(finding.unit)
    scanned = [each.source for each in unit.libraries] if unit else []

    def named(source: str | None, of_class: str) -> str | None:
        packed = (each for each in scanned if "!/" in each)
        same = (each for each in packed if source and source.endswith(each.partition("!")[2]))
        loaded = survey.answer(finding.unit, of_class)
        by_class = loaded.source if source and isinstance(loaded, Defined) else None
        return source if source in scanned else next(same, by_class or source)

    user = named(finding.user_source, (finding.used_by or "").rpartition(".")[0])
    holder, cause = named(finding.holder, finding.name), finding.cause
    if (user, holder) != (finding.user_source, finding.holder) and not finding.is_failed_run:
        who = user or finding.used_by or "The runtime"
        cause = rules.sentence(finding.kind, finding.severity, finding.name, who, holder)
    return replace(finding, cause=cause, user_source=user, holder=holder)


def _run(found: Sequence[Finding], jvm: RecordedJvm, gaps: Sequence[str] = ()) -> Run:
    return Run(tuple(found), definitions([jvm]), cut_off=(*jvm.gaps, *gaps))


def _started(session: Session, wanted: Sequence[Request]) -> Run:
    chosen = session.coverage.chosen()
    start = session.finish_start()
    down = {each.unit for each in start.failures if not each.part}
    answers = []
    for unit in (each for each in chosen if each not in down):
        for request in wanted:
            if (reply := session.get(unit, request.path)).status:
                chain = traces.parse(reply.failures[0].trace) if reply.failures else ()
                answers.append(Answer(unit, request, Reply(reply.status, reply.location), chain))
    jvm = RecordedJvm(session.recording(), session.naming)
    found = [each for failure in start.failures for each in failures.of_start(failure, jvm)]
    found += requests.findings(answers, jvm)
    found += (each for each, _ in errors.findings(jvm))
    left_out = set(session.units) - set(chosen)
    is_unsent = wanted and not answers and not down
    gaps = ["No request was sent, since no unit serves HTTP."] if is_unsent else []
    return _run([each for each in found if each.unit not in left_out], jvm, gaps)


def _answers(unit: str, run: ProgramRun) -> list[Answer]:
    """A program hands over no failure, so the cause of one is what it has logged meanwhile."""
    ends = [each.logged_from for each in run.answers[1:]] + [len(run.recording.events)]
    answers = []
    for answered, end in zip(run.answers, ends, strict=False):
        events = run.recording.events[answered.logged_from : end]
        chain = next((each.chain for each in events if isinstance(each, Shown)), ())
        answers.append(Answer(unit, answered.request, answered.reply, chain))
    return answers


def _not_started(
    unit: str, main: str, run: ProgramRun, found: Sequence[Finding], jvm: RecordedJvm
) -> list[Finding]:
    part = f"the program {main}"
    if _UNCAUGHT in run.output:
        trace = run.output.rpartition(_UNCAUGHT)[2]
        return failures.of_start(HostFailure(unit, part, trace), jvm)
    failure = failures.not_started(unit, part)
    if root := next((each for each in found if each.severity is Severity.ERROR), None):
        return [failures.because_of(failure, root)]
    cause = f"{failure.cause}: it ended with status {run.status}"
    detail = "No error of class loading is the cause. If it needs arguments, give them after --."
    said = last_words(jvm.message(run.output), is_private=True)
    return [replace(failure, cause=cause, detail=f"{detail} {said}".strip())]
