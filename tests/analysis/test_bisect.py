"""The search for the first release that changed an answer."""

import itertools
import math
import re

import pytest

from repository import Repository
from support import cli, cli_json, write
from wholoaded.analysis.bisecting import narrow
from wholoaded.families.osgi.releases import FELIX
from wholoaded.model.changes import Trial, TrialVerdict
from wholoaded.provision import releases

CASE = """\
title = "A multi-release bundle"
runtime = "osgi"
level = "unspecified"
steps = [{ load = "p.X" }]

[bundles.app]
headers.Multi-Release = "true"
files."META-INF/versions/9/".classes = ["p.X"]
"""


@pytest.fixture
def case(tmp_path):
    return write(tmp_path, {"case.toml": CASE}) / "case.toml"


def search(size, first, unusable=()):
    def trial(name):
        answer = TrialVerdict.CHANGED if int(name) >= first else TrialVerdict.SAME
        return Trial(name, TrialVerdict.SKIPPED if int(name) in unusable else answer)

    return narrow([str(each) for each in range(size)], trial)


@pytest.mark.parametrize("size", [2, 3, 4, 17, 100])
def test_every_change_is_found_in_a_logarithmic_number_of_runs(size):
    for first in range(1, size):
        found = search(size, first)
        assert (found.last_same, found.first_changed) == (str(first - 1), str(first))
        assert len(found.trials) <= 2 + math.ceil(math.log2(size - 1))


def test_whichever_releases_are_unusable_the_change_is_among_those_named():
    for first, count in itertools.product(range(1, 8), range(7)):
        for unusable in itertools.combinations(range(1, 7), count):
            found = search(8, first, unusable)
            assert str(first) in (*found.suspects, found.first_changed)
            assert set(map(int, found.suspects)) <= set(unusable)
            assert len(set(found.trials)) == len(found.trials)


def test_published_releases_are_searched_from_either_end(case):
    report = cli_json("bisect", "--good", "felix@6.0.5", "--bad", "felix@5.6.12", "--case", case)
    assert (report["last_same"], report["first_changed"]) == ("felix@5.6.12", "felix@6.0.0")
    assert report["suspects"] == []
    assert [(each["kind"], each["name"]) for each in report["changes"]] == [("fixed", "p.X")]


def test_releases_that_cannot_be_had_or_started_are_stepped_over_and_named(case, tmp_path):
    old, new = (releases.fetch(FELIX, each, False).read_bytes() for each in ("5.6.12", "6.0.5"))
    with Repository() as repository:
        for number, jar in enumerate([old, old, b"no jar", new, new, new]):
            repository.publish(FELIX.artifact, [f"1.0.{number}"], jar)
        repository.faults[FELIX.artifact.path("1.0.3")] = 403
        done = cli(
            *("bisect", "--good", "felix@1.0.0", "--bad", "felix@1.0.5", "--case", case),
            WHOLOADED_MAVEN_REPOSITORY=repository.url,
            WHOLOADED_CACHE=tmp_path / "cache",
        )
    assert done.returncode == 0, done.stderr
    assert re.search(r"skipped  felix@1\.0\.3  Could not get .* answered 403", done.stdout)
    assert "skipped  felix@1.0.2  " in done.stdout
    assert done.stdout.endswith(
        "The answer changed after felix@1.0.1, in felix@1.0.4 or in one that could not be tried: "
        "felix@1.0.2, felix@1.0.3.\n"
    )


@pytest.mark.parametrize(
    ("good", "bad", "complaint"),
    [
        ("felix@6.0.5", "felix@7.0.5", "give the same answer"),
        ("felix", "equinox", "differ in more than their release"),
        ("felix@6.0.5+jdk8", "felix@7.0.5", "differ in more than their release"),
        ("jvm", "jvm+jdk21", "is not a published release"),
        ("tomcat@9.0.96", "tomcat@9.0.98", "is a case for osgi"),
    ],
)
def test_ends_that_allow_no_search_are_refused(case, good, bad, complaint):
    done = cli("bisect", "--good", good, "--bad", bad, "--case", case)
    assert done.returncode == 2
    assert complaint in done.stderr


def test_offline_tries_only_the_releases_at_hand(case, tmp_path):
    old, new = (releases.fetch(FELIX, each, False).read_bytes() for each in ("5.6.12", "6.0.5"))
    arguments = ("bisect", "--good", "felix@1.0.0", "--bad", "felix@1.0.20", "--case", case)
    for version, jar in {"1.0.0": old, "1.0.3": old, "1.0.20": new}.items():
        (tmp_path / "felix" / version).mkdir(parents=True)
        (tmp_path / "felix" / version / f"{FELIX.artifact.name}.jar").write_bytes(jar)
    (tmp_path / "felix/.published").write_text(" ".join(f"1.0.{n}" for n in range(21)))
    shown = cli(*arguments, "--offline", WHOLOADED_CACHE=tmp_path).stdout
    assert "skipped" not in shown
    assert "after felix@1.0.3, in felix@1.0.20 or in one of the 16 releases between" in shown
    assert shown.count("--offline") == 1
