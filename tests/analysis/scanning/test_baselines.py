"""The CI gate: `scan --save` and `scan --baseline`."""

import errno
import json

import pytest

from applications import Applications
from programs import classes, jar, library, war
from support import cli, cli_json, noted
from wholoaded import saving
from wholoaded.analysis.scanning import baseline_format
from wholoaded.analysis.scanning.application import Application
from wholoaded.analysis.scanning.scanner import scan
from wholoaded.model.errors import RunError

#: As the first release wrote it. Every later release must open it.
FORMAT_1 = {
    "format": 1,
    "units": {"app": {"dangling": {}, "errors": {"missing-class": ["lib.Gone"]}}},
    "waivers": [],
}
NAMES_IT = {"jobs.xml": b'<job class="app.UsesField"/>'}


@pytest.fixture
def project(tmp_path):
    """One known error; the library `more.jar` adds a missing member, in a class that it names."""
    jar(tmp_path / "app.jar", classes("app.UsesClass") | library("new"), Main_Class="app.UsesClass")
    jar(tmp_path / "more.jar", classes("app.UsesField") | NAMES_IT, Export_Package="app")
    (tmp_path / "baseline.json").write_text(json.dumps(FORMAT_1))
    return tmp_path


def gate(project, *jars, status=0):
    return cli_json("scan", *jars, "--baseline", "baseline.json", cwd=project, status=status)


def rated(document):
    return [(each["name"], each["severity"], each["baseline"]) for each in document["findings"]]


def waive(project, **waiver):
    (project / "baseline.json").write_text(json.dumps(FORMAT_1 | {"waivers": [waiver]}))


def test_save_writes_the_format(project):
    cli("scan", "app.jar", "--on", "jvm+jdk8", "--save", "saved.json", cwd=project)
    unit = {
        "errors": {"missing-class": ["lib.Gone"]},
        "supplies": {"jars": ["app.jar"], "packages": ["app", "java.lang.*", "lib"]},
        "users": {"lib.Gone": ["app.UsesClass"]},
    }
    saved = {"format": 3, "runtime": "jvm+jdk8", "jdk": 8, "units": {"app": unit}}
    assert json.loads((project / "saved.json").read_text()) == saved


def test_the_runtime_of_the_baseline_is_the_default_and_another_is_noted(project):
    cli("scan", "app.jar", "--on", "jvm+jdk8", "--save", "baseline.json", cwd=project)
    assert gate(project, "app.jar")["runtime"]["label"] == "jvm+jdk8"
    assert noted(gate(project, "app.jar", "--on", "jvm")["notes"], "saved on jvm+jdk8")


def test_a_jar_that_is_gone_and_a_war_of_another_name_are_noted(engines, tmp_path):
    orders = war(tmp_path / "orders.war", ["lib.Token"], extra=classes("lib.Open"))
    billing = war(tmp_path / "billing.war", ["lib.Token"])
    baseline = scan(Application(engines("tomcat"), [orders]))[1]
    notes = scan(Application(engines("tomcat"), [billing]), baseline=baseline)[0].notes
    assert noted(notes, "is of /orders")
    assert noted(notes, "no longer has extra.jar")


def test_only_what_is_new_fails(project):
    assert rated(gate(project, "app.jar")) == [("lib.Gone", "info", "known")]
    assert rated(gate(project, "app.jar", "more.jar", status=1)) == [
        ("lib.Api", "error", "new"),
        ("lib.Gone", "info", "known"),
    ]


def test_format_1_is_not_failed_by_what_it_could_not_list(project, tmp_path_factory):
    sources = {
        "lib.Extra": "public class Extra { public static void use() {} }",
        "idle.Uses": """public class Uses {
            void byName() throws Exception { Class.forName("lib.Other"); }
            void closing() throws Exception {
              try (AutoCloseable it = null) { lib.Extra.use(); } } }""",
    }
    jar(project / "idle.jar", Applications(tmp_path_factory, sources).content(["idle.Uses"]))
    names = {each["name"] for each in gate(project, "app.jar", "idle.jar")["findings"]}
    assert names >= {"lib.Extra", "lib.Other"}


def test_a_waiver_accepts_a_finding_and_is_reported_once_stale(project):
    waive(project, name="lib.Api.field*", reason="Only the old importer reads it.")
    document = gate(project, "app.jar", "more.jar")
    assert ("lib.Api", "info", "waived") in rated(document)
    assert not any("stale" in note for note in document["notes"])
    assert any("lib.Api.field* is stale" in note for note in gate(project, "app.jar")["notes"])


def test_saving_again_keeps_the_waivers(project):
    waive(project, name="lib.*", reason="因为")
    cli("scan", "app.jar", "more.jar", "--save", "baseline.json", cwd=project)
    saved = baseline_format.read(project / "baseline.json")
    assert [(each.name, each.reason) for each in saved.waivers] == [("lib.*", "因为")]
    assert saved.units["app"].used == {"missing-member": ["lib.Api.field: java.lang.String"]}


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (json.dumps(FORMAT_1 | {"waivers": [{"name": "x"}]}), "waivers[1].reason"),
        (json.dumps(FORMAT_1 | {"waivers": [{"name": "x", "reason": " "}]}), "needs a reason"),
        (json.dumps(FORMAT_1 | {"format": 4}), "format"),
        ("<<<<<<< HEAD", "not JSON"),
        ("[]", "should be a table"),
    ],
)
@pytest.mark.parametrize("flag", ["--baseline", "--save"])
def test_a_file_that_is_no_baseline_is_named_and_left_alone(project, flag, text, complaint):
    (project / "baseline.json").write_text(text)
    done = cli("scan", "app.jar", flag, "baseline.json", cwd=project)
    assert done.returncode == 2
    assert "baseline.json" in done.stderr
    assert complaint in done.stderr
    assert (project / "baseline.json").read_text() == text


def test_a_bom_and_crlf_change_nothing(project):
    clean = baseline_format.read(project / "baseline.json")
    (project / "baseline.json").write_text(
        baseline_format.text(clean), encoding="utf-8-sig", newline="\r\n"
    )
    assert baseline_format.read(project / "baseline.json") == clean


def test_it_is_the_same_under_any_directory_order_and_location(engines, tmp_path):
    own = ["app.UsesMethod", "app.Child"]
    one = war(tmp_path / "here/shop.war", own, a=library("new"), b=classes("lib.Api"))
    other = war(tmp_path / "别处/shop.war", own, b=library("new"), a=classes("lib.Api"))
    texts = {
        baseline_format.text(scan(Application(engines("tomcat"), [each]))[1])
        for each in (one, other)
    }
    assert len(texts) == 1
    assert "lib.Gone" in texts.pop()


def test_a_write_that_fails_leaves_the_old_baseline_whole(project, monkeypatch):
    def cut_off(*files):
        raise OSError(errno.ENOSPC, "No space left on device")

    before = sorted(project.iterdir())
    monkeypatch.setattr(saving.shutil, "copymode", cut_off)
    with pytest.raises(RunError, match="No space left"):
        saving.write(project / "baseline.json", "a new baseline")
    assert json.loads((project / "baseline.json").read_text()) == FORMAT_1
    assert sorted(project.iterdir()) == before
