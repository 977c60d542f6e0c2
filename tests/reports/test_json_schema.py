"""The shipped JSON Schema. `cli_json` holds the output of every other test against it."""

import json
import pkgutil

import pytest
from jsonschema import Draft202012Validator, ValidationError

import wholoaded.cli
from json_schema import SCHEMA, validate
from results import holding
from support import cli
from wholoaded import BaselineStatus, ChangeKind, FindingKind, Level, Outcome, Severity, reports
from wholoaded.model.changes import Meets, TrialVerdict

SHIPPED = Draft202012Validator(SCHEMA)
REPORTS = holding("text")


def rendered(command):
    return json.loads(reports.render(REPORTS[command], "json"))


def objects(value):
    """Every object in a document, but those whose keys are the user's own."""
    if isinstance(value, dict):
        yield value
        value = [each for key, each in value.items() if key not in ("properties", "scanned")]
    if isinstance(value, list):
        for each in value:
            yield from objects(each)


def test_it_is_a_schema():
    Draft202012Validator.check_schema(SCHEMA)


@pytest.mark.parametrize(
    ("name", "enum"),
    [
        ("outcome", Outcome),
        ("level", Level),
        ("severity", Severity),
        ("finding_kind", FindingKind),
        ("baseline_status", BaselineStatus),
        ("change_kind", ChangeKind),
        ("meets", Meets),
        ("trial_verdict", TrialVerdict),
    ],
)
def test_its_enums_are_the_products(name, enum):
    assert SCHEMA["$defs"][name]["enum"] == list(enum)


def test_it_describes_every_command_that_writes_json():
    modules = {each.name for each in pkgutil.iter_modules(wholoaded.cli.__path__)} - {"shared"}
    with_json = {name for name in modules if "|json" in cli(name, "--help").stdout}
    assert {each["$ref"].removeprefix("#/$defs/") for each in SCHEMA["anyOf"]} == with_json
    assert with_json == {*REPORTS, "runtimes"}


@pytest.mark.parametrize("command", REPORTS)
def test_a_key_may_be_added_but_the_tests_notice(command):
    document = validate(rendered(command), command)
    for each in list(objects(document)):
        each["added"] = 1
        SHIPPED.validate(document)
        with pytest.raises(ValidationError):
            validate(document, command)
        del each["added"]


@pytest.mark.parametrize("command", REPORTS)
def test_every_key_is_required_so_none_can_be_renamed(command):
    document = rendered(command)
    own = SHIPPED.evolve(schema={"$ref": f"#/$defs/{command}"})
    assert own.is_valid(document)
    optional = set()
    for each in {tuple(each): each for each in objects(document)}.values():
        for key in list(each):
            each["renamed"] = each.pop(key)
            if own.is_valid(document):
                optional.add(key)
            each[key] = each.pop("renamed")
    added_since_the_first_release = {"seen", "problems", "meets", "judged"}
    assert optional <= {"value", "explanation", "service"} | added_since_the_first_release


@pytest.mark.parametrize("wrong", [{"severity": "fatal"}, {"name": None}, {"sources": [1]}])
def test_one_wrong_value_among_thousands_is_found(wrong):
    document = rendered("scan")
    findings = [document["findings"][0] | {"name": f"p.C{number}"} for number in range(3000)]
    validate(document | {"findings": findings}, "scan")
    findings[1234] |= wrong
    with pytest.raises(ValidationError):
        validate(document | {"findings": findings}, "scan")
