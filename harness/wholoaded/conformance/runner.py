"""Runs cases on runtimes."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from wholoaded import deployments, registry, system
from wholoaded.conformance import steps
from wholoaded.conformance.cases import Case
from wholoaded.conformance.judge import Seen, judge
from wholoaded.conformance.schema import CaseTable
from wholoaded.engine.engine import Engine
from wholoaded.engine.session import Session
from wholoaded.model.errors import InputError, JvmRefusedError, RunError
from wholoaded.model.observation import Thrown
from wholoaded.model.options import Options
from wholoaded.model.progress import Progress, silent
from wholoaded.model.results import CaseResult, Outcome, Report
from wholoaded.model.runtime import RuntimeInfo

JVM_REFUSED = "jvm-refused"
_ONLY_ALONE = "It went wrong in a JVM that had served other cases, and not in one of its own."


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
    notes += [
        f"{each.case.id} on {each.runtime.label}: {each.message}"
        for each in results
        if each.message == _ONLY_ALONE
    ]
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
    run_one = _among_others if len(own) > 1 else run
    pool = ThreadPoolExecutor(jobs)
    try:
        results = []
        for result in pool.map(lambda case: run_one(case, engine), own):
            results.append(result)
            advance()
        return results
    finally:
        # Closing the engine is what ends the cases that are under way.
        pool.shutdown(wait=False, cancel_futures=True)


def run(case: Case, engine: Engine) -> CaseResult:
    """What goes wrong in the runtime is an outcome; a mistake in a user's case raises.

    Only a JVM that has served no other case can fail one, and it serves none afterwards.
    """
    info = engine.info
    table = case.on(info)
    if not table.condition.holds(info):
        return CaseResult(case.info, info, Outcome.UNSUPPORTED, message=_needs(table, info))
    if table.posix and system.IS_WINDOWS:
        return CaseResult(case.info, info, Outcome.UNSUPPORTED, message="Needs a POSIX system.")
    # A race that is lost must count, so steps at once get no second try.
    is_alone = table.fresh_jvm or any(each.at_once for each in table.steps)
    first, in_reused_jvm = _attempt(case, replace(table, fresh_jvm=is_alone), engine)
    if not (first.needs_attention and in_reused_jvm):
        return first
    second, _ = _attempt(case, replace(table, fresh_jvm=True), engine)
    return second if second.needs_attention else replace(second, message=_ONLY_ALONE)


def observe(
    table: CaseTable, engine: Engine, folder: Path = Path()
) -> tuple[RuntimeInfo, list[Seen]]:
    """The runtime as it was launched for this case, and what each step gave."""
    with _deploy(table, engine, folder) as (supplied, session):
        seen = steps.take(supplied, session)
    if refusal := next((each.refusal for each in seen if each.refusal), None):
        raise refusal
    return session.info, seen


@contextmanager
def _deploy(table: CaseTable, engine: Engine, folder: Path) -> Iterator[tuple[CaseTable, Session]]:
    table = engine.supplier(folder).supply(table)
    with engine.deploy(deployments.from_setup(table, engine.family), one_timeout=True) as session:
        try:
            yield table, session
        except Exception:
            session.retire()
            raise


def _attempt(case: Case, table: CaseTable, engine: Engine) -> tuple[CaseResult, bool]:
    """The result, and whether its JVM had served another case."""
    try:
        with _deploy(table, engine, case.folder) as (supplied, session):
            result = judge(case, session.info, steps.take(supplied, session))
            if result.needs_attention:
                session.retire()
            return result, session.in_reused_jvm
    except RunError as error:
        return _cut_off(case, table, engine, error), error.in_reused_jvm
    except InputError as error:
        if not case.is_shipped:
            raise InputError(f"{case.file}: {error.cause}", error.hint) from error
        return CaseResult(case.info, engine.info, Outcome.ERROR, message=str(error)), False
    except (LookupError, ValueError, TypeError, AttributeError, RecursionError) as error:
        message = f"What the runtime reported could not be read: {error!r}."
        return CaseResult(case.info, engine.info, Outcome.ERROR, message=message), False


def _cut_off(case: Case, table: CaseTable, engine: Engine, error: RunError) -> CaseResult:
    info = error.runtime or engine.info
    if isinstance(error, JvmRefusedError):
        if table.steps[0].expectation(info).raises == JVM_REFUSED:
            refusals = (
                steps.without_answer(each.step, Thrown(JVM_REFUSED)) for each in table.steps
            )
            return judge(case, info, list(map(Seen, refusals)))
        if engine.options.jvm_options and not (table.jvm_options or table.properties):
            raise error  # The user's options are at fault, and would be in every other case.
    where = getattr(error, "__notes__", ["While deploying."] if error.runtime else [])
    message = "\n".join(filter(None, (error.cause, *where, error.hint)))
    return CaseResult(case.info, info, Outcome.ERROR, message=message)


def _among_others(case: Case, engine: Engine) -> CaseResult:
    """A mistake in one case must not cost the others their verdicts."""
    try:
        return run(case, engine)
    except InputError as error:
        return CaseResult(case.info, engine.info, Outcome.ERROR, message=str(error))


def _needs(table: CaseTable, runtime: RuntimeInfo) -> str:
    needs = [f"{runtime.kind} {table.versions}"] if table.versions else []
    if table.jdk:
        needs.append(f"JDK {table.jdk}")
    return f"Needs {' and '.join(needs)}."
