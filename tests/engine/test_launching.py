"""Each kind of runtime on each JDK, and what a result says of how it was launched."""

import shutil

import pytest

import pages
from support import cli, cli_json, only_whole, write
from wholoaded import Bundle, Jar, Loader, Plugin, Setup, Webapp
from wholoaded.api import Runtime
from wholoaded.families.tomcat.releases import TOMCAT
from wholoaded.provision import jdks, releases

JAVAX_TOMCAT = "tomcat@8.5.100"


def setups(**content):
    """For each runtime, a set-up with one unit, and that unit's loader."""
    bundle = Setup(bundles={"b": Bundle(**content)}), "bundle:b@0.0.0"
    return {
        "felix": bundle,
        "equinox": bundle,
        JAVAX_TOMCAT: (Setup(webapps={"/w": Webapp(**content)}), "webapp:/w"),
        "datax": (Setup(plugins={"reader/r": Plugin(**content)}), "plugin:reader/r"),
        "jvm": (Setup(loaders={"own": Loader(**content)}), "custom:own"),
    }


OLDEST, *BETWEEN, NEWEST = sorted(jdks.FETCHABLE)


@pytest.mark.parametrize("release", [OLDEST, *map(only_whole, BETWEEN), NEWEST])
@pytest.mark.parametrize("name", setups())
def test_a_runtime_defines_classes_of_its_jdk_and_none_newer(name, release):
    fitting, loader = setups(classes=("p.X",), release=release)[name]
    too_new, _ = setups(classes=("p.X",), release=release + 1)[name]
    unit = loader.partition(":")[2]
    with Runtime(f"{name}+jdk{release}") as runtime:
        assert runtime.info.jdk.startswith(f"{release}.")
        plain = release == 8 or name == JAVAX_TOMCAT
        assert runtime.info.launch.launcher == ("java" if plain else "jpype")
        with runtime.deploy(fitting) as app:
            assert [each.loader for each in app.ask("p.X", unit)] == [loader]
        with runtime.deploy(too_new) as app:
            [seen] = app.ask("p.X", unit)
            assert seen.error.type == "java.lang.UnsupportedClassVersionError"


def test_an_old_equinox_serves_one_deployment_after_another():
    with Runtime("equinox@3.13.0+jdk17") as equinox:
        for _ in range(2):
            with equinox.deploy(Setup(bundles={"b": Bundle(classes=["p.X"])})) as app:
                assert app.load("p.X").loader == "bundle:b@0.0.0"


def test_a_jdk_that_is_too_old_is_refused_however_it_is_named(tmp_path):
    which = ("which", "p.X", "--in", write(tmp_path / "shop", {"WEB-INF/web.xml": "<web-app/>"}))
    home = jdks.of_release(8, offline=False).home
    for done in (
        cli(*which, "--on", f"tomcat+jdk={home}"),
        cli(*which, "--on", "tomcat", JAVA_HOME=home),
    ):
        assert done.returncode == 2
        assert "it needs JDK 11 or later.\nWrite tomcat+jdk11." in done.stderr


# The launch profile

CASE = """
title = "A class of the JDK"
runtime = "{runtime}"
level = "unspecified"
jvm_options = {options}
steps = [{{ load = "java.lang.String", from = "app" }}]
"""


@pytest.mark.parametrize(
    "command",
    [
        "which p.X --in b.jar --on felix",
        "scan b.jar --on felix",
        "check case.toml --on felix",
        "diff --case case.toml --old felix --new felix+jdk21",
    ],
)
def test_a_result_records_the_launch_profile(tmp_path, command):
    bundle = Jar(classes=("p.X",), headers={"Bundle-SymbolicName": "b"})
    write(tmp_path, {"b.jar": bundle, "case.toml": CASE.format(runtime="osgi", options=[])})
    options = ("--jvm-option=-Da=1", "--set=b=2", "--launcher=java")
    report = cli_json(*command.split(), *options, cwd=tmp_path)
    for runtime in report.get("runtimes") or [report["runtime"]]:
        assert runtime["launch"] == {
            "launcher": "java",
            "jvm_options": ["-Da=***"],
            "properties": {"b": "***"},
            "framework": "own-loader",
        }


@pytest.mark.parametrize("format_name", ["junit", "html"])
def test_a_report_to_keep_shows_the_launch_profile(tmp_path, format_name):
    write(tmp_path, {"case.toml": CASE.format(runtime="jvm", options=[])})
    done = cli("check", tmp_path, "--jvm-option=-Da=1", "--set=b=2", "--format", format_name)
    text = pages.text_of(done.stdout) if format_name == "html" else done.stdout
    assert "-Da=*** b=***" in text


def test_a_case_records_its_own_options_even_if_they_end_the_jvm(tmp_path):
    options = {"bad": ["-Xnonsense"], "good": ["-Da=1"]}
    write(tmp_path, {f"{n}.toml": CASE.format(runtime="jvm", options=options[n]) for n in options})
    results = cli_json("check", tmp_path, status=3)["results"]
    assert {each["case"]: each["launch"]["jvm_options"] for each in results} == options


@pytest.mark.parametrize("release", [8, 17])
def test_tomcat_gets_the_options_of_its_script_that_the_jdk_knows(release):
    with Runtime(f"{JAVAX_TOMCAT}+jdk{release}") as runtime:
        options = runtime.info.launch.jvm_options
    assert "-Djava.protocol.handler.pkgs=org.apache.catalina.webresources" in options
    assert ("--add-opens=java.base/java.lang=ALL-UNNAMED" in options) == (release > 8)


def test_a_local_home_is_configured_as_its_own_base_and_says_what_is_ignored(tmp_path):
    home = shutil.copytree(releases.fetch(TOMCAT, "8.5.100", offline=False), tmp_path / "home")
    own = {
        "bin/setenv.sh": "CLASSPATH=/more.jar",
        "conf/context.xml": '<Context delegate="true"><Resource name="jdbc/shop"/></Context>',
        "conf/catalina.properties": 'common.loader="${catalina.home}/lib/*.jar"\n'
        'shared.loader="${catalina.base}/shared/*.jar"\n',
        "shared/all.jar": Jar(classes=("p.X",)),
    }
    write(home, own)
    shop = write(tmp_path / "shop", {"WEB-INF/lib/own.jar": Jar(classes=("p.X",))})
    report = cli_json("which", "p.X", "--in", shop, "--on", f"tomcat@{home}")
    [seen] = report["observations"]
    assert (seen["loader"], seen["source"]) == ("shared", "runtime:/shared/all.jar")
    note = f"Ignored in {home}: bin/setenv.sh, <Resource jdbc/shop> in conf/context.xml."
    assert report["notes"] == [note]
    write(tmp_path, {"case.toml": CASE.format(runtime="tomcat", options=[])})
    assert cli_json("check", tmp_path / "case.toml", "--on", f"tomcat@{home}")["notes"] == [note]
