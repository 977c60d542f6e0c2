"""A problem points at a line of the build. In each project here, that line says HERE."""

from dataclasses import replace
from pathlib import Path

import pytest

from results import holding
from support import write
from wholoaded import Culprit, FindingKind
from wholoaded.analysis import gating

HERE = "<!-- HERE -->"


def dependency(name, version="", more="", group="com.acme"):
    version = version and f"<version>{version}</version>"
    named = f"<groupId>{group}</groupId>\n<artifactId>{name}</artifactId>"
    return f"<dependency>\n{named}{version and chr(10)}{version}{more}\n</dependency>\n"


def pom(*dependencies, before="", mark=""):
    head = '<?xml version="1.0"?>\n<project xmlns="http://maven.apache.org/POM/4.0.0">'
    return (
        f"{head}\n{before}\n<dependencies>{mark}\n{''.join(dependencies)}</dependencies></project>"
    )


def managed(*dependencies):
    listed = f"<dependencies>\n{''.join(dependencies)}</dependencies>"
    return f"<dependencyManagement>{listed}</dependencyManagement>"


def script(*lines, before=""):
    return "\n".join((before, "dependencies {", *lines, "}"))


def catalog(text):
    return {"web/build.gradle": "", "settings.gradle": "", "gradle/libs.versions.toml": text}


MAVEN = {
    "a version": {
        "web/pom.xml": pom(
            f"<!--\n{dependency('codec', '2.0')}-->",
            dependency("codec", "2.0", group="org.other"),
            dependency("codec", "2.0", "<scope>test</scope>"),
            dependency("codec", "2.0", HERE),
            before="<name>商店 &oslash;</name>",
        )
    },
    "a BOM and CRLF": {
        "web/pom.xml": "\ufeff" + pom(dependency("codec", "2.0", HERE)).replace("\n", "\r\n")
    },
    "a property of the parent, through another": {
        "web/pom.xml": pom(dependency("codec", "${a}")),
        "pom.xml": pom(before=f"<properties>\n<a>${{b}}</a>\n<b>2.0</b>{HERE}\n</properties>"),
    },
    "a managed version": {
        "web/pom.xml": pom(dependency("codec")),
        "pom.xml": pom(before=managed(dependency("codec", "2.0", HERE))),
    },
    "no version": {"web/pom.xml": pom(dependency("codec", more=HERE))},
    "another module": {
        "web/pom.xml": pom(dependency("core", "1")),
        "core/pom.xml": pom(dependency("codec", "2.0", HERE)),
        "pom.xml": pom(before="<modules><module>core</module><module>web</module></modules>"),
    },
    "transitive, with a property for a parent": {
        "web/pom.xml": pom(
            before=f"<properties>\n<codec.version>2.0</codec.version>{HERE}\n</properties>"
        )
    },
    "transitive, with a BOM": {"web/pom.xml": pom(before=managed(dependency("bom", "2.0", HERE)))},
    "transitive, with the jar that needs it": {
        "web/pom.xml": pom(dependency("other", "1.0"), dependency("client", "1.0", HERE))
    },
}
GRADLE = {
    "a text": {
        "web/build.gradle": script(
            "// implementation 'com.acme:codec:2.0'",
            "/* implementation 'com.acme:codec:2.0'\n*/",
            "testImplementation 'com.acme:codec:2.0'",
            "implementation 'com.acme:codec-extra:2.0'",
            "implementation 'com.acme:codec:2.0!!' // HERE",
            before="repositories { maven { url 'https://example.org/*' } }",
        )
    },
    "a map": {
        "web/build.gradle": script("api group: 'com.acme', name: 'codec', version: '2.0' // HERE")
    },
    "no version": {"web/build.gradle.kts": script('implementation("com.acme:codec") // HERE')},
    "a variable": {
        "web/build.gradle.kts": script('api("com.acme:codec:$v")', before='val v = "2.0" // HERE')
    },
    "a variable of the root": {
        "web/build.gradle": script('api "com.acme:codec:${rootProject.ext.v}"'),
        "build.gradle": "\next.v = '2.0' // HERE",
    },
    "a property": {
        "web/build.gradle.kts": script('api("com.acme:codec:${property("my.v")}")'),
        "web/gradle.properties": "a=1\nmy.v = 2.0 HERE",
    },
    "a catalog's version": catalog(
        '[libraries]\nv = { module = "com.acme:codec", version.ref = "v" }\n'
        '[versions]\nv2 = "1"\nv = { strictly = "2.0" } # HERE'
    ),
    "a catalog's text": catalog('[libraries]\n\nx = "a:b:1"\nc = "com.acme:codec:2.0" # HERE'),
    "a catalog's table": catalog(
        '[libraries]\nc = { group = "com.acme", name = "codec", version = "2.0" } # HERE'
    ),
    "transitive, with a platform": {
        "web/build.gradle": script("api platform('com.acme:bom:2.0') // HERE")
    },
}


@pytest.fixture
def located(tmp_path, monkeypatch):
    """Locates a problem of a WAR in `web`, from there. Gives the report, and the marked line."""

    def locate(files, kind=FindingKind.MISSING_MEMBER, **changes):
        output = "target" if "web/pom.xml" in files else "build/libs"
        write(tmp_path, files | {".git": "", f"web/{output}/shop.war": ""})
        monkeypatch.chdir(tmp_path / "web")
        report = holding("x")["scan"]
        finding = replace(report.findings[0], kind=kind, user_source="shop.war!/client-1.0.jar")
        culprit = Culprit("shop.war!/codec-2.0.jar", "com.acme:codec:2.0")
        problem = replace(report.problems[0], culprits=(culprit,), findings=(finding,), **changes)
        [marked] = (
            f"{name}:{number}"
            for name, text in files.items()
            for number, line in enumerate(text.splitlines(), 1)
            if "HERE" in line
        )
        built = Path(output, "shop.war")
        return gating.located(replace(report, problems=(problem,)), [built]), marked

    return locate


@pytest.mark.parametrize("files", [*MAVEN.values(), *GRADLE.values()], ids=[*MAVEN, *GRADLE])
def test_a_problem_points_at_the_line_to_change(located, files):
    report, marked = located(files)
    assert str(report.problems[0].location) == marked


EXCLUSION = (
    f"\n<exclusions><exclusion>\n<artifactId>text</artifactId>{HERE}</exclusion></exclusions>"
)


@pytest.mark.parametrize(
    "files",
    [
        {"web/pom.xml": pom(dependency("codec", "2.0", EXCLUSION))},
        {
            "web/build.gradle": script(
                "api('com.acme:codec:2.0') {", "exclude module: 'text' // HERE}"
            )
        },
    ],
)
def test_a_missing_jar_points_at_its_exclusion(located, files):
    report, marked = located(files, FindingKind.MISSING_CLASS, absent=("com.acme:text:1.0",))
    assert str(report.problems[0].location) == marked


@pytest.mark.parametrize(
    "files",
    [
        {"web/pom.xml": pom(dependency("other", "${a}"), mark=HERE)},
        {"web/pom.xml": "<project HERE"},
        {"web/build.gradle": "\ndependencies { // HERE\n}", "web/gradle/a.versions.toml": "[no"},
        {"web/build.gradle": "// HERE", "web/gradle/a.versions.toml": "libraries.a = 1"},
    ],
)
def test_without_such_a_line_a_pull_request_gets_the_list_of_dependencies(located, files):
    report, marked = located(files)
    assert (report.problems[0].location, str(report.location)) == (None, marked)
