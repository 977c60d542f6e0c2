"""What the first release wrote, and the names that it made public. Every later one must keep them.

The files in released/ are that release's own output for `FILES`, and one case that it accepted.
Never write them again.
"""

import inspect
import json
import re
import shutil
from operator import attrgetter

import pytest
from jsonschema import Draft202012Validator

import wholoaded
from json_schema import SCHEMA
from support import ROOT, bundle, cli, cli_json, write

RELEASED = ROOT / "tests/released"
FILES = {
    "old/app.jar": bundle("app", {"Import-Package": "p"}, classes=["p.X", "a.A extends p.Gone"]),
    "old/lib.jar": bundle("lib", {"Export-Package": "p"}, classes=["p.X", "p.Gone"]),
    "new/app.jar": bundle("app", {"Import-Package": "p"}, classes=["p.X", "a.A extends p.Gone"]),
    "new/lib.jar": bundle("lib", {"Export-Package": "p"}, classes=["p.X"]),
    "new/needy.jar": bundle("needy", {"Import-Package": "absent"}, classes=["n.N"]),
    "later.jar": bundle("later", {"Import-Package": "unheard"}, classes=["l.L"]),
}
FELIX = "felix@7.0.5"
#: By the file that holds its JSON, each command and its exit status.
COMMANDS = {
    "which.json": (f"which p.X p.Gone --in new --from app --on {FELIX}", 1),
    "scan.json": (f"scan new --on {FELIX}", 1),
    "gate.json": (f"scan new later.jar --baseline baseline.json --on {FELIX}", 0),
    "diff.json": (f"diff old --new-path new --old {FELIX} --new {FELIX}", 1),
    "check.json": (f"check exported.toml explored.toml --on {FELIX}", 0),
}
#: Sentences about a bundle that does not resolve. They now have the versions, and the way out.
REWORDED = {
    "diff.json": [
        ("changes", 0, "new", "error", "message"),
        ("changes", 0, "new", "explanation", "reason"),
        ("changes", 0, "new", "explanation", "advice"),
    ]
}

JAR = "*, fixture, headers, classes, compiled, files, release, directory_entries"
#: The parameters of each public callable. Only `Runtime.deploy` makes an App.
SIGNATURES = {
    "App.ask": "self, name, unit, via",
    "App.call": "self, method, *arguments, unit",
    "App.close": "self",
    "App.install": "self, unit",
    "App.load": "self, name, unit, via",
    "App.refresh": "self, unit",
    "App.reload": "self, unit",
    "App.start": "self, unit",
    "App.stop": "self, unit",
    "App.uninstall": "self, unit",
    "App.update": "self, unit, to",
    "App.write": "self, path, content",
    "Bundle": f"{JAR}, install, packed",
    "InputError": "cause, hint",
    "Jar": JAR,
    "Loader": f"{JAR}, parent, child_first, path",
    "Observation": "name, unit, via, loader, source, sha256, error, value, rule, "
    "order_dependent, shadowed, explanation, service",
    "Options": "properties, jvm_options, offline, timeout, start, launcher",
    "Plugin": f"{JAR}, descriptor",
    "RunError": "cause, hint",
    "Runtime": "name, options",
    "Runtime.close": "self",
    "Runtime.deploy": "self, *what",
    "Setup": "*, bundles, webapps, plugins, loaders, files, class_path, framework_path, "
    "framework_on_class_path, properties, jvm_options, fresh_jvm, resolve, unpack_wars, start",
    "StepError": "cause, hint",
    "Webapp": f"{JAR}, jars, context, install, packed",
    "WholoadedError": "cause, hint",
}


@pytest.fixture
def project(tmp_path):
    return write(shutil.copytree(RELEASED, tmp_path / "project"), FILES)


def released(name):
    return json.loads((RELEASED / name).read_text(encoding="utf-8"))


def values(value, path=()):
    """Each value by its place, and each list's length. The JDK's version is the machine's."""
    if isinstance(value, dict):
        for key in value.keys() - {"jdk"}:
            yield from values(value[key], (*path, key))
    elif isinstance(value, list):
        yield path, len(value)
        for number, each in enumerate(value):
            yield from values(each, (*path, number))
    else:
        yield path, value


@pytest.mark.parametrize("name", COMMANDS)
def test_its_json_fits_the_schema(name):
    command = COMMANDS[name][0].split()[0]
    own = Draft202012Validator(SCHEMA).evolve(schema={"$ref": f"#/$defs/{command}"})
    own.validate(released(name))


