"""A project's folder stands for what it built, and `mvn:` for a published file."""

import os
import shlex
import time
from pathlib import Path

import pytest

import programs
import wholoaded
from repository import Repository
from support import bundle, cli, cli_json, noted, war, write
from wholoaded import InputError, Jar, Options, RunError, deployments, registry
from wholoaded.provision.maven import Artifact

JAR = Jar(classes=["p.X"])
WAR = war("p.X")
LAUNCHER = "org.springframework.boot.loader.launch.JarLauncher"
BOOT = Jar(classes=[LAUNCHER], headers={"Main-Class": LAUNCHER, "Start-Class": "p.X"})
SOURCES = {"src/main/java/X.java": ""}
MAVEN = {"pom.xml": "<project/>"} | SOURCES
MAVEN_WAR = {"pom.xml": "<project><packaging>war</packaging></project>"} | SOURCES
GRADLE = {"build.gradle.kts": "", "gradle/wrapper/gradle-wrapper.jar": JAR} | SOURCES
SUBPROJECTS = """<project><packaging>pom</packaging>
<subprojects><subproject>core</subproject></subprojects>
<profiles><profile><subprojects><subproject>app</subproject></subprojects></profile></profiles>
</project>"""


def parent(*modules):
    listed = "".join(f"<module>{each}</module>" for each in modules)
    return {"pom.xml": f"<project><packaging>pom</packaging><modules>{listed}</modules></project>"}


def below(folder, files):
    return {f"{folder}/{path}": content for path, content in files.items()}


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    (folder := tmp_path / "商店 shop").mkdir()
    monkeypatch.chdir(folder)


def read(files):
    """The runtime that the folder is for, and its deployment."""
    write(Path.cwd(), files)
    kind = deployments.default_runtime([Path()])
    return kind, deployments.from_files([Path()], registry.by_any_name()[kind])


BY_PRODUCTS = {f"shop-1-{each}.jar": JAR for each in ("sources", "javadoc", "tests")}
BUILT = {
    "a WAR, beside its unpacked copy and its classes": (
        MAVEN_WAR
        | below("target", {"shop.war": WAR, "shop/": WAR, "shop-classes.jar": JAR} | BY_PRODUCTS),
        "tomcat",
        "target/shop.war.",
    ),
    "Maven's executable jar": (
        MAVEN | {"target/shop.jar": BOOT, "target/shop.jar.original": JAR},
        "boot",
        "target/shop.jar.",
    ),
    "an executable jar with a classifier": (
        MAVEN | {"target/shop.jar": JAR, "target/shop-exec.jar": BOOT},
        "boot",
        "target/shop-exec.jar.",
    ),
    "Gradle's executable jar": (
        GRADLE | {"build/libs/shop.jar": BOOT, "build/libs/shop-plain.jar": JAR},
        "boot",
        "build/libs/shop.jar.",
    ),
    "a WAR beside a plain one": (
        GRADLE | {"build/libs/shop.war": WAR, "build/libs/shop-plain.war": WAR},
        "tomcat",
        "build/libs/shop.war.",
    ),
    "a shaded jar": (
        MAVEN | below("target", {"shop.jar": JAR, "original-shop.jar": JAR} | BY_PRODUCTS),
        "jvm",
        "target/shop.jar.",
    ),
    "a plain jar, though its libraries are bundles": (
        MAVEN | {"target/shop.jar": JAR} | {f"target/lib/{n}.jar": bundle(n) for n in "abc"},
        "jvm",
        "target/shop.jar, with the jars in target/lib.",
    ),
    "modules that are bundles": (
        parent("a", "b/pom.xml")
        | below("a", MAVEN | {"target/a.jar": bundle("a")})
        | below("b", MAVEN | {"target/b.jar": bundle("b")})
        | below("unlisted", MAVEN | {"target/c.jar": bundle("c")}),
        "felix",
        "a/target/a.jar, b/target/b.jar.",
    ),
    "the WAR among nested modules": (
        parent("core", "apps")
        | below("core", MAVEN | {"target/core.jar": JAR})
        | below("apps", parent("web", ".."))
        | below("apps/web", MAVEN_WAR | {"target/shop.war": WAR}),
        "tomcat",
        "apps/web/target/shop.war.",
    ),
    "the program that has the other module among its libraries": (
        parent("core", "app")
        | below("core", MAVEN | {"target/core.jar": JAR, "target/lib/a.jar": JAR})
        | below("app", MAVEN | {"target/app.jar": JAR, "target/lib/core.jar": JAR}),
        "jvm",
        "app/target/app.jar, with the jars in app/target/lib.",
    ),
    "a profile's subproject, and the program before the other modules": (
        {"pom.xml": SUBPROJECTS}
        | below("core", MAVEN | {"target/core.jar": JAR})
        | below(
            "app", MAVEN | {"target/app.jar": Jar(classes=["p.X"], headers={"Main-Class": "p.X"})}
        ),
        "jvm",
        "app/target/app.jar, core/target/core.jar.",
    ),
    "Gradle's WARs, without the build's own code": (
        {"settings.gradle": ""}
        | below("buildSrc", GRADLE | {"build/libs/x.war": WAR})
        | below("apps/a", GRADLE | {"build/libs/a.war": WAR})
        | below("apps/b", SOURCES | {"build/libs/b.war": WAR}),
        "tomcat",
        "apps/a/build/libs/a.war, apps/b/build/libs/b.war.",
    ),
}


