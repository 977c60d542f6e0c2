"""Which dependency should have supplied a missing class, by what its published jar holds."""

from collections.abc import Callable, Collection
from concurrent.futures import Executor
from dataclasses import replace

from wholoaded.contracts.identity import Present
from wholoaded.model.artifacts import Coordinates
from wholoaded.model.dependencies import Dependency, Supply
from wholoaded.model.survey import Library, UnitSurvey
from wholoaded.model.versions import numbers
from wholoaded.provision.libraries import Libraries


class Supplying:
    def __init__(
        self,
        unit: UnitSurvey,
        present: Present,
        repository: Libraries,
        pool: Executor,
        may_ask: Callable[[Coordinates], bool],
    ) -> None:
        self._unit = unit
        self._present = present
        self._repository = repository
        self._pool = pool
        self._may_ask = may_ask

    def added(self, user: Library, missing: Collection[str], is_whole: bool) -> Library:
        """`is_whole` says whether the user's POM was read with all the POMs that it leads to."""
        listed = (*(user.dependencies or ()), *user.transitive)
        roots = set(map(_root, missing))
        unmet = [each for each in listed if missing and self._is_unmet(each, roots)]
        left = {f"{each.replace('.', '/')}.class": each for each in missing}
        supplies = []
        for asked, entries in zip(unmet, self._pool.map(self._entries, unmet), strict=True):
            if entries is None and asked.is_required:
                is_whole = False
            elif held := sorted(left.keys() & (entries or ())):
                supplies.append(Supply(asked, tuple(map(left.pop, held))))
        return replace(
            user,
            supplies=tuple(supplies),
            unsupplied=tuple(sorted(left.values())) if is_whole else (),
        )

    def _is_unmet(self, asked: Dependency, roots: set[str]) -> bool:
        """Whether the asked release could have a class below those roots which is not here."""
        copies = self._present.copies(asked)
        if not asked.is_jar or not copies:
            return asked.is_jar and asked.is_required
        for source, here in copies.items():
            if here.version == asked.version:
                return False
            # Within a major version a library stays in its part of the package tree.
            held = set(map(_root, self._unit.packages_by_source.get(source, ())))
            if not held or held & roots or numbers(here.version)[:1] != numbers(asked.version)[:1]:
                return True
        return False

    def _entries(self, asked: Dependency) -> frozenset[str] | None:
        if not self._may_ask(asked.coordinates):
            return None
        return self._repository.entries(self._repository.relocated(asked.coordinates))


def _root(name: str) -> str:
    return ".".join(name.split(".")[:2])
