"""`fix` against a stand-in repository. A fix is then followed by hand, and run by plain `java`."""

import hashlib
from xml.etree import ElementTree

import pytest

import pages
import wholoaded
from acme import HEALTHY
from applications import really
from support import cli_json, on_a_terminal, only_whole, published, write
from wholoaded import Jar, Options, reports
from wholoaded.archives import building, zips
from wholoaded.engine.scratch import stage
from wholoaded.provision.maven import Artifact


def fixed(paths, runtime="jvm", tries=5, **options):
    return wholoaded.fix(*paths, on=runtime, options=Options(**options), tries=tries)


def short(coordinates):
    return [each.removeprefix("com.acme:") for each in coordinates]


@pytest.mark.parametrize(
    ("libraries", "remove", "add"),
    [
        (["client:1.0", "codec:1.0"], ["codec:1.0"], ["codec:2.0", "text:1.0"]),
        (["client:1.0", "codec:1.0", "codec:2.0", "text:1.0"], ["codec:1.0"], []),
        (["client:1.0", "codec:2.0", "text:9.0"], ["text:9.0"], ["text:1.0"]),
    ],
)
def test_a_verified_fix_really_works(repository, acme, libraries, remove, add):
    assert "Error" in really(acme(*libraries))
    [fix] = fixed(acme(*libraries)).fixes
    assert (fix.verified, short(fix.removed), short(fix.added)) == (True, remove, add)
    assert really(acme(*(each for each in libraries if each not in remove), *add)) == ""


def test_the_command_shows_progress_and_changes_no_file(repository, acme):
    folder = acme("client:1.0", "codec:2.0")[0].parent
    before = {each: hashlib.sha256(each.read_bytes()).digest() for each in folder.iterdir()}
    report = cli_json("fix", folder, "--on=jvm", status=1)
    assert report["problems"][0]["title"] == "text is missing"
    [fix] = report["fixes"]
    assert (fix["remove"], fix["add"], fix["verified"]) == ([], ["com.acme:text:1.0"], True)

    done = on_a_terminal("fix", folder, "--on=jvm", "--offline")
    assert "Try 1: add com.acme:text:1.0" in done.stderr
    assert 'implementation("com.acme:text:1.0")' in done.stdout
    maven = ElementTree.fromstring(done.stdout.split("In pom.xml:")[1].split("In build")[0])
    assert [each.text for each in maven] == ["com.acme", "text", "1.0"]
    assert before == {each: hashlib.sha256(each.read_bytes()).digest() for each in folder.iterdir()}


def test_nothing_is_fetched_for_files_without_an_error(repository, acme):
    report = fixed(acme(*HEALTHY))
    assert (report.exit_status, report.tried, repository.asked) == (0, (), [])


def test_no_jar_is_fetched_for_being_named_like_a_package(repository, acme, tmp_path):
    client = acme.jar("client:1.0", tmp_path).read_bytes()
    for group, name in (("com.acme.client", "client"), ("com.acme", "acme-core")):
        repository.publish(Artifact(group, name), ["9.9"], client)
    assert "NoClassDefFoundError" in really(acme())
    report = fixed(acme(), start=True)
    assert (report.exit_status, report.tried, repository.asked) == (1, (), [])


@pytest.mark.parametrize("is_the_same", [True, False])
def test_a_jar_without_coordinates_is_known_only_by_its_bytes(repository, acme, is_the_same):
    def anonymous(file):
        files = zips.unpack(file)
        file.write_bytes(zips.pack({k: v for k, v in files.items() if "/maven/" not in k}))
        return file.read_bytes()

    paths = acme("client:1.0", "codec:1.0", "text:1.0")
    _, codec, _ = map(anonymous, paths[-3:])
    if is_the_same:
        repository.publish(Artifact("com.acme", "codec"), ["1.0"], codec)
    repository.listed.clear()
    repository.publish(
        Artifact("com.acme", "codec"), ["2.0"], repository.files["com/acme/codec/2.0/codec-2.0.jar"]
    )
    fixes = fixed(paths).fixes
    if is_the_same:
        assert [(each.verified, short(each.added)) for each in fixes] == [(True, ["codec:2.0"])]
    else:
        assert fixes == ()
        assert all(each.endswith(".sha1") for each in repository.asked)


