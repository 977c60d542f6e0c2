"""`explain`: logs that real JVMs wrote, held against the same files and against healthy twins."""

import io
import json
import os
import re
import subprocess
import time
from contextlib import contextmanager

import pytest

import catalina
import faulty
import programs
from json_schema import validate
from programs import bundle, entry, jar
from support import COMMAND, cli, only_whole
from wholoaded import Options, reports
from wholoaded.analysis.logs import errors, explain
from wholoaded.analysis.scanning.application import Application
from wholoaded.archives import zips
from wholoaded.engine.engine import Engine
from wholoaded.engine.scratch import stage
from wholoaded.provision import jdks

MORE = {
    "steps.opens": """public class opens implements Runnable { public void run() {
        for (java.lang.reflect.Field each : String.class.getDeclaredFields())
            each.setAccessible(true); } }""",
    "steps.waits": """public class waits implements Runnable { public void run() {
        System.out.println("ready"); new java.util.Scanner(System.in).hasNext(); } }""",
}
MENDED = {"lib.Optional": "public class Optional {}"}
#: A scan names the member that cannot be used, where the JVM names only its class.
SUBJECTS = {step: subject for step, (_, subject, _) in faulty.EXPECTED.items()} | {
    "kind": "lib.Kind.use(): void",
    "hidden": "lib.Hidden.<init>(): void",
}
#: What happens in these depends on what the code does as it runs.
UNKNOWN = {"initializer", "reflection", "cast"}
DECIDED = [each for each in faulty.EXPECTED if each not in UNKNOWN]


@pytest.fixture(scope="module")
def applications(tmp_path_factory):
    return faulty.compiled(tmp_path_factory, MORE | MENDED)


@pytest.fixture(scope="module")
def broken(applications, tmp_path_factory):
    return faulty.jars(tmp_path_factory.mktemp("a 目录"), faulty.broken(applications, MORE))


@pytest.fixture(scope="module")
def healthy(applications, tmp_path_factory):
    content = applications.content([*faulty.SOURCES, *MORE, *MENDED])
    content["META-INF/services/lib.Codec"] = b""
    return faulty.jars(tmp_path_factory.mktemp("healthy"), content)


def java(class_path, *words, jdk=17):
    launcher = jdks.of_release(jdk, offline=False).java
    return [
        launcher,
        "-XX:TieredStopAtLevel=1",
        "-cp",
        os.pathsep.join(map(str, class_path)),
        *words,
    ]


def thrown(class_path, *steps, jdk=17):
    command = java(class_path, "app.Main", *(f"{each}!" for each in steps), jdk=jdk)
    variables = os.environ | {"LC_ALL": "C.UTF-8"}
    return subprocess.run(command, capture_output=True, env=variables).stderr


def log_of(content):
    return errors.of_stream(io.BufferedReader(io.BytesIO(content)), "app.log")


def explained(engine, content, *paths):
    return explain.in_files(log_of(content), Application(engine, paths))


def verdicts(report):
    return {each.verdict for each in report.logged}


@pytest.mark.parametrize("jdk", [8, only_whole(17), 25])
def test_each_error_is_confirmed_in_the_files_that_threw_it_and_not_in_their_twin(
    engines, broken, healthy, jdk
):
    log = thrown(broken, *DECIDED, jdk=jdk)
    report = explained(engines("jvm"), log * 2, *broken)
    assert [each.subject for each in report.findings] == [SUBJECTS[each] for each in DECIDED]
    assert {(f.severity, f.seen, f.unit) for f in report.findings} == {("error", True, "app")}
    assert {(each.verdict, each.count) for each in report.logged} == {("confirmed", 2)}
    assert report.exit_status == 1 and report.subjects == ("app.log", "app.jar and lib.jar")
    method = report.findings[0]
    assert (method.used_by, method.user_source) == ("steps.method.run", "app.jar")
    assert (method.holder, report.problems[0].culprits[0].source) == ("lib.jar", "lib.jar")

    twin = explained(engines("jvm"), log, *healthy)
    assert (twin.findings, twin.problems) == ((), ())
    assert "lib.Text loads in app, from lib.jar, and has trim(" in twin.logged[0].reasons[0]
    # Of a class that has failed before, JDK 8 says only that. What it met is then anyone's guess.
    assert verdicts(twin) == ({"not-thrown", "unknown"} if jdk == 8 else {"not-thrown"})
    assert twin.exit_status == (3 if jdk == 8 else 0)
    future = next(each for each in twin.logged if "lib/Future" in each.message)
    assert (f"--on jvm+jdk{jdk}" in future.advice) == (jdk != 17)


def test_the_twin_really_has_no_such_error(healthy):
    causes = re.findall(rb"Caused by: java\.\w+\.(\w+)", log := thrown(healthy, *DECIDED))
    assert causes == [b"NullPointerException", b"NoSuchElementException"] and b"Error" not in log