@pytest.mark.parametrize("name", COMMANDS)
def test_its_keys_and_values_are_still_given(project, name):
    command, status = COMMANDS[name]
    old = dict(values(released(name)))
    new = dict(values(cli_json(*command.split(), status=status, cwd=project)))
    for path in REWORDED.get(name, ()):
        assert old.pop(path) != new[path] != ""
    assert {path: new.get(path, "no such key") for path in old} == old


def test_its_baseline_accepts_only_what_is_known_or_waived(project):
    write(project, {"newest.jar": bundle("newest", {"Import-Package": "other"}, classes=["n.N"])})
    arguments = "scan", "new", "later.jar", "newest.jar", "--baseline", "baseline.json"
    findings = cli_json(*arguments, cwd=project, status=1)["findings"]
    assert {each["name"]: each["baseline"] for each in findings if each["baseline"]} == {
        "absent": "known",
        "p.Gone": "known",
        "unheard": "waived",
        "other": "new",
    }


def test_saving_over_its_baseline_keeps_all_that_it_held(project):
    done = cli("scan", "new", "--save", "baseline.json", cwd=project)
    assert done.returncode == 1, done.stderr
    old = {path: it for path, it in values(released("baseline.json") | {"format": 3}) if it}
    new = dict(values(json.loads((project / "baseline.json").read_text())))
    assert {path: new.get(path, "no such key") for path in old} == old


@pytest.mark.parametrize(
    ("name", "outcomes"),
    [
        ("exported.toml", [("felix", "pass"), ("equinox", "pass")]),
        ("explored.toml", [("felix", "observed"), ("equinox", "fail")]),
        ("another-familys-switch.toml", [("tomcat", "pass")]),
    ],
)
def test_its_cases_still_run(name, outcomes):
    results = wholoaded.check(RELEASED / name).cases
    assert [(each.runtime.kind, each.outcome) for each in results] == outcomes


def test_its_recording_is_still_read():
    report = cli_json("watch", "--recording", RELEASED / "recording-1.jsonl", status=1)
    [finding] = report["findings"]
    assert (finding["name"], finding["evidence"]) == ("lib.Tool", "seen, and it ended the program")


def test_its_configuration_is_still_read(tmp_path):
    shutil.copy(RELEASED / "configuration.toml", write(tmp_path, FILES) / "wholoaded.toml")
    assert cli("scan", cwd=tmp_path).returncode == cli("diff", cwd=tmp_path).returncode == 1
    assert json.loads((tmp_path / "report.json").read_text())["changes"]


@pytest.mark.parametrize("name", SIGNATURES)
def test_its_calls_are_still_taken(name):
    """Parameters may be added after these, with defaults. Keywords may come in any order."""
    assert name.partition(".")[0] in wholoaded.__all__
    signature = inspect.signature(attrgetter(name)(wholoaded))
    positional, star, rest = SIGNATURES[name].partition("*")
    names = re.findall(r"\w+", positional)
    keywords = dict.fromkeys(rest.split(", ")[1:])
    assert list(signature.parameters)[: len(names)] == names
    assert signature.bind(*names, **keywords).arguments.keys() == {*names, *keywords}
    if star and not rest.startswith(","):
        assert signature.bind(*names, 1, 2).args == (*names, 1, 2)


def test_its_defaults_are_the_same():
    assert wholoaded.Options() == wholoaded.Options({}, (), False, 120, False, "jpype")
    assert wholoaded.Setup() == wholoaded.Setup(
        framework_on_class_path=False, fresh_jvm=False, resolve=True, unpack_wars=True, start=False
    )
    assert wholoaded.Bundle() == wholoaded.Bundle(
        release=8, directory_entries=True, install=True, packed=True
    )
    assert wholoaded.Webapp() == wholoaded.Webapp(context="<Context/>", install=True, packed=True)
    assert wholoaded.Loader() == wholoaded.Loader(parent="app", child_first=False)


def test_its_attributes_are_still_there(running):
    setup = wholoaded.Setup(bundles={"a": wholoaded.Bundle(classes=["p.X"])})
    felix = running("felix")
    with felix.deploy(setup) as app:
        seen = app.load("p.X")
        assert (app.runtime, app.units, app.notes) == (felix.info, ("a@0.0.0",), ())
    assert (felix.info.family, felix.info.ee, felix.info.host) == ("osgi", "jakarta", None)
    assert (seen.is_miss, seen.summary) == (False, "bundle:a@0.0.0 from a.jar")
    assert (wholoaded.InputError.exit_status, wholoaded.RunError.exit_status) == (2, 3)
