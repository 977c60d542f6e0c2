"""What a user installs works, away from the checkout and with no Gradle on the machine."""

import io
import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from support import ROOT, only_whole
from wholoaded.provision import cache

pytestmark = pytest.mark.install
#: Each library that a shipped jar may hold, by its package, with what NOTICE must say of it.
BUNDLED = {
    "core.jar": {"org/json/": "JSON-java", "org/objectweb/asm/": "INRIA, France Telecom"},
    "resolver.jar": {
        "org/json/": "JSON-java",
        "org/apache/maven/": "Apache Maven",
        "org/eclipse/aether/": "resolver",
        "org/apache/http/": "HttpComponents",
        "org/apache/commons/codec/": "Commons Codec",
        "org/apache/commons/logging/": "SLF4J",  # Its stand-in for Commons Logging.
        "org/slf4j/": "SLF4J",
        "com/google/gson/": "Gson",
        "org/codehaus/plexus/": "Plexus",
        "org/sonatype/plexus/": "Plexus",
        "javax/inject/": "javax.inject",
    },
}


@pytest.fixture(scope="module")
def outside(tmp_path_factory):
    return tmp_path_factory.mktemp("outside")


@pytest.fixture(scope="module")
def run(outside):
    """Runs a command with every program on the PATH but Gradle, and no Gradle in the cache."""
    programs = outside / "bin"
    programs.mkdir()
    for program in (each for folder in os.get_exec_path() for each in Path(folder).glob("*")):
        if program.name != "gradle" and not (programs / program.name).is_symlink():
            (programs / program.name).symlink_to(program)
    variables = {key: value for key, value in os.environ.items() if key != "PYTHONPATH"} | {
        "PATH": str(programs),
        "XDG_CACHE_HOME": str(outside / "cache"),
        "WHOLOADED_CACHE": str(cache.root()),
    }

    def output(*command, **changes):
        done = subprocess.run(
            command, cwd=outside, env=variables | changes, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    return output


@pytest.fixture(scope="module")
def clone(outside, run):
    """The working tree as a new repository, so that building leaves the checkout alone."""
    folder = outside / "源 source"
    for name in run("git", "-C", ROOT, "ls-files", "-zco", "--exclude-standard").split("\0"):
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    git = ("git", "-C", folder, "-c", "user.name=test", "-c", "user.email=test@example.org")
    for arguments in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "Copy"]):
        run(*git, *arguments)
    return folder


@pytest.fixture(scope="module")
def wheel(outside, run, clone):
    """Built from the source distribution, so that this is known to be whole too."""
    run(sys.executable, "-m", "build", "--outdir", outside / "dist", clone)
    [built] = outside.glob("dist/*.whl")
    return built


@pytest.mark.parametrize("source", ["wheel", only_whole("git")])
def test_an_installed_wholoaded_runs_cases_on_every_runtime(request, run, clone, tmp_path, source):
    wanted = request.getfixturevalue("wheel") if source == "wheel" else f"git+{clone.as_uri()}"
    run(sys.executable, "-m", "venv", tmp_path)
    run(tmp_path / "bin/pip", "install", "--no-compile", wanted)
    report = json.loads(
        run(tmp_path / "bin/wholoaded", "check", "-k", "missing", "--format", "json")
    )
    ran = {each["runtime"] for each in report["results"] if each["steps"]}
    kinds = {each.partition("@")[0] for each in ran}
    assert kinds == {"felix", "equinox", "tomcat", "datax", "karaf", "jvm"}


def test_the_wheel_lacks_no_file_of_the_package(wheel, clone):
    package = clone / "harness/wholoaded"
    sources = {each.relative_to(package.parent) for each in package.rglob("*.*")}
    with zipfile.ZipFile(wheel) as archive:
        assert sources - set(map(Path, archive.namelist())) == set()


def test_the_wheel_and_the_probe_carry_the_notices_of_what_they_hold(wheel):
    with zipfile.ZipFile(wheel) as archive:
        [notice] = [each for each in archive.namelist() if each.endswith("/NOTICE")]
        text = archive.read(notice)
        jars = {
            Path(each).name: zipfile.ZipFile(io.BytesIO(archive.read(each)))
            for each in archive.namelist()
            if each.startswith("wholoaded/java/probe/") and each.endswith(".jar")
        }
    assert jars["core.jar"].read("META-INF/NOTICE") == text
    assert all(each.encode() in text for held in BUNDLED.values() for each in held.values())
    for name, jar in jars.items():
        allowed = ("wholoaded/", *BUNDLED.get(name, ()))
        classes = [each for each in jar.namelist() if each.endswith(".class")]
        assert classes
        assert [each for each in classes if not each.startswith(allowed)] == []


def test_a_build_that_can_get_no_jdk_says_what_it_needs(run, clone, tmp_path):
    without = {"JAVA_HOME": str(tmp_path), "WHOLOADED_CONDA_CHANNEL": tmp_path.as_uri()}
    with pytest.raises(AssertionError, match="and a JDK 17 to 25 on the PATH"):
        run(sys.executable, "-m", "build", "--wheel", clone, **without)
