"""Tries changes of jars until the errors are gone. Each try is a whole scan of a copy."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from wholoaded.analysis.fixing import copies
from wholoaded.analysis.fixing.candidates import Candidates, Step
from wholoaded.analysis.fixing.suppliers import Suppliers
from wholoaded.analysis.scanning import scanner
from wholoaded.analysis.scanning.application import Application
from wholoaded.deployments import default_runtime
from wholoaded.diagnosis import grouping
from wholoaded.diagnosis.scene import Scene, Scenes
from wholoaded.engine.engine import Engine
from wholoaded.model.errors import WholoadedError
from wholoaded.model.findings import Finding, Severity
from wholoaded.model.fixes import Attempt, Repair, Swap
from wholoaded.model.options import Options
from wholoaded.model.problems import Cause
from wholoaded.model.results import Report
from wholoaded.model.survey import Survey
from wholoaded.model.units import bare
from wholoaded.provision.libraries import Libraries

TRIES = 20
#: An error's unit, kind and subject.
_Key = tuple[str, str, str]


@dataclass(frozen=True)
class _State:
    """The files after some steps. `next_steps` come with the error that each is to clear."""

    steps: tuple[Step, ...]
    errors: frozenset[_Key]
    problems: int
    next_steps: Iterator[tuple[_Key, Step]]


def fix_files(
    paths: Sequence[Path],
    runtime: str | None,
    options: Options,
    threads: int = 1,
    tries: int = TRIES,
    say: Callable[[str], None] = lambda line: None,
) -> Report:
    """The report of a scan of the unchanged files, with what was tried."""
    with Engine(runtime or default_runtime(paths, options.offline), options) as engine:
        application = Application(engine, paths)
        search = _Search(application, threads, tries, say)
        say(f"Scanning {application.name}.")
        survey = application.survey(threads)
        report = scanner.report_on(application, survey)[0]
        best = search.run(report, survey)
    notes = () if best and best.verified else search.obstacles()
    repair = Repair(tuple(search.attempts.values()), best)
    return replace(report, command="fix", notes=(*report.notes, *notes), repair=repair)


class _Search:
    def __init__(
        self, application: Application, threads: int, tries: int, say: Callable[[str], None]
    ) -> None:
        self.attempts: dict[frozenset[Swap], Attempt] = {}
        self._application = application
        self._files = application.deployment
        self._libraries = Libraries(application.engine.options.offline)
        self._threads = threads
        self._tries = tries
        self._say = say
        self._first_errors: frozenset[_Key] = frozenset()

    def run(self, report: Report, survey: Survey) -> Attempt | None:
        """Goes on from the state with the fewest problems, and among those from the latest."""
        best = self._state((), report, survey)
        self._first_errors = best.errors
        states = [best]
        while states and best.errors and len(self.attempts) < self._tries:
            state = min(reversed(states), key=lambda each: each.problems)
            error, step = next(state.next_steps, (None, ()))
            if error is None:
                states.remove(state)
            elif (after := self._try((*state.steps, step))) and error not in after.errors:
                states.append(after)
                best = after if after.errors < best.errors else best
        for step in () if best.errors else best.steps[:-1]:  # A later one may do its work too.
            fewer = self._try(tuple(each for each in best.steps if each != step))
            best = fewer if fewer and not fewer.errors else best
        return self.attempts.get(frozenset(_swaps(best.steps)))

    def obstacles(self) -> Iterator[str]:
        if len(self.attempts) >= self._tries:
            yield f"The search ended with its budget, --tries {self._tries}."
        if self._libraries.trouble:
            yield f"Not every candidate could be fetched. {self._libraries.trouble}"

    def _try(self, steps: tuple[Step, ...]) -> _State | None:
        """None if that was tried, cannot be, or leaves something unexamined."""
        swaps = _swaps(steps)
        is_new = frozenset(swaps) not in self.attempts and len(self.attempts) < self._tries
        if not is_new or not self._is_possible(swaps):
            return None
        self._say(f"Try {len(self.attempts) + 1}: {', '.join(map(str, swaps))}")
        state = None
        try:
            copy = self._application.of(copies.changed(self._files, swaps, self._libraries))
            survey = copy.survey(self._threads)
            report = scanner.report_on(copy, survey)[0]
            state = None if report.cut_off else self._state(steps, report, survey)
            outcome = self._outcome(state, report) if state else report.cut_off[0]
        except WholoadedError as error:
            outcome = error.cause
        self._say(f"  {outcome}")
        self.attempts[frozenset(swaps)] = Attempt(swaps, outcome, bool(state and not state.errors))
        return state

    def _is_possible(self, swaps: Sequence[Swap]) -> bool:
        """Each must change something that no other does, and bring a jar that can be had."""
        olds = [each.place for each in swaps if each.old]
        news = [each.new for each in swaps if each.new]
        return (
            bool(swaps)
            and len(set(olds)) == len(olds)
            and all(each.old != each.new and copies.can_change(self._files, each) for each in swaps)
            and not any(each.old and each.old in news for each in swaps)
            and all(map(self._libraries.file, news))
        )

    def _state(self, steps: tuple[Step, ...], report: Report, survey: Survey) -> _State:
        scenes = Scenes([each for each in report.findings if _must_go(each)], survey)
        causes = grouping.causes(scenes, self._application.engine.family.scan_rules.cause)
        worst: dict[object, tuple[Finding, Cause]] = {}
        for finding, cause in sorted(causes.items(), key=lambda each: each[0].is_failed_run):
            worst.setdefault(cause.key or cause.title, (finding, cause))
        errors = frozenset(map(_key, causes))
        return _State(steps, errors, len(worst), self._next_steps(list(worst.values()), scenes))

    def _next_steps(
        self, errors: Sequence[tuple[Finding, Cause]], scenes: Scenes
    ) -> Iterator[tuple[_Key, Step]]:
        for finding, cause in errors:
            scene = scenes.of(finding.unit)
            suppliers = Suppliers(scene, self._libraries, self._files)
            for step in Candidates(scene, self._libraries, suppliers).of(finding, cause):
                if not any(self._harms_the_host(swap, scene) for swap in step):
                    yield _key(finding), step

    def _harms_the_host(self, swap: Swap, scene: Scene) -> bool:
        nodes = scene.survey.topology.nodes
        roots = (root for unit in scene.survey.units for root in nodes[unit.node].roots)
        if swap.new or swap.place in (each.source for each in roots):
            return False
        return copies.is_needed_by_a_neighbour(self._files, swap.place)

    def _outcome(self, state: _State, report: Report) -> str:
        if not state.errors:
            is_run = ", and it starts" if self._files.start else ""
            is_asked = " and answers" if self._application.engine.options.get else ""
            return f"No error is left{is_run}{is_asked}."
        new = len(state.errors - self._first_errors)
        counts = f"Errors left: {len(state.errors) - new}. New: {new}."
        return f"{counts} The worst: {report.problems[0].title}."


def _must_go(finding: Finding) -> bool:
    """A request that is answered with 404 is only a warning, and yet is no proof of a fix."""
    return finding.severity is Severity.ERROR or finding.is_failed_run


def _key(finding: Finding) -> _Key:
    return bare(finding.unit), finding.kind, bare(finding.subject)


def _swaps(steps: Sequence[Step]) -> tuple[Swap, ...]:
    return tuple(dict.fromkeys(swap for step in steps for swap in step))
