"""Completes a Survey with what the POMs of its jars say, so that judging it needs no network."""

from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial

from wholoaded.analysis.fixing import copies
from wholoaded.contracts import Contracts, Need
from wholoaded.contracts.gathering import Gathering, Wanted, is_fetching
from wholoaded.model.artifacts import jar_name, jar_of
from wholoaded.model.changes import some
from wholoaded.model.deployment import Deployment
from wholoaded.model.findings import FindingKind
from wholoaded.model.observation import is_provided
from wholoaded.model.progress import doing
from wholoaded.model.survey import Defined, Fault, Reach, Survey, UnitSurvey
from wholoaded.provision.libraries import Libraries

_AT_ONCE = 8
#: The seconds that a repository has for each answer.
PATIENCE = 10


def added(survey: Survey, deployment: Deployment, offline: bool) -> Survey:
    doing("Reading POMs")
    content = partial(copies.jar_at, deployment)
    units = []
    repository = Libraries(offline, PATIENCE)
    with ThreadPoolExecutor(_AT_ONCE) as pool:
        for unit in survey.units:
            libraries = Gathering(unit, repository, pool, content).libraries(_wanted(unit))
            units.append(replace(unit, libraries=libraries, demanded=_demanded(unit)))
    lacked = sorted({jar_name(each) for unit in units for each in _in_doubt(unit)})
    why = "Run once without --offline." if offline else repository.trouble or ""
    note = f"Found no POM for {some(lacked)}, so what that code requires is not known. {why}"
    notes = (note.strip(),) if lacked and is_fetching() else ()
    return replace(survey, units=tuple(units), notes=(*survey.notes, *notes))


def _can_matter(unit: UnitSurvey) -> list[Fault]:
    return [each for each in unit.faults if each.reach > Reach.GUARDED]


def _demanded(unit: UnitSurvey) -> tuple[str, ...]:
    faults = (each for each in unit.faults if each.reach >= Reach.NAMED)
    return tuple(sorted({f.name for f in faults if f.error == "java.lang.ClassNotFoundException"}))


def _wanted(unit: UnitSurvey) -> Wanted:
    wanted: dict[str, set[str]] = defaultdict(set)
    for fault in _can_matter(unit):
        if not is_provided(fault.user_source):
            is_missing = fault.kind is FindingKind.MISSING_CLASS
            wanted[jar_of(fault.user_source)].update([fault.name] if is_missing else [])
        # The jar of a class may have counted on a supertype for the member that is missing.
        holder = unit.classes.get(fault.name)
        if fault.member and isinstance(holder, Defined) and not is_provided(holder.source):
            wanted.setdefault(jar_of(holder.source), set())
    return dict(wanted)


def _in_doubt(unit: UnitSurvey) -> Iterator[str]:
    """The libraries without a POM that have a fault of which nothing else tells."""
    unread = {each.source for each in unit.libraries if each.dependencies is None}
    contracts = Contracts(unit)
    for fault in _can_matter(unit):
        user = jar_of(fault.user_source)
        if user not in unread or user in unit.own_code or is_provided(user):
            continue
        if fault.kind is FindingKind.MISSING_CLASS:
            is_known = contracts.on_class(user, fault.name).need is not Need.UNKNOWN
        else:
            winner = unit.classes.get(fault.name)
            holder = jar_of(winner.source) if isinstance(winner, Defined) else user
            is_known = holder == user or is_provided(holder)
        if not is_known:
            unread.remove(user)
            yield user
