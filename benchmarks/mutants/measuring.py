"""Finds the branches that each case takes, and the first case that notices each mutant.

Both are kept in the cache by the text of the case, so a second run tries only what is new.
"""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, field

import msgspec

from benchmarks.mutants.bench import Bench, Run
from benchmarks.mutants.targets import Mutant, Target
from wholoaded.conformance.cases import Case


class UnsoundError(Exception):
    """A case fails though no mutant is on."""


@dataclass
class _Memory:
    runs: dict[str, Run] = field(default_factory=dict)
    #: By the number of a mutant, whether each case that was tried noticed it.
    verdicts: dict[int, dict[str, bool]] = field(default_factory=dict)


@dataclass(frozen=True)
class Measured:
    branches: frozenset[int]
    #: For each mutant that was tried, the id of a case that notices it, or None.
    noticed_by: dict[Mutant, str | None]


def measure(
    target: Target, cases: Sequence[Case], mutants: Sequence[Mutant], is_afresh: bool
) -> Measured:
    file = target.folder.with_name(f"{target.folder.name}.json")
    is_known = file.exists() and not is_afresh
    memory = msgspec.json.decode(file.read_bytes(), type=_Memory) if is_known else _Memory()
    by_key = {_key(each): each for each in cases}
    try:
        with Bench(target) as bench:
            for key, case in by_key.items():
                run = memory.runs.get(key) or bench.first_run(case)
                if not run.passes:
                    raise UnsoundError(f"{case.info.id} fails on {target.kind} with no mutant on.")
                memory.runs[key] = run
            noticed_by = {each: _noticer(each, by_key, memory, bench) for each in mutants}
    finally:
        file.write_bytes(msgspec.json.encode(memory))
    return Measured(frozenset().union(*(memory.runs[key].branches for key in by_key)), noticed_by)


def _noticer(mutant: Mutant, cases: dict[str, Case], memory: _Memory, bench: Bench) -> str | None:
    """Only a case that comes to the mutant can notice it. The quick and the proven go first."""
    verdicts = memory.verdicts.setdefault(mutant.number, {})
    around = (memory.verdicts.get(mutant.number + each, {}) for each in range(-3, 4))
    proven = {key for each in around for key, noticed in each.items() if noticed}
    keys = [key for key in cases if memory.runs[key].meets(mutant)]
    keys.sort(key=lambda key: (not verdicts.get(key), key not in proven, memory.runs[key].seconds))
    for key in keys:
        if key not in verdicts:
            verdicts[key] = bench.is_noticed(mutant, cases[key])
        if verdicts[key]:
            return cases[key].info.id
    return None


def _key(case: Case) -> str:
    return hashlib.sha256(f"{case.info.text}{case.deviations}".encode()).hexdigest()[:16]
