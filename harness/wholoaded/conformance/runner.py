"""Runs cases on runtimes."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from wholoaded import deployments, registry
from wholoaded.conformance.cases import Case
from wholoaded.conformance.judge import Seen, judge
from wholoaded.conformance.schema import CaseTable
from wholoaded.engine.engine import Engine
from wholoaded.model.errors import InputError, JvmRefusedError, RunError
from wholoaded.model.observation import Observation, Thrown
from wholoaded.model.options import Options
from wholoaded.model.progress import Progress, silent
from wholoaded.model.results import CaseResult, Outcome, Report
from wholoaded.model.runtime import RuntimeInfo

JVM_REFUSED = "jvm-refused"


def check(
    cases: Sequence[Case],
    names: Sequence[str],
    options: Options,
    jobs: int = 1,
    progress: Progress = silent,
) -> Report:
    """Runs each case on those of the named runtimes that it is for."""
    planned = matrix(cases, names)
    runtimes, results, notes = {}, [], []
    with progress(sum(map(len, planned.values()))) as advance:
        for name, own in planned.items():
            if not own:
                notes.append(f"No case is for {name}.")
                continue
            with Engine(name, options) as engine:
                if engine.info.label not in runtimes:
                    runtimes[engine.info.label] = engine.info
                    notes += [each for each in engine.notes if each not in notes]
                    results += run_all(own, engine, jobs, advance)
    return Report("check", tuple(runtimes.values()), tuple(notes), cases=tuple(results))


def matrix(cases: Sequence[Case], names: Sequence[str]) -> dict[str, list[Case]]:
    """The cases for each runtime named, or for each pinned one that has any."""
    planned = {}
    for name in names or registry.kinds():
        kind = registry.parse(name).kind.name
        planned[name] = [case for case in cases if case.is_for(kind)]
    if not any(planned.values()):
        raise InputError(
            f"None of these cases is for {' or '.join(names)}.", "Leave out --on, or name another."
        )
    return {name: own for name, own in planned.items() if own or names}


def run_all(
    cases: Sequence[Case],
    engine: Engine,
    jobs: int = 1,
    advance: Callable[[], None] = lambda: None,
) -> list[CaseResult]:
    """The results of the cases that are for this kind of runtime, in the cases' order."""
    own = [case for case in cases if case.is_for(engine.info.kind)]
    pool = ThreadPoolExecutor(jobs)
    try:
        results = []
        for result in pool.map(lambda case: run(case, engine), own):
            results.append(result)
            advance()
        return results
    finally:
        # Closing the engine is what ends the cases that are under way.
        pool.shutdown(wait=False, cancel_futures=True)


def run(case: Case, engine: Engine) -> CaseResult:
    """A JVM that dies or hangs gives the outcome `error`; a mistake in the case raises."""
    info = engine.info
    table = case.on(info)
    if not table.condition.holds(info):
        return CaseResult(case.info, info, Outcome.UNSUPPORTED, message=_needs(table, info))
    try:
        return judge(case, *observe(table, engine, case.folder))
    except InputError as error:
        raise InputError(f"{case.file}: {error.cause}", error.hint) from error
    except RunError as error:
        info = error.runtime or info
        foreseen = table.steps[0].expectation(info).raises == JVM_REFUSED
        if foreseen and isinstance(error, JvmRefusedError):
            steps = (each.step for each in table.steps)
            refusals = (
                Observation(s.target, s.unit, s.via, error=Thrown(JVM_REFUSED)) for s in steps
            )
            return judge(case, info, [Seen((each,)) for each in refusals])
        is_the_users = engine.options.jvm_options and not (table.jvm_options or table.properties)
        if isinstance(error, JvmRefusedError) and is_the_users:
            raise  # The user's options are at fault, and would be in every other case.
        return CaseResult(case.info, info, Outcome.ERROR, message=str(error))


def observe(
    table: CaseTable, engine: Engine, folder: Path = Path()
) -> tuple[RuntimeInfo, list[Seen]]:
    """The runtime as it was launched for this case, and what each step gave."""
    table = engine.supplier(folder).supply(table)
    with engine.deploy(deployments.from_setup(table, engine.family), one_timeout=True) as session:
        seen = [
            Seen(tuple(observations), session.units)
            for steps in table.rounds
            for observations in session.run_at_once([each.step for each in steps])
        ]
        return session.info, seen


def _needs(table: CaseTable, runtime: RuntimeInfo) -> str:
    needs = [f"{runtime.kind} {table.versions}"] if table.versions else []
    if table.jdk:
        needs.append(f"JDK {table.jdk}")
    return f"Needs {' and '.join(needs)}."
