"""A finding that wholoaded.toml accepts fails neither a scan nor a diff."""

import pytest

from programs import classes, jar, library
from support import cli, cli_json, noted, write


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for side in ("old", "new"):
        jar(tmp_path / side / "app.jar", classes("app.UsesMethod"), Main_Class="app.UsesMethod")
        jar(tmp_path / side / "lib.jar", library(side))


@pytest.mark.parametrize("command", ["scan new", "diff old new"])
@pytest.mark.parametrize(
    ("waiver", "status"),
    [('name = "lib.Api.*"', 0), ('jar = "app*"', 0), ('name = "lib.*"\njar = "lib.jar"', 1)],
)
def test_it_covers_just_what_it_names(tmp_path, command, waiver, status):
    write(tmp_path, {"wholoaded.toml": f'[[accept]]\n{waiver}\nreason = "Never called."\n'})
    document = cli_json(*command.split(), status=status)
    assert (len(document["problems"]), noted(document["notes"], "stale")) == (status, bool(status))


@pytest.mark.parametrize(
    ("waiver", "complaint"), [('name = "a"', "accept[1].reason"), ('reason = "a"', "name or a jar")]
)
def test_it_needs_a_reason_and_a_subject(tmp_path, waiver, complaint):
    write(tmp_path, {"wholoaded.toml": f"[[accept]]\n{waiver}\n"})
    done = cli("scan", "new")
    assert done.returncode == 2 and complaint in done.stderr
