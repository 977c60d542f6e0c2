"""A fault between two library bundles counts if an entry class of a third leads to it."""

import pytest

from applications import Applications, scanned
from benchmarks import bundle_sets
from programs import bundle
from support import published

CALLS = {
    "Static": "mid.Tool.run();",
    "Virtual": "mid.Tool.job().work();",
    "Inherited": "new Heir().work();",
    "Harmless": "mid.Tool.idle();",
    "Caught": "try { mid.Tool.run(); } catch (LinkageError e) {}",
}
SOURCES = {
    "base.Base": "public class Base { public static void added() {} }",
    "mid.Job": "public interface Job { void work(); }",
    "mid.Worker": """public class Worker implements Job {
        public void work() { base.Base.added(); } }""",
    "mid.Tool": """public class Tool { public static void run() { base.Base.added(); }
        public static void idle() {} public static Job job() { return new Worker(); } }""",
    "app.Heir": "public class Heir extends mid.Worker {}",
} | {
    f"app.{name}": f"""import org.osgi.framework.*;
        public class {name} implements BundleActivator {{
        public void start(BundleContext context) {{ {code} System.out.println("ready"); }}
        public void stop(BundleContext context) {{}} }}"""
    for name, code in CALLS.items()
}


@pytest.fixture(scope="module")
def bundles(tmp_path_factory):
    felix = published("org.apache.felix", "org.apache.felix.framework", "7.0.5")
    earlier = {"base.Base": "public class Base {}"}
    compiled = Applications(tmp_path_factory, SOURCES, earlier, [felix])

    def build(name, is_old):
        folder = tmp_path_factory.mktemp("bundles")
        base = compiled.earlier("base.Base") if is_old else compiled.content(["base.Base"])
        mid = compiled.content(["mid.Job", "mid.Worker", "mid.Tool"])
        own = compiled.content([f"app.{name}", *["app.Heir"] * (name == "Inherited")])
        imports = "mid,org.osgi.framework"
        return [
            bundle(folder / "base.jar", base, Export_Package="base"),
            bundle(folder / "mid.jar", mid, Export_Package="mid", Import_Package="base"),
            bundle(folder / "app.jar", own, Bundle_Activator=f"app.{name}", Import_Package=imports),
        ]

    return build


@pytest.mark.parametrize("name", CALLS)
def test_a_scan_fails_just_the_sets_that_do_not_start(engines, bundles, name):
    jars = bundles(name, is_old=True)
    starts = "ready" in bundle_sets.launch(jars).stdout.split()
    assert starts == (name in ("Harmless", "Caught"))
    assert scanned(engines("felix"), jars).exit_status == (0 if starts else 1)
    assert not scanned(engines("felix"), bundles(name, is_old=False)).problems


def test_the_path_starts_in_the_bundle_that_calls(engines, bundles):
    [problem] = scanned(engines("equinox"), bundles("Static", is_old=True)).problems
    assert problem.path == ("app.Static.start", "mid.Tool.run")
