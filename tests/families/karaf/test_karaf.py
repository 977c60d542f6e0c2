"""Every command on a real Karaf. Each deployment costs a boot, so one test asks many things."""

import shutil
import tarfile

import psutil
import pytest

import programs
from benchmarks import inputs, real_karaf
from karafs import add_to_boot, distribution, feature, features, in_repository
from repository import Repository
from support import brief, bundle, cli, cli_json, noted, only_whole, published, write
from watched import snapshot, wait_for
from wholoaded import Bundle, Jar, Options, Runtime, Setup
from wholoaded.archives import zips
from wholoaded.provision.maven import Artifact

NAMES = """
    java.sql.Date javax.xml.parsers.SAXParser javax.xml.bind.JAXBContext javax.annotation.Resource
    javax.transaction.xa.Xid org.osgi.framework.Bundle org.slf4j.Logger
    org.osgi.service.log.LogService org.osgi.service.cm.Configuration
    org.apache.karaf.jaas.boot.ProxyLoginModule org.apache.karaf.shell.api.action.Action
    exported.X delegated.X early.X hidden.X lib.X spare.X plain.X packed.X own.X absent.X
""".split()  # noqa: SIM905
ACTIVATOR = {"Bundle-Activator": "footprints.Activator", "Import-Package": "org.osgi.framework"}


def exporter(name, *packages):
    headers = {"Export-Package": ",".join(packages)}
    return bundle(name, headers, classes=[f"{each}.X" for each in packages])


def custom_distribution(folder, version, framework):
    """It has something of the user's in every place where Karaf takes any."""
    wanted = dict.fromkeys(each.rpartition(".")[0] for each in NAMES if each[:5] != "java.")
    optional = ",".join(f"{each};resolution:=optional" for each in wanted if each != "plain")
    kar = {
        in_repository("packed", "repository"): exporter("packed", "packed"),
        "repository/acme/more/1.0.0/more-1.0.0-features.xml": features(
            feature("more", "mvn:acme/packed/1.0.0")
        ),
    }
    files = {
        "etc/custom.properties": (
            f"karaf.framework = {framework}\n"
            "org.osgi.framework.system.packages.extra = exported, sun.misc, "
            f"org.apache.karaf.diagnostic.core;version={version}, "
            f"org.apache.karaf.diagnostic.core.common;version={version}\n"
            "org.osgi.framework.bootdelegation = delegated, early, com.sun.*, sun.*, jdk.*, "
            "org.apache.karaf.jaas.boot\n"
        ),
        "lib/extra.jar": Jar(classes=["exported.X", "delegated.X", "hidden.X"]),
        "lib/boot/early.jar": Jar(classes=["early.X"]),
        in_repository("app"): bundle(
            "app", {"Import-Package": optional.replace("packed;", "unused;")}, classes=["own.X"]
        ),
        in_repository("lib"): exporter("lib", "lib"),
        in_repository("spare"): exporter("spare", "spare"),
        "deploy/dynamic.jar": bundle("dynamic", {"DynamicImport-Package": "*"}),
        "deploy/plain-2.0.jar": Jar(classes=["plain.X"]),
        "deploy/more.kar": Jar(files=kar),
    }
    home = distribution(folder, files, version=version)
    spare = '<bundle dependency="true">mvn:acme/spare/1.0.0</bundle>'
    add_to_boot(
        home, features(feature("shop", "mvn:acme/app/1.0.0", "mvn:acme/lib/1.0.0", spare)), "shop"
    )
    return home


def listening():
    """The addresses on which the JVMs of this process listen."""
    children = psutil.Process().children(recursive=True)
    karafs = (each for each in children if any("karaf.home" in word for word in each.cmdline()))
    connections = (each for karaf in karafs for each in karaf.net_connections())
    return [each.laddr.ip for each in connections if each.status == psutil.CONN_LISTEN]


