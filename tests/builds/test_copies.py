"""What `--build` and `--base` build, and what they leave. A wrapper stands in for the build."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest

from support import cli, write
from wholoaded import InputError, Jar, RunError, builds

POM = """<project><modelVersion>4.0.0</modelVersion>
<groupId>a</groupId><artifactId>shop</artifactId><version>1</version></project>"""
WRAPPER = 'mkdir target && cp own.bin target/shop.jar && echo "$@ $(git describe --tags)" >said\n'


def git(*words, cwd=None):
    named = (
        "-c",
        "user.name=a",
        "-c",
        "user.email=a@localhost",
        "-c",
        "protocol.file.allow=always",
    )
    return subprocess.run(["git", *named, *words], cwd=cwd, check=True, capture_output=True).stdout


def committed(folder, files):
    write(folder, files)
    for step in ("init -q -b main", "add .", "commit -qm a", "tag -f v1"):
        git(*step.split(), cwd=folder)
    return folder


def everything(folder):
    return {each: each.is_file() and each.read_bytes() for each in folder.rglob("*")}


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    """The working folder is a project below its root."""
    project = {"pom.xml": POM, "mvnw": WRAPPER, "own.bin": Jar(classes=["p.X"]), "a.txt": "old"}
    files = {f"shop/{name}": content for name, content in project.items()}
    root = committed(tmp_path / "商店 all", files | {"beside.txt": "", "shop/gone.txt": ""})
    (tmp_path / "temporary").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "temporary"))
    monkeypatch.chdir(root / "shop")
    yield root
    assert os.listdir(tmp_path / "temporary") == []  # noqa: PTH208


def built(revision=None):
    """The files of the copy once it is built."""
    with builds.sources([Path()], False, True, revision) as [project]:
        files = (each for each in project.folder.parent.rglob("*") if ".git" not in each.parts)
        return {each.name: each.read_bytes() for each in files if each.is_file()}


def test_both_sides_are_built_in_copies_and_the_checkout_stays_as_it_is(checkout):
    write(Path(), {"a.txt": "new", "untracked.txt": "", "target/stale.jar": ""})
    Path("gone.txt").unlink()
    git("add", "a.txt")
    before = everything(checkout)
    old, new = built("main"), built()
    assert (old["a.txt"], new["a.txt"]) == (b"old", b"new")
    assert old.keys() ^ new.keys() == {"gone.txt", "untracked.txt"}
    assert "beside.txt" in new
    for side in (old, new):
        assert side["said"].endswith(b"-Dmaven.test.skip=true v1\n")
    assert everything(checkout) == before


def test_a_submodule_is_built_at_the_commit_that_the_base_has(checkout, tmp_path):
    git("submodule", "add", committed(tmp_path / "part", {"part.txt": "old"}), "part")
    git("commit", "-qm", "b")
    write(Path("part"), {"part.txt": "new"})
    git("commit", "-qam", "c", cwd="part")
    assert (built("HEAD")["part.txt"], built()["part.txt"]) == (b"old", b"new")


def test_a_shallow_clone_is_told_what_to_fetch_and_that_works(checkout, tmp_path, monkeypatch):
    git("switch", "-c", "upgrade")
    git("commit", "--allow-empty", "-qm", "b")
    git("clone", "--depth=1", checkout.as_uri(), tmp_path / "clone")
    monkeypatch.chdir(tmp_path / "clone/shop")
    with pytest.raises(InputError, match="shallow clone") as refused:
        built("main")
    git(*refused.value.hint.split("`")[1].split()[1:])
    assert built("main")["a.txt"] == b"old"


@pytest.mark.parametrize("revision", ["nowhere", "--all"])
def test_a_revision_that_git_does_not_know_is_named(checkout, revision):
    with pytest.raises(InputError, match=f"Git knows no revision {revision}"):
        built(revision)


def test_outside_of_git_there_is_no_base_and_yet_a_build(checkout):
    shutil.rmtree(checkout / ".git")
    assert "shop.jar" in built()
    with pytest.raises(InputError, match="not a git repository"):
        built("main")


def test_a_build_that_fails_shows_its_last_lines_with_the_users_own_paths(checkout):
    write(Path(), {"mvnw": 'seq 100; echo "Cannot compile $PWD/A.java" >&2; exit 1'})
    with pytest.raises(RunError, match="mvn failed on shop") as failed:
        built()
    assert f"  100\n  Cannot compile {Path.cwd()}/A.java" in failed.value.cause
    assert "  50\n" not in failed.value.cause


def test_the_command_compares_the_sides_and_wants_a_project(checkout):
    done = cli("diff", "--base", "main")
    assert done.returncode == 0 and "nothing can differ" in done.stdout, done.stderr
    done = cli("diff", "--base", "main", cwd=checkout)
    assert done.returncode == 2 and "no Maven or Gradle project" in done.stderr
