"""The plugin as it is installed, in pytest processes of their own."""

import re
import subprocess
import sys

import pytest

from support import ROOT, only_whole
from wholoaded.families.osgi.releases import FELIX
from wholoaded.provision import releases

ASKS = """
from wholoaded import Bundle, Setup

SETUP = Setup(bundles={
    "lib": Bundle(headers={"Export-Package": "p"}, classes=["p.X"]),
    "app": Bundle(headers={"Import-Package": "p"}, classes=["p.X"]),
})
"""
CASE = """
title = "A bundle defines its own class"
runtime = "osgi"
{extra}
[bundles.app]
classes = ["p.X"]

[[steps]]
load = "p.X"
defined_by = "{loader}"
"""
DEVIATION = """
[[deviations]]
case = "{case}"
runtime = "felix"
instead = [{{ step = 1, defined_by = "bundle:app" }}]
reason = "It does so on purpose."
"""


def collected(pytester, *arguments):
    lines = pytester.runpytest_subprocess("--collect-only", "-q", *arguments).outlines
    return [line.partition("::")[2] for line in lines if "::" in line]


def test_it_costs_nothing_until_it_is_used(pytester):
    pytester.makepyprojecttoml("[tool.other]\nruntime = 'python'")
    pytester.makepyfile("""
        import sys, pytest

        @pytest.fixture
        def jvm():
            return "the project's own"

        def test_modules(jvm):
            heavy = ("wholoaded", "jpype", "msgspec", "requests", "click")
            loaded = {name for name in sys.modules if name.startswith(heavy)}
            assert loaded == {"wholoaded", "wholoaded.pytest_plugin"}
            assert jvm == "the project's own"
    """)
    pytester.runpytest_subprocess().assert_outcomes(passed=1)


def test_a_marker_beats_the_flag_which_beats_the_ini_file(pytester):
    pytester.makepyfile("""
        import pytest

        def test_a(osgi): pass
        def test_b(tomcat, datax): pass

        @pytest.mark.wholoaded_on("felix@5.6.12")
        def test_c(osgi): pass
    """)
    marked = "test_c[felix@5.6.12]"
    assert collected(pytester) == [
        "test_a[felix]",
        "test_a[equinox]",
        "test_b[tomcat-datax]",
        marked,
    ]
    pytester.makeini("[pytest]\nwholoaded_on = equinox@3.18.0 tomcat@9.0")
    assert collected(pytester) == ["test_a[equinox@3.18.0]", "test_b[tomcat@9.0-datax]", marked]
    flagged = collected(pytester, "--wholoaded-on", "felix@6.0.5")
    assert flagged == ["test_a[felix@6.0.5]", "test_b[tomcat@9.0-datax]", marked]


def test_an_unknown_runtime_is_a_message(pytester):
    pytester.makepyfile("def test_a(osgi): pass")
    result = pytester.runpytest_subprocess("--wholoaded-on", "jetty")
    result.assert_outcomes(errors=1)
    result.stdout.fnmatch_lines(["*jetty*"])
    result.stdout.no_fnmatch_line("*specs.py*")


def test_jvms_are_reused_and_loaders_are_fresh(pytester):
    pytester.makepyfile("""
        import psutil, pytest
        from wholoaded import Loader, Setup

        workers = set()

        @pytest.mark.parametrize("round", range(3))
        def test_again(jvm, round):
            app = jvm.deploy(Setup(loaders={"a": Loader(classes=["p.X"])}))
            assert app.load("p.X", "a", via="loaded").error
            assert app.load("p.X", "a").loader == "custom:a"
            workers.update(x.pid for x in psutil.Process().children() if x.name() != "sh")
            assert len(workers) == 1
    """)
    pytester.runpytest_subprocess().assert_outcomes(passed=3)


def test_a_failed_assertion_shows_the_explanation(pytester):
    pytester.makepyfile(
        ASKS
        + """
def test_in_place(osgi):
    assert osgi.deploy(SETUP).load("p.X", "app").loader == "bundle:app@0.0.0"

def test_by_name(osgi):
    app = osgi.deploy(SETUP)
    seen, other = app.load("p.X", "app"), app.load("p.Unrelated", "app")
    assert seen.source == "app.jar"
"""
    )
    result = pytester.runpytest_subprocess("--wholoaded-on", "felix", "--show-capture=no")
    result.assert_outcomes(failed=2)
    section = [
        "*- wholoaded -*",
        "*source  lib.jar",
        "*rule    import-package*",
        "*lost    app.jar",
    ]
    result.stdout.fnmatch_lines([*section, *section])
    result.stdout.no_fnmatch_line("p.Unrelated from*")


