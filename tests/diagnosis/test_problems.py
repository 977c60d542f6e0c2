"""Each problem names its culprit, and its advice mends what plain `java` fails on."""

import re
from dataclasses import replace

import pytest

from acme import HEALTHY, Acme
from applications import really, scanned
from programs import jar
from support import published
from wholoaded import Culprit, reports
from wholoaded.analysis.scanning import scanner, upgrade
from wholoaded.analysis.scanning.application import Application
from wholoaded.archives import zips
from wholoaded.contracts.identity import identify
from wholoaded.diagnosis.scene import Scene
from wholoaded.knowledge import published as known
from wholoaded.model.artifacts import Coordinates
from wholoaded.model.dependencies import Dependency
from wholoaded.model.survey import Library, Survey, UnitSurvey
from wholoaded.rules.common import versions


@pytest.fixture(scope="module")
def acme(tmp_path_factory):
    return Acme(tmp_path_factory)


@pytest.fixture(scope="module")
def jvm(engines):
    return engines("jvm")


def diff(jvm, old, new):
    return upgrade.diff(Application(jvm, old), Application(jvm, new))


def test_a_healthy_program_has_no_problem(jvm, acme):
    assert (really(acme(*HEALTHY)), scanned(jvm, acme(*HEALTHY)).problems) == ("", ())


def test_a_jar_that_is_too_old_is_the_culprit(jvm, acme):
    broken = acme("client:1.0", "codec:1.0")
    assert "NoSuchMethodError" in really(broken)
    report = scanned(jvm, broken)
    [problem] = report.problems
    assert problem.title == "client 1.0 needs a newer codec"
    assert problem.culprits == (Culprit("codec-1.0.jar", "com.acme:codec:1.0"),)
    assert problem.advice == "Use com.acme:codec:2.0."
    assert problem.path == ("shop.Main.main", "com.acme.client.Client.send")
    for format_name in reports.FORMATS:
        text = reports.render(report, format_name)
        assert problem.advice in text, format_name
        assert text.index(problem.title) < text.index("encode()"), format_name


def test_a_jar_that_is_too_new_may_go_back(jvm, acme):
    broken = acme("client:1.0", "codec:3.0", "text:1.0")
    assert "NoSuchMethodError" in really(broken)
    [problem] = diff(jvm, acme("client:1.0", "codec:2.1", "text:1.0"), broken).problems
    assert problem.title == "client 1.0 was built for an older codec"
    assert problem.culprits[0].coordinates == "com.acme:codec:3.0"
    assert problem.advice.endswith("or go back to com.acme:codec:2.1.")


def test_one_missing_jar_is_one_problem(jvm, acme):
    broken = acme("client:1.0", "text:1.0")
    assert "NoClassDefFoundError" in really(broken)
    [problem] = scanned(jvm, broken).problems
    assert (problem.title, problem.advice) == ("codec is missing", "Add com.acme:codec:2.0.")
    assert len(problem.findings) == 2

    old = acme("client:1.0", "codec:2.1", "text:1.0")
    [problem] = diff(jvm, old, broken).problems
    assert problem.culprits == (Culprit("codec-2.1.jar", "com.acme:codec:2.1"),)
    assert problem.advice == "Add com.acme:codec:2.1."


def test_a_baseline_tells_which_jar_is_gone(jvm, acme):
    baseline = scanner.scan(Application(jvm, acme(*HEALTHY)))[1]
    [problem] = scanner.scan(Application(jvm, acme()), baseline=baseline)[0].problems
    assert (problem.advice, problem.affected) == ("Add client 1.0.", ("shop.Main",))


def test_the_older_of_two_versions_is_to_go(jvm, acme):
    broken = acme("client:1.0", "codec:1.0", "codec:2.0", "text:1.0")
    assert "NoSuchMethodError" in really(broken)
    [problem] = scanned(jvm, broken).problems
    assert (problem.severity, problem.advice) == ("error", "Remove com.acme:codec:1.0.")


def test_an_upgrade_that_works_is_one_line(jvm, acme):
    old, new = (
        acme("codec:1.0", main="pries.Main"),
        acme("codec:2.0", "text:1.0", main="pries.Main"),
    )
    lines = reports.render(diff(jvm, old, new), "terminal").splitlines()
    assert lines[0] == "version: codec from 1.0 to 2.0 (1 class)"


def test_a_class_for_a_later_java_names_that_release(jvm, acme):
    broken = acme("client:1.0", "codec:2.0", "text:9.0")
    assert "class file version 143" in really(broken)
    [problem] = scanned(jvm, broken).problems
    assert problem.title.startswith("text 9.0 needs Java 99, and this is JDK ")
    assert problem.culprits[0].coordinates == "com.acme:text:9.0"


