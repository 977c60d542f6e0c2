"""Finds the first published release that changed an answer."""

from collections.abc import Callable, Container, Iterable, Sequence
from typing import TypeVar

from wholoaded import registry
from wholoaded.analysis.changes import any_matters
from wholoaded.engine.engine import Engine
from wholoaded.model.changes import Bisection, Change, Trial, TrialVerdict
from wholoaded.model.errors import InputError, WholoadedError
from wholoaded.model.options import Options
from wholoaded.model.progress import doing
from wholoaded.model.results import Report
from wholoaded.model.runtime import RuntimeInfo
from wholoaded.model.versions import numbers
from wholoaded.provision import releases
from wholoaded.provision.kinds import Product
from wholoaded.provision.specs import Spec

Answer = TypeVar("Answer")


def bisect(
    good: str,
    bad: str,
    options: Options,
    subject: str,
    ask: Callable[[Engine], Answer],
    compare: Callable[[Answer, Answer], Iterable[Change]],
) -> Report:
    """An answer has changed if `compare` finds more than harmless changes from the oldest one.

    Either end may be the older. A release between them is stepped over if it cannot be had, or if
    `ask` raises one of our errors there. `subject` says what is asked, for the report.
    """
    names = _releases(good, bad, options.offline)
    oldest, newest = names[0], names[-1]
    infos: dict[str, RuntimeInfo] = {}
    answers: dict[str, Answer] = {}

    def run(name: str) -> None:
        doing("")
        with Engine(name, options) as engine:
            doing(f"Trying {name}, one of {len(names)} releases")
            infos[name], answers[name] = engine.info, ask(engine)

    def differ(old: str, new: str) -> bool:
        return any_matters(compare(answers[old], answers[new]))

    def trial(name: str) -> Trial:
        try:
            run(name)
        except WholoadedError as error:
            return Trial(name, TrialVerdict.SKIPPED, error.cause.partition("\n")[0])
        return Trial(name, TrialVerdict.CHANGED if differ(oldest, name) else TrialVerdict.SAME)

    run(oldest)
    run(newest)
    if not differ(oldest, newest):
        raise InputError(
            f"{oldest} and {newest} give the same answer for {subject}.",
            "Name two releases that differ; `wholoaded diff` shows where they do.",
        )
    absent = [each for each in names if options.offline and not _is_at_hand(each)]
    found = narrow(names, trial, absent)
    before, after = found.last_same, found.first_changed
    notes = (
        [f"The answer changes again between {after} and {newest}."] if differ(after, newest) else []
    )
    if any(each in absent for each in found.suspects):
        notes.append("Only the releases on this machine were tried. Run without --offline for all.")
    return Report(
        "bisect",
        (infos[before], infos[after]),
        tuple(notes),
        changes=tuple(compare(answers[before], answers[after])),
        compared=subject,
        bisection=found,
    )


def narrow(
    names: Sequence[str], trial: Callable[[str], Trial], absent: Container[str] = ()
) -> Bisection:
    """Halves a list whose first is known to be the same, and whose last to have changed."""
    trials = [Trial(names[0], TrialVerdict.SAME), Trial(names[-1], TrialVerdict.CHANGED)]
    left = [each for each in names if each not in absent]
    while len(left) > 2:
        middle = len(left) // 2
        trials.append(trial(left[middle]))
        if trials[-1].verdict is TrialVerdict.SKIPPED:
            del left[middle]
        else:
            left = left[middle:] if trials[-1].verdict is TrialVerdict.SAME else left[: middle + 1]
    same, changed = left
    suspects = names[names.index(same) + 1 : names.index(changed)]
    return Bisection(same, changed, tuple(suspects), tuple(trials))


def _releases(good: str, bad: str, offline: bool) -> list[str]:
    """The two ends and the known releases between them, oldest first."""
    one, other = registry.parse(good), registry.parse(bad)
    product = _product(one)
    if _product(other) is not product or one.jdk != other.jdk:
        raise InputError(
            f"{good} and {bad} differ in more than their release.",
            "Name one runtime and one JDK at both ends, or try `wholoaded diff`.",
        )
    ends = (releases.choose(product, each.version, offline) for each in (one, other))
    first, last = sorted(ends, key=numbers)
    between = [
        each
        for each in releases.known(product, offline)
        if numbers(first) < numbers(each) < numbers(last)
    ]
    return [f"{product.name}@{version}{one.jdk}" for version in (first, *between, last)]


def _is_at_hand(name: str) -> bool:
    release = registry.parse(name)
    return releases.is_at_hand(_product(release), release.version or "")


def _product(end: Spec) -> Product:
    if not isinstance(end.kind, Product) or end.path or end.image:
        products = (name for name, kind in registry.kinds().items() if isinstance(kind, Product))
        raise InputError(
            f"{end.text} is not a published release.",
            f"bisect takes releases of {', '.join(products)}. Try `wholoaded diff`.",
        )
    return end.kind
