"""Draws an application's changes until about half of them break, by the truth alone."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from random import Random

from benchmarks.drawn import building, tools, truth
from benchmarks.drawn.catalogue import Application, Pom
from benchmarks.drawn.changes import Change, Proposer
from benchmarks.drawn.tools import BuildError, Jar
from benchmarks.drawn.truth import Side

#: How many changes that break are kept of an application, and how many that work.
_OF_EACH = 2
_PROPOSALS = 80
#: The most changes that are run, by what a run costs.
_RUNS = {"boot": 8, "war": 12, "program": 15, "library": 15, "bundles": 15}


class UnhealthyError(Exception):
    """An application does not work even unchanged."""


@dataclass(frozen=True)
class Drawn:
    change: Change
    side: Side

    @property
    def outcome(self) -> str:
        """An exclusion that the one workload has `survived` proves nothing either way."""
        if not self.side.works:
            return "breaks"
        return "survived" if self.change.kind == "exclude" else "works"


@dataclass(frozen=True)
class Subject:
    application: Application
    #: With the extra that the seed has added.
    pom: Pom
    healthy: Side
    changes: tuple[Drawn, ...]


def draw(application: Application, seed: int) -> Subject:
    random = Random(f"{seed} {application.name}")
    pom = application.pom
    if application.extras:
        extended = replace(pom, dependencies=(*pom.dependencies, random.choice(application.extras)))
        with suppress(UnhealthyError):  # Not every combination is served, or starts.
            _healthy(application, extended)
            pom = extended
    healthy = _healthy(application, pom)
    proposer = Proposer(random, pom, application.runtime, healthy.build.jars, tools.releases)
    return Subject(application, pom, healthy, tuple(_kept(application, healthy, proposer)))


def _healthy(application: Application, pom: Pom) -> Side:
    try:
        build = building.build(application, pom)
    except BuildError as error:
        raise UnhealthyError(f"{application.name} cannot be built: {error}") from error
    side = truth.run(build, application.runtime, application.request)
    if not side.works:
        raise UnhealthyError(f"{application.name} does not work unchanged. See {side.log}")
    return side


def _kept(application: Application, healthy: Side, proposer: Proposer) -> Iterator[Drawn]:
    counts: Counter[str] = Counter()
    tried = {(healthy.build.jars, healthy.runtime)}
    has_excluded = False
    kept: set[tuple[str, frozenset[Jar]]] = set()
    for _ in range(_PROPOSALS):
        is_spent = counts.total() == _RUNS[application.kind]
        if is_spent or min(counts["works"], counts["breaks"]) >= _OF_EACH:
            return
        change = proposer.propose(far=counts["works"] > counts["breaks"])
        # Exclusions break so easily that more of them would crowd out the other kinds.
        if change is None or (change.kind == "exclude" and has_excluded):
            continue
        try:
            build = building.build(application, change.pom)
        except BuildError:
            continue
        # The same jars moved the same way would most likely tell the same story again.
        story = change.kind, frozenset(healthy.build.jars).difference(build.jars)
        if (build.jars, change.runtime) in tried or story in kept:
            continue
        tried.add((build.jars, change.runtime))
        has_excluded |= change.kind == "exclude"
        drawn = Drawn(change, truth.run(build, change.runtime, application.request))
        counts[drawn.outcome] += 1
        if counts[drawn.outcome] <= _OF_EACH:
            kept.add(story)
            yield drawn
