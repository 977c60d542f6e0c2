"""Regressions that the runtimes really shipped: each has a case that tells its releases apart."""

import pytest

from support import only_whole
from tools import regressions
from wholoaded.model.versions import numbers

LISTED = regressions.listed()
#: The first of each kind of runtime runs without --whole.
SAMPLE = {each.kind: each for each in reversed(LISTED)}.values()


@pytest.mark.parametrize(
    "regression",
    [each if each in SAMPLE else only_whole(each) for each in LISTED],
    ids=lambda regression: regression.case,
)
def test_the_bad_releases_fail_and_their_neighbours_pass(regression):
    assert regression.observe() == regression.expected


def test_the_bad_releases_lie_between_their_neighbours():
    for each in LISTED:
        releases = [each.before, *each.bad, each.after]
        assert each.bad, each.case
        assert releases == sorted(set(releases), key=numbers), each.case


def test_the_page_lists_them_all():
    assert regressions.section() in regressions.PAGE.read_text(encoding="utf-8")
