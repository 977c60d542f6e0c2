"""The report on JVMs that are not ours: those of a command, of a recording, or of a process."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from wholoaded import diagnosis
from wholoaded.analysis.live import endings, errors, failures, libraries, loaders, moves
from wholoaded.analysis.live.jvms import RecordedJvm, definitions, runtimes
from wholoaded.analysis.scanning import gate
from wholoaded.analysis.scanning.baseline_files import BaselineFiles
from wholoaded.analysis.scanning.baselines import Baseline
from wholoaded.diagnosis.scene import Scenes
from wholoaded.engine import attaching, recordings, watching
from wholoaded.model.changes import Change, ChangeKind
from wholoaded.model.errors import RunError
from wholoaded.model.findings import BaselineStatus, Finding, FindingKind, Severity
from wholoaded.model.results import Report
from wholoaded.model.runs import Run
from wholoaded.model.survey import Survey, UnitSurvey

_ONLY_LOADED = (
    "Only what is loaded was read. `wholoaded watch` sees errors too, "
    "and a scan of the files checks all of their code."
)


def of_process(pid: int, timeout: float) -> RecordedJvm:
    recording = attaching.snapshot(pid, timeout)
    return RecordedJvm(recording, root=attaching.root_of(pid), since=attaching.started_at(pid))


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
    watched = watching.watch(words, output_to_stderr)
    if not watched.recordings:
        raise RunError(
            f"No JVM was recorded, and {words[0]} ended with status {watched.status}.",
            "It must start a JVM, and pass JAVA_TOOL_OPTIONS on to it. For a service, a container "
            "or a daemon that runs already, see `wholoaded recorder --help`.",
        )
    jvms = [RecordedJvm(each) for each in watched.recordings]
    failed = watched.status != 0 and not watched.was_stopped
    report, found = _report("watch", jvms, files.accepted, failed)
    notes, cut_off = list(report.notes), list(report.cut_off)
    if failed and not any(each.severity is Severity.ERROR for each in report.findings):
        cut_off.append(
            f"{words[0]} ended with status {watched.status}, and class loading is not seen to be "
            "the cause. Look at its output."
        )
    if watched.still_running >= len(jvms):
        cut_off.append(f"{words[0]} ended before its JVM. Have it run that in the foreground.")
    elif watched.still_running:
        notes.append("A process of the command runs on. What it does from now on is not reported.")
    # Only the program is named: its arguments may hold a password.
    report = replace(report, subjects=(Path(words[0]).name,))
    return files.save(replace(report, notes=tuple(notes), cut_off=tuple(cut_off)), found)


def _report(
    name: str, jvms: Sequence[RecordedJvm], baseline: Baseline | None, failed: bool = False
) -> tuple[Report, Baseline]:
    found = errors.worst_of_each(each for jvm in jvms for each in _findings(jvm, failed))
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
        found, notes = gate.applied(baseline, survey, found)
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
        cut_off=tuple(dict.fromkeys(gap for jvm in jvms for gap in jvm.gaps)),
        topology=survey.topology,
        problems=diagnosis.problems(Scenes(found, libraries.surveyed(survey, jvms, found))),
    )
    return report, recorded


def _findings(jvm: RecordedJvm, failed: bool) -> Iterator[Finding]:
    for finding, ended in errors.findings(jvm, failed):
        if ended == endings.START:
            yield failures.because_of(failures.not_started(finding.unit), finding)
        yield finding
    yield from loaders.findings(jvm)


def _worst_first(finding: Finding) -> tuple[int, bool]:
    return finding.severity.rank, finding.kind is not FindingKind.START_FAILED