def test_case_files_are_tests_and_deviations_strict_xfails(pytester):
    pytester.makefile(
        ".toml",
        holds=CASE.format(extra="", loader="bundle:app"),
        wrong=CASE.format(extra="", loader="app"),
        known=CASE.format(extra="", loader="app"),
        mended=CASE.format(extra="", loader="bundle:app"),
        later=CASE.format(extra='versions = ">=99"', loader="app"),
        deviations=DEVIATION.format(case="known") + DEVIATION.format(case="mended"),
    )
    result = pytester.runpytest_subprocess("--wholoaded-on", "felix", "-rx")
    result.assert_outcomes(passed=1, failed=2, xfailed=1, skipped=1)
    result.stdout.fnmatch_lines(["*no longer happens*", "*expected app", "XFAIL*on purpose*"])


def test_a_mistake_in_a_case_file_is_a_collection_error(pytester):
    pytester.makefile(".toml", typo=CASE.format(extra="levle = 1", loader="app"))
    result = pytester.runpytest_subprocess()
    result.assert_outcomes(errors=1)
    result.stdout.fnmatch_lines(["*typo.toml: levle: unknown key*"])


def test_the_catalogue_runs_against_a_local_build_under_xdist(pytester):
    pytester.makepyfile("def test_not_asked_for(): assert False")
    jar = pytester.path / "my build.jar"
    jar.write_bytes(releases.fetch(FELIX, "7.0.5", offline=False).read_bytes())
    arguments = ["--wholoaded-catalogue", "--wholoaded-on=felix@./my build.jar", "-k", "dynamic"]
    wanted = len(collected(pytester, *arguments))
    outcomes = pytester.runpytest_subprocess(*arguments, "-n", "2").parseoutcomes()
    assert outcomes["passed"] + outcomes.get("xfailed", 0) == wanted > 5


def test_it_works_beside_a_jpype_jvm_of_the_projects_own(pytester):
    pytester.makeconftest("import jpype\njpype.startJVM()")
    pytester.makepyfile(
        ASKS
        + """
def test_both(osgi):
    import jpype
    assert osgi.deploy(SETUP).load("p.X", "app").loader == "bundle:lib@0.0.0"
    assert jpype.JClass("java.lang.String")("own").length() == 3
"""
    )
    pytester.runpytest_subprocess().assert_outcomes(passed=2)


EXAMPLES = [
    pytest.param(code, id=f"{page.name}-{number}")
    for page in (ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md")))
    for number, code in enumerate(re.findall(r"(?s)```python\n(.*?)```", page.read_text("utf-8")))
]


@pytest.mark.parametrize("code", EXAMPLES)
def test_an_example_in_the_docs_runs(pytester, code):
    file = pytester.makepyfile(test_example=code)
    if "def test_" in code:
        assert set(pytester.runpytest_subprocess(file).parseoutcomes()) == {"passed"}
    else:
        assert subprocess.run([sys.executable, file]).returncode == 0


@pytest.mark.parametrize("version", [only_whole("6.2.5"), "7.0.1"])
def test_an_old_pytest_with_pluggy_1_0_runs(pytester, monkeypatch, tmp_path_factory, version):
    old = tmp_path_factory.mktemp("old")
    install = [sys.executable, "-m", "pip", "install", "--quiet", "--no-compile", f"--target={old}"]
    subprocess.run([*install, f"pytest=={version}", "pluggy==1.0.0"], check=True)
    monkeypatch.setenv("PYTHONPATH", str(old))
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")  # The other plugins are too new.
    ours = "def test_it(jvm):\n  assert jvm.deploy(Setup()).load('java.io.File').loader == 'app'"
    pytester.makepyfile(
        test_plain="def test_passes(): pass\ndef test_fails(): assert 0",
        test_ours=f"from wholoaded import Setup\n{ours}",
    )
    plain = pytester.runpytest_subprocess("-pwholoaded.pytest_plugin", "test_plain.py")
    plain.stdout.fnmatch_lines([f"*pytest-{version}*pluggy-1.0.0*"])
    plain.assert_outcomes(passed=1, failed=1)
    used = pytester.runpytest_subprocess("-pwholoaded.pytest_plugin", "test_ours.py")
    used.stdout.fnmatch_lines(["*need pytest 7*" if version < "7" else "*loader  bootstrap*"])
