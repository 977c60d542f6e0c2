"""`diff` and `bisect` on a user's own files."""

import json
import shlex
import shutil

import pytest

import wholoaded
from applications import gate
from programs import bundle, classes, entry, jar, library, war
from support import cli, cli_json, write
from wholoaded import InputError, Jar, Options
from wholoaded.analysis.scanning import upgrade
from wholoaded.analysis.scanning.application import Application
from wholoaded.model.units import pair


def notable(engine, old, new):
    result = upgrade.diff(Application(engine, old), Application(engine, new))
    return [each for each in result.changes if each.kind != "harmless"]


def names(changes):
    return [(each.kind, each.name) for each in changes]


def test_what_is_newly_missing_breaks_even_where_no_entry_reaches_it(engines, tmp_path):
    extras = classes("app.UsesClass", "app.UsesField", "app.Marked")
    old = war(tmp_path / "shop-1.war", extras=extras, lib=library("old"))
    new = war(tmp_path / "shop-2.war", extras=extras, lib=library("new"))
    changes = notable(engines("tomcat"), [old], [new])
    assert sorted(names(changes)) == [("breaks", "lib.Api"), ("breaks", "lib.Gone")]
    gone = next(each for each in changes if each.name == "lib.Gone")
    assert (gone.unit, gone.old.unit) == ("/shop-2", "/shop-1")
    assert gone.old.source == "shop-1.war!/WEB-INF/lib/lib.jar"
    assert (gone.new.error.type, gone.new.rule) == ("java.lang.ClassNotFoundException", "nowhere")
    assert {kind for kind, _ in names(notable(engines("tomcat"), [new], [old]))} == {"fixed"}


def test_guarded_code_and_annotations_do_not_break(engines, tmp_path):
    app = jar(tmp_path / "app.jar", classes("app.Guards", "app.Marked"))
    old, new = (jar(tmp_path / f"{each}.jar", library(each)) for each in ("old", "new"))
    assert names(notable(engines("jvm"), [app, old], [app, new])) == [("moved", "lib.Api")]


def test_an_optional_import_does_not_break_but_a_mandatory_one_does(engines, tmp_path):
    lib = bundle(tmp_path / "lib.jar", library("old"), Export_Package="lib")
    own = classes("app.UsesClass")
    lax = bundle(tmp_path / "lax.jar", own, Import_Package="lib;resolution:=optional")
    strict = bundle(tmp_path / "strict.jar", own, Import_Package="lib")
    change, gone = notable(engines("felix"), [lib, lax, strict], [lax, strict])
    assert (gone.kind, gone.unit) == ("removed", "lib@0.0.0")
    assert (change.kind, change.unit, change.name) == ("breaks", "strict@0.0.0", "lib")
    assert (change.old.loader, change.new.rule) == ("bundle:strict@0.0.0", "unresolved")


def test_a_new_version_of_a_bundle_with_the_same_classes_is_harmless(engines, tmp_path):
    app = bundle(tmp_path / "app.jar", classes("app.Healthy"), Import_Package="lib")
    old, new = (
        bundle(
            tmp_path / each / "lib.jar", library("old"), Export_Package="lib", Bundle_Version=each
        )
        for each in ("1.0", "1.1")
    )
    assert notable(engines("equinox"), [app, old], [app, new]) == []


def test_a_winner_by_directory_order_is_no_regression(engines, tmp_path):
    own = ["app.UsesMethod"]
    one = war(tmp_path / "1/shop.war", own, a=library("old"), b=library("new"))
    other = war(tmp_path / "2/shop.war", own, a=library("new"), b=library("old"))
    assert notable(engines("tomcat"), [one], [other]) == []
    assert notable(engines("tomcat"), [other], [one]) == []


@pytest.mark.parametrize(("first", "second"), [("old", "new"), ("new", "old")])
def test_a_copy_that_lacks_a_member_breaks_whichever_wins(engines, tmp_path, first, second):
    own, tomcat = ["app.UsesMethod"], engines("tomcat")
    healthy = war(tmp_path / "0/shop.war", own, a=library("old"))
    both = war(tmp_path / "1/shop.war", own, a=library(first), b=library(second))
    [broken] = [each for each in notable(tomcat, [healthy], [both]) if each.kind == "breaks"]
    assert f"lib/{'a' if first == 'new' else 'b'}.jar lacks" in broken.cause
    assert "NoSuchMethodError" in broken.detail
    assert gate(tomcat, [healthy], [both]) == ["lib.Api"]


def test_a_jar_that_is_gone_is_shown_and_one_with_a_new_name_is_not(engines, tmp_path):
    old = war(tmp_path / "0/shop.war", ["app.Healthy"], lib=library("old"), x=classes("lib.Open"))
    new = war(tmp_path / "1/shop.war", ["app.Healthy"], renamed=library("old"))
    assert names(notable(engines("tomcat"), [old], [new])) == [("removed", "x.jar")]


def test_two_paths_need_no_runtime(tmp_path):
    old = war(tmp_path / "shop-1.war", ["app.UsesClass"], lib=library("old"))
    new = war(tmp_path / "shop-2.war", ["app.UsesClass"], lib=library("new"))
    changes = cli_json("diff", old, new, status=1)["changes"]
    assert (changes[0]["kind"], changes[0]["name"]) == ("breaks", "lib.Gone")
    result = wholoaded.diff(new, old, on="tomcat@9.0.98")
    assert (result.exit_status, {each.version for each in result.runtimes}) == (0, {"9.0.98"})