def test_only_what_is_in_the_log_is_reported_in_every_format(engines, broken):
    report = explained(engines("jvm"), thrown(broken, "again", "opens", "initializer"), *broken)
    assert [each.subject for each in report.findings] == ["lib.Lost", "java.lang.String"]
    assert report.findings[0].path == ("steps.again.run", "lib.Needy.<clinit>")
    assert "--add-opens=java.base/java.lang=ALL-UNNAMED" in report.problems[1].advice
    assert (report.exit_status, report.logged[2].verdict) == (1, "unknown")
    validate(json.loads(reports.render(report, "json")), "explain")
    for format_name in reports.FORMATS:
        text = reports.render(report, format_name)
        assert "lib.Lost" in text and "lib.Gone" not in text


def test_what_cannot_be_examined_never_passes(engines, broken):
    report = explained(engines("jvm"), thrown(broken, *UNKNOWN), *broken)
    assert (len(report.logged), verdicts(report), report.exit_status) == (3, {"unknown"}, 3)


@pytest.mark.whole
def test_a_start_runs_the_initializer_and_an_option_opens_the_package(broken):
    options = Options(start=True, jvm_options=("--add-opens=java.base/java.lang=ALL-UNNAMED",))
    with Engine("jvm", options) as engine:
        report = explained(engine, thrown(broken, "initializer", "opens"), *broken)
    assert [each.verdict for each in report.logged] == ["confirmed", "not-thrown"]
    assert "eighty" in report.findings[0].detail


def test_other_files_are_told_apart(engines, applications, broken, tmp_path):
    log = thrown(broken, "method", "missing")
    report = explained(engines("jvm"), log, broken[1])
    assert report.logged[0].reasons == ("The calling class, steps.method, is not in these files.",)
    assert report.exit_status == 3

    # The library is the same, but the callers no longer use what it lacks.
    idle = applications.content(["steps.number"])[entry("steps.number")]
    rebuilt = {entry("steps.method"): idle.replace(b"steps/number", b"steps/method")}
    report = explained(engines("jvm"), log, jar(tmp_path / "app.jar", rebuilt), broken[1])
    assert "But steps.method does not use that" in report.logged[0].reasons[0]
    assert report.exit_status == 3  # Nothing was looked up and found, so nothing is cleared.


@pytest.mark.parametrize("jdk", [8, only_whole(17)])
def test_the_launchers_error_is_traced_to_the_supertype(engines, broken, jdk):
    variables = os.environ | {"LC_ALL": "C.UTF-8"}
    log = subprocess.run(java(broken, "lib.Child", jdk=jdk), capture_output=True, env=variables)
    assert b"Could not find or load main class lib.Child" in log.stderr
    report = explained(engines("jvm"), log.stderr, *broken)
    assert [each.name for each in report.findings] == ["lib.Base"]


def test_the_command_reads_standard_input(broken, tmp_path):
    command = [*COMMAND, "explain", "-", "--in", *broken]
    done = subprocess.run(command, input=thrown(broken, "method"), capture_output=True)
    assert done.returncode == 1, done.stderr
    assert b"culprit  lib.jar" in done.stdout and b"in the log: 1 confirmed." in done.stdout
    (tmp_path / "quiet.log").write_text("Started.\n")
    done = cli("explain", tmp_path / "quiet.log", "--in", broken[0])
    assert done.returncode == 2 and "Found no class-loading error in quiet.log" in done.stderr
    assert "--in or --pid" in cli("explain", tmp_path / "quiet.log").stderr


@contextmanager
def waiting(class_path, steps, log):
    """A JVM that has run these steps, and lives on."""
    time.sleep(0.1)  # A process knows its start only to a tick of the clock.
    command = java(class_path, "app.Main", *(f"{each}!" for each in steps), "waits")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    variables = os.environ | {"LC_ALL": "C.UTF-8"}
    with (
        log.open("wb") as file,
        subprocess.Popen(command, stderr=file, env=variables, **pipes) as jvm,
    ):
        assert b"ready\n" in jvm.stdout
        yield jvm.pid


def test_a_running_jvm(broken, healthy, tmp_path):
    steps = ["method", "field", "missing", "abstracted", "future", "cast", "closed"]
    with waiting(broken, steps, tmp_path / "app.log") as pid:
        log = errors.read(tmp_path / "app.log")
        report = explain.in_process(log, pid, 60)
    assert [each.name for each in report.findings] == [
        f"lib.{each}" for each in ("Text", "Text", "Gone", "Square", "Future", "Twin")
    ]
    assert report.problems[0].culprits[0].source.endswith("/lib.jar")
    assert (report.exit_status, report.logged[-1].verdict) == (1, "unknown")
    validate(json.loads(reports.render(report, "json")), "explain")

    with waiting(healthy, steps[:-2], tmp_path / "twin.log") as pid:
        twin = explain.in_process(log, pid, 60)
    assert [each.verdict for each in twin.logged] == ["not-thrown"] * 5 + ["unknown"] * 2
    assert "steps.cast, is not loaded" in twin.logged[5].reasons[0] and twin.exit_status == 3


PAGE = """package {0}; import jakarta.servlet.http.*;
    @jakarta.servlet.annotation.WebServlet("/") public class Page extends HttpServlet {{
        protected void doGet(HttpServletRequest request, HttpServletResponse response) {{
            {1} }} }}"""
