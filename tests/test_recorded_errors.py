"""Each kind of error is really thrown, and must be read alike from the words of every JDK."""

import os
import subprocess

import pytest

from applications import Applications
from programs import entry, jar
from wholoaded.analysis.live import errors, watch
from wholoaded.engine import watching
from wholoaded.provision import jdks

STEPS = {
    "method": 'lib.Text.trim("a", new int[0]);',
    "constructor": "new lib.Text();",
    "field": "System.out.println(lib.Text.width);",
    "missing": "lib.Gone.run();",
    "lookup": 'Class.forName("lib.Optional");',
    "supertype": "new lib.Child();",
    "abstracted": "lib.Shape shape = new lib.Square(); shape.area();",
    "closed": "lib.Safe.open();",
    "instance": "lib.Tool.use();",
    "kind": "lib.Kind kind = null; kind.use();",
    "hidden": "new lib.Hidden();",
    "future": "new lib.Future();",
    "provider": "java.util.ServiceLoader.load(lib.Codec.class).iterator().next();",
    "initializer": "new lib.Settings();",
    "reflection": 'lib.Vault.class.getDeclaredField("key").get(null);',
    "cast": """java.net.URL[] path = {lib.Twin.class.getProtectionDomain().getCodeSource()
            .getLocation()};
        Object other = new java.net.URLClassLoader(path, null).loadClass("lib.Twin").newInstance();
        System.out.println((lib.Twin) other);""",
    "again": "try { new lib.Needy(); } catch (Error e) {} new lib.Needy();",
    "number": 'Object text = "1"; System.out.println((Integer) text);',
}
SOURCES = {
    "app.Main": """public class Main {
        public static void main(String[] steps) throws Exception {
          for (String step : steps) {
            Runnable task = (Runnable) Class.forName("steps." + step.replace("!", ""))
                .newInstance();
            if (step.endsWith("!")) { Thread it = new Thread(task); it.start(); it.join(); }
            else try { task.run(); } catch (Throwable e) { System.out.println(e); }
          } } }""",
    **{
        f"steps.{name}": f"""public class {name} implements Runnable {{ public void run() {{
            try {{ {body} }} catch (Exception e) {{ throw new RuntimeException(e); }} }} }}"""
        for name, body in STEPS.items()
    },
    "lib.Text": """public class Text { public static int width;
        public static String trim(String text, int[] at) { return text; } }""",
    "lib.Gone": "public class Gone { public static void run() {} }",
    "lib.Lost": "public class Lost {}",
    "lib.Base": "public class Base {}",
    "lib.Child": "public class Child extends Base {}",
    "lib.Shape": "public interface Shape { int area(); }",
    "lib.Square": "public class Square implements Shape { public int area() { return 1; } }",
    "lib.Safe": "public class Safe { public static void open() {} }",
    "lib.Tool": "public class Tool { public static void use() {} }",
    "lib.Kind": "public class Kind { public void use() {} }",
    "lib.Hidden": "public class Hidden {}",
    "lib.Future": "public class Future {}",
    "lib.Codec": "public interface Codec {}",
    "lib.Settings": 'public class Settings { static int port = Integer.parseInt("eighty"); }',
    "lib.Needy": "public class Needy { static Object needed = new Lost(); }",
    "lib.Vault": "public class Vault { private static int key; }",
    "lib.Twin": "public class Twin {}",
}
EARLIER = {
    "lib.Text": "public class Text { Text(int width) {} }",
    "lib.Shape": "public interface Shape {}",
    "lib.Square": "public class Square implements Shape {}",
    "lib.Safe": "public class Safe { private static void open() {} }",
    "lib.Tool": "public class Tool { public void use() {} }",
    "lib.Kind": "public interface Kind { void use(); }",
    "lib.Hidden": "class Hidden {}",
}
#: By step: the kind, the subject, and the severity if it is caught.
EXPECTED = {
    "method": (
        "missing-member",
        "lib.Text.trim(java.lang.String, int[]): java.lang.String",
        "warning",
    ),
    "constructor": ("missing-member", "lib.Text.<init>(): void", "warning"),
    "field": ("missing-member", "lib.Text.width: int", "warning"),
    "missing": ("missing-class", "lib.Gone", "info"),
    "lookup": ("missing-class", "lib.Optional", "info"),
    "supertype": ("missing-class", "lib.Base", "warning"),
    "abstracted": ("missing-member", "lib.Square.area(): int", "warning"),
    "closed": ("missing-member", "lib.Safe.open(): void", "warning"),
    "instance": ("missing-member", "lib.Tool.use(): void", "warning"),
    "kind": ("incompatible", "lib.Kind", "warning"),
    "hidden": ("inaccessible", "lib.Hidden", "warning"),
    "future": ("unsupported-version", "lib.Future", "warning"),
    "provider": ("bad-provider", "lib.Absent", "warning"),
    "initializer": ("unloadable", "lib.Settings", "info"),
    "reflection": ("inaccessible", "lib.Vault", "info"),
    "cast": ("split-type", "lib.Twin", "warning"),
    "again": ("missing-class", "lib.Lost", "info"),
}


