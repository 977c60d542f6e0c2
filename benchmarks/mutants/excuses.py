"""The mutants that no case can notice, from excuses/RUNTIME.toml.

Each key there is a reason, and its value lists places: `BundleLoader:120` for a line,
`BundleLoader:120.2` for the second mutant on it, and `BundleLoader:120-130` for several lines.

The tables `jump` and `result` excuse mutants of that kind. The table `logging` has the code that
only logs, words a message or serves a security manager. It excuses both kinds, and its branches
are not counted.
"""

import re
import tomllib
from pathlib import Path

from benchmarks.mutants.targets import Mutant, Target

_PLACE = re.compile(r"(\w+):(\d+)(?:\.(\d+)|-(\d+))?")


def of(target: Target, kind: str) -> dict[Mutant, str]:
    """Each with its reason."""
    excused = _listed(target, kind, [each for each in target.mutants if each.kind == kind])
    return excused | {each: why for each, why in logging(target).items() if each.kind == kind}


def logging(target: Target) -> dict[Mutant, str]:
    """Those of both kinds."""
    return _listed(target, "logging", target.mutants)


def _listed(target: Target, table: str, mutants: list[Mutant]) -> dict[Mutant, str]:
    file = Path(__file__).with_name("excuses") / f"{target.kind}.toml"
    listed = tomllib.loads(file.read_text("utf-8")).get(table, {}) if file.exists() else {}
    excused: dict[Mutant, str] = {}
    for reason, places in listed.items():
        for place in places:
            found = [each for each in mutants if _is_at(each, place)]
            if not found:
                raise ValueError(f"{file.name} names {place}, which has no mutant.")
            excused |= dict.fromkeys(found, reason)
    return excused


def _is_at(mutant: Mutant, place: str) -> bool:
    found = _PLACE.fullmatch(place)
    if not found or found[1] != mutant.file:
        return False
    is_on_its_lines = int(found[2]) <= mutant.line <= int(found[4] or found[2])
    return is_on_its_lines and found[3] in (None, str(mutant.ordinal))
