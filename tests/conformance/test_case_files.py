"""Case files as people write them, save them and get them wrong."""

import re
from pathlib import Path

import pytest

from support import ROOT, cli, cli_json, write
from wholoaded.conformance import cases, runner
from wholoaded.model.errors import InputError

SAMPLE = """\
title = "An imported package hides the bundle's own copy"
runtime = "osgi"
level = "required"        # required by a specification | documented by the vendor | unspecified
source = "OSGi Core R8, 3.9.4, step 3"

[bundles.lib]
headers = { Export-Package = "p" }
classes = ["p.X"]

[bundles.app]
headers = { Import-Package = "p" }
classes = ["p.X", "p.Own"]

[[steps]]
load = "p.X"
from = "app"
defined_by = "bundle:lib"

[[steps]]
load = "p.Own"
from = "app"
raises = "java.lang.ClassNotFoundException"
"""
DEVIATION = """\
[[deviations]]
case = "sample"
runtime = "equinox"
instead = [{ step = 2, defined_by = "bundle:app" }]
reason = "It looks further."
"""
EXPECTATION = 'defined_by = "bundle:lib"'


def refusal(folder, files):
    with pytest.raises(InputError) as refused:
        cases.load([write(folder, files)])
    return str(refused.value)


def test_the_sample_runs_as_written_on_both_frameworks(tmp_path):
    report = cli_json("check", write(tmp_path, {"我的 cases/sample.toml": SAMPLE}))
    assert [
        (each["case"], each["runtime"].partition("@")[0], each["outcome"])
        for each in report["results"]
    ] == [("我的 cases/sample", "felix", "pass"), ("我的 cases/sample", "equinox", "pass")]


def test_the_manuals_case_passes(engines):
    manual = ROOT / "docs/guides/test-a-release.md"
    text = re.search(r"```toml\n(.*?)```", manual.read_text(encoding="utf-8"), re.S)[1]
    assert runner.run(cases.from_text(text, "manual", manual), engines("felix")).outcome == "pass"


@pytest.mark.parametrize(("start", "newline"), [("\ufeff", "\n"), ("", "\r\n"), ("\ufeff", "\r\n")])
def test_a_bom_or_crlf_changes_nothing(tmp_path, start, newline):
    files = {"sample.toml": SAMPLE + '[files]\n"a.txt" = """\none\ntwo"""\n'}
    files["deviations.toml"] = DEVIATION
    clean = cases.load([write(tmp_path, files)])
    write(tmp_path, {name: start + text.replace("\n", newline) for name, text in files.items()})
    assert cases.load([tmp_path]) == clean


def test_another_encoding_is_named_as_the_cause(tmp_path):
    (tmp_path / "sample.toml").write_text(SAMPLE, encoding="utf-16")
    assert "sample.toml is not UTF-8" in refusal(tmp_path, {})


def test_what_other_programs_leave_in_the_folder_is_passed_over(tmp_path):
    strays = [".DS_Store", "._sample.toml", ".venv/lib/pyproject.toml", "a.toml/README.md"]
    write(tmp_path, {"sample.toml": SAMPLE} | dict.fromkeys(strays, "\0"))
    assert [case.info.id for case in cases.load([tmp_path])] == ["sample"]


def test_a_suffix_in_capitals_is_a_case_too(tmp_path):
    write(tmp_path, {"a.toml": SAMPLE, "b.TOML": SAMPLE})
    assert [case.info.id for case in cases.load([tmp_path])] == ["a", "b"]


@pytest.mark.parametrize(
    ("right", "wrong", "key", "allowed"),
    [
        ("title =", "titel =", "titel", "title, runtime, level"),
        ('runtime = "osgi"', "", "runtime", "required"),
        ('"osgi"', '"jetty"', "runtime", "'felix', 'equinox', 'tomcat'"),
        ('"required"', '"must"', "level", "'required', 'documented' or 'unspecified'"),
        ('level = "required"', "format = 2", "format", "1"),
        ('level = "required"', 'versions = "~7"', "versions", ">=9.0.97,<10"),
        ('classes = ["p.X"]', 'class = ["p.X"]', "bundles.lib.class", "headers, classes"),
        ('classes = ["p.X"]', 'classes = "p.X"', "bundles.lib.classes", "a list"),
        ('{ Export-Package = "p" }', '"Export-Package: p"', "bundles.lib.headers", "a table"),
        ('Export-Package = "p"', "Bundle-Version = 1.2", "headers.Bundle-Version", "string"),
        ('classes = ["p.X"]', 'files."a.jar".clases = []', 'files."a.jar".clases', "classes"),
        ('classes = ["p.X"]', 'files.a.txt = "text"', "files.a.txt", "quotes"),
        ('load = "p.Own"', 'lode = "p.Own"', "steps[2].lode", "load, call"),
        ('load = "p.Own"', "", "steps[2]", "exactly one of: load, call"),
        ('load = "p.Own"', 'cast = "p.Own"', "steps[2]", "needs: to, in"),
        (EXPECTATION, 'via = "forName"', "steps[1]", "load, for-name, context"),
        (EXPECTATION, 'to = "lib"', "steps[1]", "takes no to"),
        (EXPECTATION, "defined_by = 1", "steps[1].defined_by", "string"),
        (EXPECTATION, "value = 1.0", "steps[1].value", "string"),
        (EXPECTATION, f'{EXPECTATION}\nraises = "x"', "steps[1]", "raises has no defined_by"),
        (EXPECTATION, f"one_of = [{{ {EXPECTATION} }}, {{}}]", "steps[1]", "defined_by, source"),
        (EXPECTATION, "one_of = [{ loader = 'x' }]", "steps[1].one_of[1].loader", "defined_by"),
        (EXPECTATION, "when = [{ raises = 'x' }]", "steps[1].when[1]", "runtime, versions or jdk"),
        ("[[steps]]", "[[step]]", "step", "steps"),
        ('load = "p.Own"', 'reload = "app"', "steps[2].reload", "resolve, update, refresh"),
    ],
)
def test_a_mistake_names_the_file_the_key_and_what_is_allowed(tmp_path, right, wrong, key, allowed):
    message = refusal(tmp_path, {"sample.toml": SAMPLE.replace(right, wrong)})
    parts = map(re.escape, (str(tmp_path / "sample.toml"), key, allowed))
    assert re.search("{}: .*{}: .*{}".format(*parts), message), message


