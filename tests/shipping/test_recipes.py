"""The recipes of examples/pipeline, and the Action, run as they are written."""

import asyncio
import functools
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest
import rattler
import yaml

import hatch_build
from support import ROOT, write
from wholoaded import Jar
from wholoaded.provision import cache

EXAMPLE = ROOT / "examples/pipeline"
ACTION = yaml.safe_load((ROOT / "action.yml").read_text())
GITLAB = yaml.safe_load((EXAMPLE / ".gitlab-ci.yml").read_text())["wholoaded"]
PROBLEM = "jackson-dataformat-yaml 2.13.5 was built for an older snakeyaml"
_QUICK = "-XX:TieredStopAtLevel=1"
_GIT = ("git", "-c", "user.name=a", "-c", "user.email=a@localhost")


@functools.cache
def gradle():
    return Path(hatch_build.program())


def run(*command, cwd, **variables):
    """With this Python's programs on the PATH, as an install would put wholoaded there."""
    folders = (Path(sys.executable).parent, gradle().parent, os.environ["PATH"])
    given = {"PATH": os.pathsep.join(map(str, folders)), "MAVEN_OPTS": _QUICK} | variables
    return subprocess.run(
        list(map(str, command)),
        cwd=cwd,
        env=os.environ | {key: str(value) for key, value in given.items()},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )


def branch(folder, file):
    """The example with just that build file, whose working tree has the bad upgrade."""
    other = "build.gradle" if file == "pom.xml" else "pom.xml"
    ignored = shutil.ignore_patterns("target", "build", ".gradle", other)
    shutil.copytree(EXAMPLE, folder, dirs_exist_ok=True, ignore=ignored)
    write(folder, {"gradle.properties": f"org.gradle.jvmargs={_QUICK}"})
    write(folder, {"src/test/java/NoTest.java": "Tests are not even compiled."})
    for step in ("init -q -b main", "add .", "commit -qm a", "switch -qc upgrade"):
        assert run(*_GIT, *step.split(), cwd=folder).returncode == 0
    (folder / file).write_text((folder / file).read_text().replace("1.33", "2.2"))
    return folder


def really(project, tmp_path):
    """What the program that Maven builds prints, without wholoaded."""
    copy = shutil.copytree(project, tmp_path / "really")
    run("mvn", "--batch-mode", "--quiet", "-Dmaven.test.skip=true", "package", cwd=copy)
    class_path = os.pathsep.join(("target/classes", "target/shop/WEB-INF/lib/*"))
    return run("java", "-cp", class_path, "shop.Stock", cwd=copy).stdout


def upgraded_line(file):
    lines = (EXAMPLE / file).read_text().splitlines()
    return next(number for number, line in enumerate(lines, 1) if "1.33" in line)


@pytest.fixture(scope="module")
def upgraded(tmp_path_factory):
    return branch(tmp_path_factory.mktemp("bad upgrade"), "pom.xml")


def test_the_upgrade_really_fails_and_diff_says_so(upgraded, tmp_path):
    assert "NoSuchMethodError" in really(upgraded, tmp_path)
    done = run("wholoaded", "diff", "--base", "main", cwd=upgraded)
    assert done.returncode == 1, done.stdout
    assert f"build    pom.xml:{upgraded_line('pom.xml')}\n" in done.stdout
    sample = (EXAMPLE / "README.md").read_text().split("--base main\n")[1].partition("```")[0]
    assert all(each in done.stdout for each in sample.split("...\n"))
    assert run("git", "status", "--short", "--ignored", cwd=upgraded).stdout == " M pom.xml\n"


def test_the_fix_keeps_the_upgrade_and_really_works(tmp_path):
    project = branch(tmp_path / "shop", "pom.xml")
    done = run("wholoaded", "fix", "--base", "main", "--apply", cwd=project)
    assert "Verified fix: set jackson-dataformat-yaml to" in done.stdout, done.stdout
    assert ">2.2<" in (project / "pom.xml").read_text()
    assert really(project, tmp_path) == "12\n"


