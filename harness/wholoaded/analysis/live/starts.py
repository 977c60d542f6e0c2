"""Starts a user's files with the recorder, in a JVM of their own, and sends the requests."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from urllib.parse import quote

from wholoaded.analysis.live import errors, failures
from wholoaded.analysis.live.jvms import RecordedJvm, definitions
from wholoaded.engine import protocol, recordings
from wholoaded.engine.engine import Engine
from wholoaded.engine.session import Session
from wholoaded.model.deployment import Deployment
from wholoaded.model.errors import JvmEndedError, JvmRefusedError, RunError
from wholoaded.model.findings import Finding, Severity
from wholoaded.model.progress import doing
from wholoaded.model.runs import HostFailure, Run
from wholoaded.model.survey import Defined, Survey

_UNCAUGHT = 'Exception in thread "main" '
#: What a URL's path and query may hold as it is.
_SAFE = "/?&=%+,;:@!$'()*"


def of_units(engine: Engine, deployment: Deployment) -> Run:
    doing(f"Starting the application on {engine.info.label}")
    try:
        with engine.deploy(replace(deployment, recorded=True)) as session:
            return _started(session, engine.options.get)
    except JvmRefusedError:
        raise
    except JvmEndedError as error:
        if deployment.is_a_program and error.status == 0 and not engine.options.get:
            return Run()
        cause = "The application ended its JVM"
        ended = replace(failures.not_started(engine.info.kind), cause=cause, detail=error.hint)
        return Run((ended,), is_fatal=True)
    except RunError as error:
        return Run(cut_off=(f"The start was not seen to its end. {error}",), is_fatal=True)


def of_program(engine: Engine, deployment: Deployment, unit: str, mains: Sequence[str]) -> Run:
    if len(mains) > 1:
        return Run(
            cut_off=(
                f"No program was started, since there are {len(mains)}: {', '.join(mains[:3])}. "
                "Start the one that you mean with `wholoaded watch -- java ...`.",
            )
        )
    doing(f"Running {mains[0]}")
    try:
        with engine.run_program(deployment, mains[0]) as run:
            jvm = RecordedJvm(run.recording, run.naming)
            found = [each for each, _ in errors.findings(jvm, failed=bool(run.status))]
            if run.status:
                found = [*_not_started(unit, mains[0], run.status, run.output, found, jvm), *found]
    except RunError as error:
        return Run(cut_off=(f"The start of {mains[0]} was not seen to its end. {error}",))
    return Run(tuple(errors.worst_of_each(found)), definitions([jvm]), cut_off=tuple(jvm.gaps))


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
    for was, now in ((finding.user_source, user), (finding.holder, holder)):
        cause = cause.replace(was, now) if was and now else cause
    return replace(finding, cause=cause, user_source=user, holder=holder)


def _started(session: Session, paths: Sequence[str]) -> Run:
    chosen = session.coverage.chosen()
    start = session.finish_start()
    down = {each.unit for each in start.failures if not each.part}
    paths = [quote(f"/{each.removeprefix('/')}", _SAFE) for each in paths]
    replies = {
        (unit, path): session.get(unit, path)
        for unit in chosen
        if unit not in down
        for path in paths
    }
    text = "".join(each.recording for each in (start, *replies.values()))
    jvm = RecordedJvm(recordings.parse(text.encode(), "The recording"), session.naming)
    found = [each for failure in start.failures for each in failures.of_start(failure, jvm)]
    found += _failed_requests(replies, jvm)
    found += (each for each, _ in errors.findings(jvm))
    left_out = set(session.units) - set(chosen)
    found = [each for each in found if each.unit not in left_out]
    return Run(tuple(found), definitions([jvm]), cut_off=tuple(jvm.gaps))


def _failed_requests(
    replies: dict[tuple[str, str], protocol.RunReply], jvm: RecordedJvm
) -> Iterator[Finding]:
    """Among several webapps, a path is meant for those that have it. 0 is no request."""
    known = {path for (_, path), reply in replies.items() if reply.status not in (0, 404)}
    for (unit, path), reply in replies.items():
        if reply.status >= 400 and not (reply.status == 404 and path in known):
            trace = reply.failures[0].trace if reply.failures else ""
            yield from failures.of_request(unit, path, reply.status, trace, jvm)


def _not_started(
    unit: str, main: str, status: int, output: str, found: Iterable[Finding], jvm: RecordedJvm
) -> list[Finding]:
    part = f"the program {main}"
    if _UNCAUGHT in output:
        return failures.of_start(HostFailure(unit, part, output.rpartition(_UNCAUGHT)[2]), jvm)
    failure = failures.not_started(unit, part)
    if root := next((each for each in found if each.severity is Severity.ERROR), None):
        return [failures.because_of(failure, root)]
    last_line = jvm.message(output.strip().rpartition("\n")[2])
    said = f" Its last words: {last_line}" if last_line else ""
    cause = f"{failure.cause}: it ended with status {status}"
    return [replace(failure, cause=cause, detail=f"No error of class loading is the cause.{said}")]