def test_an_api_that_left_the_jdk_gets_its_replacement(jvm, acme):
    broken = acme(main="binds.Main")
    assert "ClassNotFoundException" in really(broken)
    [problem] = scanned(jvm, broken).problems
    assert (problem.title, problem.affected) == ("JDK 11 dropped JAXB", ("binds.Main",))
    advised = re.findall(r"([\w.]+):([\w-]+):([\d.]*\d)", problem.advice)
    assert really([*broken, *(published(*each) for each in advised)]) == ""


def test_the_option_that_opens_a_package_is_exact(jvm, acme, monkeypatch):
    broken = acme(main="pries.Main")
    assert "InaccessibleObjectException" in really(broken)
    [problem] = scanned(jvm, broken).problems
    monkeypatch.setenv("JDK_JAVA_OPTIONS", problem.advice.split()[-1].removesuffix("."))
    assert "Exception" not in really(broken)


def test_what_a_short_report_cuts_is_there_with_verbose(jvm, acme):
    report = scanned(jvm, acme())
    own = tuple(f"shop.Class{number}" for number in range(50))
    many = (replace(report.problems[0], title=f"cause {n}.", affected=own) for n in range(40))
    report = replace(report, problems=tuple(many))
    short = reports.render(report, "terminal")
    assert len(short.splitlines()) <= 40
    assert "31 more problems" in short
    for format_name in ("terminal", "markdown"):
        whole = reports.render(replace(report, verbose=True), format_name)
        assert (whole.count("shop.Class49"), "cause 39." in whole) == (40, True)


def maven(name, version):
    return f"groupId=g\nartifactId={name}\nversion={version}\n"


@pytest.mark.parametrize(
    ("source", "written", "coordinates"),
    [
        ("lib/json.jar", [maven("json-api", "2.1")], "g:json-api:2.1"),
        ("all-3.0.jar", [maven("shaded", "1.0"), maven("all", "3.0")], "g:all:3.0"),
        ("all-3.0.jar", [maven("shaded", "1.0")], "all 3.0"),
        ("a.war!/WEB-INF/lib/spring-web-6.1.2.jar", [], "org.springframework:spring-web:6.1.2"),
        ("/home/.m2/repository/com/acme/a/1.0/a-1.0.jar", [], "com.acme:a:1.0"),
        ("/caches/modules-2/files-2.1/com.acme/a/1.0/3f2a/a-1.0.jar", [], "com.acme:a:1.0"),
    ],
)
def test_a_jar_is_identified(source, written, coordinates):
    assert str(identify(Library(source, tuple(written)))) == coordinates


@pytest.mark.parametrize(
    ("name", "twin"),
    [
        ("javax.servlet.http.Cookie", "jakarta.servlet.http.Cookie"),
        ("jakarta.annotation.PostConstruct", "javax.annotation.PostConstruct"),
        ("javax.annotation.Nullable", None),
        ("javax.transaction.xa.XAResource", None),
        ("javax.sql.DataSource", None),
    ],
)
def test_only_the_ee_classes_were_renamed(name, twin):
    assert known.renamed(name) == twin


@pytest.mark.parametrize("text", ["g:../a:1", "g:a:${version}", "g:a:[1,2)", "g:a'b:1", ":a:1"])
def test_odd_coordinates_are_never_fetched_or_put_into_a_build_file(text):
    assert not Coordinates.parse(text).is_whole


def test_a_dependency_is_not_blamed_for_a_word_in_a_package(jvm, acme, tmp_path):
    """The client misses com.acme.codec.tables, and can do without another vendor's tables."""
    program, client = acme("client:1.0")
    about, content = "META-INF/maven/com.acme/client/pom.xml", zips.unpack(client)
    other = "<groupId>com.tables</groupId><artifactId>acme-tables</artifactId>"
    listed = f"<dependency>{other}<optional>true</optional></dependency></dependencies>"
    content[about] = content[about].replace(b"</dependencies>", listed.encode())
    [problem] = scanned(jvm, [program, jar(tmp_path / client.name, content)]).problems
    assert problem.advice == "Add com.acme:codec:2.0."


def test_a_relatives_patch_is_not_advised_where_a_pom_names_the_release():
    def library(name, version, **more):
        coordinates = Coordinates("com.fasterxml.jackson.core", name, version)
        return Library(f"{name}.jar", coordinates=coordinates, **more)

    asked = Dependency("com.fasterxml.jackson.core", "annotations", "2.21")
    libraries = (
        library("databind", "2.21.4", dependencies=(asked,)),
        library("core", "2.21.4"),
        library("annotations", "2.18.10"),
    )
    unit = UnitSurvey("app", 0, (), libraries=libraries)
    scene = Scene(Survey(None, (unit,), None), unit)
    assert versions.between("databind.jar", "annotations.jar", scene).advice == f"Use {asked}."