@pytest.mark.parametrize(("files", "runtime", "taken"), BUILT.values(), ids=BUILT)
def test_a_project_stands_for_what_it_built(files, runtime, taken):
    kind, deployment = read(files)
    assert (kind, deployment.unexamined) == (runtime, {})
    assert noted(deployment.notes, f"The project 商店 shop stands for its {taken}")


def test_a_plain_jar_of_gradles_does_not_pass_without_its_class_path():
    write(Path.cwd(), GRADLE | {"build/libs/shop.jar": JAR})
    result = wholoaded.scan(".")
    assert result.exit_status == 3 and noted(result.cut_off, "class path", "--build")


def test_a_distribution_has_the_class_path_of_its_start_script():
    installed = {f"lib/{each}.jar": JAR for each in ("a", "shop", "z")}
    installed["bin/shop"] = (
        "CLASSPATH=$APP_HOME/lib/shop.jar:$APP_HOME/lib/z.jar:$APP_HOME/lib/a.jar"
    )
    _, deployment = read(
        GRADLE | {"build/libs/shop.jar": JAR} | below("build/install/shop", installed)
    )
    assert [Path(each).name for each in deployment.class_path] == ["shop.jar", "z.jar", "a.jar"]
    assert deployment.first_is_program


@pytest.mark.parametrize(
    ("files", "complaint"),
    [
        (MAVEN | {"target/classes/": JAR, "lib/a.jar": JAR}, r"WAR in target\.\nRun `mvn package`"),
        ({"pom.xml": "no XML"}, "is not built"),
        (GRADLE | {"build/libs/shop-plain.jar": JAR}, r"in build/libs\.\nRun `gradle assemble`"),
        (MAVEN_WAR | {"target/shop-classes.jar": JAR}, "no WAR in target"),
        (
            parent("core", "web")
            | below("core", MAVEN | {"target/a.jar": JAR})
            | below("web", MAVEN),
            "no jar or WAR in web/target",
        ),
        (
            MAVEN_WAR | {"target/shop-1.war": WAR, "target/shop-2.war": WAR},
            "more than one thing: target/shop-1.war, target/shop-2.war",
        ),
        (
            MAVEN | GRADLE | {"target/shop.jar": JAR, "build/libs/shop.jar": JAR},
            "more than one thing: target/shop.jar, build/libs/shop.jar",
        ),
        (
            parent("a", "b")
            | below("a", MAVEN | {"target/a.jar": BOOT})
            | below("b", MAVEN_WAR | {"target/b.war": WAR}),
            "more than one thing: a/target/a.jar, b/target/b.war",
        ),
    ],
)
def test_what_is_absent_or_ambiguous_is_said(files, complaint):
    with pytest.raises(InputError, match=complaint):
        read(files)


@pytest.mark.parametrize(
    "files",
    [
        {"a.jar": JAR},
        {"lib/a.jar": JAR, "target/empty.jar": Jar()},
        {"target/dependency/a.jar": JAR},
        {"bin/": JAR, "src/p/X.java": ""},
        {"WEB-INF/web.xml": "<web-app/>"} | SOURCES,
        {"webapps/shop.war": WAR},
    ],
)
def test_a_pom_among_jars_or_in_a_deployment_changes_nothing(files):
    assert read(files) == read({"pom.xml": "<project/>"})


def pom(name, *parts):
    return f"<project><artifactId>{name}</artifactId>{''.join(parts)}</project>\n"


CHILD = "<parent><artifactId>all</artifactId></parent>"
ON_CORE = "<dependencies><dependency><artifactId>core</artifactId></dependency></dependencies>"
WEB = pom("web", CHILD, "<packaging>war</packaging>", ON_CORE)
MODULES = "<modules><module>core</module><module>web</module><module>docs</module></modules>"
MAVEN_MODULES = {
    "pom.xml": pom("all", MODULES),
    "core/pom.xml": pom("core", CHILD),
    "docs/pom.xml": pom("docs", CHILD),
    "web/pom.xml": WEB,
    "web/target/shop.war": war("p.X", files={"META-INF/maven/acme/web/pom.xml": WEB}),
}
GRADLE_MODULES = {
    **dict.fromkeys(("settings.gradle.kts", "gradle.properties", "gradle/libs.versions.toml"), ""),
    **dict.fromkeys(("build.gradle", "core/build.gradle", "docs/build.gradle"), ""),
    "web/build.gradle": "dependencies { implementation project(':core') }",
    "web/build/libs/shop.war": WAR,
}


