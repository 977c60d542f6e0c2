"""The words of OpenJ9, the names that other languages make, and classes with preview features."""

import io
import json
import subprocess

import pytest

from applications import Applications, really, scanned
from programs import entry, jar
from support import cli
from wholoaded import messages
from wholoaded.analysis import which
from wholoaded.analysis.logs import errors, explain
from wholoaded.analysis.scanning.application import Application
from wholoaded.model import traces
from wholoaded.model.traces import Link

_TWO_LOADERS = (
    'loader "a/One@1f" of class "app/Main" and loader "a/Two@2e" of class "lib/Tool" '
    "have different types for the method signature"
)
#: Written after the templates in OpenJ9's sources, since no OpenJ9 is run.
OF_OPENJ9 = {
    "NoSuchMethodError: lib/Tool.use(I)V (loaded from file:/a/lib.jar by a.Loader@1f) called from "
    "class app.Main (loaded from file:/a/app.jar by a.Loader@1f).": (
        "missing-member lib.Tool use(int): void"
    ),
    "NoSuchFieldError: lib/Tool.width": "missing-member lib.Tool width",
    "AbstractMethodError: lib/Shape.area()I": "missing-member lib.Shape area(): int",
    'IllegalAccessError: Class app/Main illegally accessing "private" member of class lib/Tool': (
        "inaccessible lib.Tool"
    ),
    'IllegalAccessError: Class app/Main illegally accessing "package private" class lib/Tool': (
        "inaccessible lib.Tool"
    ),
    "IllegalAccessError: Class app/Main(unnamed module 0x1) can not access class sun/x/Y(java.base)"
    " because module java.base does not export package sun.x to module unnamed module 0x1": (
        "inaccessible sun.x.Y"
    ),
    "IllegalAccessError: lib/Base is not visible": "inaccessible lib.Base",
    'IllegalAccessError: Attempt to set static final field lib/Tool.width from method "run" that '
    "is not <clinit>": "missing-member lib.Tool width",
    "IncompatibleClassChangeError: lib/Kind is not an interface": "incompatible lib.Kind",
    "VerifyError: JVMVRFY012 stack shape inconsistent; class=app/Main, method=run()V, pc=4": (
        "incompatible app.Main"
    ),
    "ClassFormatError: JVMCFRE042 bad magic number; class=lib/Tool, offset=0": (
        "unloadable lib.Tool"
    ),
    "UnsupportedClassVersionError: JVMCFRE003 bad major version; class=Tool, offset=6": (
        "unsupported-version Tool"
    ),
    "UnsupportedClassVersionError: JVMCFRE199E bad major version 65.0 of class=lib/Tool, the "
    "maximum supported major version is 61.0; offset=6": "unsupported-version lib.Tool",
    "UnsupportedClassVersionError: JVMCFRE201E version 61.65535 of class lib/Tool is a preview "
    "version but preview is not enabled": "unsupported-version lib.Tool",
    "NoClassDefFoundError: lib.Tool (initialization failure)": "unloadable lib.Tool",
    "ClassCastException: lib.Token incompatible with lib.Token": "split-type lib.Token",
    'LinkageError: loading constraint violation: loader "a/One@1f" previously initiated loading '
    'for a different type with name "lib/Token" defined by loader "a/Two@2e"': (
        "split-type lib.Token"
    ),
    'LinkageError: loading constraint violation when resolving method "lib/Tool.of(Ljava/lang/'
    f'String;)Llib/Token;" : {_TWO_LOADERS}': "split-type lib.Token",
    'LinkageError: loading constraint violation when resolving method "lib/Tool.of(Llib/Key;)'
    f'Llib/Token;" : {_TWO_LOADERS}': "split-type",
}


def log_of(text):
    return errors.of_stream(io.BufferedReader(io.BytesIO(text.encode())), "a.log")


@pytest.mark.parametrize("line", OF_OPENJ9)
def test_the_words_of_openj9(line):
    name, _, message = line.partition(": ")
    (logged,) = log_of(f"java.lang.{line}\n\tat app.Main.main(Main.java:1)\n").errors
    for reading in messages.read(Link(f"java.lang.{name}", message)), logged.reading:
        told = " ".join(filter(None, (reading.kind, reading.name, reading.member)))
        assert told == OF_OPENJ9[line]
    assert not logged.doubt


SOURCES = {
    "app.Main": """public class Main { public static void main(String[] a) { calling(a[0]); }
        static void calling(String what) {
            if (what.equals("call")) lib.Tool.method();
            if (what.equals("read")) System.out.print(lib.Tool.amount);
            if (what.equals("shape")) ((lib.Shape) new lib.Square()).area();
            if (what.equals("make")) new lib.Absent(); } }""",
    "lib.Tool": "public class Tool { public static int amount; public static void method() {} }",
    "lib.Absent": "public class Absent {}",
    "lib.Shape": "public interface Shape { int area(); }",
    "lib.Square": "public class Square implements Shape { public int area() { return 1; } }",
}
EARLIER = {
    "lib.Tool": "public class Tool {}",
    "lib.Square": "public class Square implements Shape {}",
}
EARLIER["lib.Shape"] = "public interface Shape {}"


