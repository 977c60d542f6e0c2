"""Writes an application as a Maven or Gradle project, and has that tool really build it."""

import hashlib
import os
import re
import subprocess
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path

import hatch_build
from benchmarks import inputs
from benchmarks.drawn import building, store
from benchmarks.drawn.building import Build
from benchmarks.drawn.catalogue import Application, Pom, artifact, version
from benchmarks.drawn.tools import QUICK_JVM, BuildError, Jar

#: Gradle would need plugins of its own for these kinds.
_BY_MAVEN_ALONE = ("boot", "bundles")
_SHAPES = ("maven", "modules", "groovy", "kotlin")
_PLUGINS = {"compiler": "3.13.0", "jar": "3.4.2", "war": "3.4.0"}
_COPY = "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:build-classpath"
_PRINT = """allprojects { tasks.register('jars') { doLast {
    project.file('jars').text = project.configurations.runtimeClasspath.asPath } } }"""


@cache
def variables() -> dict[str, str]:
    """With Gradle on the PATH, and JVMs that start quickly."""
    path = f"{Path(hatch_build.program()).parent}{os.pathsep}{os.environ['PATH']}"
    return os.environ | {"PATH": path, "MAVEN_OPTS": " ".join(QUICK_JVM)}


def write(application: Application, pom: Pom, shape: str, folder: Path) -> None:
    module = folder / "app" if shape == "modules" else folder
    for name, content in inputs.files_in(application.folder).items():
        place = "java/shop/" if name.endswith(".java") else "resources/"
        if name != "app.toml":
            _put(module / f"src/main/{'' if name.startswith('webapp/') else place}{name}", content)
    files = _maven if shape in ("maven", "modules") else _gradle
    for name, text in files(application, pom, shape).items():
        _put(folder / name, text.encode())


def built(application: Application, project: Path) -> Build:
    """Raises BuildError if its tool fails."""
    module = project / "app" if (project / "app").is_dir() else project
    if (project / "pom.xml").exists():
        listing = [_COPY, "-Dmdep.outputFile=jars", "-DincludeScope=runtime"]
        command = ["mvn", "--batch-mode", "--quiet", "package", *listing]
    else:
        (project / "jars.gradle").write_text(_PRINT)
        command = ["gradle", "--no-daemon", "--quiet", "-I", "jars.gradle", "assemble", "jars"]
    done = subprocess.run(command, cwd=project, env=variables(), capture_output=True, text=True)
    if done.returncode:
        raise BuildError(done.stdout + done.stderr)
    listed = list(map(Path, filter(None, (module / "jars").read_text().split(os.pathsep))))
    jars = [each for each in listed if not each.is_relative_to(project)]
    suffix = "war" if application.kind == "war" else "jar"
    own = next(
        each for out in ("target", "build/libs") for each in module.glob(f"{out}/*.{suffix}")
    )
    name = inputs.digest([application.name.encode(), *(each.name.encode() for each in jars)])
    rows = tuple(Jar("", "", each.name) for each in jars)
    made = Build(application.kind, store.folder(f"by-tools/{name}"), rows)
    packed = application.kind in ("war", "boot")
    for source, target in (
        *zip(jars, made.libraries, strict=True),
        (own, made.paths[0] if packed else made.own),
    ):
        if not target.exists():
            store.link(source, target)
    return made


def shape_of(application: Application, title: str) -> str:
    shapes = _SHAPES[:2] if application.kind in _BY_MAVEN_ALONE else _SHAPES
    return shapes[hashlib.sha256(title.encode()).digest()[0] % len(shapes)]


def _put(file: Path, content: bytes) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(content)


def _tag(name: str, *content: str) -> str:
    inside = "".join(content)
    if not inside:
        return ""
    if "<" not in inside:
        return f"<{name}>{inside}</{name}>\n"
    return f"<{name}>\n{re.sub('(?m)^(?=.)', '  ', inside)}</{name}>\n"


def _named(coordinates: str) -> str:
    parts = zip(("groupId", "artifactId", "version"), coordinates.split(":"), strict=False)
    return "".join(_tag(*each) for each in parts)