@pytest.mark.parametrize(
    ("version", "framework"),
    [("4.4.10", "felix"), only_whole("4.4.10", "equinox"), only_whole("4.3.10", "felix")],
)
def test_the_answers_are_those_of_bin_karaf(tmp_path, version, framework):
    home = custom_distribution(tmp_path, version, framework)
    before = snapshot(home)
    with Runtime("karaf") as karaf, karaf.deploy(home) as app:
        assert app.runtime.version == version
        units = [f"{each}@1.0.0" for each in ("app", "dynamic", "lib", "packed", "spare")]
        units.append("plain@2.0.0")
        assert set(app.units) == set(units)
        units += [f"org.apache.karaf.{each}.core@{version}" for each in ("bundle", "log")]
        ours = {(unit, name): app.load(name, unit) for unit in units for name in NAMES}
        [probe] = listening()  # No ssh, no JMX and no shutdown port.
        assert probe.endswith("127.0.0.1")
    assert snapshot(home) == before

    real_karaf.add_witness(home, list(ours))
    theirs = real_karaf.answers(real_karaf.run(home))
    assert {key: each.loader or each.error.type for key, each in ours.items()} == theirs
    assert [key for key, each in ours.items() if each.rule == "unexplained"] == []
    assert [brief(ours["dynamic@1.0.0", f"{each}.X"]) for each in ("exported", "early", "lib")] == [
        "framework shop/lib/extra.jar",
        "app shop/lib/boot/early.jar",
        f"bundle:lib@1.0.0 shop/{in_repository('lib')}",
    ]
    packed = f"shop/deploy/more.kar!/{in_repository('packed', 'repository')}"
    assert ours["dynamic@1.0.0", "packed.X"].source == packed
    assert ours["app@1.0.0", "org.slf4j.Logger"].source.startswith("runtime:/system/org/ops4j/")


@pytest.mark.parametrize(
    ("version", "options"),
    [
        ("4.4.10", ["--offline", "--set", "karaf.framework=equinox"]),
        only_whole("4.4.10", []),
        only_whole("4.4.6", []),
        only_whole("4.3.10", ["--on", "karaf+jdk8"]),
    ],
)
def test_a_stock_karaf_scans_clean(version, options):
    archive = published("org.apache.karaf", "apache-karaf", version, "tar.gz")
    report = cli_json("scan", archive, *options)
    assert (report["findings"], report["runtime"]["version"]) == ([], version)
    assert noted(report["notes"], "the units are Karaf's own")


@pytest.mark.parametrize("framework", ["felix", only_whole("equinox")])
def test_the_users_code_runs_only_with_start(tmp_path, framework):
    lazy = ACTIVATOR | {"Bundle-ActivationPolicy": "lazy"}
    files = {
        in_repository("app"): bundle("app", lazy, fixture="footprints"),
        in_repository("first"): bundle("first", ACTIVATOR, fixture="footprints"),
        "deploy/loose.jar": bundle("loose", ACTIVATOR, fixture="footprints"),
        "lib/hook.jar": Jar(
            fixture="footprints", headers={"Karaf-Activator": "footprints.Activator$Extension"}
        ),
    }
    home = distribution(tmp_path, files, boot="framework")
    add_to_boot(home, features(feature("shop", "mvn:acme/app/1.0.0")), "shop")
    real_karaf.append(home / "etc/startup.properties", {r"mvn\:acme/first/1.0.0": 20})

    def footprints(start):
        left = tmp_path / f"left-{start}"
        left.mkdir()
        options = Options({"karaf.framework": framework}, [f"-Dfootprints={left}"], start=start)
        with Runtime("karaf", options) as karaf, karaf.deploy(home) as app:
            assert len({each.loader for each in app.ask("footprints.Activator")}) == 3
        return {each.name for each in left.iterdir()}

    assert footprints(start=False) == set()
    assert footprints(start=True) >= {"Activator", "Extension"}


