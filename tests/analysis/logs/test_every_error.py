"""Each way in which linking fails, really thrown, and look-ups that `explain` cannot repeat."""

import io

import pytest

import catalina
import faulty
from applications import Applications
from programs import entry, jar
from real_runs import class_path, java
from support import only_whole
from wholoaded.analysis.logs import errors, explain
from wholoaded.analysis.scanning.application import Application
from wholoaded.archives import zips
from wholoaded.archives.building import FIXTURES
from wholoaded.engine.scratch import stage

_PROVIDERS = "for (Object each : java.util.ServiceLoader.load(lib.%s.class)) {}"
LINKING = {
    "abstracted": "new lib.Made();",
    "unverified": "lib.Maker.make();",
    "finalclass": "new lib.Heir();",
    "finalmethod": "new lib.Overrider();",
    "nowinterface": "new lib.Leaf();",
    "nowclass": "new lib.Plug();",
    "hiddenbase": "new other.Outsider();",
    "finalfield": "lib.Fields.fixed = 1;",
    "privatefield": "lib.Fields.secret = 1;",
    "instancefield": "lib.Fields.shared = 1;",
    "nowstatic": "new lib.Fields().use();",
    "reference": "Runnable it = lib.Fields::gone; it.run();",
    "defaults": "new lib.Both().greet();",
    "unexported": "sun.security.x509.X500Name.asX500Name(null);",
    "unopened": 'String.class.getDeclaredField("value").setAccessible(true);',
    "unimplemented": "lib.Role it = lib.Roles.actor(); it.play();",
    "oldlambda": "lib.Task it = lib.Tasks.one(); it.stop();",
    "circle": "new lib.Egg();",
    "damaged": "new lib.Damaged();",
    "misplaced": "new lib.Misplaced();",
    "stranger": _PROVIDERS % "Codec",
    "unmade": _PROVIDERS % "Format",
    "signer": 'new signed.Guest(); Class.forName("signed.Member");',
}
_APART = "new java.net.URLClassLoader(new java.net.URL[0], null)"
_PLATFORM = "ClassLoader.getSystemClassLoader().getParent()"
#: These throw though the unit's own loader has all that they name.
UNREPEATED = {
    "bootstrap": 'Class.forName("lib.Fields", true, null);',
    "slashes": 'Class.forName("lib/Animal");',
    "platform": f'{_PLATFORM}.loadClass("lib.Root");',
    "platformbyname": f'Class.forName("lib.Plain", true, {_PLATFORM});',
    "apart": f'Class.forName("lib.Left", true, {_APART});',
    "foreignprovider": """java.net.URL[] path = {lib.Sound.class.getProtectionDomain()
            .getCodeSource().getLocation()};
        ClassLoader other = new java.net.URLClassLoader(path, null);
        for (Object each : java.util.ServiceLoader.load(lib.Sound.class, other)) {}""",
    "defined": """new ClassLoader() { { byte[] it = new byte[16];
        defineClass("lib.Right", it, 0, it.length); } };""",
}
UNREACHED = {"unreached": 'Class.forName(new StringBuilder("kcabtuO.bil").reverse().toString());'}
STEPS = LINKING | UNREPEATED | UNREACHED
SOURCES = {
    "app.Main": faulty.SOURCES["app.Main"],
    **{
        f"steps.{name}": f"""public class {name} implements Runnable {{ public void run() {{
            try {{ {body} }} catch (Exception e) {{ throw new RuntimeException(e); }} }} }}"""
        for name, body in STEPS.items()
    },
    "lib.Made": "public class Made {}",
    "lib.Animal": "public class Animal {}",
    "lib.Dog": "public class Dog extends Animal {}",
    "lib.Maker": "public class Maker { public static Animal make() { return new Dog(); } }",
    "lib.Outback": "public class Outback { public static Animal make() { return new Dog(); } }",
    "lib.Parent": "public class Parent {}",
    "lib.Heir": "public class Heir extends Parent {}",
    "lib.Plain": "public class Plain { public void run() {} }",
    "lib.Overrider": "public class Overrider extends Plain { public void run() {} }",
    "lib.Root": "public class Root {}",
    "lib.Leaf": "public class Leaf extends Root {}",
    "lib.Socket": "public interface Socket {}",
    "lib.Plug": "public class Plug implements Socket {}",
    "lib.Insider": "public class Insider {}",
    "other.Outsider": "public class Outsider extends lib.Insider {}",
    "lib.Fields": """public class Fields { public static int fixed, secret, shared;
        public void use() {} public static void gone() {} }""",
    "lib.Left": "public interface Left { default void greet() {} }",
    "lib.Right": "public interface Right {}",
    "lib.Both": "public class Both implements Left, Right {}",
    "lib.Egg": "public class Egg extends Hen {}",
    "lib.Hen": "public class Hen {}",
    "lib.Damaged": "public class Damaged {}",
    "lib.Misplaced": "public class Misplaced {}",
    "lib.Codec": "public interface Codec {}",
    "lib.Zip": "public class Zip implements Codec {}",
    "lib.Format": "public interface Format {}",
    "lib.Csv": "public class Csv implements Format {}",
    "lib.Sound": "public interface Sound {}",
    "lib.Beep": "public class Beep implements Sound {}",
    "lib.Role": "public interface Role { void play(); }",
    "lib.Actor": "public class Actor implements Role { public void play() {} }",
    "lib.Roles": "public class Roles { public static Role actor() { return new Actor(); } }",
    "lib.Task": "public interface Task { void start(); void stop(); }",
    "lib.Tasks": "public class Tasks { public static Task one() { return null; } }",
    "signed.Guest": "public class Guest {}",
    "sun.security.x509.X500Name": """public class X500Name {
        public static X500Name asX500Name(javax.security.auth.x500.X500Principal it) {
            return null; } }""",
}
EARLIER = {
    "lib.Made": "public abstract class Made {}",
    "lib.Dog": "public class Dog {}",
    "lib.Parent": "public final class Parent {}",
    "lib.Plain": "public class Plain { public final void run() {} }",
    "lib.Root": "public interface Root {}",
    "lib.Socket": "public class Socket {}",
    "lib.Insider": "class Insider {}",
    "lib.Fields": """public class Fields { public static final int fixed = "".length();
        private static int secret; public int shared; public static void use() {} }""",
    "lib.Right": "public interface Right { default void greet() {} }",
    "lib.Egg": "public class Egg {}",
    "lib.Hen": "public class Hen extends Egg {}",
    "lib.Zip": "public class Zip {}",
    "lib.Csv": "public class Csv implements Format { private Csv() {} }",
    "lib.Format": "public interface Format {}",
    "lib.Actor": "public class Actor { public void play() {} }",
    "lib.Task": "public interface Task { void start(); }",
    "lib.Tasks": "public class Tasks { public static Task one() { return () -> {}; } }",
}


