"""Why bundles did not resolve. Whether they did is the framework's answer, and never ours.

A *root* is an unresolved bundle that is at fault itself. The others only wait for a root.
"""

import weakref
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache, partial

from wholoaded.families.osgi import requirements
from wholoaded.families.osgi.resolution import capabilities, mismatches, rivals, uses
from wholoaded.families.osgi.resolution.absences import Absences
from wholoaded.families.osgi.resolution.installed import Installed
from wholoaded.families.osgi.wiring import FRAGMENT, BundleNode, Requirement, bundles_in, jars_of
from wholoaded.model.changes import EXAMPLES, some
from wholoaded.model.problems import Cause
from wholoaded.model.runtime import RuntimeInfo
from wholoaded.model.topology import Topology
from wholoaded.model.versions import jdk_release


@dataclass(frozen=True)
class Obstacle:
    """What keeps the root `bundle` from resolving. `reason` says it in a line."""

    bundle: BundleNode
    reason: str
    cause: Cause
    #: The requirement that nothing meets, if that is what it is.
    unmet: Requirement | None = None
    is_explained: bool = True


@dataclass(frozen=True)
class Wait:
    """Only unresolved bundles could meet the `requirement`, such as `provider`."""

    requirement: Requirement
    provider: BundleNode
    obstacle: Obstacle


