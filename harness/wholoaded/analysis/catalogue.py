"""Compares two runtimes on cases. Only their answers make a change, never what a case expects."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from wholoaded.analysis.changes import between_runs
from wholoaded.conformance import runner
from wholoaded.conformance.cases import Case
from wholoaded.engine.engine import Engine
from wholoaded.model.changes import Change
from wholoaded.model.errors import InputError, RunError
from wholoaded.model.options import Options, as_flags
from wholoaded.model.progress import Progress, silent
from wholoaded.model.results import CaseResult, Outcome, Report
from wholoaded.model.runtime import RuntimeInfo
from wholoaded.system import command_line


def diff(
    cases: Sequence[Case],
    old_name: str,
    new_name: str,
    options: Options,
    jobs: int = 1,
    progress: Progress = silent,
) -> Report:
    """Runs the cases that are for both runtimes."""
    with Engine(old_name, options) as old, Engine(new_name, options) as new:
        shared = [c for c in cases if c.is_for(old.info.kind) and c.is_for(new.info.kind)]
        with progress(2 * len(shared)) as advance:
            before = runner.run_all(shared, old, jobs, advance)
            after = runner.run_all(shared, new, jobs, advance)
    ran = [(c, a, b) for c, a, b in zip(shared, before, after, strict=True) if a.steps and b.steps]
    errors = [
        f"{each.case.id} on {each.runtime.label}: {each.message}"
        for each in (*before, *after)
        if each.outcome is Outcome.ERROR
    ]
    notes = [
        *_left_out(cases, old.info, new.info, before),
        *_left_out(cases, new.info, old.info, after),
    ]
    if not ran and not errors:
        raise InputError(
            f"None of these cases runs on both {old.info.label} and {new.info.label}.",
            "\n".join(notes) or "Name two runtimes of one family, and cases for that family.",
        )
    return Report(
        "diff",
        (old.info, new.info),
        tuple(dict.fromkeys((*notes, *old.notes, *new.notes))),
        changes=tuple(change for case, *pair in ran for change in changes(case, options, *pair)),
        compared="1 case" if len(ran) == 1 else f"{len(ran)} cases",
        cut_off=tuple(errors),
    )


def answer(case: Case, engine: Engine) -> CaseResult:
    """The result of a case that ran to its end."""
    label = engine.info.label
    if not case.is_for(engine.info.kind):
        raise InputError(f"{case.info.id} is a case for {case.table.runtime}, not for {label}.")
    result = runner.run(case, engine)
    if not result.steps:
        problem = RunError if result.outcome is Outcome.ERROR else InputError
        raise problem(f"{case.info.id} cannot run on {label}. {result.message}")
    return result


def changes(case: Case, options: Options, old: CaseResult, new: CaseResult) -> Iterator[Change]:
    """What differs between two runs of one case, with the command that shows it."""
    words = ["wholoaded", "check", *(["-k", case.info.id] if case.is_shipped else [str(case.file)])]
    words += ["--on", old.runtime.label, "--on", new.runtime.label, *as_flags(options)]
    return (replace(each, command=command_line(words)) for each in between_runs(old, new))


def _left_out(
    cases: Sequence[Case], side: RuntimeInfo, other: RuntimeInfo, results: Sequence[CaseResult]
) -> Iterator[str]:
    own = [case for case in cases if case.is_for(side.kind) and not case.is_for(other.kind)]
    if own and side.family == other.family:
        yield f"Not compared: the cases that are for {side.kind} alone ({len(own)})."
    if unsupported := [each.case.id for each in results if each.outcome is Outcome.UNSUPPORTED]:
        yield f"Not compared, as {side.label} cannot run them: {', '.join(unsupported)}."