def dated(files, seconds_ago):
    for each in files:
        os.utime(each, (time.time() - seconds_ago,) * 2)


@pytest.mark.parametrize(
    ("files", "edited"),
    [
        pytest.param(files, each, id=each)
        for files in (MAVEN_MODULES, GRADLE_MODULES)
        for each in files
        if not each.endswith(".war")
    ],
)
def test_an_archive_that_is_older_than_a_build_file_is_refused(files, edited):
    archive = next(Path(each) for each in files if each.endswith(".war"))
    write(Path.cwd(), files)
    dated(files, 30)
    dated([archive], 20)
    assert deployments.own_files(Path()) == (archive,)
    Path(edited).write_text(files[edited] + " ")
    assert deployments.own_files(archive) == (archive,)
    if edited.startswith("docs/"):  # The WAR has nothing of that module.
        assert deployments.own_files(Path()) == (archive,)
        return
    with pytest.raises(InputError, match=rf"shop.war is older than .*{edited}\.\nRun `\w+ clean"):
        deployments.own_files(Path())
    if "/" not in edited:
        with pytest.raises(InputError, match="is older than"):
            deployments.own_files(Path("web"))


def test_a_checkout_after_the_build_is_known_by_the_pom_in_the_archive():
    write(Path.cwd(), MAVEN_MODULES | {"web/pom.xml": WEB.replace("\n", "\r\n")})
    dated(MAVEN_MODULES, 1000)
    dated(["web/target/shop.war"], 2000)
    assert deployments.own_files(Path()) == (Path("web/target/shop.war"),)
    dated(["pom.xml"], 0)
    with pytest.raises(InputError, match=r"is older than pom\.xml"):
        deployments.own_files(Path())


@pytest.fixture
def published(tmp_path, monkeypatch):
    """Release 1 of a library has a method that the program calls, and release 2 has not."""
    with Repository() as repository:
        monkeypatch.setenv("WHOLOADED_MAVEN_REPOSITORY", repository.url)
        monkeypatch.setenv("WHOLOADED_CACHE", str(tmp_path / "cache"))
        for version, which in (("1", "old"), ("2", "new")):
            jar = programs.jar(tmp_path / "lib.jar", programs.library(which))
            repository.publish(Artifact("com.acme", "lib"), [version], jar.read_bytes())
        programs.jar(
            Path("app.jar"), programs.classes("app.UsesMethod"), Main_Class="app.UsesMethod"
        )
        yield repository


def test_coordinates_go_where_a_path_goes_and_the_printed_command_runs(published):
    old, new = ("app.jar", "mvn:com.acme:lib:1"), ("app.jar", "mvn:com.acme:lib:2:jar")
    report = cli_json("diff", *old, *(f"--new-path={each}" for each in new), status=1)
    assert report["problems"][0]["culprits"][0]["source"] == "lib-2.jar"
    command = shlex.split(report["changes"][0]["command"])
    assert new[1] in command
    asked = len(published.asked)
    [seen] = cli_json(*command[1:], "--offline")["observations"]
    assert (seen["source"], len(published.asked)) == ("lib-2.jar", asked)


def test_python_takes_coordinates(published, running):
    with running("jvm").deploy("mvn:com.acme:lib:1") as app:
        assert app.load("lib.Gone").source == "lib-1.jar"
    with pytest.raises(InputError, match=r"(?s)Cannot get mvn:com\.acme:lib:3.*404.*need :war"):
        wholoaded.scan("mvn:com.acme:lib:3")
    with pytest.raises(InputError, match="are no coordinates"):
        wholoaded.scan("mvn:com.acme:lib")


def test_offline_asks_no_repository(published):
    for call in (
        lambda options: wholoaded.scan("mvn:com.acme:lib:1", options=options),
        lambda options: wholoaded.scan("app.jar", baseline="mvn:a:b:1:json", options=options),
        lambda options: wholoaded.diff("mvn:com.acme:lib:1", "app.jar", options=options),
        lambda options: wholoaded.Runtime("felix@mvn:com.acme:lib:1", options),
    ):
        with pytest.raises(RunError, match="is not in the cache"):
            call(Options(offline=True))
    assert "not in the cache" in cli("which", "p.X", "--in=mvn:com.acme:lib:1", "--offline").stderr
    assert published.asked == []
