"""Contents, bytes, lists of values and steps at once: each can fail, and a mistake is named."""

from pathlib import Path

import pytest
import tomli_w

from wholoaded.conformance import cases, runner
from wholoaded.model.errors import InputError

MEETING = """package p;
import java.util.concurrent.Exchanger;
public class Meeting {
  static final Exchanger<String> TABLE = new Exchanger<>();
  public static String swap(String gift) throws Exception { return TABLE.exchange(gift); }
}"""
FILES = {"p/a.txt": "one", "p/b.txt": "", "p/c.bin": {"hex": "FF 00"}}
LIST = {"entry_paths": "p"}


def case(*steps, **bundle):
    steps = [{"from": "app"} | each for each in steps]
    bundles = {"app": {"files": FILES} | bundle}
    text = tomli_w.dumps({"title": "Steps", "runtime": "osgi", "bundles": bundles, "steps": steps})
    return cases.from_text(text, "case", Path("case.toml"))


@pytest.mark.parametrize(
    ("step", "outcome"),
    [
        ({"read": "p/a.txt", "value": "one"}, "pass"),
        ({"read": "p/a.txt", "value": "two"}, "fail"),
        ({"read": "p/b.txt", "value": ""}, "pass"),
        ({"read": "p/absent.txt", "value": ""}, "fail"),
        ({"read": "p/c.bin", "value": "hex:ff00"}, "pass"),
        (LIST | {"value": ["p/a.txt", "p/b.txt", "p/c.*"]}, "pass"),
        (LIST | {"value": ["p/a.txt", "p/b.txt"]}, "fail"),
        (LIST | {"value": ["p/b.txt", "p/a.txt", "p/c.bin"]}, "fail"),
    ],
)
def test_contents_and_lists_are_judged(engines, step, outcome):
    assert runner.run(case(step), engines("felix")).outcome == outcome


def test_steps_at_once_overlap_and_each_keeps_its_own_answer(engines):
    swap = {"call": "p.Meeting.swap", "at_once": True, "value": "*"}
    both = case(swap | {"args": ["first"]}, swap | {"args": ["second"]}, java=[MEETING])
    result = runner.run(both, engines("felix"))
    assert [step.observed for step in result.steps] == ["'second'", "'first'"]


@pytest.mark.parametrize(
    ("step", "complaint"),
    [
        ({"read": "a", "via": "for-name"}, "via should be one of: resource, "),
        ({"load": "a", "via": "stream"}, "via should be one of: load, "),
        ({"read": "a", "at_once": True}, "needs another next to it"),
        ({"package": "p.X", "attribute": "Version"}, "'Implementation-Version'"),
        ({"list_resources": "/", "options": ["deep"]}, "'recurse' or 'local'"),
        (LIST | {"pattern": "*"}, "takes no pattern"),
        (LIST | {"value": []}, "not-found"),
    ],
)
def test_a_mistake_in_a_step_is_named(step, complaint):
    with pytest.raises(InputError, match=complaint):
        case({"value": "a"} | step)


def test_half_a_byte_is_refused():
    with pytest.raises(InputError, match=r"files\.a: hex should be pairs"):
        case({"read": "a", "value": "a"}, files={"a": {"hex": "caf"}})
