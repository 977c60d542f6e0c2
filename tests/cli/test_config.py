"""wholoaded.toml."""

import importlib
from pathlib import Path

import pytest

from results import holding
from support import cli, cli_json, noted, write
from wholoaded import InputError, Jar, Options
from wholoaded.conformance import cases

CONFIG = """\ufeff
paths = ["target/shop.war", "mvn:com.acme:lib:1"]\r
on = "tomcat@servers/home+jdk=jdk"
baseline = "基线.json"
start = true
get = ["/items"]
jobs = 3
properties = { "a.b" = "1", c = "2" }
"""
PATHS = (Path("../target/shop.war"), Path("mvn:com.acme:lib:1"))


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Runs a command in a folder below the file, and gives what it asks of the analysis."""
    monkeypatch.chdir(write(tmp_path, {".git": "", "below/a": ""}) / "below")
    calls = []

    def note(*arguments, **keywords):
        calls.append((*arguments, keywords) if keywords else arguments)
        return holding("x")["check"]

    monkeypatch.setattr("wholoaded.cli.scan.scan_files", note)
    monkeypatch.setattr("wholoaded.analysis.diffing.of_files", note)

    def start(text, name, *flags):
        (tmp_path / "wholoaded.toml").write_text(text, "utf-8", newline="")
        command = importlib.import_module(f"wholoaded.cli.{name}").command
        command.main(list(flags), standalone_mode=False)
        return calls.pop()

    return start


def test_paths_start_at_the_file(run, capsys):
    options = Options({"a.b": "1", "c": "2"}, start=True, get=("/items",))
    runtime = "tomcat@../servers/home+jdk=../jdk"
    assert run(CONFIG, "scan") == (PATHS, runtime, options, 3, Path("../基线.json"), None, False)
    assert "Note: Took the settings in ../wholoaded.toml." in capsys.readouterr().out


def test_flags_override_it(run):
    flags = ("a.jar", "--on=jvm", "--no-start", "--set=c=3", "--jobs=1", "--baseline=b.json")
    options = Options({"a.b": "1", "c": "3"})
    assert run(CONFIG, "scan", *flags) == (
        (Path("a.jar"),),
        "jvm",
        options,
        1,
        Path("b.json"),
        None,
        False,
    )
    assert run(CONFIG, "scan", "a.jar", "--no-config")[1:3] == (None, Options())


def test_the_first_baseline_can_be_saved(run):
    assert run(CONFIG, "scan", "--save=../基线.json")[4] is None
    Path("../基线.json").touch()
    assert run(CONFIG, "scan", "--save=../基线.json")[4] == Path("../基线.json")


RUNTIMES = 'paths = ["n"]\non = "jvm"\nold = "felix"\nnew = "equinox"'
VERSIONS = 'paths = ["n"]\nold_paths = ["o"]\non = "jvm"'


@pytest.mark.parametrize(
    ("text", "flags", "wanted"),
    [
        (RUNTIMES, "", "../n  felix equinox"),
        (RUNTIMES, "--new=felix@7", "../n  felix felix@7"),
        (RUNTIMES, "a", "a  felix equinox"),
        (RUNTIMES, "a b", "a,b  jvm"),
        (VERSIONS, "", "../o ../n jvm"),
        (VERSIONS, "--new-path=b --on=felix", "../o b felix"),
        (VERSIONS, "--old=felix --new=equinox", "../o ../n felix equinox"),
        (VERSIONS, "--base=main", "../n  jvm main"),
        ("", "--base=main", ".  main"),
        ('paths = ["a", "b"]', "", " "),
    ],
)
def test_what_a_diff_compares(run, text, flags, wanted):
    *sides, given = run(text, "diff", *flags.split())
    more = filter(None, map(given.get, ("on", "old", "new", "base")))
    assert " ".join((*(",".join(map(str, each)) for each in sides), *more)) == wanted


def test_its_reports_are_written_beside_the_terminals_unless_a_flag_names_one(run, capsys):
    text = 'paths = ["a"]\noutput = ["a.json", "markdown:summary"]'
    run(text, "scan", "--format=json")
    assert capsys.readouterr().out.startswith("{") and not Path("../a.json").exists()
    run(text, "scan")
    assert "Note:" in capsys.readouterr().out
    assert [Path("..", each).read_text()[0] for each in ("a.json", "summary")] == ["{", "#"]


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ('basline = "a"', r"wholoaded\.toml: basline: unknown key\. Allowed here: .*baseline"),
        ('[scan]\npaths = ["a"]', "scan: unknown key"),
        ('paths = "a"', "paths: should be a list"),
        ('paths = [""]', r"paths\[1\]"),
        ('fail_on = "info"', "fail_on: should be 'error' or 'warning'"),
        ("jobs = 0", "jobs: should be greater"),
        ("paths = [", "is not TOML"),
    ],
)
def test_a_mistake_is_an_error(run, text, complaint):
    with pytest.raises(InputError, match=complaint):
        run(text, "scan", "a.jar")


def test_a_file_outside_the_checkout_is_not_read(run):
    Path("../.git").rename(".git")
    assert run("start = true", "scan", "a.jar")[2] == Options()
    assert run("start = true", "scan", "a.jar", "--config=../wholoaded.toml")[2].start


def test_a_bare_scan_is_the_gate_and_which_asks_the_same_files(tmp_path):
    files = {"a.jar": Jar(classes=["p.X"]), "b.jar": Jar(classes=["p.X extends java.lang.Thread"])}
    write(tmp_path, files | {"wholoaded.toml": 'paths = ["a.jar", "b.jar"]\nfail_on = "warning"'})
    report = cli_json("scan", cwd=tmp_path, status=1)
    assert {each["severity"] for each in report["problems"]} == {"warning"}
    assert noted(report["notes"], "wholoaded.toml") and noted(report["notes"], "fails on warnings")
    assert cli("scan", "--fail-on=error", cwd=tmp_path).returncode == 0
    assert cli_json("which", "p.X", cwd=tmp_path)["observations"][0]["source"] == "a.jar"
    assert cli_json("which", "p.X", "--in=b.jar", cwd=tmp_path)["notes"] == []


def test_it_is_no_case_file(pytester):
    case = 'title = "t"\nruntime = "jvm"\nsteps = [{ load = "p.X", defined_by = "app" }]'
    write(pytester.path, {"wholoaded.toml": CONFIG, "a.toml": case, "b/wholoaded.toml": case})
    assert [each.info.id for each in cases.load([pytester.path])] == ["a", "b/wholoaded"]
    listed = pytester.runpytest_inprocess("--collect-only", "-q", "--ignore=b")
    assert listed.ret == 0
    listed.stdout.no_fnmatch_line("*wholoaded.toml*")
