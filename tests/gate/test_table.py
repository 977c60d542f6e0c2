"""The verdicts of the table in gate.py, on stored Surveys. No JVM is started."""

from dataclasses import replace

import pytest

from surveys import CHART, Program
from wholoaded.analysis.scanning import faults
from wholoaded.analysis.scanning.baselines import Baseline
from wholoaded.model.dependencies import Dependency
from wholoaded.model.survey import Hook, Library
from wholoaded.spi.scan_rules import ScanRules


def judged(survey):
    return list(faults.findings(survey.units[0], survey, ScanRules()))


def breaks(old, new):
    return [each.name for each in Baseline.of(old, judged(old)).new_among(new, judged(new))]


@pytest.mark.parametrize(
    ("main", "required", "unknown", "optional"),
    [
        ("sure", "error", "error", "error"),
        ("branch", "error", "warning", "info"),
        ("deep", "error", "info", "info"),
        ("named", "error", "info", "info"),
        ("idle", "info", "info", "info"),
    ],
)
def test_a_missing_class_weighs_by_reach_and_contract(main, required, unknown, optional):
    found = [judged(Program(main, each).stored()) for each in ("required", "unknown", "optional")]
    assert [each.severity for [each] in found] == [required, unknown, optional]


def test_a_jar_that_is_present_has_to_fit_though_it_is_optional():
    [finding] = judged(Program("deep", "optional", "earlier").stored())
    assert (finding.severity, finding.member) == ("error", "draw(): void")


def test_a_required_dependency_that_is_far_away_may_be_excluded_on_purpose():
    [finding] = judged(Program("far").stored())
    assert (finding.severity, finding.breaking) == ("warning", True)


def test_what_another_library_excludes_is_optional_and_what_you_exclude_is_not():
    survey = Program("deep").stored()
    [unit] = survey.units
    lean = (Dependency("org.acme", "report", "1", exclusions=("org.acme:charts",)),)

    def severity(source):
        others = (each for each in unit.libraries if each.source != source)
        libraries = (*others, Library(source, dependencies=lean))
        return judged(replace(survey, units=(replace(unit, libraries=libraries),)))[0].severity

    assert (severity("starter-1.jar"), severity("app.jar")) == ("info", "error")


def test_a_copy_that_could_win_is_no_error_if_the_way_there_leads_through_the_winner():
    survey = Program("deep", "optional", "earlier").stored()
    [unit] = survey.units

    def severity(*path):
        fault = replace(unit.faults[0], lacking="rival.jar", path=path)
        return judged(replace(survey, units=(replace(unit, faults=(fault,)),)))[0].severity

    assert severity("deep.Main.main", "report.Report.page") == "error"
    assert severity("deep.Main.main", f"{CHART}.make", "report.Report.page") == "info"


def test_own_code_is_an_error_though_nothing_is_seen_to_call_it():
    [finding] = judged(Program("own").stored())
    assert (finding.severity, finding.affected) == ("error", ("own.Main",))


@pytest.mark.parametrize("main", ["flag", "setting", "release", "caught", "sheltered"])
def test_what_a_test_skips_or_a_handler_gets_over_is_no_error(main):
    assert [each.severity for each in judged(Program(main).stored())] == ["info"]


def test_a_handler_for_anything_does_not_guard_all_that_a_server_calls():
    assert [each.severity for each in judged(Program("served").stored())] == ["error"]


def test_the_only_implementation_of_a_type_in_use_is_taken_to_be_made():
    assert [each.severity for each in judged(Program("generated").stored())] == ["error"]


def test_a_class_that_only_skipped_code_names_cannot_break():
    [finding] = judged(Program("skipped").stored())
    assert not finding.can_break


def test_a_handler_that_exits_guards_nothing():
    assert [each.severity for each in judged(Program("exits").stored())] == ["error"]


def test_an_optional_dependency_breaks_only_if_it_is_taken_from_under_reached_code():
    whole, lean = (Program("deep", "optional", each).stored() for each in ("whole", "none"))
    assert breaks(whole, lean) == [CHART]
    assert breaks(Program("idle", "optional").stored(), lean) == []
    idle = (Program("idle", "optional", each).stored() for each in ("whole", "none"))
    assert breaks(*idle) == []


def test_a_known_fault_breaks_once_it_is_reached_or_gets_a_user_of_your_own():
    assert breaks(Program("idle").stored(), Program("deep").stored()) == [CHART]
    own = Program("own").stored()
    [unit] = own.units
    more = tuple(replace(each, affected=(*each.affected, "own.Other")) for each in unit.faults)
    assert breaks(own, own) == []
    assert breaks(own, replace(own, units=(replace(unit, faults=more),))) == [CHART]


def test_a_type_of_own_code_that_no_library_knows_any_more_breaks():
    def with_hook(is_known):
        survey = Program("idle", "optional", "whole").stored()
        unit = replace(survey.units[0], hooks=(Hook(CHART, ("idle.Main",), is_known),))
        return replace(survey, units=(unit,))

    assert breaks(with_hook(True), with_hook(False)) == [CHART]
    assert breaks(with_hook(False), with_hook(False)) == []
