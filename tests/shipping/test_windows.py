"""Each command once, with Python and Java for Windows under Wine."""

import contextlib
import json
import shutil
import time

import psutil
import pytest

from applications import Applications
from programs import jar
from support import bundle, cli, cli_json, war, write
from wholoaded import Jar
from wine import Windows, on_z

pytestmark = [pytest.mark.wine, pytest.mark.skipif(not shutil.which("wine"), reason="needs Wine")]

SOURCES = {
    "app.Main": """public class Main { public static void main(String[] words) throws Exception {
        lib.Tool.run();
        if (words.length > 0) {
          System.out.println(java.lang.management.ManagementFactory.getRuntimeMXBean().getName());
          System.in.read(); } } }""",
    "lib.Tool": "public class Tool { public static void run() {} }",
}
CASES = {
    "osgi/imports/export-needs-an-import": "pass",
    "tomcat/reload/removed-jar-is-noticed": "pass",
    "tomcat/reload/removed-jar-uncovers-the-parent": "unsupported",
    "jvm/jars/class-path-header-has-no-wildcards": "pass",
    "datax/discovery/job-names-its-plugins": "pass",
    "boot/jar/classes-and-nested-jars-share-a-loader": "pass",
    "karaf/deployers/plain-jar-is-wrapped": "pass",
}
WHOLOADED = ("-m", "wholoaded")


@pytest.fixture(scope="module")
def windows(tmp_path_factory):
    with contextlib.closing(Windows(tmp_path_factory.mktemp("windows"))) as started:
        yield started


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """With app.jar, and a tool.jar that suits it in new/ and one that does not in old/."""
    built = Applications(tmp_path_factory, SOURCES, {"lib.Tool": "public class Tool {}"})
    made = tmp_path_factory.mktemp("my files é")
    jar(made / "app.jar", built.content(["app.Main"]), Main_Class="app.Main")
    for name, content in (("new", built.content(["lib.Tool"])), ("old", built.earlier("lib.Tool"))):
        (made / name).mkdir()
        jar(made / name / "tool.jar", content)
    return made


def errors(report):
    return [(x["kind"], x["name"]) for x in report["findings"] if x["severity"] == "error"]


def test_a_case_holds_on_each_runtime(windows):
    results = windows.json("check", *CASES, "--jobs=2")["results"]
    outcomes = {each["case"]: each["outcome"] for each in results}
    assert (len(results), outcomes) == (len(CASES) + 1, CASES)


def test_a_base_gives_the_answers_that_it_does_on_linux(windows, tmp_path):
    files = {
        "conf/server.xml": "<Server><Service><Engine><Host/></Engine></Service></Server>",
        "webapps/商店.war": war("p.Own", files={"WEB-INF/lib/a.jar": Jar(classes=["p.X"])}),
        "lib/b.jar": Jar(classes=["p.X", "p.Common"]),
        "extra/c.jar": Jar(classes=["q.Early"]),
        "bin/setenv.bat": b'@echo off\r\nset "CLASSPATH=%CATALINA_BASE%\\extra\\c.jar"\r\n',
    }
    base = write(tmp_path / "the café", files)
    names = ("p.Own", "p.X", "p.Common", "q.Early")
    there = windows.json("which", *names, "--in", on_z(base))["observations"]
    assert there == cli_json("which", *names, "--in", base)["observations"]
    assert there[-1]["source"] == "the café/extra/c.jar"


def test_a_name_that_java_cannot_be_given_is_named(windows, tmp_path):
    write(tmp_path, {"商店.jar": Jar(classes=["p.X"])})
    done = windows.run(windows.python, *WHOLOADED, "scan", "商店.jar", cwd=tmp_path)
    assert (done.returncode, "which the code page lacks" in done.stderr) == (3, True)


def test_a_baseline_holds_on_the_other_system(windows, folder, tmp_path):
    paths = ("app.jar", "old/tool.jar")
    ours, theirs = tmp_path / "linux.json", tmp_path / "windows.json"
    cli("scan", *paths, "--save", ours, cwd=folder)
    assert errors(windows.json("scan", *paths, cwd=folder, status=1))
    windows.json("scan", *paths, "--baseline", on_z(ours), "--save", on_z(theirs), cwd=folder)
    cli_json("scan", *paths, "--baseline", theirs, cwd=folder)
    assert b"\r" not in theirs.read_bytes()


