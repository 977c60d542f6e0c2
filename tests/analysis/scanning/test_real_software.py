"""`scan` and `diff` on published software."""

import json
import os
import re
import shutil
import subprocess

import pytest

from benchmarks import inputs, serving
from benchmarks.damage import Damage
from benchmarks.drawn import building, catalogue
from support import JAVAC, cli, cli_json, only_whole, published
from wholoaded import deployments
from wholoaded.archives.building import FIXTURES
from wholoaded.engine.engine import Engine
from wholoaded.model.options import Options
from wholoaded.model.steps import Step

SCREEN = 24
#: No test may look at one that is held out.
WARS = [each for each in catalogue.applications() if each.kind == "war" and not each.is_held_out]


def having(items, **values):
    return [each for each in items if values.items() <= each.items()]


def assert_quiet(*arguments):
    done = cli("scan", *arguments, "--timeout=600")
    assert done.returncode == 0, done.stdout + done.stderr
    assert " 0 errors" in done.stdout
    assert len(done.stdout.splitlines()) <= SCREEN


@pytest.mark.parametrize(
    ("version", "tomcat"), [only_whole("2.17.7", "9.0.98"), ("4.2.0", "10.1.59")]
)
def test_a_healthy_war_gives_no_error_and_at_most_a_screen(version, tomcat):
    war = inputs.hawtio(version)
    assert serving.serve(war, serving.HAWTIO, f"tomcat@{tomcat}").works
    assert_quiet(war, "--on", f"tomcat@{tomcat}")


@pytest.mark.parametrize("shop", [WARS[0], *map(only_whole, WARS[1:])], ids=lambda each: each.name)
def test_a_war_of_a_large_framework_gives_no_error_and_at_most_a_screen(shop):
    [war] = building.build(shop, shop.pom).paths
    assert serving.serve(war, serving.Request(shop.request, "teapot"), str(shop.runtime)).works
    assert_quiet(war, f"--on={shop.runtime}")


@pytest.mark.whole
@pytest.mark.parametrize("name", ["boot", "lean-boot", "lean-reports"])
def test_a_war_that_excludes_jars_on_purpose_gives_no_error_and_at_most_a_screen(name):
    war = inputs.application(name)
    assert serving.serve(war, serving.ITEMS, "tomcat@10.1.59").works
    assert_quiet(war, "--on=tomcat@10.1.59")


def test_a_javax_war_breaks_on_tomcat_10():
    war = inputs.hawtio("2.17.7")
    served = serving.serve(war, serving.HAWTIO, "tomcat@10.1.59")
    assert not served.works
    assert "NoClassDefFoundError: javax/servlet/ServletContextListener" in served.log

    report = cli_json("diff", war, "--old=tomcat@9.0.98", "--new=tomcat@10.1.59", status=1)
    broken = having(report["changes"], kind="breaks")
    assert having(broken, name="javax.servlet.ServletContextListener")
    assert having(broken, name="io.hawt.HawtioContextListener")
    assert {each["cause"] for each in broken} == {
        "Classes that came from runtime:/lib/servlet-api.jar are missing"
    }
    [plan] = report["problems"]
    assert plan["title"].endswith("is built for javax.*, and tomcat@10.1.59 has jakarta.*")
    assert "io.hawt.HawtioContextListener" in plan["affected"]
    assert "Replace jolokia-core 1.7.2 with org.jolokia:jolokia-server-core:2" in plan["advice"]


@pytest.mark.parametrize(
    ("artifact", "needed"),
    [
        ("caffeine", "com.github.benmanes.caffeine.cache.Caffeine"),
        only_whole("jolokia-json", "org.jolokia.json.JSONStructure"),
    ],
)
def test_scan_names_the_class_that_a_damaged_war_fails_on(tmp_path, artifact, needed):
    war = Damage(artifact).apply(inputs.hawtio("4.2.0"), tmp_path)
    served = serving.serve(war, serving.HAWTIO, "tomcat@10.1.59")
    assert not served.works
    assert f"NoClassDefFoundError: {needed.replace('.', '/')}" in served.log

    report = cli_json("scan", war, "--on=tomcat@10.1.59", status=1)
    assert having(report["findings"], kind="missing-class", severity="error", name=needed)
    assert report["problems"][0]["title"] == f"{artifact} is missing"


@pytest.mark.whole
def test_karafs_bundles_get_the_log_service_from_equinox_itself():
    sides = ("--old=felix", "--new=equinox", "--timeout=600")
    report = cli_json("diff", inputs.karaf(), *sides, status=3)
    # Some need what only a running Karaf gives them.
    assert all("it has no loader on either side" in each for each in report["cut_off"])
    assert len(list(inputs.karaf().glob("*.jar"))) == 76
    assert not having(report["changes"], kind="breaks")
    moves = having(report["changes"], kind="moved", name="org.osgi.service.log.LogService")
    assert {(each["old"]["loader"], each["new"]["loader"]) for each in moves} == {
        ("bundle:org.ops4j.pax.logging.pax-logging-api@2.2.7", "framework")
    }


