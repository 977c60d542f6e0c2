"""examples/pf4j, installed outside the environment so that other tests do not see its runtime."""

import ast
import os
import re
import shutil
import subprocess
import sys
import zipfile

import pytest

import wholoaded
from support import JAVAC, ROOT, cli, cli_json, noted, write
from wholoaded import Jar, spi

EXAMPLE = ROOT / "examples/pf4j"
LIBRARIES = (
    ("org.pf4j", "pf4j", "3.16.1"),
    ("org.slf4j", "slf4j-api", "2.0.6"),
    ("com.github.zafarkhaja", "java-semver", "0.10.2"),
)
GREETS = "implements api.Greeting { public String get() { return %s; } }"
SOURCES = {
    "api.Greeting": "interface Greeting extends org.pf4j.ExtensionPoint { String get(); }",
    "api.Mark": """class Mark { public static void leave(String name) {
        new java.io.File(System.getenv("MARKS"), name).mkdirs(); } }""",
    "api.Logs": """class Logs extends org.slf4j.helpers.NOP_FallbackServiceProvider {
        static { Mark.leave("logging"); } }""",
    "text.Words": 'class Words { public static String hello() { return "hello"; } }',
    "text.Gone": 'class Gone { public static String get() { return "gone"; } }',
    "base.Names": 'class Names { public static String world() { return "world"; } }',
    "hello.Hello": "class Hello " + GREETS % "text.Words.hello() + base.Names.world()",
    "hello.Main": """class Main extends org.pf4j.Plugin {
        static { api.Mark.leave("plugin"); } }""",
    "stale.Stale": "class Stale " + GREETS % "text.Gone.get()",
    "stale.Main": """class Main extends org.pf4j.Plugin {
        public void start() { throw new IllegalStateException("not today"); } }""",
    # PF4J alone: says where each plugin gets the names that it is given, and runs the extensions.
    "Witness": """class Witness { public static void main(String[] names) throws Exception {
        org.pf4j.PluginManager manager = new org.pf4j.DefaultPluginManager();
        manager.loadPlugins();
        manager.startPlugins();
        for (org.pf4j.PluginWrapper plugin : manager.getPlugins()) {
            for (String name : names) {
                String loader = "None";
                try {
                    Class<?> type = plugin.getPluginClassLoader().loadClass(name);
                    org.pf4j.PluginWrapper owner = manager.whichPlugin(type);
                    loader = owner == null ? "app" : "plugin:" + owner.getPluginId();
                } catch (ClassNotFoundException e) {}
                System.out.println(plugin.getPluginId() + " " + name + " " + loader);
            }
        }
        for (api.Greeting each : manager.getExtensions(api.Greeting.class)) { each.get(); }
    } }""",
}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """The folder that the package is installed in. A copy is built, so the checkout stays clean."""
    folder = tmp_path_factory.mktemp("pf4j")
    shutil.copytree(EXAMPLE, folder / "source")
    pip = [sys.executable, "-m", "pip", "install", "--no-deps", "--no-build-isolation"]
    subprocess.run([*pip, "--no-index", "--target", folder / "site", folder / "source"], check=True)
    return folder / "site"


@pytest.fixture(scope="module")
def libraries():
    return [spi.download(spi.Artifact(group, name), version) for group, name, version in LIBRARIES]


@pytest.fixture(scope="module")
def classes(tmp_path_factory, libraries):
    folder = tmp_path_factory.mktemp("classes")
    for name, source in SOURCES.items():
        package, _, simple = name.rpartition(".")
        head = f"package {package};" if package else ""
        write(folder, {f"{package or 'witness'}/{simple}.java": f"{head} public {source}"})
    javac = [*JAVAC, "-proc:none", "--release", "17", "-cp", path_of(libraries), "-d", folder]
    subprocess.run([*javac, *folder.rglob("*.java")], check=True)
    return folder


