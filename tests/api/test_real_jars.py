"""Real jars and Java source, in cases and in a Setup."""

import io
import re
import shutil
import subprocess
import zipfile
from dataclasses import dataclass, replace
from pathlib import Path

import pytest

from repository import Repository
from support import JAVAC, ROOT, brief, bundle, cli, war, write
from wholoaded import (
    Bundle,
    InputError,
    Jar,
    Loader,
    Plugin,
    RunError,
    Setup,
    StepError,
    Webapp,
    deployments,
)
from wholoaded.archives import limits, zips
from wholoaded.archives.building import FIXTURES, entries, tree
from wholoaded.conformance import cases, runner
from wholoaded.model.deployment import Deployment
from wholoaded.provision import jdks
from wholoaded.provision.javac import Javac, Source
from wholoaded.provision.maven import Artifact
from wholoaded.provision.supplier import Supplier

SIGNED = FIXTURES / "signed.jar"
EXPORTS, IMPORTS = {"Export-Package": "p"}, {"Import-Package": "p"}


def java(name, body="", head=""):
    package, _, simple = name.rpartition(".")
    return f"package {package};\npublic class {simple} {head} {{ {body} }}"


def returning(name, value):
    return java(name, f"public static Object run() {{ return {value}; }}")


def real(path, content):
    """An archive that packing again would change: compressed, in another order, with a comment."""
    files = zips.unpack(io.BytesIO(tree({"a.jar": content})["a.jar"]))
    path.parent.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.comment = b"as it was built"
        for name in reversed(files):
            archive.writestr(name, files[name])
    return path


def deployed(engine, **setup):
    return deployments.from_setup(engine.supplier().supply(Setup(**setup)), engine.family).files


def run(text, engine, folder=Path()):
    return runner.run(cases.from_text(text, "case", folder / "case.toml"), engine)


@pytest.mark.parametrize("content", [bundle("own", classes=["p.X"]), Jar(classes=["p.X"]), None])
def test_an_archive_arrives_byte_for_byte_wherever_a_jar_goes(engines, tmp_path, content):
    file = real(tmp_path / "报 告.jar", content) if content else SIGNED
    jar, webapp = Jar(archive=file), Webapp(archive=str(file))
    bundles = {"a": Bundle(archive=file), "b": Bundle(archive=file, install=False)}
    osgi = deployed(engines("felix"), bundles=bundles, framework_path={"f.jar": jar})
    plain = {"class_path": {"c.jar": jar}, "files": {"d/": Jar(files={"e.jar": jar})}}
    jvm = deployed(engines("jvm"), loaders={"a": Loader(archive=file)}, **plain)
    webapps = {"/a": webapp, "/b": Webapp(jars={"l.jar": jar}, packed=False)}
    tomcat = deployed(engines("tomcat"), webapps=webapps)
    datax = deployed(engines("datax"), plugins={"reader/a": Plugin(archive=file)})
    copies = [
        *(osgi[each] for each in ("a.jar", "b.jar", "f.jar")),
        *(jvm[each] for each in ("a.jar", "c.jar", "d/e.jar")),
        *(tomcat[each] for each in ("a.war", "b/WEB-INF/lib/l.jar")),
        datax["datax/plugin/reader/a/own.jar"],
    ]
    assert copies == [file.read_bytes()] * 9


def test_a_family_with_its_own_headers_and_packing_leaves_an_archive_alone(engines, tmp_path):
    @dataclass(frozen=True, kw_only=True)
    class Module(Jar):
        version: str = "1"

    def build(setup):
        module = setup.loaders["m"]
        jar = Jar(fixture=module.fixture, headers={"Module-Version": module.version})
        return Deployment(files={"m.jar": zips.pack(entries(jar, "m.jar"))})

    def built(module):
        setup = engines("jvm").supplier(tmp_path).supply(Setup(loaders={"m": module}))
        family = replace(engines("jvm").family, build=build)
        return deployments.from_setup(setup, family).files["m.jar"]

    file = real(tmp_path / "m.jar", Jar(headers={"Module-Version": "7"}))
    assert built(Module(archive="m.jar")) == file.read_bytes()
    assert b"Module-Version: 2" in built(Module(archive="m.jar", version="2"))


def test_a_signed_jar_still_loads_with_a_changed_header(running):
    changed = Loader(archive=SIGNED, headers={"Sealed": "true"})
    with running("jvm").deploy(Setup(loaders={"a": changed})) as app:
        assert brief(app.load("signed.Member", "a")) == "custom:a a.jar"


