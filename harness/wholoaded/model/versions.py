"""Release numbers and ranges of them."""

import operator
import re
from collections.abc import Callable
from functools import lru_cache

_Numbers = tuple[int, ...]
_BOUND = re.compile(r"\s*(>=|<=|>|<|)\s*(\d+(?:\.\d+)*)\s*")
_TESTS: dict[str, Callable[[_Numbers, _Numbers], bool]] = {
    ">=": operator.ge,
    "<=": operator.le,
    ">": operator.gt,
    "<": operator.lt,
    "": operator.eq,
}


@lru_cache(4096)
def numbers(version: str) -> _Numbers:
    """The leading numeric segments: `3.18.0.v2022` gives (3, 18, 0)."""
    leading = re.match(r"\d+(\.\d+)*", version)
    return tuple(int(each) for each in leading[0].split(".")) if leading else ()


def flavour(version: str) -> str:
    """What tells apart the builds of one release: `jre` of `33.0-jre`, nothing of `4.1.Final`."""
    word = re.sub(r"^[\d.]+[.-]?", "", version).lower()
    return "" if re.fullmatch(r"(final|release|ga|sp|v|r|[\d.-])*", word) else word


def java_release(class_file_version: int) -> int:
    """65 gives 21."""
    return class_file_version - 44


def jdk_release(version: str) -> int:
    """`17.0.15` gives 17, and `1.8.0` gives 8."""
    return numbers(version.removeprefix("1."))[0]


def within(version: str, ranges: str) -> bool:
    """Whether a version is in ranges such as `>=9.0.97,<10 | 11`. The empty text holds all.

    A bound speaks only of the segments that it has, so `10.1` and `<=10.1` both hold 10.1.59.
    """

    def holds(bound: str) -> bool:
        if not (match := _BOUND.fullmatch(bound)):
            raise ValueError(f"{ranges!r} is no version range; write one like '>=9.0.97,<10 | 11'")
        limit = numbers(match[2])
        return _TESTS[match[1]]((numbers(version) + (0,) * len(limit))[: len(limit)], limit)

    # Every bound is read, so that a mistake in a later one is reported too.
    verdicts = [[holds(bound) for bound in each.split(",")] for each in ranges.split("|") if ranges]
    return not verdicts or any(map(all, verdicts))