#: JDK 8 has no modules.
OF_MODULES = ("unexported", "unopened")


@pytest.fixture(scope="module")
def applications(tmp_path_factory):
    return Applications(tmp_path_factory, SOURCES, EARLIER)


def jars(applications, folder, is_broken):
    names = [each for each in SOURCES if not each.startswith("sun.")]
    content = applications.content([*names, "steps.defined$1"])
    for service, provider in ("Codec", "Zip"), ("Format", "Csv"), ("Sound", "Beep"):
        content[f"META-INF/services/lib.{service}"] = f"lib.{provider}".encode()
    if is_broken:
        for name in EARLIER.keys() - {"lib.Egg", "lib.Task"}:
            content |= applications.earlier(name)
        content[entry("lib.Damaged")] = b"This is no class file."
        content[entry("lib.Misplaced")] = content[entry("lib.Animal")]
    own = {path: content.pop(path) for path in list(content) if path.startswith(("app", "steps"))}
    own_jar = jar(folder / "app.jar", own, Main_Class="app.Main")
    return [own_jar, jar(folder / "lib.jar", content), *[FIXTURES / "signed.jar"] * is_broken]


def thrown(files, steps, jdk):
    return java("-cp", class_path(files), "app.Main", *(f"{e}!" for e in steps), jdk=jdk).stderr