OWN = "WEB-INF/classes/"
#: The stock settings write a webapp's errors to another file, and from another thread.
ON_THE_CONSOLE = {"conf/logging.properties": b"handlers = java.util.logging.ConsoleHandler"}
WEBAPPS = {
    "cast": "((lib.Token) common.Pool.token()).toString();",
    "driver": 'common.Pool.load("org." + request.getMethod() + ".Driver");',
    "gone": "lib.Gone.run();",
}


@pytest.mark.whole
def test_tomcats_log_and_its_error_page(engines, tmp_path):
    classes = catalina.compiled(
        *(PAGE.format(*each) for each in WEBAPPS.items()),
        "package lib; public class Token {}",
        "package lib; public class Gone { public static void run() {} }",
        "package org.GET; public class Driver {}",
        """package common; public class Pool {
            public static Object token() { return new lib.Token(); }
            public static void load(String name) { try { Class.forName(name); }
                catch (ClassNotFoundException e) { throw new IllegalStateException(e); } } }""",
    )

    def packed(*names):
        return zips.pack({entry(each): classes[entry(each)] for each in names})

    def base(name, files):
        pages = {
            f"webapps/{e}/WEB-INF/classes/{e}/Page.class": classes[f"{e}/Page.class"]
            for e in WEBAPPS
        }
        pool = {"lib/pool.jar": packed("common.Pool", "lib.Token")}
        stage(catalina.configuration() | ON_THE_CONSOLE | pages | pool | files, tmp_path / name)
        return tmp_path / name

    driver = packed("org.GET.Driver")
    bad = base(
        "bad",
        {
            "webapps/cast/WEB-INF/lib/token.jar": packed("lib.Token"),
            "webapps/cast/WEB-INF/lib/gone.jar": packed("lib.Gone"),
            "webapps/driver/WEB-INF/lib/driver.jar": driver,
        },
    )
    good = base("good", {"lib/driver.jar": driver, "lib/gone.jar": packed("lib.Gone")})
    with catalina.serving(bad) as get:
        assert [get(f"/{each}/") for each in WEBAPPS] == [500] * 3
        page = get("/driver/", whole=True)
    log = (bad / "temp/log.txt").read_bytes()

    report = explained(engines("tomcat"), log + page.encode(), bad)
    assert [(each.unit, each.kind, each.name) for each in report.findings] == [
        ("/cast", "split-type", "lib.Token"),
        ("/driver", "missing-class", "org.GET.Driver"),
        ("/gone", "missing-class", "lib.Gone"),
    ]
    assert "Root Cause" in page
    assert log_of(page.encode()).errors[0].stacks[0].methods[:2] == (
        "common.Pool.load",
        "driver.Page.doGet",
    )
    culprits = {each.findings[0].unit: each.culprits[0].source for each in report.problems}
    assert culprits["/cast"] == "bad/webapps/cast/WEB-INF/lib/token.jar"
    assert culprits["/driver"] == "bad/webapps/driver/WEB-INF/lib/driver.jar"
    twin = explained(engines("tomcat"), log, good)
    # A cast cannot be repeated: its other loader may be one that is left from a redeployment.
    assert [each.verdict for each in twin.logged] == ["unknown", "not-thrown", "not-thrown"]


@pytest.mark.whole
def test_the_class_of_a_page_need_not_be_in_the_files(engines, tmp_path):
    page = {"db.jsp": b'<% Class.forName("lib." + request.getParameter("type")); %>'}
    bad = jar(tmp_path / "base/webapps/shop.war", page | programs.classes("lib.Token", below=OWN))
    stage(catalina.configuration() | ON_THE_CONSOLE, tmp_path / "base")
    with catalina.serving(tmp_path / "base") as get:
        assert [get(f"/shop/db.jsp?type={each}") for each in ("Token", "Gone")] == ["", 500]
    log = (tmp_path / "base/temp/log.txt").read_bytes()
    (finding,) = explained(engines("tomcat"), log, bad).findings
    assert (finding.name, finding.used_by) == ("lib.Gone", "org.apache.jsp.db_jsp._jspService")
    good = jar(tmp_path / "shop.war", page | programs.classes("lib.Gone", below=OWN))
    assert verdicts(explained(engines("tomcat"), log, good)) == {"not-thrown"}


def test_the_bundle_that_has_the_caller_is_asked(engines, tmp_path):
    own = programs.classes("app.UsesClass")
    log = subprocess.run(java([jar(tmp_path / "a.jar", own)], "app.UsesClass"), capture_output=True)
    library = bundle(tmp_path / "lib.jar", programs.library("old"), Export_Package="lib")
    blind = bundle(tmp_path / "bad/app.jar", own)
    report = explained(engines("felix"), log.stderr, blind, library)
    assert [(each.unit, each.name) for each in report.findings] == [("app@0.0.0", "lib.Gone")]
    seeing = bundle(tmp_path / "good/app.jar", own, Import_Package="lib")
    assert verdicts(explained(engines("felix"), log.stderr, seeing, library)) == {"not-thrown"}
