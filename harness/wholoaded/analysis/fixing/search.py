"""Tries changes until the errors are gone. Each try is a whole scan of a copy."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from wholoaded.analysis.fixing import copies
from wholoaded.analysis.fixing.branch import Branch
from wholoaded.analysis.fixing.candidates import Candidates
from wholoaded.analysis.fixing.judging import Judge, Key, key
from wholoaded.analysis.fixing.plans import Plan, Planner, Step
from wholoaded.analysis.fixing.suppliers import Suppliers
from wholoaded.analysis.scanning.application import Application
from wholoaded.diagnosis import grouping
from wholoaded.diagnosis.scene import Scene, Scenes
from wholoaded.model.errors import WholoadedError
from wholoaded.model.findings import Finding
from wholoaded.model.fixes import Swap
from wholoaded.model.problems import Cause
from wholoaded.model.survey import Survey
from wholoaded.provision.libraries import Libraries


@dataclass(frozen=True)
class Try:
    plan: Plan
    outcome: str
    is_verified: bool
    goes_back: bool


@dataclass(eq=False)
class _State:
    """The files after some steps. The next ones come with the error that each is to clear."""

    steps: tuple[Step, ...]
    plan: Plan
    errors: frozenset[Key]
    problems: list[str]
    next_steps: Iterator[tuple[Key, Step]]
    steps_back: list[tuple[Key, Step]] = field(default_factory=list)


@dataclass
class Search:
    application: Application
    judge: Judge
    planner: Planner
    libraries: Libraries
    branch: Branch | None
    budget: int
    threads: int
    say: Callable[[str], None]
    tries: dict[frozenset[Swap], Try] = field(default_factory=dict)

    def run(self, survey: Survey) -> Try | None:
        """The best try. Earlier releases get the rest of the budget, and at least half of it."""
        errors = self.judge.errors(self.judge.report)
        first = self._state((), self.planner.unchanged, errors, survey)
        best = self._best([first], (self.budget + 1) // 2, may_go_back=False)
        best = self._best([first, best], self.budget - bool(self.branch), may_go_back=True)
        if best.errors and self.branch:
            words = f"restore the build files of {self.branch.base}"
            plan = self.planner.with_texts(self.branch.texts_of_base(), words)
            restored = self._try((), plan, goes_back=True)
            best = restored if restored and not restored.errors else best
        for step in () if best.errors else best.steps[:-1]:
            best = self._without(step, best) or best
        return self.tries.get(frozenset(best.plan.swaps))

    def _best(self, states: list[_State], budget: int, may_go_back: bool) -> _State:
        """Goes on from the state with the fewest problems, and among those from the latest."""
        best, states = states[-1], list(dict.fromkeys(states))
        while states and best.errors and len(self.tries) < budget:
            state = min(reversed(states), key=lambda each: len(each.problems))
            if may_go_back and state.steps_back:
                error, step = state.steps_back.pop(0)
            else:
                error, step = next(state.next_steps, (("", "", ""), ()))
            if not step:
                states.remove(state)
            elif not may_go_back and any(each.lowers for each in step):
                state.steps_back.append((error, step))
            elif (after := self._after(state, step)) and error not in after.errors:
                states.append(after)
                best = after if after.errors < best.errors else best
        return best

    def _after(self, state: _State, step: Step) -> _State | None:
        steps = (*state.steps, step)
        return self._try(steps, self.planner.after(state.plan, step), self._goes_back(steps))

    def _without(self, step: Step, state: _State) -> _State | None:
        """The fix without that step, if the later ones change its jars too."""
        steps = tuple(each for each in state.steps if each != step)
        plan: Plan | None = self.planner.unchanged
        for each in steps:
            plan = plan and self.planner.after(plan, each)
        if not plan or not _artifacts(step) <= _artifacts(plan.swaps):
            return None
        if (swaps := frozenset(plan.swaps)) == frozenset(state.plan.swaps):
            self.tries[swaps] = replace(self.tries[swaps], plan=plan)
            return replace(state, steps=steps, plan=plan)
        fewer = self._try(steps, plan, self._goes_back(steps))
        return fewer if fewer and not fewer.errors else None

    def _goes_back(self, steps: Sequence[Step]) -> bool:
        lowers = any(swap.lowers for step in steps for swap in step)
        return lowers or bool(self.branch and any(map(self.branch.is_undone_by, steps)))

    def _try(self, steps: tuple[Step, ...], plan: Plan | None, goes_back: bool) -> _State | None:
        """None if that was tried, cannot be, or leaves something unexamined."""
        files = self.application.deployment
        if not plan or not plan.swaps or frozenset(plan.swaps) in self.tries:
            return None
        if len(self.tries) >= self.budget or not all(
            copies.can_change(files, x) for x in plan.swaps
        ):
            return None
        self.say(f"Try {len(self.tries) + 1}: {plan.summary}")
        state, is_whole = None, False
        try:
            survey, cut_off, errors, is_built = self._examined(plan)
            gaps = [each for each in cut_off if each not in self.judge.report.cut_off]
            state = None if gaps else self._state(steps, plan, errors, survey)
            is_whole = not cut_off
            outcome = self._outcome(state, is_built, cut_off) if state else gaps[0]
        except WholoadedError as error:
            outcome = error.cause
        self.say(f"  {outcome}")
        is_verified = bool(state and not state.errors and is_whole)
        self.tries[frozenset(plan.swaps)] = Try(plan, outcome, is_verified, goes_back)
        return state

    def _examined(self, plan: Plan) -> tuple[Survey, Sequence[str], list[Finding], bool]:
        """With what was left out, the errors, and whether the project's own tool has built it.

        That takes long, so it waits until the only errors are those that compiling may mend.
        """
        changed = {each.jar.name for each in plan.swaps if each.jar}
        copy = self.application.of(copies.changed(self.application.deployment, plan.swaps))
        survey = copy.survey(self.threads)
        report, errors = self.judge.of_copy(copy, survey, changed)
        project = next(iter(self.application.projects), None)
        if not (project and project.rebuilt and plan.texts and all(x.affected for x in errors)):
            return survey, report.cut_off, errors, False
        with project.rebuilt(plan.texts) as rebuilt:
            if errors:
                paths = [rebuilt if each is project else each for each in self.application.paths]
                copy = Application(self.application.engine, paths)
                survey = copy.survey(self.threads)
                report, errors = self.judge.of_copy(copy, survey, changed)
        return survey, report.cut_off, errors, True

    def _outcome(self, state: _State, is_built: bool, gaps: Sequence[str]) -> str:
        if state.errors:
            new = len(state.errors - set(map(key, self.judge.errors(self.judge.report))))
            counts = f"Errors left: {len(state.errors) - new}. New: {new}."
            return f"{counts} The worst: {state.problems[0]}."
        if gaps:
            return f"No error is left in what was examined. {gaps[0]}"
        options = self.application.engine.options
        checked = "links, and was not started"
        if self.application.deployment.start:
            checked = "links, starts and answers" if options.get else "links and starts"
        return f"No error is left, and no fault is new. It {'builds and ' * is_built}{checked}."

    def _state(
        self, steps: tuple[Step, ...], plan: Plan, errors: Sequence[Finding], survey: Survey
    ) -> _State:
        scenes = Scenes(errors, survey, self.judge.before(survey))
        causes = grouping.causes(scenes, self.application.engine.family.scan_rules.cause)
        worst: dict[object, tuple[Finding, Cause]] = {}
        for finding, cause in sorted(causes.items(), key=lambda each: each[0].is_failed_run):
            worst.setdefault(cause.key or cause.title, (finding, cause))
        titles = [cause.title for _, cause in worst.values()]
        next_steps = self._next_steps(list(worst.values()), scenes, plan)
        return _State(steps, plan, frozenset(map(key, causes)), titles, next_steps)

    def _next_steps(
        self, errors: Sequence[tuple[Finding, Cause]], scenes: Scenes, plan: Plan
    ) -> Iterator[tuple[Key, Step]]:
        for finding, cause in errors:
            scene = scenes.of(finding.unit)
            suppliers = Suppliers(scene, self.libraries, self.application.deployment, plan.known)
            for step in Candidates(scene, self.libraries, suppliers).of(finding, cause):
                if step and not any(self._harms_the_host(swap, scene) for swap in step):
                    yield key(finding), step

    def _harms_the_host(self, swap: Swap, scene: Scene) -> bool:
        nodes = scene.survey.topology.nodes
        roots = (root for unit in scene.survey.units for root in nodes[unit.node].roots)
        if swap.new or swap.place in (each.source for each in roots):
            return False
        return copies.is_needed_by_a_neighbour(self.application.deployment, swap.place)


def _artifacts(swaps: Sequence[Swap]) -> set[str]:
    return {library.name for each in swaps for library in (each.old, each.new) if library}