def _maven(application: Application, pom: Pom, shape: str) -> dict[str, str]:
    """One module of Spring Boot has its parent. Several keep their versions in properties."""
    kind, boms, parent = application.kind, list(pom.boms), ""
    properties = {"maven.compiler.release": "17", "maven.compiler.parameters": "true"}

    def versioned(coordinates: str) -> str:
        if shape == "maven" or not version(coordinates):
            return _named(coordinates)
        name = f"{coordinates.split(':')[1]}.version"
        properties[name] = version(coordinates)
        return _named(f"{artifact(coordinates)}:${{{name}}}")

    plugins = [_plugin(name, application) for name in _PLUGINS]
    if kind == "boot":
        boot = "org.springframework.boot:spring-boot"
        release = "${spring-boot-dependencies.version}"
        if shape == "maven":
            parent, release = (
                _tag("parent", _named(f"{boot}-starter-parent:{version(boms.pop())}")),
                "",
            )
        goal = _tag("executions", _tag("execution", _tag("goals", _tag("goal", "repackage"))))
        plugins.append(
            _tag("plugin", _named(f"{boot}-maven-plugin:{release}"), goal * bool(release))
        )
    exclusions = _tag("exclusions", *(_tag("exclusion", _named(each)) for each in pom.exclusions))
    needed = [_tag("dependency", versioned(each), exclusions) for each in pom.dependencies]
    direct = set(map(artifact, pom.dependencies))
    managed = [_tag("dependency", versioned(x)) for x in pom.pins if artifact(x) not in direct]
    imported = _tag("type", "pom") + _tag("scope", "import")
    managed += (_tag("dependency", versioned(each), imported) for each in boms)
    provided = [
        _tag("dependency", _named(x), _tag("scope", "provided")) for x in _provided(application)
    ]
    above = _tag("properties", *(_tag(*each) for each in properties.items()))
    above += _tag("dependencyManagement", _tag("dependencies", *managed))
    packaging = _tag("packaging", "war" if kind == "war" else "jar")
    build = _tag("build", _tag("finalName", "shop"), _tag("plugins", *plugins))

    def project(name: str, *content: str) -> str:
        return _tag("project", _tag("modelVersion", "4.0.0"), _named(f"shop:{name}:1"), *content)

    if shape == "maven":
        listed = _tag("dependencies", *needed, *provided)
        return {"pom.xml": project("shop", parent, packaging, above, listed, build)}
    child = _tag("parent", _named("shop:all:1"))
    modules = _tag("modules", _tag("module", "base"), _tag("module", "app"))
    on_base = _tag("dependencies", _tag("dependency", _named("shop:base:1")), *provided)
    return {
        "pom.xml": project("all", _tag("packaging", "pom"), modules, above),
        "base/pom.xml": project("base", child, _tag("dependencies", *needed)),
        "base/src/main/resources/base.txt": "",
        "app/pom.xml": project("app", child, packaging, on_base, build),
    }


def _plugin(name: str, application: Application) -> str:
    entries = (_tag(*each) for each in building.headers(application).items())
    settings = {
        "jar": _tag("archive", _tag("manifestEntries", *entries)),
        "war": _tag("failOnMissingWebXml", "false"),
    }
    named = _named(f"org.apache.maven.plugins:maven-{name}-plugin:{_PLUGINS[name]}")
    return _tag("plugin", named, _tag("configuration", settings.get(name, "")))


def _provided(application: Application) -> list[str]:
    name, _, release = application.runtime.host.partition("@")
    return {
        "tomcat": [f"org.apache.tomcat:tomcat-catalina:{release}"],
        "felix": [f"org.apache.felix:org.apache.felix.framework:{release}"],
    }.get(name, [])


def _gradle(application: Application, pom: Pom, shape: str) -> dict[str, str]:
    """A pin is strict, as Maven's is. The Kotlin script takes its dependencies from a catalog."""
    is_kotlin, direct = shape == "kotlin", set(map(artifact, pom.dependencies))
    declared = [f"{x}!!" if x in pom.pins else x for x in pom.dependencies]
    declared += (f"{each}!!" for each in pom.pins if artifact(each) not in direct)
    aliases = {f"library{number}": each for number, each in enumerate(declared)}
    lines = [f'implementation(enforcedPlatform("{each}"))' for each in pom.boms]
    lines += (
        f"implementation(libs.{k})" if is_kotlin else f"implementation '{v}'"
        for k, v in aliases.items()
    )
    lines += (f'compileOnly("{each}")' for each in _provided(application))
    equals = " =" if is_kotlin else ":"
    excluded = (each.split(":") for each in pom.exclusions)
    script = [
        f'plugins {{ id("{"war" if application.kind == "war" else "java"}") }}',
        "repositories { mavenCentral() }",
        'tasks.compileJava { options.compilerArgs.add("-parameters") }',
        *_block("dependencies", lines),
        *_block(
            "configurations.all",
            (f'exclude(group{equals} "{g}", module{equals} "{m}")' for g, m in excluded),
        ),
        *(
            f'tasks.jar {{ manifest.attributes.put("{k}", "{v}") }}'
            for k, v in building.headers(application).items()
        ),
    ]
    files = {
        f"build.gradle{'.kts' * is_kotlin}": "\n".join(script) + "\n",
        "settings.gradle": "rootProject.name = 'shop'\n",
        "gradle.properties": f"org.gradle.jvmargs={' '.join(QUICK_JVM)}\n",
    }
    return files | ({"gradle/libs.versions.toml": _catalog(aliases)} if is_kotlin else {})


def _block(name: str, lines: Iterable[str]) -> list[str]:
    inside = [f"    {each}" for each in lines]
    return [f"{name} {{", *inside, "}"] if inside else []


def _catalog(aliases: Mapping[str, str]) -> str:
    versions, libraries = ["[versions]"], ["[libraries]"]
    for alias, each in aliases.items():
        reference = f', version.ref = "{alias}"' if version(each) else ""
        libraries.append(f'{alias} = {{ module = "{artifact(each)}"{reference} }}')
        versions += [f'{alias} = "{version(each)}"'] if version(each) else []
    return "\n".join((*versions, *libraries, ""))