def test_headers_make_a_bundle_of_a_plain_jar(running, tmp_path):
    plain = Bundle(archive=real(tmp_path / "a.jar", Jar(classes=["p.X"])), headers=EXPORTS)
    setup = Setup(bundles={"wrapped": plain, "app": Bundle(headers=IMPORTS)})
    with running("felix").deploy(setup) as app:
        assert app.load("p.X", "app").loader == "bundle:wrapped@0.0.0"


def test_a_real_war_keeps_its_own_context(running, tmp_path):
    context = '<Context><Loader delegate="true"/></Context>'
    file = real(tmp_path / "shop.war", war("p.X", context=context))
    webapps = {
        "/own": Webapp(archive=file),
        "/other": Webapp(archive=file, context="<Context></Context>"),
    }
    setup = Setup(webapps=webapps, files={"base/lib/a.jar": Jar(classes=["p.X"])})
    with running("tomcat").deploy(setup) as app:
        assert [each.loader for each in app.ask("p.X")] == ["common", "webapp:/other"]


def test_a_zip_is_a_whole_datax_plugin(engines):
    def files(**start):
        return deployed(engines("datax"), plugins={"reader/a": Plugin(**start)})

    assert files(archive=FIXTURES / "datax-reader.zip") == files(fixture="datax-reader")


def test_coordinates_are_fetched_once_and_never_offline(tmp_path, monkeypatch):
    content = real(tmp_path / "a.jar", Jar(classes=["p.X"])).read_bytes()

    def fetched(written, offline):
        return tree({"a": Supplier(tmp_path, None, offline).supply(Jar(archive=written))})["a"]

    with Repository() as repository:
        monkeypatch.setenv("WHOLOADED_MAVEN_REPOSITORY", repository.url)
        monkeypatch.setenv("WHOLOADED_CACHE", str(tmp_path / "cache"))
        repository.publish(Artifact("com.acme", "lib"), ["1.0"], content)
        repository.publish(Artifact("com.acme", "shop", "war"), ["1.0"], content)
        with pytest.raises(RunError, match="without --offline"):
            fetched("com.acme:lib:1.0", offline=True)
        assert not repository.asked
        assert fetched("com.acme:lib:1.0", offline=False) == content
        assert fetched("mvn:com.acme:lib:1.0", offline=True) == content
        assert fetched("com.acme:shop:1.0:war", offline=False) == content
        with pytest.raises(RunError, match=r"lib-2\.0\.jar.*answered 404"):
            fetched("com.acme:lib:2.0", offline=False)


@pytest.mark.parametrize(
    ("keys", "complaint"),
    [
        ('archive = "absent.jar"', r"loaders\.a\.archive: There is no file .*absent\.jar"),
        ('archive = "com.acme:lib"', "GROUP:NAME:VERSION"),
        ('archive = "mvn:com.acme/lib/1"', "no coordinates"),
        ('archive = "."', "is a folder"),
        ('archive = "cut.jar"', "cut off or damaged"),
        ('archive = "flipped.jar"', "it is damaged"),
        ('archive = "large.jar"', "larger than the limit"),
        ('archive = "cut.jar", fixture = "signed"', "fixture as well"),
        ('java = "A.java"', "should be a list"),
        ('java = ["Absent.java"]', r"loaders\.a\.java\[1\]: .*Absent\.java"),
        ('java = ["Gbk.java"]', "is not UTF-8"),
        ('java = ["class A {}", "class B {\\n Gone g; }"]', r"loaders\.a\.java\[2\]:2: error"),
        ('java = ["src/Wrong.java"]', r"\nsrc/Wrong\.java:3: error"),
    ],
)
def test_a_mistake_names_its_cause(engines, tmp_path, monkeypatch, keys, complaint):
    monkeypatch.setattr(limits, "MAX_TEXT_BYTES", 1000)
    sound = zips.pack({"a.txt": b"sound"})
    (tmp_path / "cut.jar").write_bytes(sound[:40])
    (tmp_path / "flipped.jar").write_bytes(sound.replace(b"sound", b"round"))
    (tmp_path / "large.jar").write_bytes(zips.pack({"META-INF/MANIFEST.MF": bytes(1001)}))
    (tmp_path / "Gbk.java").write_bytes("// 报告".encode("gbk"))
    write(tmp_path, {"src/Wrong.java": "\ufeffclass Wrong {\r\n\r\n int a = true; }"})
    text = f"""title = "t"\nruntime = "jvm"\nloaders.a = {{ {keys} }}
        steps = [{{ load = "A", defined_by = "*" }}]"""
    with pytest.raises(InputError, match=complaint):
        run(text, engines("jvm"), tmp_path)