def test_gradle_gives_the_class_path_of_a_plain_jar_and_is_asked_about_the_fix(tmp_path):
    script = branch(tmp_path, "build.gradle") / "build.gradle"
    script.write_text(script.read_text().replace("'war'", "'java'"))
    (tmp_path / "src/main/java/shop/StockPage.java").unlink()
    done = run("wholoaded", "fix", "--build", "--apply", cwd=tmp_path)
    assert done.returncode == 1 and f"error: {PROBLEM}" in done.stdout, done.stdout
    assert f"build    build.gradle:{upgraded_line('build.gradle')}\n" in done.stdout
    assert "It builds and links" in done.stdout
    assert "2.13.5" not in script.read_text() and "snakeyaml:2.2" in script.read_text()


def test_the_manual_shows_the_recipes_that_are_run():
    manual = (ROOT / "docs/guides/gate-an-upgrade.md").read_text()
    files = (".gitlab-ci.yml", ".github/workflows/wholoaded.yml")
    recipes = re.findall(r"(?s)```yaml\n(.*?)```", manual)
    words = " ".join(word for each in files for word in (EXAMPLE / each).read_text().split())
    assert [" ".join(each.split()) in words for each in recipes] == [True] * 2


def act(project, temp, source=None, **inputs):
    """Runs the Action's steps as a runner does. Without a source, it finds wholoaded installed."""
    if not source:
        (temp / "wholoaded").symlink_to(sys.prefix)
    given = {name: each["default"] for name, each in ACTION["inputs"].items()} | inputs
    values = {f"${{{{ inputs.{name} }}}}": value for name, value in given.items()}
    values["${{ github.action_path }}"] = source
    write(temp, {"summary": "", "output": ""})
    runner = {"GITHUB_STEP_SUMMARY": temp / "summary", "GITHUB_OUTPUT": temp / "output"}
    for step in ACTION["runs"]["steps"]:
        assert "${{" not in step["run"]
        variables = {key: values[value] for key, value in step["env"].items()}
        folder = project / values.get(step.get("working-directory"), ".")
        bash = ("bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", step["run"])
        if (done := run(*bash, cwd=folder, RUNNER_TEMP=temp, **runner, **variables)).returncode:
            break
    return done


def test_the_action_annotates_the_upgrade_and_leaves_a_summary_and_sarif(upgraded, tmp_path):
    done = act(upgraded, tmp_path, arguments="diff --base main")
    assert done.returncode == 1, done.stdout
    assert f"::error file=pom.xml,line={upgraded_line('pom.xml')},title={PROBLEM}::" in done.stdout
    assert PROBLEM in (tmp_path / "summary").read_text()
    sarif = Path((tmp_path / "output").read_text().strip().removeprefix("sarif="))
    assert len(json.loads(sarif.read_text())["runs"][0]["results"]) == 1


def test_the_action_passes_healthy_files_and_expands_nothing(tmp_path):
    write(tmp_path, {"in here/$(touch ran) *.jar": Jar(classes=["p.X"])})
    inputs = {"arguments": 'scan\n"$(touch ran) *.jar" --on jvm', "working-directory": "in here"}
    done = act(tmp_path, tmp_path, **inputs)
    assert done.returncode == 0 and "scan%3A nothing wrong" in done.stdout, done.stdout
    assert list(tmp_path.rglob("ran")) == []


def actionlint():
    """From conda-forge, with the shellcheck that it hands scripts to."""

    async def install(prefix):
        records = await rattler.solve(
            ["conda-forge"],
            ["actionlint 1.7.*", "shellcheck"],
            virtual_packages=rattler.VirtualPackage.detect(),
        )
        await rattler.install(records, prefix, show_progress=False)

    programs = cache.entry("tests/actionlint", lambda prefix: asyncio.run(install(prefix))) / "bin"
    return programs / "actionlint", "-no-color", "-shellcheck", programs / "shellcheck"