@pytest.fixture(scope="module")
def class_path(tmp_path_factory):
    applications = Applications(tmp_path_factory, SOURCES, EARLIER)
    absent = ("lib.Gone", "lib.Base", "lib.Lost")
    content = applications.content([each for each in SOURCES if each not in absent])
    for name in EARLIER.keys() - {"lib.Shape"}:
        content |= applications.earlier(name)
    future = content[entry("lib.Future")]
    content[entry("lib.Future")] = future[:6] + (200).to_bytes(2) + future[8:]
    content["META-INF/services/lib.Codec"] = b"lib.Absent"
    folder = tmp_path_factory.mktemp("a 目录")
    parts = {"app.jar": ("app", "steps"), "lib.jar": ("lib", "META-INF")}
    return os.pathsep.join(
        str(jar(folder / name, {k: v for k, v in content.items() if k.startswith(own)}))
        for name, own in parts.items()
    )


@pytest.fixture(params=[8, 17, 25])
def run(request, class_path, tmp_path):
    java = jdks.of_release(request.param, offline=False).java

    def run(steps, *options):
        command = [java, *options, "-cp", class_path, "app.Main", *steps]
        variables = os.environ | {"LC_ALL": "C.UTF-8"}
        return subprocess.run(command, capture_output=True, text=True, env=variables)

    return run


def recorded(run, steps, folder):
    run(steps, watching.set_up(folder))
    (jvm,) = watch.of_recording(folder)
    assert jvm.gaps == []
    return errors.worst_of_each(each for each, _ in errors.findings(jvm))


def test_what_ends_a_thread_is_an_error(run, tmp_path):
    found = recorded(run, [f"{each}!" for each in STEPS], tmp_path)
    ended = [each for each in found if each.severity == "error"]
    assert {(each.kind, each.subject) for each in ended} == {e[:2] for e in EXPECTED.values()}
    assert {(each.unit, each.seen, each.evidence) for each in ended} == {
        ("app", True, "seen, and it ended a thread")
    }
    method = next(each for each in ended if each.subject.startswith("lib.Text.trim"))
    assert method.used_by == "steps.method.run"
    assert "app.jar uses members that " in method.cause and "目录" in method.cause
    assert "eighty" in next(each.detail for each in ended if each.name == "lib.Settings")


def test_what_is_caught_is_no_error_even_if_it_is_printed(run, tmp_path):
    found = {(each.kind, each.subject, each.severity) for each in recorded(run, STEPS, tmp_path)}
    consequences = {("missing-class", "lib.Absent", "info"), ("unloadable", "lib.Needy", "warning")}
    # Before JDK 12, the error of an initializer is made without its cause.
    assert found | {EXPECTED["initializer"]} == set(EXPECTED.values()) | consequences


def test_the_program_does_the_same_with_the_recorder(run, tmp_path):
    def told(*options):
        done = run([*STEPS, *(f"{each}!" for each in STEPS if each != "cast")], *options)
        lines = (done.stdout + done.stderr).splitlines()
        return done.returncode, [each.partition("URLClassLoader @")[0] for each in lines]

    option = watching.set_up(tmp_path)
    assert told(option) == told() == told(option, option)
