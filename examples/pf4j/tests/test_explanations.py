"""The rule that is named for each kind of answer."""

from wholoaded import Jar, Runtime
from wholoaded_pf4j import Pf4jPlugin, Pf4jSetup

INDEX = "META-INF/extensions.idx"


def test_each_step_of_the_search_has_its_rule(pf4j: Runtime) -> None:
    app = pf4j.deploy(
        Pf4jSetup(
            class_path={"app.jar": Jar(classes=["p.Own", "p.Shared"], files={INDEX: ""})},
            plugins={
                "a": Pf4jPlugin(dependencies=["b", "c"], classes=["p.Own", "org.pf4j.extra.X"]),
                "b": Pf4jPlugin(dependencies=["d"], files={INDEX: ""}),
                "c": Pf4jPlugin(classes=["p.Shared", "p.InC"]),
                "d": Pf4jPlugin(classes=["p.InD"]),
            },
        )
    )
    expected = {
        ("p.Own", "a"): "plugin-first",
        ("p.InC", "a"): "plugin-dependency",
        ("p.InD", "a"): "plugin-dependency",
        ("p.Shared", "a"): "parent-of-dependency",
        ("p.Shared", "b"): "parent-fallback",
        ("java.util.List", "a"): "java-package",
        ("org.pf4j.Plugin", "a"): "pf4j-package",
        ("org.pf4j.extra.X", "a"): "pf4j-package",
        ("p.InC", "b"): "not-a-dependency",
        ("p.InC", "app"): "child-loader",
    }
    assert {question: app.load(*question).rule for question in expected} == expected
    assert app.load("p/InD.class", "a", "resource").rule == "not-a-dependency"
    assert app.load(INDEX, "a", "resource").rule in ("plugin-dependency", "parent-fallback")


def test_directory_order_decides_between_the_jars_in_lib(pf4j: Runtime) -> None:
    lib = {"x.jar": Jar(classes=["p.X"]), "y.jar": Jar(classes=["p.X"])}
    app = pf4j.deploy(Pf4jSetup(plugins={"a": Pf4jPlugin(form="zip", lib=lib)}))
    seen = app.load("p.X")
    assert (seen.rule, seen.order_dependent) == ("plugin-first", True)


def test_a_cycle_of_optional_dependencies_overflows_the_stack(pf4j: Runtime) -> None:
    plugins = {"a": Pf4jPlugin(dependencies=["b?"]), "b": Pf4jPlugin(dependencies=["a?"])}
    app = pf4j.deploy(Pf4jSetup(plugins=plugins))
    assert app.load("p.Absent", "a").rule == "dependency-cycle"