def test_bundles_that_all_start_give_no_error_and_at_most_a_screen():
    bundles = inputs.felix_services()
    no_port_no_shell = {"org.apache.felix.http.enable": "false", "gosh.args": "--nointeractive"}
    options = Options(no_port_no_shell, start=True)
    with (
        Engine("felix", options) as felix,
        felix.deploy(deployments.from_files(bundles, felix.family, Options(start=True))) as session,
    ):
        states = [session.run(Step("state", unit))[0].value for unit in session.units]
    assert states == ["ACTIVE"] * len(bundles)
    assert_quiet(*bundles, "--on=felix")


READER = """
package shop;

import com.alibaba.datax.common.plugin.RecordSender;
import com.alibaba.datax.common.spi.Reader;
import com.alibaba.datax.common.util.Configuration;
import java.util.List;

public class H2Reader extends Reader {
  public static class Version {
    public int major = org.h2.Driver.load().getMajorVersion();
  }

  public static class Job extends Reader.Job {
    public void init() {
      var tree = new com.fasterxml.jackson.databind.ObjectMapper().valueToTree(new Version());
      System.out.println(com.google.common.base.Joiner.on(' ').join("H2", tree.get("major")));
    }
    public List<Configuration> split(int suggested) { return List.of(getPluginJobConf()); }
    public void destroy() {}
  }

  public static class Task extends Reader.Task {
    public void init() {}
    public void startRead(RecordSender sender) {}
    public void destroy() {}
  }
}
"""
DRIVERS = {"oldreader": "1.4.200", "newreader": "2.2.224"}


def jackson(part, version):
    return published("com.fasterxml.jackson.core", f"jackson-{part}", version)


@pytest.fixture
def home(tmp_path):
    """Guava in lib/, and two readers, each with Jackson and its own version of H2's driver."""
    home = tmp_path / "datax"
    (home / "lib").mkdir(parents=True)
    for jar in (FIXTURES / "datax-host.jar", published("com.google.guava", "guava", "18.0")):
        shutil.copy(jar, home / "lib")
    shutil.unpack_archive(FIXTURES / "datax-writer.zip", home / "plugin/writer/samplewriter")
    (tmp_path / "H2Reader.java").write_text(READER)
    for name, version in DRIVERS.items():
        plugin = home / "plugin/reader" / name
        (plugin / "libs").mkdir(parents=True)
        (plugin / "plugin.json").write_text(json.dumps({"name": name, "class": "shop.H2Reader"}))
        shutil.copy(published("com.h2database", "h2", version), plugin / "libs")
        for part in ("annotations", "core", "databind"):
            shutil.copy(jackson(part, "2.17.2"), plugin / "libs")
    path = f"{home}/lib/*{os.pathsep}{plugin}/libs/*"
    subprocess.run(
        [*JAVAC, "-cp", path, "-d", "classes", "H2Reader.java"], cwd=tmp_path, check=True
    )
    for name in DRIVERS:
        jar = home / "plugin/reader" / name / "reader.jar"
        shutil.move(shutil.make_archive(jar, "zip", tmp_path / "classes"), jar)
    return home


def run_job(home, reader):
    content = {
        "reader": {"name": reader, "parameter": {}},
        "writer": {"name": "samplewriter", "parameter": {}},
    }
    job = home / "job.json"
    job.write_text(
        json.dumps({"job": {"setting": {"speed": {"channel": 1}}, "content": [content]}})
    )
    java = ["java", "-cp", f"{home}/lib/*", f"-Ddatax.home={home}"]
    command = [*java, "com.alibaba.datax.core.Engine", "-job", job]
    return subprocess.run(command, capture_output=True, text=True)


def test_each_datax_plugin_keeps_its_own_driver(home):
    assert [run_job(home, name).stdout.split("\n")[0] for name in DRIVERS] == ["H2 1", "H2 2"]
    assert_quiet(home)
    seen = cli_json("which", "org.h2.Driver", "--in", home)["observations"]
    for name, version in DRIVERS.items():
        source = f"datax/plugin/reader/{name}/libs/h2-{version}.jar"
        assert having(seen, loader=f"plugin:reader/{name}", source=source)


def test_an_old_jackson_in_lib_breaks_the_datax_plugins(home):
    shutil.copy(jackson("core", "2.12.7"), home / "lib")
    thrown = run_job(home, "newreader").stderr
    report = cli_json("scan", home, status=1)
    findings = report["findings"]
    [problem] = having(report["problems"], severity="error")
    assert problem["advice"].startswith("Remove datax/lib/jackson-core-2.12.7.jar.")
    errors = having(findings, severity="error", **{"from": "reader/newreader"})
    name, method = re.findall(r"NoSuchMethodError: '\S+ (\S+)\.(\w+\(.*\))'", thrown)[0]
    assert any(each["member"].startswith(method) for each in having(errors, name=name))
    assert having(findings, kind="shadowed", name="com.fasterxml.jackson.core.JsonFactory")