def test_every_mistake_is_told_at_once(tmp_path):
    wrong = SAMPLE.replace("title", "titel").replace('["p.X"]', "[1]")
    keys = re.findall(r"sample\.toml: (\S+):", refusal(tmp_path, {"sample.toml": wrong}))
    assert sorted(keys) == ["bundles.lib.classes[1]", "titel", "title"]


def test_a_number_or_a_switch_may_be_in_quotes(tmp_path):
    quoted = SAMPLE.replace("[bundles.lib]", '[bundles.lib]\nrelease = "11"\npacked = "false"')
    [case] = cases.load([write(tmp_path, {"sample.toml": quoted})])
    assert (case.table.bundles["lib"].release, case.table.bundles["lib"].packed) == (11, False)


def test_jars_that_nest_without_end_are_refused(tmp_path):
    nested = SAMPLE.replace("[bundles.lib]", f"[bundles.lib]\n{'files.a.' * 300}release = 8")
    assert "nests too deeply" in refusal(tmp_path, {"sample.toml": nested})


def test_the_units_of_another_family_are_refused(tmp_path):
    message = refusal(tmp_path, {"sample.toml": SAMPLE.replace("[bundles.lib]", "[webapps.lib]")})
    assert re.search(r"(?s)sample\.toml: .*cannot hold webapps.*It takes bundles", message)


def test_broken_toml_names_the_line(tmp_path):
    message = refusal(tmp_path, {"sample.toml": SAMPLE.replace('"osgi"', "osgi")})
    assert re.search(r"sample\.toml is not TOML.*line 2", message)


def test_a_case_that_expects_nothing_must_say_so(tmp_path):
    silent = re.sub(r"(defined_by|raises) = .*", "", SAMPLE)
    assert 'level = "unspecified"' in refusal(tmp_path, {"sample.toml": silent})


@pytest.mark.parametrize(
    ("right", "wrong", "complaint"),
    [
        ('from = "app"', 'from = "ap"', "no unit called ap. The units are: lib@0.0.0, app@0.0.0"),
        ('from = "app"', "", "Say which unit to ask"),
        ('classes = ["p.X"]', 'classes = ["p/X.class"]', "does not declare a class"),
        ('classes = ["p.X"]', 'compiled = ["p.X"]', "notes.Notes"),
        ('classes = ["p.X"]', 'fixture = "absent"', "datax-reader"),
        ('classes = ["p.X"]', 'files."../a" = ""', "leads out of its folder"),
    ],
)
def test_a_mistake_that_only_a_run_shows_names_the_file(engines, right, wrong, complaint):
    case = cases.from_text(SAMPLE.replace(right, wrong), "sample", Path("sample.toml"))
    with pytest.raises(InputError, match=rf"(?s)^sample\.toml: .*{re.escape(complaint)}"):
        runner.run(case, engines("felix"))


def test_a_mistake_ends_the_command_with_status_2(tmp_path):
    done = cli("check", write(tmp_path, {"sample.toml": SAMPLE.replace("title", "titel")}))
    assert (done.returncode, done.stdout) == (2, "")
    assert "sample.toml: titel: unknown key" in done.stderr


def test_a_missing_or_empty_folder_is_refused(tmp_path):
    assert "Found no case" in refusal(tmp_path, {})
    with pytest.raises(InputError, match="absent does not exist"):
        cases.load([tmp_path / "absent"])


@pytest.mark.parametrize(
    ("right", "wrong", "complaint"),
    [
        ('"sample"', '"simple"', "lists 'simple', but there is no"),
        ("step = 2", "step = 3", "has no step 3"),
        (', defined_by = "bundle:app"', "", "say what the step gives"),
        ('"It looks further."', '""', "needs a runtime, a reason"),
        ("reason", "why", "deviations[1].why: unknown key"),
    ],
)
def test_a_mistake_in_a_deviation_is_named(tmp_path, right, wrong, complaint):
    files = {"sample.toml": SAMPLE, "deviations.toml": DEVIATION.replace(right, wrong)}
    message = refusal(tmp_path, files)
    assert complaint in message
    assert "deviations.toml" in message


@pytest.mark.parametrize("given", [".", "osgi", "osgi/imports", "osgi/imports/sample.toml"])
def test_deviations_above_a_case_apply_however_it_is_named(tmp_path, given):
    listed = DEVIATION.replace('"sample"', '"imports/sample"')
    write(tmp_path, {"osgi/imports/sample.toml": SAMPLE, "osgi/deviations.toml": listed})
    [case] = cases.load([tmp_path / given])
    assert [each.reason for each in case.deviations] == ["It looks further."]


def test_two_cases_never_share_an_id(tmp_path):
    write(tmp_path, {"a/sample.toml": SAMPLE, "b/sample.toml": SAMPLE})
    assert len(cases.load([tmp_path / "a", tmp_path / "a/sample.toml"])) == 1
    with pytest.raises(InputError, match=r"a/sample\.toml and .*b/sample\.toml"):
        cases.load([tmp_path / "a", tmp_path / "b"])