@pytest.fixture(scope="module")
def applications(tmp_path_factory):
    return Applications(tmp_path_factory, SOURCES, EARLIER)


@pytest.fixture(autouse=True)
def _in_utf8(monkeypatch):
    monkeypatch.setenv("LC_ALL", "C.UTF-8")


def twins(applications, folder, names=()):
    """The broken class path and the healthy one, with other names in their constant pools."""

    def constant(text):
        return b"\1" + len(text.encode()).to_bytes(2) + text.encode()

    def renamed(content):
        for old, new in dict(names).items():
            content = {
                path.replace(old, new): data.replace(constant(old), constant(new))
                for path, data in content.items()
            }
        return content

    own = jar(
        folder / "app.jar", renamed(applications.content(["app.Main"])), Main_Class="app.Main"
    )
    old = applications.content(
        ["lib.Shape", *map(applications.earlier, ("lib.Tool", "lib.Square"))]
    )
    new = applications.content(SOURCES.keys() - {"app.Main"})
    return [own, jar(folder / "old.jar", renamed(old))], [
        own,
        jar(folder / "new.jar", renamed(new)),
    ]


def explained(engine, text, jars):
    return explain.in_files(log_of(text), Application(engine, jars))


@pytest.mark.parametrize(
    "name", ["use-impl", "adds two (or more), doesn't it", "größe€", "add$plus"]
)
def test_names_that_java_does_not_allow(engines, applications, tmp_path, name):
    absent = f"lib/Tool${name}$1"
    names = {"method": name, "amount": name, "calling": name, "lib/Absent": absent}
    broken, healthy = twins(applications, tmp_path, names)
    logs = [really(broken, each) for each in ("call", "read", "make")]
    assert [really(healthy, each) for each in ("call", "read", "make")] == [""] * 3
    subjects = [f"lib.Tool.{name}(): void", f"lib.Tool.{name}: int", absent.replace("/", ".")]

    report = explained(engines("jvm"), "".join(logs), broken)
    assert [each.subject for each in report.findings] == subjects
    assert {each.used_by for each in report.findings} == {f"app.Main.{name}"}
    assert explained(engines("jvm"), "".join(logs), healthy).exit_status == 0
    assert traces.method_of(traces.parse(logs[0].partition('" ')[2])[0].frames[0]).endswith(name)
    for jars, status in (broken, 1), (healthy, 0):
        asked = which.report([f"lib.Tool.`{name}`()"], jars, engines("jvm"), None, "load")
        assert (asked.exit_status, asked.observations[0].member.name) == (status, f"{name}()")


def test_watch_blames_the_jar_that_lacks_a_method_with_a_dash(applications, tmp_path):
    broken, _ = twins(applications, tmp_path, {"method": "use-impl"})
    command = ["java", "-cp", ":".join(map(str, broken)), "app.Main", "call"]
    done = subprocess.run(command, capture_output=True)
    problems = watched(*command)["problems"]
    assert done.returncode == 1 and problems[0]["culprits"][0]["source"].endswith("old.jar")


def watched(*command):
    return json.loads(cli("watch", "--format", "json", "--", *command).stdout)


@pytest.mark.parametrize(
    ("line", "in_the_twin"),
    [
        ("NoSuchFieldError: lib/Tool.amount", "not-thrown"),
        (
            "NoSuchMethodError: lib/Tool.method()V (loaded from a.jar by b) called from c",
            "not-thrown",
        ),
        ("AbstractMethodError: lib/Shape.area()I", "unknown"),
    ],
)
def test_an_error_of_openj9_is_held_against_files(
    engines, applications, tmp_path, line, in_the_twin
):
    log = f"java.lang.{line}\n\tat app.Main.calling(Main.java:1)\n"
    reports = (explained(engines("jvm"), log, each) for each in twins(applications, tmp_path))
    assert [each.logged[0].verdict for each in reports] == ["confirmed", in_the_twin]


@pytest.mark.parametrize(
    ("release", "advice"),
    [
        (17, "Start the JVM with --enable-preview"),
        (16, "Run on exactly JDK 16 with --enable-preview"),
        (25, "Run on exactly JDK 25 with --enable-preview"),
    ],
)
def test_a_class_with_preview_features(engines, applications, tmp_path, release, advice):
    tool = applications.content(["lib.Tool"])[entry("lib.Tool")]
    marked = {entry("lib.Tool"): tool[:4] + b"\xff\xff" + (release + 44).to_bytes(2) + tool[8:]}
    jars = applications("app.Main", {"tool.jar": [marked, "lib.Shape", "lib.Square", "lib.Absent"]})
    words = ["-cp", ":".join(map(str, jars)), "app.Main", "call"]
    enabled = subprocess.run(["java", "--enable-preview", *words], capture_output=True)
    assert (enabled.returncode == 0) == (release == 17)

    reports = scanned(engines("jvm"), jars), explained(engines("jvm"), really(jars, "call"), jars)
    for report in reports:
        (problem,) = (each for each in report.problems if "preview" in each.title)
        assert problem.advice.startswith(advice) and problem.culprits[0].source == "tool.jar"
    assert watched("java", *words)["problems"][0]["advice"].startswith(advice)