class Resolution:
    """By node, the `obstacles` of each root, and the `waits` of each other unresolved bundle."""

    def __init__(self, installed: Installed, jdk: int) -> None:
        self.installed = installed
        self.obstacles: dict[int, list[Obstacle]] = {}
        self.waits: dict[int, Wait] = {}
        self._jdk = jdk
        self._misfits = cache(partial(mismatches.misfits, installed=installed))
        unresolved = [each for each in installed.bundles.values() if not each.resolved]
        self._absences = Absences(installed, unresolved, jdk)
        self._blockers = {each.id: self._blockers_of(each) for each in unresolved}
        self._waiting: dict[int, list[BundleNode]] = defaultdict(list)
        for bundle in unresolved:
            for _, provider in self._blockers[bundle.id]:
                self._waiting[provider.id].append(bundle)

        self._add_roots(obstacle for each in unresolved for obstacle in self._unmet(each))
        # A bundle that waits is looked into only if no fault is found in what it waits for.
        free = [each for each in unresolved if not self._blockers[each.id]]
        for bundles in (free, unresolved):
            left = (each for each in bundles if not self._is_placed(each))
            self._add_roots(filter(None, map(self._conflict, left)))
        self._add_roots(_unexplained(each) for each in free if not self._is_placed(each))
        for bundle in unresolved:
            if not self._is_placed(bundle):
                self._add_roots([_unexplained(self._in_the_circle(bundle))])

    def obstacle(self, bundle: BundleNode) -> Obstacle:
        """The first of an unresolved bundle's own, or the one that it waits for."""
        wait = self.waits.get(bundle.id)
        return wait.obstacle if wait else self.obstacles[bundle.id][0]

    def in_words(self, bundle: BundleNode) -> tuple[str, str]:
        """The reason and the advice, for `which`."""
        obstacle = self.obstacle(bundle)
        if not obstacle.is_explained:  # What it waits for may only never have been asked.
            cause = _unexplained(bundle).cause
            return f"{cause.title}.", cause.advice
        root = obstacle.bundle
        causes = [each.cause for each in self.obstacles[root.id]]
        titles = list(dict.fromkeys(each.title for each in causes))[:EXAMPLES]
        causes = [each for each in causes if each.title in titles]
        details = dict.fromkeys(line.strip() for each in causes for line in each.details)
        steps = dict.fromkeys(line for each in causes for line in each.advice.splitlines())
        through = f" depends on {root.label}, which" if root is not bundle else ""
        reason = f"{bundle.label}{through} is not resolved: {'; '.join(titles)}."
        return " ".join((reason, *details)), " ".join(steps)

    def _blockers_of(self, bundle: BundleNode) -> list[tuple[Requirement, BundleNode]]:
        found = []
        for requirement in requirements.mandatory(bundle):
            candidates = [self.installed.bundles[each] for each in requirement.candidates]
            if candidates and not any(each.resolved or each is bundle for each in candidates):
                found.append((requirement, candidates[0]))
        return found

    def _is_placed(self, bundle: BundleNode) -> bool:
        return bundle.id in self.obstacles or bundle.id in self.waits

    def _in_the_circle(self, bundle: BundleNode) -> BundleNode:
        """Follows what it waits for, until that comes round."""
        met = set()
        while bundle.id not in met:
            met.add(bundle.id)
            bundle = self._blockers[bundle.id][0][1]
        return bundle

    def _add_roots(self, obstacles: Iterable[Obstacle]) -> None:
        """Also places all that wait for their bundles, each under the nearest."""
        roots: dict[int, list[Obstacle]] = defaultdict(list)
        for obstacle in obstacles:
            roots[obstacle.bundle.id].append(obstacle)
        self.obstacles.update(roots)
        nearest = {key: each[0] for key, each in roots.items()}
        reached = list(roots)
        for key in reached:  # It grows on the way.
            for bundle in self._waiting[key]:
                if bundle.id not in nearest and not self._is_placed(bundle):
                    nearest[bundle.id] = nearest[key]
                    reached.append(bundle.id)
        for key in reached[len(roots) :]:
            need, provider = next(each for each in self._blockers[key] if each[1].id in nearest)
            self.waits[key] = Wait(need, provider, nearest[provider.id])

    def _unmet(self, bundle: BundleNode) -> list[Obstacle]:
        """The requirements that fail for one cause all tell it as the first does."""
        unmet = (each for each in requirements.mandatory(bundle) if not each.candidates)
        first: dict[tuple[str, ...], Cause] = {}
        return [
            replace(each, cause=first.setdefault(each.cause.key or (each.cause.title,), each.cause))
            for each in (self._of_requirement(bundle, need) for need in unmet)
        ]

    def _of_requirement(self, bundle: BundleNode, unmet: Requirement) -> Obstacle:
        reason = f"Nothing provides {requirements.describe(unmet)}"
        if unmet.namespace not in requirements.HEADERS:
            cause = capabilities.cause(bundle, unmet, self.installed, self._jdk)
        elif misfits := self._misfits(unmet):
            reason += f" (but {some([each.summary for each in misfits])})"
            cause = mismatches.cause(bundle, unmet, misfits)
        else:
            cause = self._absences.cause(bundle, unmet)
        return Obstacle(bundle, reason, cause, unmet)

    def _conflict(self, bundle: BundleNode) -> Obstacle | None:
        rules = (rivals.singleton, rivals.substitution, uses.conflict)
        causes = (rule(bundle, self.installed) for rule in rules)
        cause = next(filter(None, causes), None)
        return Obstacle(bundle, cause.title, cause) if cause else None


def _unexplained(bundle: BundleNode) -> Obstacle:
    title = f"{bundle.unit} does not resolve, and wholoaded cannot tell why"
    advice = "Every requirement has a provider. Look for a conflict in the framework's message."
    if bundle.order == FRAGMENT:
        advice = "Look for an import that conflicts with one of its host's."
    return Obstacle(bundle, title, Cause(title, jars_of(bundle), advice), is_explained=False)


#: By the identity of a topology, for as long as that lives.
_WORKED_OUT: dict[int, Resolution] = {}


def of(topology: Topology, runtime: RuntimeInfo) -> Resolution:
    """It is worked out once, however many findings or answers need it."""
    key = id(topology)
    if key not in _WORKED_OUT:
        _WORKED_OUT[key] = Resolution(Installed(bundles_in(topology)), jdk_release(runtime.jdk))
        weakref.finalize(topology, _WORKED_OUT.pop, key)
    return _WORKED_OUT[key]