def test_a_diff_starts_both_sides_and_its_command_runs_in_cmd(windows, folder, tmp_path):
    sides = ("app.jar", "new\\tool.jar", "--new-path=app.jar", f"--new-path={on_z(folder)}\\old")
    output = f"--output=json:{on_z(tmp_path)}\\report.json"
    words = ("diff", *sides, "--old=jvm", "--new=jvm", "--start", output)
    assert windows.run(windows.python, *WHOLOADED, *words, cwd=folder).returncode == 1
    changes = json.loads((tmp_path / "report.json").read_bytes())["changes"]
    [command] = {each["command"] for each in changes if each["name"] == "lib.Tool"} - {None}
    write(folder, {"paste.bat": f"@python -m {command}\r\n".encode("cp437")})
    assert "old/tool.jar" in windows.run("cmd", "/c", "paste.bat", cwd=folder).stdout


def test_watch_and_explain_find_what_was_thrown(windows, folder):
    java = ("java", "-cp", "app.jar;old\\tool.jar", "app.Main")
    seen = windows.json("watch", "--", *java, cwd=folder, status=1)
    assert ("missing-member", "lib.Tool") in errors(seen)
    write(folder, {"app.log": windows.run(windows.java, *java[1:], cwd=folder).stderr})
    told = windows.json("explain", "app.log", "--in=app.jar", "--in=old", cwd=folder, status=1)
    assert errors(told) == [("missing-member", "lib.Tool")]


def test_fix_removes_the_copy_that_hides_the_right_one(windows, folder):
    [fix] = windows.json("fix", "app.jar", "old", "new", cwd=folder, status=1)["fixes"]
    assert fix["verified"]


def test_a_running_jvm_is_asked(windows, folder):
    words = ("-cp", "app.jar;new\\tool.jar", "app.Main", "wait")
    with windows.start(windows.java, *words, cwd=folder) as jvm:
        pid = jvm.stdout.readline().partition("@")[0]
        [seen] = windows.json("which", "lib.Tool", "--pid", pid)["observations"]
    assert (seen["source"], seen["source_verified"]) == (f"Z:{folder}/new/tool.jar", True)


def test_a_class_path_may_be_longer_than_a_command_line(windows, tmp_path):
    write(tmp_path, {f"{n:0>100}.jar": Jar(classes=[f"p.X{n}"]) for n in range(300)})
    asked = windows.json("which", "p.X299", "--in", on_z(tmp_path), "--on=jvm", "--launcher=java")
    assert asked["observations"][0]["loader"] == "app"


def test_the_pytest_plugin_runs(windows, tmp_path):
    test = """
import wholoaded

def test_it():
    with wholoaded.Runtime("felix") as felix, felix.deploy("a.jar") as app:
        assert app.load("p.X").loader == "bundle:a@1.0.0"
"""
    case = 'title = "A"\nruntime = "jvm"\nsource = "A"\nloaders.a.classes = ["p.X"]\n'
    case += 'steps = [{ load = "p.X", from = "a", defined_by = "custom:a" }]'
    files = {"test_a.py": test, "a.jar": bundle("a", classes=["p.X"]), "test_b.toml": case}
    done = windows.run(windows.python, "-m", "pytest", "-q", cwd=write(tmp_path, files))
    assert "2 passed" in done.stdout, done.stdout


def test_a_jvm_ends_with_a_harness_that_is_killed(windows):
    script = """import os, wholoaded
app = wholoaded.Runtime("tomcat").deploy(wholoaded.Setup())
print("ready", flush=True)
input()
os._exit(9)"""
    with windows.start(windows.python, "-c", script) as harness:
        assert harness.stdout.readline() == "ready\n"
        [jvm] = [
            each for each in psutil.process_iter(["cmdline", "environ"]) if _is_ours(each, windows)
        ]
        harness.stdin.write("\n")
    deadline = time.monotonic() + 10
    while jvm.is_running() and jvm.status() != psutil.STATUS_ZOMBIE:
        assert time.monotonic() < deadline
        time.sleep(0.1)


def _is_ours(process, windows):
    prefix = (process.info["environ"] or {}).get("WINEPREFIX")
    is_tomcat = "Bootstrap" in " ".join(process.info["cmdline"] or ())
    return is_tomcat and prefix == windows.variables["WINEPREFIX"]
