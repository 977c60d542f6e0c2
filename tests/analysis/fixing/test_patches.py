"""`fix` on a Maven project. Each patch is applied by Git, and the result is run by plain `java`."""

import subprocess
from pathlib import Path

import pytest

import wholoaded
from acme import pom
from applications import Applications, really
from programs import jar
from support import cli, cli_json, write
from wholoaded.archives import zips
from wholoaded.provision import maven
from wholoaded.provision.maven import Artifact


def dependency(library, more=""):
    name, _, version = library.partition(":")
    version = version and f"\n      <version>{version}</version>"
    named = f"<groupId>com.acme</groupId>\n      <artifactId>{name}</artifactId>"
    return f"    <dependency>\n      {named}{version}{more}\n    </dependency>\n"


def project_pom(*dependencies, before=""):
    return f"""<project>
  <modelVersion>4.0.0</modelVersion> <!-- 商店 -->
  <groupId>shop</groupId><artifactId>shop</artifactId><version>1</version>
{before}  <dependencies>
{"".join(dependencies)}  </dependencies>
</project>
"""


@pytest.fixture
def project(repository, acme, tmp_path, monkeypatch):
    """Writes a built project into the working folder."""
    (folder := tmp_path / "商店 shop").mkdir()
    monkeypatch.chdir(folder)

    def make(text):
        files = {"pom.xml": text.encode(), "src/main/java/.keep": ""}
        return write(folder, files | {"target/shop-1.jar": acme()[0].read_bytes()})

    return make


def thrown():
    jars = [each.file for each in maven.resolve(Path("pom.xml")).entries]
    return really([Path("target/shop-1.jar"), *jars])


def publish(repository, library, content, text):
    name, version = library.split(":")
    repository.publish(Artifact("com.acme", name), [version], content)
    repository.files[Artifact("com.acme", name, "pom").path(version)] = text.encode()


CLIENT = dependency("client:1.0")
EXCLUDED = "<groupId>com.acme</groupId><artifactId>text</artifactId>"
MANAGED = f"<dependencyManagement><dependencies>{dependency('codec:1.0')}</dependencies>"
BROKEN = {
    "a version": (project_pom(CLIENT, dependency("codec:1.0")), "set codec to 2.0"),
    "a property": (
        project_pom(CLIENT, dependency("codec:${a}"), before="<properties><a>1.0</a></properties>"),
        "set a to 2.0",
    ),
    "a managed version": (
        project_pom(CLIENT, before=f"{MANAGED}</dependencyManagement>"),
        "set codec to 2.0",
    ),
    "an exclusion": (
        project_pom(
            dependency("client:1.0", f"<exclusions><exclusion>{EXCLUDED}</exclusion></exclusions>")
        ),
        "stop excluding com.acme:text",
    ),
}


@pytest.mark.parametrize(("text", "summary"), BROKEN.values(), ids=BROKEN)
def test_it_changes_what_is_declared_and_prints_a_patch_that_applies(project, text, summary):
    project(text)
    assert "Error" in thrown()
    done = cli("fix", ".")
    assert f"Verified fix: {summary}\n" in done.stdout and "was not started" in done.stdout
    assert (done.returncode, Path("pom.xml").read_text()) == (1, text)
    subprocess.run(["git", "apply"], input=done.stdout, text=True, check=True)
    assert thrown() == ""


def test_apply_changes_nothing_but_the_version(project):
    text = "\ufeff" + BROKEN["a version"][0].replace("\n", "\r\n")
    project(text)
    [fix] = cli_json("fix", ".", "--apply", status=1)["fixes"]
    assert (fix["applied"], fix["remove"]) == (True, ["com.acme:codec:1.0"])
    before, _, after = text.rpartition("1.0")
    assert Path("pom.xml").read_bytes() == f"{before}2.0{after}".encode()


def test_a_transitive_culprit_shows_its_chain_and_is_pinned(project, repository):
    older = pom("client:1.0").replace("client", "legacy").replace(">2.0<", ">1.0<")
    publish(repository, "legacy:1.0", repository.files["com/acme/text/1.0/text-1.0.jar"], older)
    project(project_pom(dependency("legacy:1.0"), CLIENT))
    assert "Error" in thrown()
    assert "through  com.acme:legacy:1.0 > com.acme:codec:1.0\n" in cli("scan", ".").stdout
    result = wholoaded.fix(".", apply=True, tries=3)
    assert result.problems[0].culprits[0].chain == ("com.acme:legacy:1.0",)
    assert result.tried[0].summary == "pin com.acme:codec:2.0"


def test_it_goes_forward_if_it_can_and_else_says_that_it_goes_back(
    project, repository, tmp_path_factory
):
    project(project_pom(CLIENT, dependency("codec:3.0")))
    [fix] = wholoaded.fix(".").fixes
    assert (fix.summary, fix.verified, fix.goes_back) == ("set codec to 2.0", True, True)
    assert "Verified fix, by going back" in cli("fix", ".").stdout

    name = "com.acme.client.Client"
    source = "public class Client { public static void send() {} }"
    later = jar(Path("later.jar"), Applications(tmp_path_factory, {name: source}).content([name]))
    text = pom("client:1.0").replace(">2.0<", ">3.0<").replace(">1.0<", ">1.1<")
    publish(repository, "client:1.1", later.read_bytes(), text)
    [fix] = wholoaded.fix(".", apply=True).fixes
    assert (fix.summary, fix.verified, fix.goes_back) == ("set client to 1.1", True, False)
    assert thrown() == ""


def test_a_new_misfit_in_unused_code_keeps_a_change_from_being_verified(
    project, repository, acme, tmp_path_factory
):
    sources = {
        "com.acme.codec.Idle": "class Idle { void go() { com.acme.client.Client.gone(); } }",
        "com.acme.client.Client": "public class Client { public static void gone() {} }",
    }
    idle = Applications(tmp_path_factory, sources).content(["com.acme.codec.Idle"])
    whole = zips.unpack(acme.jar("codec:2.0", tmp_path_factory.mktemp("codec")))
    publish(repository, "codec:2.0", zips.pack(whole | idle), pom("codec:2.0"))
    project(BROKEN["a version"][0])
    result = wholoaded.fix(".", tries=1, apply=True)
    assert [(each.summary, each.verified) for each in result.tried] == [("set codec to 2.0", False)]
    assert Path("pom.xml").read_text() == BROKEN["a version"][0]


def test_without_a_safe_edit_it_gives_the_lines(project):
    project(project_pom(CLIENT, dependency("text:1.0", "<scope>provided</scope>")))
    result = wholoaded.fix(".", apply=True)
    [fix] = result.fixes
    assert (fix.patch, fix.applied, [file for file, _ in fix.lines]) == ("", False, ["pom.xml"])
    assert any("no safe edit" in each for each in result.notes)


def test_a_project_that_built_only_its_own_jar_is_compared_with_its_dependencies(project):
    old = project(project_pom(CLIENT))
    new = write(old.with_name("new"), {"pom.xml": BROKEN["a version"][0]})
    write(new, {"target/shop-1.jar": (old / "target/shop-1.jar").read_bytes()})
    assert (wholoaded.scan(old).exit_status, wholoaded.diff(old, new).exit_status) == (0, 1)
    project(project_pom(dependency("absent:1")))
    with pytest.raises(wholoaded.RunError, match=r"com\.acme:absent"):
        wholoaded.scan(old)
