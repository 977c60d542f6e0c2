"""`--fail-on warning` fails on the warnings that a baseline, or the old side of a diff, lacks."""

import json
import shutil
from pathlib import Path

import pytest

import wholoaded
from applications import Applications, really
from support import ROOT, cli, noted, write
from wholoaded import Jar
from wholoaded.analysis.scanning import baseline_format

#: What the second release saved for `a.jar b.jar` here. Never write it again.
FORMAT_2 = ROOT / "tests/released/baseline-2.json"
JARS = {
    "a.jar": Jar(classes=["lib.Tool", "util.Text", "lib.Child extends lib.Gone"]),
    "b.jar": Jar(classes=["lib.Tool extends java.lang.Thread"]),
    "c.jar": Jar(classes=["util.Text extends java.lang.Thread"]),
}


@pytest.fixture(autouse=True)
def _project(tmp_path, monkeypatch):
    monkeypatch.chdir(write(tmp_path, JARS))


def gate(*jars):
    return wholoaded.scan(*jars, baseline="baseline.json", fail_on="warning")


def test_a_known_warning_is_accepted_and_a_new_one_fails_until_it_is_waived():
    assert (
        wholoaded.scan("a.jar", "b.jar", save="baseline.json", fail_on="warning").exit_status == 1
    )
    assert gate("a.jar", "b.jar").exit_status == gate("b.jar", "a.jar").exit_status == 0
    more = gate(*JARS)
    assert (more.exit_status, [each.findings[0].name for each in more.problems]) == (
        1,
        ["util.Text"],
    )
    assert wholoaded.scan(*JARS, baseline="baseline.json").exit_status == 0

    saved = json.loads(Path("baseline.json").read_text())
    saved["waivers"] = [{"name": "util.*", "reason": "The first copy is the right one."}]
    Path("baseline.json").write_text(json.dumps(saved))
    waived = gate(*JARS)
    assert waived.exit_status == 0 and not noted(waived.notes, "stale")


def test_the_saved_warnings_do_not_tell_the_winner():
    for name, order in ("one.json", "ab"), ("other.json", "ba"):
        wholoaded.scan(*(f"{each}.jar" for each in order), save=name)
    one, other = (
        baseline_format.read(Path(each)).units["app"] for each in ("one.json", "other.json")
    )
    assert one.warnings == other.warnings and "lib.Tool" in one.warnings["shadowed"]


def test_a_baseline_from_before_warnings_were_saved_opens_whole_and_can_be_saved_again():
    shutil.copy(FORMAT_2, "baseline.json")
    assert wholoaded.scan("a.jar", "b.jar", baseline="baseline.json").exit_status == 0
    assert gate("a.jar", "b.jar").exit_status == 1
    wholoaded.scan("a.jar", "b.jar", save="baseline.json")
    assert gate("a.jar", "b.jar").exit_status == 0
    saved = json.loads(Path("baseline.json").read_text())
    earlier = json.loads(FORMAT_2.read_text())
    assert saved["units"]["app"]["errors"] == earlier["units"]["app"]["dangling"]
    assert saved["units"]["app"]["supplies"]["jars"] == earlier["units"]["app"]["supplies"]["jars"]


def test_a_diff_fails_only_on_the_warnings_that_the_new_side_adds():
    def status(old, new, fail_on="warning"):
        sides = [[f"{each}.jar" for each in side] for side in (old, new)]
        return wholoaded.diff(*sides[0], new_paths=sides[1], fail_on=fail_on).exit_status

    assert (status("ab", "abc"), status("ab", "abc", "error"), status("abc", "ab")) == (1, 0, 0)


def test_watch_accepts_the_caught_error_that_its_baseline_has(tmp_path_factory):
    sources = {
        "app.Main": """public class Main { public static void main(String[] a) {
            try { lib.Tool.one(); } catch (LinkageError e) { System.err.println(e); }
            try { if (a.length > 0) lib.Tool.two(); } catch (LinkageError e) {} } }""",
        "lib.Tool": "public class Tool { public static void one() {} public static void two() {} }",
    }
    applications = Applications(tmp_path_factory, sources, {"lib.Tool": "public class Tool {}"})
    jars = applications("app.Main", {"lib.jar": [applications.earlier("lib.Tool")]})
    assert "NoSuchMethodError" in really(jars)

    def status(flag, *more):
        command = ["java", "-cp", ":".join(map(str, jars)), "app.Main", *more]
        return cli("watch", "--fail-on=warning", flag, "baseline.json", "--", *command).returncode

    assert [status("--save"), status("--baseline"), status("--baseline", "two")] == [1, 0, 1]