def test_each_refused_feature_is_a_problem_with_its_root_cause(tmp_path):
    needs_till = 'osgi.service;filter:="(objectClass=p.Till)";effective:=active'
    text = features(
        feature("healthy", "mvn:acme/lib/1.0.0"),
        feature("deep", "<feature>inner</feature>"),
        feature("inner", "mvn:acme/app/1.0.0"),
        feature("lonely", '<feature version="[2,3)">healthy</feature>'),
        feature("lost", "file:absent.jar"),
        feature("serviced", "mvn:acme/customer/1.0.0"),
    )
    files = {
        in_repository("lib"): exporter("lib", "lib"),
        in_repository("app"): bundle("app", {"Import-Package": 'lib;version="[2,3)"'}),
        in_repository("customer"): bundle("customer", {"Require-Capability": needs_till}),
        "deploy/invalid.xml": features("<feture/>"),
    }
    home = distribution(tmp_path, files, boot="framework")
    add_to_boot(home, text, "healthy", "deep", "lonely", "lost", "serviced", "misspelt")
    report = cli_json("scan", home, status=1)
    assert {(each["from"], each["name"]) for each in report["findings"]} == {
        ("app@1.0.0", "lib"),
        ("feature:lonely", "healthy"),
        ("feature:lost", "file:absent.jar"),
        ("feature:serviced", "p.Till"),
        ("feature:misspelt", "misspelt"),
        ("invalid.xml", "invalid.xml"),
    }
    assert len(report["problems"]) == 6
    [deep] = (each for each in report["problems"] if "feature deep" in str(each))
    assert deep["title"].startswith("app@1.0.0 needs a later")


def test_a_missing_extender_is_advised_as_a_feature(tmp_path):
    needs = {"Require-Capability": 'osgi.extender;filter:="(osgi.extender=osgi.component)"'}
    home = distribution(tmp_path, {in_repository("app"): bundle("app", needs)}, boot="framework")
    add_to_boot(home, features(feature("shop", "mvn:acme/app/1.0.0")), "shop")
    (problem,) = cli_json("scan", home, status=1)["problems"]
    assert "depend on the feature scr" in problem["advice"]


def test_an_upgrade_shows_what_it_does_to_the_users_bundles(tmp_path):
    def importer(name, imports):
        return bundle(name, {"Import-Package": imports}, classes=[f"{name}.X"])

    files = {
        in_repository("strict"): importer("strict", 'org.osgi.framework;version="[1.9,1.10)"'),
        "deploy/tolerant.jar": importer("tolerant", 'org.osgi.framework;version="[1.9,2)",extra'),
        "lib/extra.jar": Jar(classes=["extra.X"]),
        "etc/custom.properties": "org.osgi.framework.system.packages.extra = extra, sun.misc",
    }
    home = distribution(tmp_path, files, boot="framework/4.3.10", version="4.3.10")
    add_to_boot(home, features(feature("shop", "mvn:acme/strict/1.0.0")), "shop")
    report = cli_json("diff", home, "--old", "karaf@4.3.10", "--new", "karaf@4.4.10", status=1)
    changes = [(each["kind"], each["from"], each["name"]) for each in report["changes"]]
    assert changes == [("breaks", "strict@1.0.0", "org.osgi.framework")]
    assert "Karaf does not install the feature shop" in str(report["problems"])
    assert noted(report["notes"], "Carried onto Karaf 4.4.10", "Left behind")


@pytest.mark.whole
def test_bisect_finds_the_release(tmp_path):
    imports = {"Import-Package": 'org.osgi.framework;version="[1.9,1.10)"'}
    jar = write(tmp_path, {"a.jar": bundle("a", imports, classes=["p.X"])}) / "a.jar"
    done = cli("bisect", jar, "--good", "karaf@4.3.10", "--bad", "karaf@4.4.6", "--class", "p.X")
    assert "karaf@4.4." in done.stdout, done.stderr


