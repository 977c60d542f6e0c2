"""Whether a jar is older than a POM asks.

The leading numbers mostly tell. Where they are the same, as in 2.0-M1 and 2.0.0.RC1, Maven is asked
while the Survey is gathered, so that judging it needs no JVM.
"""

from collections.abc import Iterable
from dataclasses import replace
from itertools import zip_longest

from wholoaded.model.artifacts import Coordinates
from wholoaded.model.dependencies import Dependency
from wholoaded.model.versions import numbers
from wholoaded.provision.maven import versions


def is_older(here: Coordinates, asked: Dependency) -> bool:
    if not here.version or not asked.lowest:
        return False
    return _gap(here.version, asked.lowest) < 0 or here.version in asked.later_than


def settled(asked: Dependency, here: Iterable[Coordinates]) -> Dependency:
    """With what only Maven can tell of those jars."""
    tied = {each.version for each in here if each.version and not _gap(each.version, asked.lowest)}
    earlier = sorted(each for each in tied if versions.is_earlier(each, asked.lowest))
    return replace(asked, later_than=tuple(earlier)) if earlier else asked


def _gap(one: str, other: str) -> int:
    """Between the first numbers that differ."""
    pairs = zip_longest(numbers(one), numbers(other), fillvalue=0)
    return next((mine - theirs for mine, theirs in pairs if mine != theirs), 0)
