"""A project's own file tells what its framework calls."""

import pytest

from applications import Applications, really, scanned
from support import write
from wholoaded.knowledge import frameworks
from wholoaded.model.errors import InputError
from wholoaded.model.survey import Reach

SOURCES = {
    "shop.Main": """public class Main { public static void main(String[] arguments)
        throws Exception { kit.Kit.run(new lib.Job()); } }""",
    "kit.OnStart": """@java.lang.annotation.Retention(java.lang.annotation.RetentionPolicy.RUNTIME)
        public @interface OnStart {}""",
    "kit.Kit": """public class Kit { public static void run(Object job) throws Exception {
        for (java.lang.reflect.Method each : job.getClass().getMethods())
            if (each.isAnnotationPresent(OnStart.class)) each.invoke(job); } }""",
    "lib.Job": "public class Job { @kit.OnStart public void go() { new gone.Tool(); } }",
    "gone.Tool": "public class Tool {}",
}
FILE = ".wholoaded/frameworks/kit.toml"


def test_what_it_calls_is_reached(engines, tmp_path_factory, tmp_path, monkeypatch):
    build = Applications(tmp_path_factory, SOURCES)
    broken = build("shop.Main", {"kit.jar": ["kit.OnStart", "kit.Kit", "lib.Job"]})
    assert "NoClassDefFoundError: gone/Tool" in really(broken)
    assert scanned(engines("jvm"), broken).exit_status == 0

    monkeypatch.chdir(write(tmp_path, {FILE: 'source = "Kit"\r\ncalls = ["kit.OnStart"]\r\n'}))
    [finding] = scanned(engines("jvm"), broken).findings
    assert (finding.severity, finding.used_by) == ("error", "lib.Job.go")


def test_the_condition_on_a_class_counts_though_that_does_not_load(
    engines, tmp_path_factory, tmp_path, monkeypatch
):
    sources = {
        "shop.Main": """public class Main { public static void main(String[] arguments) {
            System.out.println(Runnable.class); } }""",
        "kit.If": "public @interface If { String value(); }",
        "kit.Job": '@If("gone.Tool") public class Job extends gone.Tool {}',
        "gone.Tool": "public class Tool implements Runnable { public void run() {} }",
    }
    listed = {"META-INF/services/java.lang.Runnable": b"kit.Job"}
    build = Applications(tmp_path_factory, sources)
    jars = build("shop.Main", {"kit.jar": ["kit.If", "kit.Job", listed]})

    def evidence():
        findings = scanned(engines("jvm"), jars).findings
        return next(each.evidence for each in findings if each.kind == "missing-class")

    assert evidence() == Reach.NEEDED.text
    condition = 'annotation = "kit.If"\ntest = "present"\nelements = ["value"]'
    monkeypatch.chdir(write(tmp_path, {FILE: f'source = "Kit"\n[[conditions]]\n{condition}'}))
    assert evidence() == Reach.UNUSED.text


@pytest.mark.parametrize(("listed", "severity"), [("kit.First", "error"), ("", "warning")])
def test_a_condition_on_a_class_that_the_framework_makes_holds(
    engines, tmp_path_factory, tmp_path, monkeypatch, listed, severity
):
    sources = {
        "shop.Main": "@kit.On public class Main { public static void main(String[] a) {} }",
        "kit.On": "public @interface On {}",
        "kit.After": "public @interface After { Class<?> value(); }",
        "kit.First": "public class First {}",
        "kit.Next": "@After(First.class) public class Next { public Next() { tool.Tool.use(); } }",
        "tool.Tool": "public class Tool { public static void use() {} }",
    }
    build = Applications(tmp_path_factory, sources, {"tool.Tool": "public class Tool {}"})
    kit = [
        "kit.On",
        "kit.After",
        "kit.First",
        "kit.Next",
        {"META-INF/made": f"{listed}\nkit.Next".encode()},
    ]
    jars = build("shop.Main", {"kit.jar": kit, "tool.jar": [build.earlier("tool.Tool")]})
    text = """source = "Kit"
        lists = [{ path = "META-INF/made", read_for = ["kit.On"] }]
        conditions = [{ annotation = "kit.After", test = "unknown", elements = ["value"] }]"""
    monkeypatch.chdir(write(tmp_path, {FILE: text}))
    assert [each.severity for each in scanned(engines("jvm"), jars).findings] == [severity]


@pytest.mark.parametrize(
    "text", ["calls = [", 'source = ""\ncals = []', 'source = ""\n[[lists]]\npath = "("']
)
def test_a_mistake_in_it_is_named(tmp_path, monkeypatch, text):
    monkeypatch.chdir(write(tmp_path, {FILE: text}))
    with pytest.raises(InputError, match=r"kit\.toml does not describe a framework"):
        frameworks.conventions()