def test_an_address_is_fetched_as_other_downloads_are_and_only_so(tmp_path):
    home = distribution(tmp_path, boot="framework")
    jar = write(tmp_path, {"lib.jar": exporter("lib", "lib")}) / "lib.jar"
    with Repository() as mirror, Repository() as elsewhere:
        mirror.publish(Artifact("acme", "lib"), ["1.0.0", "2.0.0"], jar.read_bytes())
        variables = {
            "WHOLOADED_MAVEN_REPOSITORY": mirror.url,
            "WHOLOADED_CACHE": tmp_path / "cache",
            "no_proxy": "127.0.0.1",
        }
        theirs = {"org.ops4j.pax.url.mvn.repositories": f"{elsewhere.url}@id=elsewhere"}
        real_karaf.append(home / "etc/org.ops4j.pax.url.mvn.cfg", theirs)

        def which(*addresses, options=()):
            parts = (feature(f"shop-{n}", each) for n, each in enumerate(addresses))
            given = write(tmp_path, {"shop.xml": features(*parts)}) / "shop.xml"
            return cli("which", "lib.X", "--in", home, "--in", given, *options, **variables)

        offline = which("mvn:acme/lib/1.0.0", options=["--offline"])
        assert (offline.returncode, mirror.asked) == (3, [])
        assert "lib-1.0.0.jar is not in the cache" in offline.stderr
        fetched = which("mvn:acme/lib/[1,2)", f"mvn:{elsewhere.url}!acme/absent/1.0.0")
        assert "mvn:/acme/lib/1.0.0/lib-1.0.0.jar" in fetched.stdout, fetched.stderr
        remote = which(f"{elsewhere.url}/lib.jar")
        assert remote.returncode == 3
        assert "only mvn: and file: addresses are read" in remote.stderr
        assert elsewhere.asked == []


@pytest.mark.parametrize("http", ["felix-http", only_whole("http-whiteboard")])
def test_start_and_get_show_what_is_thrown(tmp_path, http):
    home = distribution(tmp_path, boot="framework")
    servlets = published("org.apache.felix", "org.apache.felix.http.servlet-api", "1.2.0")
    counter = inputs.compiled("counter", [servlets, *home.glob("lib/boot/osgi.core-*.jar")])
    (home / "deploy/counter.jar").write_bytes(zips.pack(inputs.files_in(counter)))
    needed = [http] if http == "felix-http" else ["http", http]
    failing = bundle("failing", {"Bundle-Activator": "p.Absent"}, classes=["p.X"])
    write(home, {in_repository("failing"): failing})
    parts = (f"<feature>{each}</feature>" for each in needed)
    add_to_boot(home, features(feature("shop", *parts, "mvn:acme/failing/1.0.0")), "shop")
    requests = ["--get", "/counter?item=java.lang.String", "--get", "/counter?item=shop.Gone"]
    report = cli_json("scan", home, "--start", *requests, status=1)
    failed = (each for each in report["findings"] if each["kind"].endswith("-failed"))
    assert {(each["kind"], each["from"], each["name"]) for each in failed} == {
        ("start-failed", "failing@1.0.0", "p.Absent"),
        ("request-failed", "shop-counter@1.0.0", "shop.Gone"),
    }
    culprits = {each["source"] for problem in report["problems"] for each in problem["culprits"]}
    own = {each for each in culprits if not each.startswith("runtime:/system/")}
    assert own == {"shop/deploy/counter.jar", f"shop/{in_repository('failing')}"}


@pytest.fixture(scope="module")
def small(tmp_path_factory):
    """The name of a Karaf that boots quickly."""
    return f"karaf@{distribution(tmp_path_factory.mktemp('small'), boot='framework')}"


def test_fix_changes_a_jar_in_a_kar(tmp_path, small):
    old = published("org.apache.commons", "commons-lang3", "3.4")
    entry = "repository/org/apache/commons/commons-lang3/3.4/commons-lang3-3.4.jar"
    imports = {"Import-Package": 'org.apache.commons.lang3;version="[3.17,4)"'}
    write(tmp_path, {"app.jar": bundle("app", imports, classes=["p.X"])})
    text = features(
        feature("shop", "mvn:acme/app/1.0.0", "mvn:org.apache.commons/commons-lang3/3.4")
    )
    entries = {
        entry: old.read_bytes(),
        in_repository("app", "repository"): (tmp_path / "app.jar").read_bytes(),
        "repository/acme/shop/1.0.0/shop-1.0.0-features.xml": text.encode(),
    }
    (tmp_path / "shop.kar").write_bytes(zips.pack(entries))
    [fix] = cli_json("fix", tmp_path / "shop.kar", "--on", small, status=1)["fixes"]
    assert (fix["remove"], fix["verified"]) == (["org.apache.commons:commons-lang3:3.4"], True)


