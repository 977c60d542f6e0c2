"""The report on JVMs that are not ours: those of a command, of a recording, or of a process."""

import signal
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from wholoaded import system
from wholoaded.analysis.live import endings, errors, failures, libraries, loaders, moves
from wholoaded.analysis.live.jvms import RecordedJvm, definitions, runtimes
from wholoaded.analysis.scanning import accepting
from wholoaded.analysis.scanning.baseline_files import BaselineFiles
from wholoaded.analysis.scanning.baselines import Baseline
from wholoaded.diagnosis import grouping
from wholoaded.diagnosis.scene import Scenes
from wholoaded.engine import attaching, recordings, watching
from wholoaded.model import java_options, secrets
from wholoaded.model.changes import Change, ChangeKind
from wholoaded.model.errors import RunError
from wholoaded.model.findings import BaselineStatus, Finding, FindingKind, Severity
from wholoaded.model.problems import Problem
from wholoaded.model.recording import Logged
from wholoaded.model.results import Report
from wholoaded.model.runs import Run
from wholoaded.model.survey import Survey, UnitSurvey

#: The statuses with which a shell or a JVM tells that SIGHUP, SIGKILL or SIGTERM has ended it.
_KILLED = (129, 137, 143)
_ONLY_LOADED = (
    "Only what is loaded was read. `wholoaded watch` sees errors too, "
    "and a scan of the files checks all of their code."
)


def of_process(pid: int, timeout: float) -> RecordedJvm:
    recording = attaching.snapshot(pid, timeout)
    return RecordedJvm(recording, root=system.root_of(pid), since=attaching.started_at(pid))


def of_recording(path: Path) -> list[RecordedJvm]:
    return [RecordedJvm(each) for each in recordings.read(path)]


def process(pid: int, timeout: float, files: BaselineFiles) -> Report:
    report, found = _report("scan", [of_process(pid, timeout)], files.accepted)
    notes = (*report.notes, _ONLY_LOADED)
    return files.save(replace(report, notes=notes, subjects=(f"process {pid}",)), found)


def recording(path: Path, files: BaselineFiles) -> Report:
    report, found = _report("watch", of_recording(path), files.accepted)
    return files.save(replace(report, subjects=(path.absolute().name,)), found)


def command(words: Sequence[str], output_to_stderr: bool, files: BaselineFiles) -> Report:
    secrets.add_jvm_options((*words, *java_options.in_files(words)))
    watched = watching.watch(words, output_to_stderr)
    if not watched.recordings:
        raise RunError(
            f"No JVM was recorded, and {words[0]} ended with status {watched.status}.",
            "It must start a JVM, and pass JAVA_TOOL_OPTIONS on to it. For a service, a container "
            "or a daemon that runs already, see `wholoaded recorder --help`.",
        )
    jvms = [RecordedJvm(each) for each in watched.recordings]
    failed = watched.status != 0 and not watched.stopped_by
    report, found = _report("watch", jvms, files.accepted, failed)
    has_errors = any(each.severity is Severity.ERROR for each in report.findings)
    # Only the program is named: its arguments may hold a password.
    program = Path(words[0]).name
    cut_off = (*report.cut_off, *_why_unseen(program, watched, has_errors))
    return files.save(replace(report, subjects=(program,), cut_off=cut_off), found)


def _why_unseen(program: str, watched: watching.Watched, has_errors: bool) -> Iterator[str]:
    """Ctrl-C is the ordinary way to stop a server, and so is the end of its run."""
    if watched.stopped_by:
        if watched.stopped_by is not signal.SIGINT:
            yield f"The run was cut short by {watched.stopped_by.name}. Ctrl-C stops a server."
    elif watched.status < 0 or watched.status in _KILLED:
        yield f"{program} was ended by a signal."
    elif watched.status and not has_errors:
        yield (
            f"{program} ended with status {watched.status}, and class loading is not seen to be "
            "the cause. Look at its output."
        )
    if watched.runs_on:
        yield (
            f"{program} ended before its JVM, or another of its processes. "
            "Have it run that in the foreground, or stop it."
        )


def _report(
    name: str, jvms: Sequence[RecordedJvm], baseline: Baseline | None, failed: bool = False
) -> tuple[Report, Baseline]:
    by_jvm = {jvm: list(_findings(jvm, failed)) for jvm in jvms}
    found = errors.worst_of_each(each for own in by_jvm.values() for each in own)
    classes = Counter(jvm.unit(each.loader) for jvm in jvms for each in jvm.own_classes())
    survey = Survey(
        replace(jvms[0].info, label="jvm"),
        tuple(UnitSurvey(unit, 0, ()) for unit in sorted(classes)),
        loaders.topology(jvms),
        run=Run(definitions=definitions(jvms)),
    )
    recorded = Baseline.of(survey, found)
    notes: list[str] = []
    changes: list[Change] = []
    if baseline:
        caught = {each.subject for each in found if each.severity is not Severity.ERROR}
        found, notes = accepting.applied(baseline, survey, found)
        changes += (
            Change(ChangeKind.BREAKS, f.unit, f.name, None, None, f.cause, f.use)
            for f in found
            if f.baseline is BaselineStatus.NEW and f.subject in caught
        )
        changes += moves.since(baseline.recorded, recorded.recorded)
    report = Report(
        name,
        runtimes(jvms),
        tuple(notes),
        findings=tuple(sorted(found, key=_worst_first)),
        scanned=dict(sorted(classes.items())),
        changes=tuple(changes),
        cut_off=tuple(dict.fromkeys(gap for jvm in jvms for gap in _gaps(jvm, found))),
        topology=survey.topology,
        problems=_problems(found, by_jvm, survey),
    )
    return report, recorded


def _problems(
    found: Sequence[Finding], by_jvm: Mapping[RecordedJvm, Sequence[Finding]], survey: Survey
) -> tuple[Problem, ...]:
    """A finding is explained by the jars of the JVM that met it, which another may not have."""
    met = [(each, jvm) for jvm, own in by_jvm.items() for each in own]
    met.sort(key=lambda pair: pair[0].severity.rank)
    origins = {each.key: jvm for each, jvm in reversed(met)}
    problems: list[Problem] = []
    for jvm in by_jvm:
        own = [each for each in found if origins.get(each.key, jvm) is jvm]
        problems += grouping.problems(Scenes(own, libraries.surveyed(survey, [jvm], own)))
    return tuple(sorted(dict.fromkeys(problems), key=lambda each: each.severity.rank))


def _gaps(jvm: RecordedJvm, found: Sequence[Finding]) -> Iterator[str]:
    """A unit that has not started for another reason has not loaded what it would."""
    yield from jvm.gaps
    explained = {each.unit for each in found if each.kind is FindingKind.START_FAILED}
    for each in filter(endings.ended_a_start, jvm.recording.all(Logged)):
        if (unit := jvm.unit(each.context)) not in explained:
            yield (
                f"A start in {unit} ended in a {each.type}, and class loading is not seen to be "
                "the cause. Look at the log."
            )


def _findings(jvm: RecordedJvm, failed: bool) -> Iterator[Finding]:
    for finding, ended in errors.findings(jvm, failed):
        if ended == endings.START:
            yield failures.because_of(failures.not_started(finding.unit), finding)
        yield finding
    yield from loaders.findings(jvm)


def _worst_first(finding: Finding) -> tuple[int, bool]:
    return finding.severity.rank, finding.kind is not FindingKind.START_FAILED