def test_actionlint_accepts_the_action_and_the_workflow(tmp_path):
    """It checks the steps of workflows only, so it gets the Action's as one too."""
    steps = ACTION["runs"]["steps"]
    inputs = {name: {"type": "string"} for name in ACTION["inputs"]}
    job = {
        "runs-on": "ubuntu-latest",
        "steps": steps,
        "outputs": {"a": ACTION["outputs"]["sarif"]["value"]},
    }
    workflow = (EXAMPLE / ".github/workflows/wholoaded.yml").read_text()
    files = {
        ".git/HEAD": "",
        "action.yml": (ROOT / "action.yml").read_text(),
        ".github/workflows/use.yml": workflow.replace("OWNER/wholoaded@REF", "./"),
        ".github/workflows/steps.yml": json.dumps(
            {"on": {"workflow_call": {"inputs": inputs}}, "jobs": {"action": job}}
        ),
    }
    done = run(*actionlint(), cwd=write(tmp_path, files))
    assert (done.returncode, done.stdout) == (0, "")
    write(tmp_path, {"action.yml": files["action.yml"].replace("  sarif:\n", "  other:\n")})
    assert '"sarif" is not defined' in run(*actionlint(), cwd=tmp_path).stdout


@pytest.mark.parametrize(
    ("schema", "file"),
    [("github-actions", "action.yml"), ("gitlab-ci", EXAMPLE / ".gitlab-ci.yml")],
)
def test_a_recipe_fits_its_vendors_schema(schema, file):
    done = run("check-jsonschema", "--builtin-schema", f"vendor.{schema}", file, cwd=ROOT)
    assert done.returncode == 0, done.stdout


def test_the_gitlab_job_fails_on_the_upgrade_and_leaves_its_artifacts(upgraded, tmp_path):
    shutil.copytree(upgraded, tmp_path, dirs_exist_ok=True)
    script = "\n".join(GITLAB["script"])
    done = run("sh", "-ec", script, cwd=tmp_path, CI_MERGE_REQUEST_DIFF_BASE_SHA="main")
    assert done.returncode == 1 and PROBLEM in done.stdout, done.stdout
    junit = ElementTree.parse(tmp_path / GITLAB["artifacts"]["reports"]["junit"])
    assert [each.get("message") for each in junit.iter("failure")] == [PROBLEM]
    assert all(PROBLEM in (tmp_path / each).read_text() for each in GITLAB["artifacts"]["paths"])


@pytest.mark.whole
@pytest.mark.install
@pytest.mark.parametrize("how", ["uvx", "pipx", "gitlab", "action"])
def test_a_machine_without_wholoaded_installs_it_from_git(upgraded, tmp_path, how):
    """It is the last commit that gets installed."""
    url, project = ROOT.as_uri(), shutil.copytree(upgraded, tmp_path / "shop")
    folders = {"UV_CACHE_DIR": "uv", "PIPX_HOME": "pipx", "PIPX_BIN_DIR": "bin"}
    homes = {variable: tmp_path / name for variable, name in folders.items()}
    job = [*GITLAB["before_script"][1:], f'export PATH="{tmp_path}/bin:$PATH"', *GITLAB["script"]]
    lines = {
        "uvx": f"uvx --from git+{url} wholoaded diff --base main",
        "pipx": f"pipx run --spec git+{url} wholoaded diff --base main",
        "gitlab": "\n".join(job),
    }
    if how == "action":
        run("git", "clone", url, "source", cwd=tmp_path)
        done = act(project, tmp_path, source=tmp_path / "source", arguments="diff --base main")
    else:
        given = {"WHOLOADED_GIT_URL": url, "CI_MERGE_REQUEST_DIFF_BASE_SHA": "main"}
        done = run("sh", "-ec", lines[how], cwd=project, **given, **homes)
    assert done.returncode == 1 and PROBLEM in done.stdout, done.stdout