@pytest.mark.parametrize(
    ("text", "name"),
    [
        (
            "/* public class No */ package a.b; class H { public class I {} } public enum E {}",
            "a/b/E",
        ),
        ('@N(value = {"public class No {"}, c = X.class) public final class Yes {}', "Yes"),
        ("package p; // class No\ninterface I { char c = '{'; }", "p/I"),
        ("package p; public @interface A {}", "p/A"),
        ("@Deprecated package p;", "p/package-info"),
    ],
)
def test_a_text_is_named_after_its_main_type(text, name):
    assert Source.of("", text).name == name


def test_the_warm_compiler_gives_what_a_fresh_javac_does(tmp_path):
    javac = Javac(jdks.default(), (), tmp_path, 60)
    for number in range(2):  # The second must not see the first's class of that name.
        text = f"package p; public class X {{ int value = {number}; }}"
        write(tmp_path, {"X.java": text})
        subprocess.run([*JAVAC, "--release", "11", "-d", ".", "X.java"], cwd=tmp_path, check=True)
        fresh = {"p/X.class": (tmp_path / "p/X.class").read_bytes()}
        assert javac.compile([Source.of("", text)], {}, 11) == fresh


def test_each_jar_is_compiled_against_its_nearest_copy_and_only_once(running, monkeypatch):
    old = Jar(java=[java("p.Lib", 'public static String old() { return "old"; }')])
    new = Loader(java=[java("p.Lib"), returning("a.Main", "b.Middle.run()")], path=["middle.jar"])
    middle = Jar(java=[returning("b.Middle", "p.Lib.old()")])
    setup = Setup(files={"old.jar": old, "middle.jar": middle}, loaders={"new": new})
    with running("jvm").deploy(setup) as app:
        assert app.call("a.Main.run", unit="new").error.type == "java.lang.NoSuchMethodError"
    monkeypatch.setattr(Javac, "_run", None)
    running("jvm").deploy(setup).close()


def test_bundles_use_each_other_and_the_osgi_api_and_are_updated(running):
    name = "org.osgi.framework.FrameworkUtil.getBundle(q.B.class).getSymbolicName()"
    a = Bundle(
        headers={"Export-Package": "p", "Import-Package": "q, org.osgi.framework"},
        java=[returning("p.A", name)],
    )
    b = Bundle(headers={"Export-Package": "q"} | IMPORTS, java=[returning("q.B", "p.A.run()")])
    with running("felix").deploy(Setup(bundles={"a": a, "b": b})) as app:
        assert app.call("q.B.run", unit="b").value == "b"
        app.update("b", Bundle(headers=IMPORTS, java=[returning("q.C", '"é" + p.A.run()')]))
        assert app.call("q.C.run", unit="b").value == "éb"


def test_a_webapp_uses_the_servlet_api_and_gets_a_real_jar_later(running, tmp_path):
    page = java("p.Page", head="extends jakarta.servlet.http.HttpServlet")
    file = real(tmp_path / "late.jar", Jar(classes=["q.Late"]))
    setup = Setup(webapps={"/shop": Webapp(java=[page], packed=False)})
    with running("tomcat").deploy(setup) as app:
        assert brief(app.load("p.Page")) == "webapp:/shop shop/WEB-INF/classes"
        app.write("shop/WEB-INF/lib/late.jar", Jar(archive=file))
        app.reload()
        assert brief(app.load("q.Late")) == "webapp:/shop shop/WEB-INF/lib/late.jar"
        assert app.state() == "STARTED"
        for refused in (app.wires, app.resolve, lambda: app.install(file)):
            with pytest.raises(InputError, match=r"tomcat@\S+ cannot"):
                refused()


def test_no_annotation_processor_runs_and_release_is_kept(engines):
    """javac fails on a listed processor or plugin that it cannot load."""
    services = ("javax.annotation.processing.Processor", "com.sun.source.util.Plugin")
    listing = Jar(files={f"META-INF/services/{each}": "p.X" for each in services}, classes=["p.X"])
    own = Jar(java=["@Deprecated class A extends p.X { { var a = 1; } }"], release=11)
    files = deployed(engines("jvm"), files={"listing.jar": listing, "own/": own})
    assert files["own/A.class"][6:8] == bytes([0, 44 + 11])


