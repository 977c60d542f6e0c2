"""The shipped cases on the real runtimes, and the things that must not change their answers."""

import random
from collections import Counter
from functools import cache

import pytest

from pages import assert_pages_agree
from support import ALL_KINDS, KINDS, cli, only_whole
from wholoaded import registry
from wholoaded.conformance import cases, runner
from wholoaded.engine.engine import Engine
from wholoaded.model.options import Options
from wholoaded.reports import words

CATALOGUE = cases.load()
OLDER = ["felix@6.0.5", "equinox@3.18.0", "tomcat@9.0.98", "datax+jdk8", "jvm+jdk8"]


def run(name, chosen=CATALOGUE, jobs=1, **options):
    with Engine(name, Options(**options)) as engine:
        results = runner.run_all(chosen, engine, jobs)
    assert results
    return {each.case.id: each for each in results}


pinned = cache(run)


@cache
def older(name, *ids):
    return run(name, [case for case in CATALOGUE if case.info.id in ids])


def on_older(name, sample):
    return older(name, *(case.info.id for case in sample(cases_for(name), 25)))


def cases_for(name):
    return runner.matrix(CATALOGUE, [name])[name]


def outside(results, outcomes):
    return {id: words.trouble(each) for id, each in results.items() if each.outcome not in outcomes}


def observations(results):
    return {
        (id, number): list(map(comparable, step.observations))
        for id, result in results.items()
        for number, step in enumerate(result.steps, 1)
    }


def assert_as_in_the_whole_run(name, results):
    """A case that could not run has no steps, so it must not be compared by its steps alone."""
    whole = {id: pinned(name)[id] for id in results}
    assert outside(results, ("pass", "known", "observed")) == {}
    assert observations(results) == observations(whole)


def comparable(seen):
    """Messages are never compared, and a winner by directory order may change with the copy."""
    source = seen.order_dependent or (seen.source, seen.sha256)
    return seen.loader, source, seen.value, seen.rule, seen.error and seen.error.type


def test_it_covers_each_family_with_cases_that_name_their_source():
    counts = Counter(case.family.name for case in CATALOGUE)
    assert counts >= Counter(osgi=120, tomcat=70, datax=25, boot=20, karaf=15, jvm=35)
    assert [case.info.id for case in CATALOGUE if not case.info.source] == []
    assert len({case.info.title for case in CATALOGUE}) == len(CATALOGUE)


@pytest.mark.parametrize("name", ALL_KINDS)
def test_every_case_runs_and_holds_on_the_pinned_release(name):
    assert outside(pinned(name), ("pass", "known", "observed")) == {}


@pytest.mark.parametrize("name", [*OLDER, only_whole("karaf@4.3.10+jdk8")])
def test_no_case_fails_on_an_older_release(name, sample):
    assert outside(on_older(name, sample), ("pass", "known", "observed", "unsupported")) == {}


def on_both(old, new):
    ran = [{id for id, each in side.items() if each.steps} for side in (old, new)]
    shared = (case for case in CATALOGUE if all(case.info.id in ids for ids in ran))
    return [(case, old[case.info.id], new[case.info.id]) for case in shared]


def test_the_pages_of_diff_and_check_agree_on_felix_and_equinox():
    assert assert_pages_agree(on_both(pinned("felix"), pinned("equinox"))) >= {
        "osgi/imports/exclude-takes-leading-wildcard",
        "osgi/resources/two-ways-may-list-one-copy-twice",
    }


@pytest.mark.parametrize(
    "name", [*OLDER, only_whole("karaf@4.3.10+jdk8"), only_whole("boot@2.7.18+jdk8")]
)
def test_the_pages_of_diff_and_check_agree_on_an_older_release(name, sample):
    kind = registry.parse(name).kind.name
    assert_pages_agree(on_both(on_older(name, sample), pinned(kind)))


@pytest.mark.parametrize("name", ["boot@2.7.18+jdk8", "boot@4.2.0"])
def test_no_case_fails_on_another_launcher(name, sample):
    chosen = sample(cases_for(name), 6)
    assert outside(run(name, chosen), ("pass", "observed", "unsupported")) == {}


@pytest.mark.parametrize("name", ALL_KINDS)
def test_every_explanation_agrees_with_what_was_observed(name):
    explained = [
        (id, step.step, seen)
        for id, result in pinned(name).items()
        for step in result.steps
        for seen in step.observations
        if seen.explanation and step.verdict != "known"  # A deviation may be `unexplained`.
    ]
    assert explained
    assert [(id, step) for id, step, seen in explained if seen.rule == "unexplained"] == []
    for id, step, seen in explained:
        found = [look.loader for look in seen.explanation.search if look.outcome == "found"]
        assert seen.error or found in ([], [seen.loader]), (id, step)


@pytest.mark.parametrize("name", ["felix", "equinox", "datax", "jvm"])
def test_jpype_and_plain_java_observe_the_same(name, sample):
    chosen = sample(cases_for(name), 15)
    plain = run(name, chosen, launcher="java")
    assert {each.runtime.launch.launcher for each in plain.values()} == {"java"}
    assert "jpype" in {pinned(name)[id].runtime.launch.launcher for id in plain}
    assert_as_in_the_whole_run(name, plain)


@pytest.mark.parametrize("name", [*KINDS, only_whole("karaf")])
def test_four_jobs_in_shuffled_order_observe_the_same(name, sample):
    chosen = sample(cases_for(name), 12)
    random.Random(1).shuffle(chosen)
    assert_as_in_the_whole_run(name, run(name, chosen, jobs=4))


@pytest.mark.parametrize("name", KINDS)
def test_a_fresh_jvm_for_each_case_observes_the_same(name, sample):
    chosen = sample(cases_for(name), 3)
    fresh = [
        cases.from_text(
            f"fresh_jvm = true\n{case.info.text}", case.info.id, case.file, case.deviations
        )
        for case in chosen
        if not case.table.fresh_jvm
    ]
    assert_as_in_the_whole_run(name, run(name, fresh))


def test_a_whole_check_prints_only_a_summary():
    done = cli("check", "--on", "jvm")
    assert done.returncode == 0, done.stderr
    assert f"{len(pinned('jvm'))} cases" in done.stdout
    assert len(done.stdout.splitlines()) < 10
