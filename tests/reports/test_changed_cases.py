"""What each format says of a case whose answers differ: who meets it, and the whole answers."""

import json
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import click
import pytest

from json_schema import validate
from pages import assert_pages_agree, compared
from wholoaded import reports
from wholoaded.conformance import cases
from wholoaded.conformance.judge import Seen, judge
from wholoaded.model.observation import Observation, Thrown
from wholoaded.model.runtime import LaunchProfile, RuntimeInfo

FELIX, EQUINOX = (
    RuntimeInfo(f"{kind}@{version}", kind, version, "17", LaunchProfile("java"), family="osgi")
    for kind, version in (("felix", "7.0.5"), ("equinox", "3.24.300"))
)
FOUND = Observation("p.X", "app@0.0.0", "load", "bundle:lib@0.0.0", "lib.jar", "aa")
MISSED = Observation("p.X", "app@0.0.0", "load", error=Thrown("java.lang.ClassNotFoundException"))
COPY = Observation("p/a.txt", "app@0.0.0", "resources", source="part.jar", sha256="aa")
LOADS, RAISES = 'defined_by = "bundle:lib"', 'raises = "ClassNotFoundException"'
WILDCARD = cases.find("osgi/imports/exclude-takes-leading-wildcard")
TWO_WAYS = cases.find("osgi/resources/two-ways-may-list-one-copy-twice")
PROSE = [each for each in reports.FORMATS if each != "json"]


def case_of(*expectations, level="required"):
    head = f'title = "T"\nruntime = "osgi"\nlevel = "{level}"\nsource = "S"\nbundles.app = {{}}\n'
    steps = "".join(f'[[steps]]\nload = "p.X"\n{each}\n' for each in expectations)
    return cases.from_text(head + steps, "case", Path("case.toml"))


def run(case, old, new):
    """Each side has a list of answers for each step."""
    results = (
        judge(case, runtime, [Seen(tuple(each)) for each in answers])
        for runtime, answers in ((FELIX, old), (EQUINOX, new))
    )
    return case, *results


def report(one_run, format_name):
    return reports.render(compared([one_run])[1], format_name)


VIOLATED = run(WILDCARD, [[FOUND], [MISSED]], [[FOUND], [FOUND]])


@pytest.mark.parametrize(
    ("case", "old", "new", "headline", "word"),
    [
        (case_of(LOADS), MISSED, FOUND, "Only the new side meets the requirement", "fixed"),
        (case_of(LOADS), FOUND, MISSED, "Only the old side meets the requirement", "breaks"),
        (case_of(RAISES), MISSED, FOUND, "Only the old side meets the requirement", "now succeeds"),
        (case_of(RAISES), FOUND, MISSED, "Only the new side meets the requirement", "breaks"),
        (
            case_of('source = "x"'),
            MISSED,
            FOUND,
            "Neither side meets the requirement",
            "now succeeds",
        ),
        (
            case_of(f"one_of = [{{ {LOADS} }}, {{ {RAISES} }}]"),
            MISSED,
            FOUND,
            "Both sides meet the requirement",
            "now succeeds",
        ),
        (case_of("", level="unspecified"), MISSED, FOUND, "Nothing is required", "now succeeds"),
        (
            case_of(LOADS, level="unspecified"),
            FOUND,
            MISSED,
            "Only the old side meets the expectation",
            "breaks",
        ),
    ],
)
def test_who_meets_a_case_is_said_before_how_its_answer_changed(case, old, new, headline, word):
    both = run(case, [[old]], [[new]])
    first, second, *_ = click.unstyle(report(both, "terminal")).splitlines()
    assert first == f"{headline}: T (case)"
    assert second.endswith(f"({word})")
    assert assert_pages_agree([both]) == {"case"}


@pytest.mark.parametrize("format_name", PROSE)
def test_an_answer_that_violates_the_specification_is_never_called_fixed(format_name):
    text = report(VIOLATED, format_name).rpartition("</style>")[2]
    assert "fixed" not in text
    assert text.index("Only the old side meets the requirement") < text.index("now succeeds")
    assert "honours a wildcard only at the end" in text


def test_a_violation_is_not_green_and_does_not_fail_the_run():
    assert compared([VIOLATED])[1].exit_status == 0
    assert report(VIOLATED, "terminal").startswith(click.style("", "red", reset=False))
    assert report(VIOLATED, "github").startswith("::warning title=Only the old side")
    [result] = json.loads(report(VIOLATED, "sarif"))["runs"][0]["results"]
    assert (result["ruleId"], result["level"]) == ("no-longer-met", "warning")
    suite = ElementTree.fromstring(report(VIOLATED, "junit"))[0]
    assert (suite.get("skipped"), suite.get("failures")) == ("1", "0")


def test_json_keeps_the_kind_and_adds_who_meets_the_case():
    [change] = validate(json.loads(report(VIOLATED, "json")), "diff")["changes"]
    assert (change["kind"], change["meets"]) == ("fixed", "old")
    old, new = change["judged"]["old"], change["judged"]["new"]
    assert (old["met"], new["met"], new["verdict"]) == (True, False, "known")
    assert new["observations"] == [change["new"]]


def test_a_side_that_has_outgrown_a_listed_deviation_meets_the_requirement():
    _, _, deviating = VIOLATED
    mended = judge(WILDCARD, EQUINOX, [Seen((FOUND,)), Seen((MISSED,))])
    text = report((WILDCARD, deviating, mended), "terminal")
    assert mended.outcome == "fail"
    assert "Only the new side meets the requirement" in text
    assert "A listed deviation no longer happens" in text


def test_a_step_that_both_sides_miss_counts_and_hides_no_new_miss():
    both = run(case_of(LOADS, RAISES), [[MISSED], [MISSED]], [[MISSED], [FOUND]])
    assert report(both, "github").startswith("::warning title=Neither side meets the requirement")


@pytest.mark.parametrize("format_name", PROSE)
def test_each_side_has_its_whole_answer_once(format_name):
    text = report(run(TWO_WAYS, [[COPY] * 3], [[COPY]]), format_name)
    assert text.count("part.jar; part.jar; part.jar") == 1
    assert text.count("step 1: ") == 1


def test_answers_that_read_alike_are_told_apart():
    for other, old, new in [
        (replace(FOUND, sha256="bb"), "(sha256 aa)", "(sha256 bb)"),
        (replace(FOUND, name="p.Y", service="p.S"), "(p.X)", "(p.Y)"),
    ]:
        text = report(run(case_of(LOADS), [[FOUND]], [[other]]), "terminal")
        assert f"old  {FOUND.summary} {old}\n    new  {FOUND.summary} {new}" in text