@pytest.mark.parametrize("runtime", ["felix", "equinox"])
def test_a_resolved_exporter_beats_a_newer_one_that_is_installed_later(running, tmp_path, runtime):
    def lib(version):
        headers = {"Bundle-Version": version, "Export-Package": f"p;version={version}"}
        return real(tmp_path / version / "lib.jar", bundle("lib", headers, classes=["p.X"]))

    user = real(tmp_path / "user.jar", bundle("user", IMPORTS))
    with running(runtime).deploy(Setup()) as app:
        assert app.install(str(user)) == "user@1.0.0"
        assert (app.resolve(), app.wires(), app.state()) == (False, {}, "INSTALLED")
        old = app.install(lib("1"))
        assert (app.wires("user"), app.state("user")) == ({}, "INSTALLED")
        assert app.resolve(old)
        new = app.install(lib("2"))
        assert app.resolve("user")
        assert app.wires("user") == {"p": "bundle:lib@1.0.0"}
        assert brief(app.load("p.X", "user")) == "bundle:lib@1.0.0 lib.jar"
        assert app.load("p.X", new).loader == "bundle:lib@2.0.0"
        with pytest.raises(StepError, match=r"install \S+user\.jar threw .*BundleException"):
            app.install(user)
        with pytest.raises(InputError, match="There is no file"):
            app.install("absent.jar")
        with pytest.raises(InputError, match="no unit called absent"):
            app.install("absent")
        assert app.units == ("user@1.0.0", old, new)


def test_wires_name_required_bundles_and_follow_an_update(running, tmp_path):
    file = real(tmp_path / "lib.jar", bundle("com.acme.lib", EXPORTS))
    bundles = {"lib": Bundle(archive=file), "a": Bundle(headers={"Require-Bundle": "com.acme.lib"})}
    with running("felix").deploy(Setup(bundles=bundles)) as app:
        assert app.wires("a") == {"bundle:com.acme.lib": "bundle:com.acme.lib@1.0.0"}
        app.update("a", Bundle(headers={"Import-Package": "org.osgi.framework"}))
        assert app.resolve("a")
        assert app.wires("a") == {"org.osgi.framework": "bundle:system.bundle"}
        assert app.wires("lib") == {}


def test_an_exported_case_runs_without_the_files_that_it_came_from(tmp_path):
    text = """# From a report.
        title = "t"
        runtime = "jvm"
        loaders.a = { archive = "../libs/a.jar", java = ["files/Main.java"], path = ["late/"] }
        steps = [
          { call = "p.Main.run", from = "a", source = "a.jar" },
          { write = "late/", content.archive = "a.jar" },
          { load = "q.Late", from = "a", source = "late" },
        ]
        files."late/" = {}"""
    main = returning("p.Main", "new p.X()")
    home = write(tmp_path / "home", {"cases/case.toml": text, "cases/files/Main.java": main})
    real(home / "libs/a.jar", Jar(classes=["p.X"]))
    real(home / "cases/a.jar", Jar(classes=["q.Late"]))
    done = cli("export", "home/cases/case.toml", "--output", "report", cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    shutil.rmtree(home)
    assert "# From a report." in (tmp_path / "report/case.toml").read_text()
    done = cli("check", "report/case.toml", cwd=tmp_path)
    assert done.returncode == 0, done.stdout + done.stderr


def test_the_manuals_case_passes(engines):
    manual = (ROOT / "docs/reference/cases.md").read_text(encoding="utf-8")
    text = re.search(r"## Real jars.*?```toml\n(.*?)```", manual, re.S)[1]
    assert run(text, engines("felix")).outcome == "pass"


@pytest.mark.parametrize(
    ("raises", "outcome"),
    [("ClassNotFoundException", "pass"), ("NotFoundException", "fail"), ("Exception", "fail")],
)
def test_raises_takes_a_simple_name(engines, raises, outcome):
    text = f"""title = "t"\nruntime = "jvm"\nloaders.a.classes = ["p.X"]
        steps = [{{ load = "p.Gone", from = "a", raises = "{raises}" }}]"""
    assert run(text, engines("jvm")).outcome == outcome