def explained(engine, text, files):
    log = errors.of_stream(io.BufferedReader(io.BytesIO(text.encode())), "app.log")
    return explain.in_files(log, Application(engine, files))


@pytest.mark.parametrize("jdk", [only_whole(8), 17, only_whole(25)])
def test_each_is_confirmed_and_not_in_files_that_fit(engines, applications, tmp_path, jdk):
    engine = engines("jvm" if jdk == 17 else f"jvm+jdk{jdk}")
    broken, healthy = (jars(applications, tmp_path / str(each), each) for each in (True, False))
    steps = [each for each in LINKING if jdk > 8 or each not in OF_MODULES]
    report = explained(engine, thrown(broken, steps, jdk), broken)
    verdicts = dict(zip(steps, (each.verdict for each in report.logged), strict=True))
    assert verdicts == dict.fromkeys(steps, "confirmed")
    assert len(report.findings) == len(steps)

    mended = [each for each in steps if each not in OF_MODULES]
    assert "Error" not in thrown(healthy, mended, jdk)
    assert explained(engine, thrown(broken, mended, jdk), healthy).findings == ()


@pytest.mark.parametrize("jdk", [only_whole(8), 17, only_whole(25)])
def test_a_look_up_that_was_not_repeated_is_not_cleared(engines, applications, tmp_path, jdk):
    engine = engines("jvm" if jdk == 17 else f"jvm+jdk{jdk}")
    files = jars(applications, tmp_path, is_broken=False)
    report = explained(engine, thrown(files, UNREPEATED, jdk), files)
    verdicts = dict(zip(UNREPEATED, (each.verdict for each in report.logged), strict=True))
    assert verdicts == dict.fromkeys(UNREPEATED, "unknown")


def test_a_class_that_no_scan_reaches_is_cleared_only_if_the_jvm_verifies_it(
    engines, applications, tmp_path
):
    broken, healthy = (jars(applications, tmp_path / str(each), each) for each in (True, False))
    log = thrown(broken, UNREACHED, 17)
    assert "VerifyError" in log
    [still], [mended] = (explained(engines("jvm"), log, each).logged for each in (broken, healthy))
    assert still.verdict != "not-thrown"
    assert mended.verdict == "not-thrown"


@pytest.mark.whole
def test_a_loader_constraint_on_tomcats_error_page(engines, tmp_path):
    classes = catalina.compiled(
        """package shop; import jakarta.servlet.http.*;
        @jakarta.servlet.annotation.WebServlet("/") public class Page extends HttpServlet {
            protected void doGet(HttpServletRequest request, HttpServletResponse response) {
                common.Pool.take(new lib.Token()); } }""",
        "package lib; public class Token {}",
        """package common; public class Pool {
            public static void take(lib.Token it) { new lib.Token(); } }""",
    )
    page = {"webapps/shop/WEB-INF/classes/shop/Page.class": classes.pop("shop/Page.class")}
    shared = {"lib/pool.jar": zips.pack(classes)}
    token = zips.pack({"lib/Token.class": classes["lib/Token.class"]})
    own = {"webapps/shop/WEB-INF/lib/token.jar": token}
    stage(catalina.configuration() | page | shared | own, tmp_path / "base")
    with catalina.serving(tmp_path / "base") as get:
        log = get("/shop/", whole=True)
    assert "LinkageError: loader constraint violation" in log
    report = explained(engines("tomcat"), log, [tmp_path / "base"])
    assert [(each.kind, each.name) for each in report.findings] == [("split-type", "lib.Token")]
    assert report.problems[0].culprits[0].source.endswith("token.jar")