@pytest.fixture
def home(tmp_path, classes):
    """An application with a jar, a folder and a zip plugin. Nothing is wrong with it."""
    home = tmp_path / "shop"
    provider = {"META-INF/services/org.slf4j.spi.SLF4JServiceProvider": "api.Logs"}
    application = compiled(classes, "api.Greeting", "api.Mark", "api.Logs", "text.Words")
    pack(home / "lib/shop.jar", application | provider)
    pack(home / "plugins/base.jar", compiled(classes, "base.Names") | manifest("base"))
    words = pack(home / "plugins/words/lib/words.jar", compiled(classes, "text.Words"))
    write(home / "plugins/words", {"plugin.properties": "plugin.id=words\nplugin.version=1.0.0"})
    descriptor = "plugin.id=hello\nplugin.version=1.0.0\nplugin.class=hello.Main\n"
    hello = {
        **compiled(classes, "hello.Hello", "hello.Main", below="classes/"),
        "classes/META-INF/extensions.idx": "hello.Hello",
        "lib/words.jar": words.read_bytes(),
        "plugin.properties": descriptor + "plugin.dependencies=base@>=1.0.0",
    }
    pack(home / "plugins/hello.zip", hello)
    return home


@pytest.fixture
def variables(site, tmp_path):
    return {"PYTHONPATH": str(site), "MARKS": str(tmp_path / "marks")}


@pytest.fixture
def witness(home, classes, libraries, tmp_path):
    """Runs a copy of the home with PF4J alone."""

    def run(*names):
        copy = shutil.copytree(home, tmp_path / "witness")
        shutil.copy(classes / "Witness.class", copy)
        class_path = path_of([*libraries, "lib/shop.jar", "."])
        return subprocess.run(
            ["java", "-cp", class_path, "Witness", *names],
            cwd=copy,
            env=os.environ | {"MARKS": str(tmp_path / "witness-marks")},
            capture_output=True,
            text=True,
        )

    return run


def path_of(entries):
    return os.pathsep.join(map(str, entries))


def compiled(classes, *names, below=""):
    files = (name.replace(".", "/") + ".class" for name in names)
    return {below + file: (classes / file).read_bytes() for file in files}


def manifest(plugin_id, *more):
    lines = ["Manifest-Version: 1.0", f"Plugin-Id: {plugin_id}", "Plugin-Version: 1.0.0", *more]
    return {"META-INF/MANIFEST.MF": "\n".join([*lines, ""])}


def pack(file, entries):
    file.parent.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(file, "w") as archive:
        for name, content in entries.items():
            archive.writestr(name, content)
    return file


def marks_in(folder):
    return {each.name for each in folder.glob("*")}


def errors(report):
    found = (each for each in report["findings"] if each["severity"] == "error")
    return {(each["kind"], each["from"], each["name"]) for each in found}


def test_it_imports_only_public_names():
    public = {
        "wholoaded": wholoaded.__all__,
        "wholoaded.spi": spi.__all__,
        "wholoaded.pytest_plugin.contract": ["Contract"],
    }
    files = [*EXAMPLE.rglob("*.py")]
    assert files
    for file in files:
        for node in ast.walk(ast.parse(file.read_text())):
            if isinstance(node, ast.Import):
                assert "wholoaded" not in [each.name.split(".")[0] for each in node.names], file
            elif isinstance(node, ast.ImportFrom) and node.module.split(".")[0] == "wholoaded":
                assert {each.name for each in node.names} <= set(public[node.module]), file


def test_the_docs_name_all_of_the_interface():
    page = (ROOT / "CONTRIBUTING.md").read_text()
    assert [name for name in spi.__all__ if not re.search(rf"`{name}[`(]", page)] == []


def test_its_own_tests_pass(variables):
    command = [sys.executable, "-B", "-m", "pytest", "-q", "-p", "no:cacheprovider"]
    subprocess.run(command, cwd=EXAMPLE, env=os.environ | variables, check=True)


def test_its_cases_pass_on_the_oldest_and_the_pinned_release(variables):
    results = cli_json("check", "--on", "pf4j@3.8.0", "--on", "pf4j", **variables)["results"]
    assert len({each["case"] for each in results}) >= 10
    assert {each["outcome"] for each in results} == {"pass"}


