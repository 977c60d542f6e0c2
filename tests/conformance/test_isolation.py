"""One case's trouble is told in full, and costs no other case its verdict."""

from dataclasses import replace
from pathlib import Path

import pytest
import tomli_w

from wholoaded.conformance import cases, runner
from wholoaded.engine import session
from wholoaded.engine.engine import Engine
from wholoaded.model.options import Options

CODE = """package p;
public class Code {
  static final java.util.concurrent.CyclicBarrier BOTH = new java.util.concurrent.CyclicBarrier(2);
  public static String mark() { return String.valueOf(System.setProperty("mark", "left")); }
  public static void takeLocks(String first, String second) throws Exception {
    synchronized (first.intern()) {
      BOTH.await();
      synchronized (second.intern()) {}
    }
  }
}"""
LOAD = {"load": "p.X", "from": "app", "defined_by": "bundle:app"}
MARK = {"call": "p.Code.mark", "from": "app"}


def case(*steps, **bundle):
    head = {"title": "A case", "runtime": "osgi", "bundles": {"app": {"classes": ["p.X"]} | bundle}}
    return cases.from_text(tomli_w.dumps(head | {"steps": list(steps)}), "case", Path("case.toml"))


def outcomes(results):
    return [each.outcome for each in results]


def test_a_step_that_needs_a_failed_one_fails_too(engines):
    steps = {"keep": "old", "from": "app"}, {"same": "old", "from": "app", "value": True}
    result = runner.run(case(*steps, headers={"Import-Package": "gone"}), engines("felix"))
    assert [(step.verdict, step.observed) for step in result.steps] == [
        ("fail", "java.lang.ClassNotFoundException"),
        ("fail", "not-taken"),
    ]


def test_a_mistake_in_one_case_leaves_the_others_their_verdicts(engines):
    results = runner.run_all([case(LOAD | {"from": "ap"}), case(LOAD)], engines("felix"))
    assert outcomes(results) == ["error", "pass"]
    assert "no unit called ap" in results[0].message


def test_a_trace_of_an_earlier_case_fails_no_other_and_is_noted():
    report = runner.check([case(MARK | {"value": "null"}, java=[CODE])] * 2, ["felix"], Options())
    assert outcomes(report.cases) == ["pass", "pass"]
    assert ["had served other cases" in each for each in report.notes] == [True]


def test_a_trace_of_a_failed_case_lets_no_other_pass():
    needs_the_mark = case(MARK | {"value": "left"}, java=[CODE])
    assert outcomes(runner.check([needs_the_mark] * 2, ["felix"], Options()).cases) == ["fail"] * 2


@pytest.mark.parametrize(("expected", "outcome"), [("bundle:app", "pass"), ("app", "fail")])
def test_an_answer_that_cannot_be_explained_is_judged(engines, monkeypatch, expected, outcome):
    monkeypatch.setattr(session, "explain", lambda search: {}["wire"])
    result = runner.run(case(LOAD | {"defined_by": expected}), engines("felix"))
    assert (result.outcome, result.steps[0].observations[0].rule) == (outcome, "unexplained")


@pytest.mark.parametrize("launcher", ["jpype", "java"])
def test_a_deadlock_names_its_steps_and_shows_the_locks(launcher):
    take = {"call": "p.Code.takeLocks", "from": "app", "at_once": True}
    jam = case(LOAD, take | {"args": ["a", "b"]}, take | {"args": ["b", "a"]}, java=[CODE])
    with Engine("felix", Options(launcher=launcher)) as felix:
        jam = replace(jam, table=felix.supplier().supply(jam.table))  # javac needs its time.
        felix.options = replace(felix.options, timeout=12)
        result = runner.run(jam, felix)
    lines = [each.strip() for each in result.message.splitlines()]
    assert result.outcome == "error"
    assert lines[1:3] == [
        "In step 2: call p.Code.takeLocks from app args a, b",
        "In step 3: call p.Code.takeLocks from app args b, a",
    ]
    assert '"wholoaded-at-once-2": BLOCKED' in lines
    assert lines.count("at p.Code.takeLocks(Code.java:8)") == 2
    awaited = {each.partition("to lock ")[2] for each in lines if "waiting to lock" in each}
    assert len(awaited) == 2
    assert all(f"- locked {each}" in lines for each in awaited)
    assert "0x" not in result.message