@pytest.mark.parametrize(
    "arguments", ["", "a", "a b c", "a --old felix", "a b --on felix --old felix --new felix"]
)
def test_a_diff_without_two_sides_is_refused(arguments):
    done = cli("diff", *arguments.split())
    assert (done.returncode, "runtime" in done.stderr) == (2, True)


def test_what_neither_side_can_load_keeps_a_diff_from_passing(engines, tmp_path):
    fine = bundle(tmp_path / "fine.jar", library("old"))
    needy = bundle(tmp_path / "needy.jar", classes("app.Healthy"), Import_Package="absent")
    both = Application(engines("felix"), [fine, needy])
    result = upgrade.diff(both, both)
    assert (result.exit_status, "--exclude needy" in result.cut_off[0]) == (3, True)
    copy = shutil.copytree(tmp_path, tmp_path.with_name(f"{tmp_path.name}-copy"))
    assert wholoaded.diff(tmp_path, copy, options=Options(exclude=["needy"])).exit_status == 0


def test_sides_with_no_unit_in_common_are_refused(engines, tmp_path):
    old, new = (bundle(tmp_path / f"{name}.jar", library("old")) for name in ("a", "b"))
    with pytest.raises(InputError, match="no unit in common"):
        notable(engines("felix"), [old], [new])


def test_a_change_that_fresh_loaders_do_not_show_is_order_dependent(engines, tmp_path):
    """Asking for app.Child wires `lib` dynamically, and so hides the bundle's own lib.Token."""
    app = bundle(tmp_path / "app.jar", classes("app.Child", "lib.Token"), DynamicImport_Package="*")
    old = bundle(tmp_path / "1/lib.jar", classes("lib.Gone", "lib.Token"), Export_Package="lib")
    own = classes("lib.Gone") | {entry("lib.Token"): b""}
    write(tmp_path, {"marker/": Jar(classes=["lib.Token"])})
    own[entry("lib.Token")] = (tmp_path / "marker" / entry("lib.Token")).read_bytes()
    new = bundle(tmp_path / "2/lib.jar", own, Export_Package="lib")
    changes = notable(engines("felix"), [app, old], [app, new])
    assert {(each.kind, each.unit) for each in changes} == {
        ("order-dependent", "app@0.0.0"),
        ("moved", "lib@0.0.0"),
    }


def test_units_pair_regardless_of_version():
    old, new = (
        ["a@1.0.0", "a@2.0.0", "b@1.0.0", "c@1.0.0"],
        ["a@2.0.0", "a@1.1.0", "b@10.0.0", "d@1"],
    )
    assert pair(old, new) == {"a@2.0.0": "a@2.0.0", "a@1.1.0": "a@1.0.0", "b@10.0.0": "b@1.0.0"}
    assert pair(["/shop##001", "/x"], ["/shop##002", "/y"]) == {"/shop##002": "/shop##001"}


def test_a_change_of_jdk_gives_the_command_that_shows_it(tmp_path):
    write(tmp_path, {"my app.jar": Jar(classes=["p.Bound extends javax.xml.bind.JAXBException"])})
    sides = ["--old", "jvm+jdk8", "--new", "jvm"]
    document = cli_json("diff", "my app.jar", *sides, cwd=tmp_path, status=1)
    change, subclass = document["changes"]
    assert (change["kind"], change["from"]) == ("breaks", "app")
    assert (subclass["kind"], subclass["name"]) == ("breaks", "p.Bound")
    assert subclass["cause"] == change["cause"]
    assert (change["name"], change["old"]["loader"]) == (
        "javax.xml.bind.JAXBException",
        "bootstrap",
    )
    assert "JDK 11 dropped" in change["new"]["explanation"]["advice"]
    shown = cli(*shlex.split(change["command"])[1:], "--format", "json", cwd=tmp_path)
    assert json.loads(shown.stdout)["observations"] == [change["new"]]


def test_tomcats_own_classes_changing_with_tomcat_is_harmless(tmp_path):
    own = Jar(classes=["p.Own extends org.apache.catalina.util.ServerInfo"])
    write(tmp_path, {"shop.war": Jar(files={"WEB-INF/classes/": own})})
    sides = ["--old", "tomcat@9.0.98", "--new", "tomcat"]
    document = cli_json("diff", tmp_path / "shop.war", *sides)
    assert document["changes"] == []
    assert "org.apache.catalina.util.ServerInfo" in [each["name"] for each in document["harmless"]]


def test_bisect_finds_the_release_that_changed_a_class(tmp_path):
    headers = {"Bundle-ManifestVersion": "2", "Bundle-SymbolicName": "mr", "Multi-Release": "true"}
    later = {"META-INF/versions/9/": Jar(classes=["p.X"])}
    write(tmp_path, {"mr.jar": Jar(headers=headers, classes=["p.X"], files=later)})
    ends = ["--good", "felix@5.6.12", "--bad", "felix@7.0.5"]
    document = cli_json("bisect", tmp_path / "mr.jar", *ends, "--class", "p.X")
    assert document["last_same"] == "felix@5.6.12"
    assert "felix@6.0.0" in (*document["suspects"], document["first_changed"])  # If it is served.
    [change] = document["changes"]
    assert change["new"]["source"] == "mr.jar!/META-INF/versions/9"