def test_which_agrees_with_pf4j_alone_and_runs_nothing(home, witness, variables, tmp_path):
    names = ("text.Words", "base.Names", "api.Greeting", "hello.Main", "org.pf4j.Plugin")
    truth = witness(*names)
    assert truth.returncode == 0, truth.stderr
    assert marks_in(tmp_path / "witness-marks") == {"logging", "plugin"}

    before = sorted(home.rglob("*"))
    report = cli_json("which", *names, "--in", home / "plugins", "--in", home / "lib", **variables)
    seen = {(each["from"], each["name"]): each for each in report["observations"]}
    answers = {f"{unit} {name} {each['loader']}" for (unit, name), each in seen.items()}
    assert answers == set(truth.stdout.splitlines())
    assert "unexplained" not in {each["rule"] for each in seen.values()}
    assert seen["hello", "text.Words"]["source"] == "plugins/hello.zip!/lib/words.jar"
    assert seen["words", "text.Words"]["source"] == "plugins/words/lib/words.jar"
    assert seen["base", "text.Words"]["source"] == "lib/shop.jar"
    assert marks_in(tmp_path / "marks") == set()
    assert sorted(home.rglob("*")) == before


def test_a_healthy_home_scans_clean_and_runs_nothing(home, variables, tmp_path):
    assert errors(cli_json("scan", home, **variables)) == set()
    assert marks_in(tmp_path / "marks") == set()


def test_scan_finds_the_class_that_an_extension_lacks(home, classes, witness, variables):
    index = {"META-INF/extensions.idx": "stale.Stale"}
    pack(home / "plugins/stale.jar", compiled(classes, "stale.Stale") | manifest("stale") | index)
    assert "NoClassDefFoundError: text/Gone" in witness().stderr
    report = cli_json("scan", home, status=1, **variables)
    assert errors(report) == {("missing-class", "stale", "text.Gone")}


def test_scan_finds_the_plugins_that_pf4j_refuses(home, witness, variables):
    (home / "plugins/base.jar").unlink()
    assert "DependenciesNotFoundException" in witness().stderr
    pack(home / "plugins/picky.jar", manifest("picky", "Plugin-Dependencies: words@>=2.0.0"))
    write(home / "plugins", {"library.jar": Jar(classes=["p.X"]), "settings/a.txt": "text"})
    report = cli_json("scan", home, status=1, **variables)
    assert errors(report) == {
        ("unresolved", "hello", "base"),
        ("unresolved", "picky", "words"),
        ("undeployable", "library.jar", "library.jar"),
    }
    assert noted(report["notes"], "shop/plugins/settings", "no plugin")


def test_start_runs_the_plugins_and_finds_the_one_that_throws(home, classes, variables, tmp_path):
    descriptor = manifest("stale", "Plugin-Class: stale.Main")
    pack(home / "plugins/stale.jar", compiled(classes, "stale.Main") | descriptor)
    report = cli_json("scan", home, "--start", status=1, **variables)
    assert errors(report) == {("undeployable", "stale", "stale")}
    assert marks_in(tmp_path / "marks") == {"logging", "plugin"}


def test_diff_finds_what_an_upgrade_of_pf4j_breaks(variables, tmp_path):
    headers = {"Plugin-Id": "demo", "Plugin-Version": "1.0.0"}
    classes = ["org.pf4j.demo.X", "p.User extends org.pf4j.demo.X"]
    write(tmp_path, {"demo.jar": Jar(headers=headers, classes=classes)})
    releases = ("--old", "pf4j@3.8.0", "--new", "pf4j")
    report = cli_json("diff", tmp_path / "demo.jar", *releases, status=1, **variables)
    changes = [(each["kind"], each["name"]) for each in report["changes"]]
    assert changes == [("breaks", "org.pf4j.demo.X"), ("breaks", "p.User")]


def test_a_cut_off_zip_that_leads_out_of_its_folder_is_refused(home, variables):
    file = pack(home / "plugins/odd.zip", {"../outside.txt": "text"})
    file.write_bytes(file.read_bytes().partition(b"PK\x01\x02")[0])
    done = cli("scan", home, "--on", "pf4j@3.8.0", **variables)
    assert done.returncode == 2
    assert "leads out of its folder" in done.stderr