@pytest.fixture
def mismatched(tmp_path):
    """Loose bundles, of which one calls a method that the other has dropped."""
    folder = tmp_path / "my bundles 包"
    programs.bundle(folder / "app.jar", programs.classes("app.UsesMethod"), Import_Package="lib")
    programs.bundle(folder / "lib.jar", programs.library("new"), Export_Package="lib")
    return folder


def test_explain_confirms_an_error_of_a_log(tmp_path, small, mismatched):
    trace = (
        "java.lang.NoSuchMethodError: 'java.lang.String lib.Api.dropped(int[], java.lang.String)'\n"
        "\tat app.UsesMethod.run(UsesMethod.java:3) ~[?:?]\n"
    )
    log = write(tmp_path, {"karaf.log": trace}) / "karaf.log"
    [finding] = cli_json("explain", log, "--in", mismatched, "--on", small, status=1)["findings"]
    assert (finding["kind"], finding["from"]) == ("missing-member", "app@0.0.0")


def test_a_baseline_accepts_a_refused_feature_and_no_other(tmp_path, small):
    def scan(*names, option):
        text = features(*(feature(name, "<feature>absent</feature>") for name in names))
        given = write(tmp_path, {"shop.xml": text}) / "shop.xml"
        return cli_json("scan", given, "--on", small, option, tmp_path / "b.json", status=1)

    scan("old", option="--save")
    report = scan("old", "new", option="--baseline")
    errors = [each["from"] for each in report["findings"] if each["severity"] == "error"]
    assert errors == ["feature:new@1.0.0"]


def test_the_pytest_fixture_deploys_features(karaf):
    repository = {"acme/lib/1.0.0": Bundle(headers={"Export-Package": "p"}, classes=["p.X"])}
    setup = Setup(
        features=features(feature("shop", "mvn:acme/lib/1.0.0")),
        repository=repository,
        bundles={"app": Bundle(headers={"Import-Package": "p"})},
        boot_features=[],
    )
    app = karaf.deploy(setup)
    assert app.load("p.X", "app").loader == "bundle:lib@1.0.0"
    app.update("lib", Bundle(headers={"Export-Package": "p"}, classes=["p.Y"]))
    app.refresh()
    assert app.load("p.X", "app").error


def test_a_killed_run_leaves_no_karaf(watch, small, mismatched):
    run = watch("scan", mismatched, "--on", small)
    run.until(lambda: list(run.temp.glob("*/*/release/data/cache/bundle*")) and run.survivors())
    run.process.kill()
    wait_for(lambda: not run.survivors())


def test_a_jdk_on_which_karaf_does_not_boot_is_refused(small, mismatched):
    done = cli("scan", mismatched, "--on", f"{small}+jdk25")
    assert done.returncode == 2
    assert "Karaf 4.4.10 cannot run on JDK 25" in done.stderr


def _cut_archive(home):
    archive = home.with_name("shop.tar.gz")
    with tarfile.open(archive, "w:gz", compresslevel=1) as tar:
        for name in ("bin", "etc", "lib"):
            tar.add(home / name, f"shop/{name}")
    archive.write_bytes(archive.read_bytes()[:-9000])
    return archive


def _without(pattern):
    def damage(home):
        [found] = home.glob(pattern)
        shutil.rmtree(found) if found.is_dir() else found.unlink()
        return home

    return damage


def _given(name, content):
    return lambda home: write(home.parent, {name: content}) / name


def _broken_boot_features(home):
    add_to_boot(home, features("<feature>"), "shop")
    return home


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (_cut_archive, "shop.tar.gz: it is cut off or damaged"),
        (_given("shop.kar", "PK cut"), "shop.kar: it is cut off or damaged"),
        (_without("lib/boot/org.apache.karaf.main-*"), "lacks its launcher"),
        (_without("bin/karaf"), "lacks its start script"),
        (_without("system/org/fusesource"), "lists mvn:org.fusesource.jansi/jansi/"),
        (_given("shop.xml", features("<feature>")), "shop.xml: mismatched tag: line 1"),
        (_broken_boot_features, "shop-1.0.0-features.xml: mismatched tag"),
    ],
)
def test_bad_input_gets_its_cause(tmp_path, small, damage, cause):
    home = shutil.copytree(small.removeprefix("karaf@"), tmp_path / "shop")
    done = cli("scan", damage(home))
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr
