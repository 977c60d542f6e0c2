"""The class path and the model of a project's module, from a stand-in repository."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

from repository import Repository
from support import write
from watched import snapshot
from wholoaded.archives import zips
from wholoaded.model.artifacts import Coordinates
from wholoaded.model.errors import InputError, RunError
from wholoaded.provision import maven

POM = "<packaging>pom</packaging>"
IMPORT = "<type>pom</type><scope>import</scope>"


@pytest.fixture
def repository(tmp_path, monkeypatch):
    with Repository() as served:
        monkeypatch.setenv("WHOLOADED_MAVEN_REPOSITORY", served.url)
        monkeypatch.setenv("WHOLOADED_CACHE", str(tmp_path / "cache"))
        monkeypatch.setenv("HOME", str(tmp_path / "home"))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield served


def named(text):
    """NAME, or NAME:VERSION."""
    name, _, version = text.partition(":")
    version = version and f"<version>{version}</version>"
    return f"<groupId>acme</groupId><artifactId>{name}</artifactId>{version}"


def needs(*dependencies):
    """Each is on a line of its own, and has its further elements after a space."""
    parts = (each.partition(" ") for each in dependencies)
    listed = "".join(f"\n<dependency>{named(name)}{more}</dependency>" for name, _, more in parts)
    return f"<dependencies>{listed}</dependencies>"


def manages(*dependencies):
    return f"<dependencyManagement>{needs(*dependencies)}</dependencyManagement>"


def pom(name, *parts):
    return f"<project><modelVersion>4.0.0</modelVersion>{named(name)}{''.join(parts)}</project>"


def publish(repository, release, *parts):
    name, version = release.split(":")
    repository.publish(
        maven.Artifact("acme", name, "pom"), [version], pom(release, *parts).encode()
    )
    repository.publish(maven.Artifact("acme", name), [version], zips.pack({release: b""}))


def titles(resolved):
    return [each.coordinates.title for each in resolved.entries]


def line_at(place):
    return place.file.read_text().splitlines()[place.line - 1]


def test_the_class_path_is_that_of_run_time_and_the_nearest_version_wins(repository, tmp_path):
    optional, excluding = "<optional>true</optional>", f"<exclusion>{named('cut')}</exclusion>"
    publish(repository, "web:1", needs("core:1", "json:1", "cut:1", f"extra:1 {optional}"))
    publish(repository, "json:1", needs("text:[1,2)"))
    moved = "<relocation><artifactId>driver</artifactId></relocation>"
    publish(repository, "former:1", f"<distributionManagement>{moved}</distributionManagement>")
    for each in "core:1 core:2 text:1 text:1.5 text:2 driver:1 junit:1 servlet:1".split():  # noqa: SIM905
        publish(repository, each)
    repository.files["acme/core/2/core-2-linux.jar"] = zips.pack({"linux": b""})
    listed = needs(
        f"web:1 <exclusions>{excluding}</exclusions>",
        "core:2",
        "core:2 <classifier>linux</classifier>",
        "former:1 <scope>runtime</scope>",
        "junit:1 <scope>test</scope>",
        "servlet:1 <scope>provided</scope>",
    )
    file = write(tmp_path, {"shop/pom.xml": pom("shop:1", listed)}) / "shop/pom.xml"
    resolved = maven.resolve(file)
    assert titles(resolved) == ["web 1", "json 1", "text 1.5", "core 2", "core 2", "driver 1"]
    _, _, text, _, linux, driver = resolved.entries
    assert [each.name for each in text.chain] == ["web", "json"]
    assert (linux.classifier, zips.read(linux.file, "linux")) == ("linux", b"")
    assert (driver.scope, "former" in line_at(driver.version_at)) == ("runtime", True)
    assert "acme/junit/1/junit-1.jar" not in repository.asked
    assert maven.resolve(file, offline=True) == resolved
    assert not Path.home().exists()


@pytest.fixture
def shop(repository, tmp_path):
    for each in ("json:1", "json:2", "text:1", "text:2", "log:1"):
        publish(repository, each, needs("text:1") if "json" in each else "")
    publish(repository, "platform:1", POM, manages("text:2"))
    parent = f"<parent>{named('all:${revision}')}</parent>"
    on = "<activation><property><name>logs</name></property></activation>"
    files = {
        ".mvn/maven.config": "-Drevision=3-SNAPSHOT\n",
        "pom.xml": pom(
            "all:${revision}",
            POM,
            "<modules><module>app</module><module>bom</module><module>kit</module></modules>",
            manages(f"bom:${{revision}} {IMPORT}", f"platform:1 {IMPORT}"),
        ),
        "bom/pom.xml": pom(
            "bom:${revision}",
            POM,
            "<properties>\n<json>1</json></properties>",
            manages("json:${json}"),
        ),
        "kit/pom.xml": pom("kit", parent, needs("json")),
        "app/pom.xml": pom(
            "app",
            parent,
            "<packaging>war</packaging><properties>\n<own>${project.version}</own></properties>",
            needs("kit:${project.version}"),
            f"<profiles><profile><id>logs</id>{on}{needs('log:1')}</profile></profiles>",
        ),
        "kit.jar": "",
    }
    return write(tmp_path / "shop", files)


def test_modules_and_their_boms_come_from_the_project(shop):
    app = maven.resolve(shop / "app/pom.xml", built={shop / "kit/pom.xml": shop / "kit.jar"})
    assert (app.coordinates.version, app.packaging) == ("3-SNAPSHOT", "war")
    assert app.properties["own"] == "3-SNAPSHOT"
    assert line_at(app.properties_at["own"]).startswith("<own>")
    assert titles(app) == ["kit 3-SNAPSHOT", "json 1", "text 2"]
    kit, json, text = app.entries
    assert (kit.file, kit.module) == (shop / "kit.jar", shop / "kit/pom.xml")
    assert (json.version_at.file, json.version_at.is_own) == (shop / "bom/pom.xml", True)
    assert "${json}" in line_at(json.version_at)
    assert (text.version_at.pom, text.version_at.is_own) == (
        Coordinates("acme", "platform", "1"),
        False,
    )
    [declared] = maven.model(shop / "kit/pom.xml").declared
    assert (declared.at.file, declared.version_at) == (shop / "kit/pom.xml", json.version_at)
    assert [each.parent.name for each in maven.model(shop / "pom.xml").modules] == [
        "app",
        "bom",
        "kit",
    ]


def test_an_edit_is_tried_without_being_written(shop):
    bom, before = shop / "bom/pom.xml", snapshot(shop)
    edited = {bom: bom.read_text().replace("<json>1", "<json>2")}
    for texts, json in (({}, "json 1"), (edited, "json 2"), ({}, "json 1")):
        resolved = maven.resolve(
            shop / "app/pom.xml", texts=texts, built={shop / "kit/pom.xml": shop / "kit.jar"}
        )
        assert titles(resolved)[1] == json
    assert snapshot(shop) == before


@pytest.mark.parametrize("option", ["-Dlogs", "-P logs"])
def test_an_active_profile_counts(shop, monkeypatch, option):
    monkeypatch.setenv("MAVEN_ARGS", option)
    assert [each.dependency.name for each in maven.model(shop / "app/pom.xml").declared] == [
        "kit",
        "log",
    ]


def test_relative_paths_of_the_options_start_at_the_projects_root(shop):
    options = "-Drevision=3 -s .mvn/settings.xml -Dmaven.repo.local=kept"
    write(shop, {".mvn/maven.config": options, "kept/acme/kit/3/kit-3.jar": ""})
    with pytest.raises(InputError, match=r"shop/\.mvn/settings\.xml does not exist"):
        maven.resolve(shop / "app/pom.xml")
    active = "<activeProfiles><activeProfile>logs</activeProfile></activeProfiles>"
    write(shop, {".mvn/settings.xml": f"<settings>{active}</settings>"})
    resolved = maven.resolve(shop / "app/pom.xml")
    assert titles(resolved) == ["kit 3", "json 1", "text 2", "log 1"]
    assert resolved.entries[0].file == shop / "kept/acme/kit/3/kit-3.jar"


def test_maven_4s_model_is_read(repository, tmp_path):
    def four(content):
        return f'<project xmlns="http://maven.apache.org/POM/4.1.0" root="true">{content}</project>'

    active = "<activation><activeByDefault>true</activeByDefault></activation>"
    listed = "<subprojects><subproject>{}</subproject></subprojects>".format
    profile = f"<profiles><profile><id>p</id>{active}{listed('app')}</profile></profiles>"
    files = {
        "pom.xml": four(named("all:1") + POM + listed("kit") + profile),
        "kit/pom.xml": four("<parent/><artifactId>kit</artifactId>"),
        "app/pom.xml": four(f"<parent/><artifactId>app</artifactId>{needs('kit')}"),
    }
    shop = write(tmp_path / "shop", files)
    assert maven.model(shop / "pom.xml").modules == (shop / "kit/pom.xml", shop / "app/pom.xml")
    assert titles(maven.resolve(shop / "app/pom.xml", built={shop / "kit/pom.xml": shop})) == [
        "kit 1"
    ]


@pytest.mark.parametrize(
    ("text", "offline", "told"),
    [
        (
            pom("shop:1", needs("absent:1")),
            False,
            r"Could not find artifact acme:absent:jar:1.*Mend",
        ),
        (pom("shop:1", needs("absent:1")), True, "Run once without --offline"),
        (pom("shop:1", needs("open")), False, r"version' for acme:open:jar is missing"),
        (pom("shop:1", f"<parent>{named('lost:1')}</parent>"), False, "Non-resolvable parent POM"),
        ("<project", False, "Non-readable POM|Non-parseable POM"),
    ],
    ids=["absent", "offline", "no version", "no parent", "damaged"],
)
def test_a_failure_has_mavens_reason(repository, tmp_path, text, offline, told):
    with pytest.raises(RunError, match=f"(?s){told}"):
        maven.resolve(write(tmp_path, {"pom.xml": text}) / "pom.xml", offline=offline)


def test_a_download_that_fails_its_checksum_is_refused(repository, tmp_path):
    publish(repository, "json:1")
    repository.files["acme/json/1/json-1.jar"] = b"other"
    with pytest.raises(RunError, match="Checksum validation failed"):
        maven.resolve(write(tmp_path, {"pom.xml": pom("shop:1", needs("json:1"))}) / "pom.xml")


@pytest.mark.whole
@pytest.mark.skipif(not shutil.which("mvn"), reason="no Maven")
def test_a_real_project_gets_what_mvn_gives_it(tmp_path):
    boot = (
        "<groupId>org.springframework.boot</groupId><artifactId>spring-boot-starter-{}</artifactId>"
    )
    parent = f"<parent>{boot.format('parent')}<version>3.5.16</version></parent>"
    starters = (f"<dependency>{boot.format(each)}</dependency>" for each in ("web", "data-jpa"))
    write(
        tmp_path, {"pom.xml": pom("shop:1", parent, "<dependencies>", *starters, "</dependencies>")}
    )
    command = [
        "mvn",
        "-q",
        "dependency:build-classpath",
        "-DincludeScope=runtime",
        "-Dmdep.outputFile=path",
    ]
    subprocess.run(command, cwd=tmp_path, check=True)
    files = [str(each.file) for each in maven.resolve(tmp_path / "pom.xml").entries]
    assert files == (tmp_path / "path").read_text().split(os.pathsep)