def test_a_well_known_library_needs_no_pom_to_name_it(repository, acme, tmp_path):
    api = zips.pack(building.entries(Jar(classes=["org.slf4j.Base"]), ""))
    repository.publish(Artifact("org.slf4j", "slf4j-api"), ["99.0"], api)
    program = Jar(headers={"Main-Class": "p.Main"}, classes=["p.Main extends org.slf4j.Base"])
    repair = fixed([write(tmp_path, {"app.jar": program}) / "app.jar"])
    assert [list(each.added) for each in repair.tried] == [["org.slf4j:slf4j-api:99.0"]]


def test_a_change_that_brings_a_new_error_is_no_fix(repository, acme):
    report = fixed(acme("client:1.0", "codec:1.0"), tries=1)
    assert report.fixes == ()
    for format_name in reports.FORMATS:
        text = reports.render(report, format_name)
        text = pages.text_of(text) if format_name == "html" else text
        assert "The worst: text is missing." in text, format_name
        assert "--tries 1" in text, format_name


def test_a_repository_that_fails_is_named(repository, acme):
    repository.authorization = "a login"
    report = fixed(acme("client:1.0", "codec:2.0"))
    assert (report.exit_status, report.tried) == (1, ())
    assert "401" in report.notes[-1]


def test_with_start_a_fix_must_also_start(repository, acme, tmp_path):
    throwing = acme.jar("text:0.1", tmp_path)
    repository.publish(Artifact("com.acme", "text"), ["1.0"], throwing.read_bytes())
    broken = acme("client:1.0", "codec:2.0")
    assert "IllegalStateException" in really([*broken, throwing])
    repair = fixed(broken, tries=1, start=True)
    assert [(list(each.added), each.verified) for each in repair.tried] == [
        (["com.acme:text:1.0"], False)
    ]


@pytest.mark.parametrize("packed", [True, only_whole(False)])
def test_a_war_gets_its_jars_in_web_inf_lib(tmp_path, packed):
    """Real libraries, from the real repository."""
    json = "com.fasterxml.jackson.core"
    page = '<%= new com.fasterxml.jackson.databind.ObjectMapper().readTree("[7]") %>'
    jars = [published(json, f"jackson-{each}", "2.15.4") for each in ("databind", "annotations")]
    content = {f"WEB-INF/lib/{each.name}": each.read_bytes() for each in jars}
    content["index.jsp"] = page.encode()
    stage({"商店 shop.war": zips.pack(content)} if packed else content, tmp_path / "shop")
    given = tmp_path / "shop" / ("商店 shop.war" if packed else "")
    [fix] = fixed([given], "tomcat", start=True, get=["/"]).fixes
    assert (fix.verified, list(fix.added)) == (True, [f"{json}:jackson-core:2.15.4"])
    assert fix.outcome == "No error is left, and no fault is new. It links, starts and answers."


def test_a_missing_bundle_is_installed():
    json = "com.fasterxml.jackson.core"
    jars = [published(json, f"jackson-{each}", "2.17.2") for each in ("databind", "annotations")]
    [fix] = fixed(jars, "felix").fixes
    assert (fix.verified, list(fix.added)) == (True, [f"{json}:jackson-core:2.17.2"])


@pytest.mark.parametrize(("in_lib", "add"), [([], []), (["client:1.0"], ["codec:2.0"])])
def test_a_jar_in_lib_goes_unless_the_host_needs_it(repository, acme, tmp_path, in_lib, add):
    home = tmp_path / "datax"
    plugin = home / "plugin/reader/shop"
    for each in ("codec:1.0", "text:1.0", *in_lib):
        acme.jar(each, home / "lib")
    for each in ("reader:1.0", "codec:2.0"):
        acme.jar(each, plugin)
    (plugin / "plugin.json").write_text('{"name": "shop", "class": "com.acme.reader.Shop"}')
    [fix] = fixed([home], "datax").fixes
    assert (fix.verified, short(fix.removed), short(fix.added)) == (True, ["codec:1.0"], add)
