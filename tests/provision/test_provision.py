"""From a runtime's name to files on disk, against a stand-in repository and an empty cache."""

import base64
import hashlib
import io
import os
import re
import signal
import socket
import tarfile
from pathlib import Path

import pytest

from repository import Repository
from support import write
from watched import snapshot, wait_for
from wholoaded import Bundle, Setup, Webapp, registry
from wholoaded.api import Runtime
from wholoaded.archives import zips
from wholoaded.model.errors import InputError, RunError
from wholoaded.provision import cache, installations, jdks, releases

PRODUCTS = {name: registry.kinds()[name] for name in ("felix", "equinox", "tomcat")}
FELIX, TOMCAT = PRODUCTS["felix"].artifact, PRODUCTS["tomcat"].artifact
VERSIONS = ["6.0.5", "7.0.5", "7.0.10", "7.0.9", "7.1.0", "7.2.0-M1", "70.0.0"]
JAR = FELIX.path("7.0.5")
CASE = """\
title = "A bundle defines its own class"
runtime = "osgi"
bundles.a.classes = ["p.X"]
steps = [{ load = "p.X", defined_by = "bundle:a" }]
"""


def install(name, offline=False):
    return installations.install(registry.parse(name), offline)


def cached_files():
    """Without the locks and lists, whose names start with a dot, and without the memos."""
    files = (each for each in cache.root().rglob("[!.]*") if each.is_file())
    return [each for each in files if not each.is_relative_to(cache.root() / "memos")]


@pytest.fixture(scope="module")
def real():
    """The pinned releases, from the real cache."""
    return {kind: install(kind).path for kind in PRODUCTS}


@pytest.fixture(autouse=True)
def repository(real, tmp_path, monkeypatch):
    with Repository() as served:
        served.publish(FELIX, VERSIONS, real["felix"].read_bytes())
        monkeypatch.setenv("WHOLOADED_MAVEN_REPOSITORY", served.url)
        monkeypatch.setenv("WHOLOADED_CACHE", str(tmp_path / "缓存 cache"))
        monkeypatch.setenv("HOME", str(tmp_path))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield served


@pytest.fixture
def check(watch, tmp_path):
    """Starts a check of one case on a Felix that only the stand-in can supply."""
    case = write(tmp_path, {"case.toml": CASE}) / "case.toml"
    return lambda *more, **how: watch("check", case, "--on", "felix@7.0.5", *more, **how)


def test_a_release_is_downloaded_once(repository):
    first, second = install("felix@7.0.5"), install("felix@7.0.5")
    assert first == second
    assert first.path.read_bytes() == repository.files[JAR]
    assert repository.asked == [JAR, f"{JAR}.sha1"]


def test_a_checksum_file_may_be_as_sha1sum_writes_it(repository):
    repository.files[f"{JAR}.sha1"] = repository.files[f"{JAR}.sha1"].upper() + b"  felix.jar\r\n"
    assert install("felix@7.0.5").path.is_file()


@pytest.mark.parametrize(
    ("faults", "files", "complaint"),
    [
        ({JAR: "cut"}, {}, "cut off"),
        ({JAR: 403}, {}, "answered 403"),
        ({f"{JAR}.sha1": 404}, {JAR: b"PK and no more"}, "does not match its checksum"),
        ({}, {JAR: zips.pack({"other": b""})}, "does not match its checksum"),
        ({}, {f"{JAR}.sha1": b""}, "does not match its checksum"),
        ({}, dict.fromkeys([JAR, f"{JAR}.sha1"], b"<html>Sign in"), "does not match its checksum"),
    ],
    ids=["cut", "403", "no checksum", "corrupt", "empty checksum", "login page"],
)
def test_a_bad_download_is_not_kept(repository, faults, files, complaint):
    sound = repository.files
    repository.faults, repository.files = faults, sound | files
    with pytest.raises(RunError, match=complaint):
        install("felix@7.0.5")
    assert cached_files() == []
    repository.faults, repository.files = {}, sound
    assert install("felix@7.0.5").path.read_bytes() == sound[JAR]


def test_a_repository_without_checksums_is_used_with_a_warning(repository, capsys):
    del repository.files[f"{JAR}.sha1"]
    assert install("felix@7.0.5").path.read_bytes() == repository.files[JAR]
    assert "has no checksum" in capsys.readouterr().err


def test_a_bad_download_ends_the_command_with_status_3(repository, check):
    repository.faults[JAR] = "cut"
    done = check("--format", "json").finish()
    assert (done.returncode, done.stdout) == (3, "")
    assert "the download was cut off.\nTry again" in done.stderr


def test_a_repository_that_is_down_is_named_without_its_password(monkeypatch):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{deaf.getsockname()[1]}"
        monkeypatch.setenv("WHOLOADED_MAVEN_REPOSITORY", f"http://me:s3cret@{address}")
        with pytest.raises(RunError, match=f"http://{address}.*no connection") as refused:
            install("felix@7.0.5")
    assert "s3cret" not in str(refused.value)


@pytest.mark.parametrize("address", ["repository", "file:///repository", "http://"])
def test_an_address_that_cannot_be_used_is_bad_input(monkeypatch, address):
    monkeypatch.setenv("WHOLOADED_MAVEN_REPOSITORY", address)
    with pytest.raises(InputError, match="https://"):
        install("felix@7.0.5")


def tomcat_archive(files):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w:gz") as tar:
        for name, content in files.items():
            member = tarfile.TarInfo(f"apache-tomcat/{name}")
            member.size = len(content)
            tar.addfile(member, io.BytesIO(content))
    return buffer.getvalue()


def test_only_tomcats_own_folders_are_unpacked(repository, real):
    own = {"lib/catalina.jar": (real["tomcat"] / "lib/catalina.jar").read_bytes()}
    others = dict.fromkeys(["webapps/ROOT/index.jsp", "lib/../../outside"], b"text")
    repository.publish(TOMCAT, ["9.0.1"], tomcat_archive(own | others))
    home = install("tomcat@9.0.1").path
    assert cached_files() == [home / "lib/catalina.jar"]


@pytest.mark.parametrize(
    ("kind", "content"),
    [("felix", b"no jar"), ("tomcat", b"no archive"), ("tomcat", tomcat_archive({"a": b"b"}))],
    ids=["felix", "tomcat", "other archive"],
)
def test_a_file_that_was_published_damaged_is_not_kept(repository, kind, content):
    repository.publish(PRODUCTS[kind].artifact, ["9.0.1"], content)
    with pytest.raises(RunError, match="damaged"):
        install(f"{kind}@9.0.1")
    assert cached_files() == []


DAMAGE = {
    "deleted": Path.unlink,
    "cut off": lambda file: file.write_bytes(file.read_bytes()[:-1]),
    "changed": lambda file: file.write_bytes(file.read_bytes()[::-1]),
    "joined by another": lambda file: file.with_name("added.jar").write_bytes(b"more"),
    "now a folder": lambda file: file.unlink() or put(file / "inside", b"more"),
}


@pytest.fixture(params=["tomcat", "felix", "library"])
def cached(request, repository, real):
    """Gets one of the sorts of entry, and gives a file of it."""
    catalina = (real["tomcat"] / "lib/catalina.jar").read_bytes()
    files = {"lib/catalina.jar": catalina, "lib/pool.jar": b"pool"}
    repository.publish(TOMCAT, ["9.0.1"], tomcat_archive(files))
    return {
        "tomcat": lambda offline=False: install("tomcat@9.0.1", offline).path / "lib/pool.jar",
        "felix": lambda offline=False: install("felix@7.0.5", offline).path,
        "library": lambda offline=False: releases.download(FELIX, "7.0.5", offline),
    }[request.param]


def cached_contents():
    return {each: each.read_bytes() for each in cached_files()}


@pytest.mark.parametrize("damage", DAMAGE.values(), ids=DAMAGE)
def test_a_damaged_entry_is_fetched_again_or_refused(repository, cached, damage):
    file, whole = cached(), cached_contents()
    damage(file)
    with pytest.raises(RunError, match=r"(?s)is damaged.*Run once without --offline"):
        cached(offline=True)
    assert (cached(), cached_contents()) == (file, whole)
    repository.asked.clear()
    assert (cached(), repository.asked) == (file, [])


def test_an_entry_without_a_list_serves_offline_and_is_then_fetched_again(cached, capsys):
    file, whole = cached(), cached_contents()
    [listing] = cache.root().rglob(".contents.json")
    listing.unlink()
    assert cached(offline=True) == file
    assert "unchecked" in capsys.readouterr().err
    file.unlink()
    assert (cached(), cached_contents(), listing.is_file()) == (file, whole, True)


def test_an_entry_that_a_cleaner_has_emptied_is_absent(cached):
    cached()
    for each in [each for each in cache.root().rglob("*") if each.is_file()]:
        each.unlink()
    with pytest.raises(RunError, match="is not in the cache"):
        cached(offline=True)
    assert cached().is_file()


def test_runs_that_meet_the_same_damage_share_one_download(repository, check):
    install("felix@7.0.5").path.write_bytes(b"damaged")
    assert check("--offline").finish().returncode == 3
    repository.asked.clear()
    runs = [check() for _ in range(3)]
    assert [run.finish().returncode for run in runs] == [0] * 3
    assert repository.asked == [JAR, f"{JAR}.sha1"]


def test_a_cached_jdk_that_has_lost_a_file_is_fetched_again(monkeypatch):
    def fetch(release, prefix):
        write(prefix, {"release": 'JAVA_VERSION="99.0.1"', "bin/java": "", "lib/modules": "all"})
        (prefix / "bin/java").chmod(0o755)
        (prefix / "lib64").symlink_to("lib")

    monkeypatch.setattr(jdks, "_fetch", fetch)
    jdk = jdks.of_release(99, offline=False)
    assert jdk == jdks.of_release(99, offline=True) and jdk in jdks.installed()
    (jdk.home / "lib/modules").unlink()
    assert jdk not in jdks.installed()
    with pytest.raises(RunError, match="is damaged"):
        jdks.of_release(99, offline=True)
    assert (jdks.of_release(99, offline=False).home / "lib64/modules").read_text() == "all"


@pytest.mark.parametrize(
    ("wanted", "version"),
    [("7", "7.1.0"), ("7.0", "7.0.10"), ("7.0.9", "7.0.9"), ("7.2.0-M1", "7.2.0-M1")],
)
def test_a_prefix_of_whole_segments_means_the_newest_final_release(wanted, version):
    installed = install(f"felix@{wanted}")
    assert (installed.label, installed.version) == (f"felix@{version}", version)


def test_a_whole_version_is_tried_though_the_list_lacks_it(repository):
    repository.publish(FELIX, ["6.0.5"], repository.files[JAR])
    assert install("felix@7.0.5").path.is_file()


@pytest.mark.parametrize("wanted", ["7.0.6", "7.3", "8", "latest", "7.x"])
def test_an_unknown_version_says_which_are_known(wanted):
    with pytest.raises(InputError) as refused:
        install(f"felix@{wanted}")
    assert refused.value.cause == f"There is no felix@{wanted}."
    assert refused.value.hint == "Known versions: 6.0.5, 7.0.5, 7.0.9, 7.0.10, 7.1.0, 70.0.0."


@pytest.mark.parametrize(
    ("name", "advice"),
    [
        ("jetty", "felix, equinox, tomcat, datax, boot, karaf, jvm"),
        ("felix+21", r"\+jdk21"),
        ("jvm@21", r"jvm\+jdk21"),
        ("felix@docker:felix", "Only Tomcat"),
        ("felix@./absent.jar", "does not exist"),
        ("felix@~nobody-at-all/felix.jar", "does not exist"),
        ("jvm+jdk=/absent", "bin/java"),
        ("jvm+jdk=~nobody-at-all", "bin/java"),
    ],
)
def test_a_misspelt_runtime_says_how_to_write_it(name, advice):
    with pytest.raises(InputError, match=advice):
        install(name)


def settings(*mirrors, more=""):
    listed = "".join(
        f"<mirror><id>{of}</id><mirrorOf>{of}</mirrorOf><url>{url}</url></mirror>"
        for of, url in mirrors
    )
    namespace = "http://maven.apache.org/SETTINGS/1.2.0"
    text = f'\ufeff<settings xmlns="{namespace}">\r\n<mirrors>{listed}</mirrors>{more}</settings>'
    write(Path.home(), {".m2/settings.xml": text})


@pytest.mark.parametrize(
    ("chosen", "other"),
    [("central", "*"), ("*", "snapshots"), ("external:*", "*,!central"), ("a,central", "b")],
)
def test_the_mirror_of_central_in_settings_xml_is_used(repository, monkeypatch, chosen, other):
    monkeypatch.delenv("WHOLOADED_MAVEN_REPOSITORY")
    settings((other, f"{repository.url}/other"), (chosen, f"{repository.url}/"))
    install("felix@7.0.5")
    assert repository.asked == [JAR, f"{JAR}.sha1"]


def test_the_variable_beats_settings_xml(repository):
    settings(("*", f"{repository.url}/other"))
    install("felix@7.0.5")
    assert repository.asked == [JAR, f"{JAR}.sha1"]


def test_a_mirror_gets_its_login(repository, monkeypatch):
    monkeypatch.delenv("WHOLOADED_MAVEN_REPOSITORY")
    repository.authorization = "Basic " + base64.b64encode("me:密码".encode()).decode()
    login = "<id>central</id><username>me</username><password>${env.MIRROR_PASSWORD}</password>"
    settings(("central", repository.url), more=f"<servers><server>{login}</server></servers>")
    with pytest.raises(RunError, match=r"(?s)answered 401.*<server>"):
        install("felix@7.0.5")
    monkeypatch.setenv("MIRROR_PASSWORD", "密码")
    assert install("felix@7.0.5").path.is_file()


@pytest.mark.parametrize("text", ["<settings>", '<?xml version="1.0" encoding="X"?><settings/>'])
def test_unreadable_settings_are_named(tmp_path, text):
    write(tmp_path, {".m2/settings.xml": text})
    with pytest.raises(InputError, match=r"\.m2/settings\.xml"):
        install("felix@7.0.5")


def put(file, content):
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(content)


@pytest.mark.parametrize("folder", [".m2/repository", "elsewhere"])
def test_the_local_repository_comes_first_even_offline(repository, tmp_path, folder):
    if folder == "elsewhere":
        settings(more="<localRepository>${user.home}/elsewhere</localRepository>")
    put(tmp_path / folder / JAR, repository.files[JAR])
    assert install("felix@7.0.5", offline=True).path.read_bytes() == repository.files[JAR]
    assert repository.asked == []


def test_a_local_copy_that_fails_its_checksum_is_passed_over(repository, tmp_path):
    put(tmp_path / ".m2/repository" / JAR, b"damaged")
    put(tmp_path / ".m2/repository" / f"{JAR}.sha1", hashlib.sha1(b"whole").hexdigest().encode())
    assert install("felix@7.0.5").path.read_bytes() == repository.files[JAR]


@pytest.mark.parametrize("name", ["felix@7.2.0-SNAPSHOT", "felix@7.0.5", "felix@mvn:{}:7.0.5"])
def test_what_was_installed_again_is_not_served_from_the_cache(real, tmp_path, name):
    version = re.split("[@:]", name)[-1]
    for number in (b"1", b"2"):
        build = zips.pack(zips.unpack(real["felix"]) | {"build": number})
        put(tmp_path / ".m2/repository" / FELIX.path(version), build)
        installed = install(name.format(f"{FELIX.group}:{FELIX.name}"))
        assert zips.read(installed.path, "build") == number


def test_a_local_build_stands_for_a_release_only_while_it_is_there(repository, real, tmp_path):
    def used():
        files = (install("felix@7.0.5").path, releases.download(FELIX, "7.0.5"))
        return {each.read_bytes() for each in files}

    local, release = tmp_path / ".m2/repository" / JAR, repository.files[JAR]
    build = zips.pack(zips.unpack(real["felix"]) | {"build": b"1"})
    # `mvn install` leaves the checksum of the download that it replaces.
    put(local.with_suffix(".jar.sha1"), repository.files[f"{JAR}.sha1"])
    for _ in ("an empty cache", "one that has the release"):
        put(local, build)
        assert used() == {build}
        local.unlink()
        assert used() == {release}


def test_offline_uses_a_warm_cache_and_its_list(repository):
    online = install("felix@7.0")
    repository.asked.clear()
    assert install("felix@7.0", offline=True) == install("felix@7.0.10", offline=True) == online
    assert repository.asked == []


@pytest.mark.parametrize("name", ["felix", "felix@7", "tomcat@9.0.96", "jvm+jdk99"])
def test_offline_with_a_cold_cache_says_to_go_online_once(repository, name):
    with pytest.raises(RunError, match="Run once without --offline"):
        install(name, offline=True)
    assert repository.asked == []


@pytest.mark.parametrize(
    ("kind", "setup"),
    [
        ("felix", Setup(bundles={"a": Bundle(classes=["p.X"])})),
        ("equinox", Setup(bundles={"a": Bundle(classes=["p.X"])})),
        ("tomcat", Setup(webapps={"/a": Webapp(classes=["p.X"])})),
    ],
    ids=["felix", "equinox", "tomcat"],
)
def test_a_local_jar_or_home_runs_and_is_left_untouched(repository, real, tmp_path, kind, setup):
    local = tmp_path / "我的 builds" / real[kind].name
    for file in [real[kind]] if real[kind].is_file() else real[kind].glob("*/*"):
        put(local.parent / file.relative_to(real[kind].parent), file.read_bytes())
    before = snapshot(local.parent)
    with Runtime(f"{kind}@{local}") as runtime, runtime.deploy(setup) as app:
        assert runtime.info.version == PRODUCTS[kind].pinned
        assert app.ask("p.X")[0].loader in ("bundle:a@0.0.0", "webapp:/a")
    assert snapshot(local.parent) == before
    assert repository.asked == []


@pytest.mark.parametrize(
    ("kind", "given", "complaint"),
    [
        ("felix", "equinox", "not the felix framework"),
        ("equinox", "tomcat", "not the equinox framework"),
        ("tomcat", "felix", "not a Tomcat home"),
        ("datax", "tomcat", "not a DataX home"),
    ],
)
def test_a_local_path_of_another_kind_is_refused(real, kind, given, complaint):
    with pytest.raises(InputError, match=complaint):
        Runtime(f"{kind}@{real[given]}")


def test_eight_runs_share_an_empty_cache_and_one_download(repository, check):
    runs = [check() for _ in range(8)]
    assert [run.finish().returncode for run in runs] == [0] * 8
    assert repository.asked == [JAR, f"{JAR}.sha1"]
    assert [each.read_bytes() for each in cached_files()] == [repository.files[JAR]]


@pytest.mark.parametrize(("number", "status"), [(signal.SIGINT, 130), (signal.SIGKILL, -9)])
def test_an_interrupted_download_does_not_harm_the_next_run(repository, check, number, status):
    repository.faults[JAR] = "stall"
    run = check().until(repository.stalled.is_set)
    os.kill(run.process.pid, number)
    wait_for(lambda: not run.survivors())
    assert run.finish().returncode == status
    assert cache.names("felix") == []
    repository.faults.clear()
    install("felix@7.0.5")
    assert [each.read_bytes() for each in cached_files()] == [repository.files[JAR]]


def test_a_full_cache_says_what_to_do(check):
    done = check(room=100_000).finish()
    assert done.returncode == 3
    assert f"Cannot write to the cache in {cache.root()}" in done.stderr
    assert "WHOLOADED_CACHE" in done.stderr
    assert cached_files() == []


def test_a_read_only_cache_serves_what_it_has_and_takes_no_more(check):
    install("felix@7.0.5")
    for folder in (cache.root(), *cache.root().rglob("*/")):
        folder.chmod(0o555)
    before = snapshot(cache.root())
    assert check("--offline", as_a_user=True).finish().returncode == 0
    done = check("--on", "felix@6", as_a_user=True).finish()
    assert done.returncode == 3
    assert f"Cannot write to the cache in {cache.root()}: Permission denied" in done.stderr
    assert snapshot(cache.root()) == before


def test_no_java_says_how_to_get_one(check, tmp_path):
    done = check(PATH=tmp_path, JAVA_HOME="").finish()
    assert done.returncode == 3
    assert all(each in done.stderr for each in ("Found no Java", "apt install", "+jdk21"))


def test_a_java_home_without_java_is_named(monkeypatch, tmp_path):
    monkeypatch.setenv("JAVA_HOME", str(tmp_path))
    with pytest.raises(RunError, match=f"JAVA_HOME is {tmp_path}, but"):
        install("jvm")


def test_a_version_managers_shim_leads_to_its_jdk(monkeypatch, tmp_path):
    jdk = jdks.default()
    shim = write(tmp_path, {"shims/java": f'#!/bin/sh\nexec "{jdk.java}" "$@"\n'}) / "shims/java"
    shim.chmod(0o755)
    monkeypatch.setenv("PATH", str(shim.parent))
    monkeypatch.setenv("JAVA_TOOL_OPTIONS", "-XX:+NoSuchOption")
    monkeypatch.delenv("JAVA_HOME", raising=False)
    assert jdks.default() == jdk


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("tomcat@11.0.24+jdk8", "tomcat@11.0.24 cannot run on JDK 8: it needs JDK 17"),
        ("tomcat+jdk8", "cannot run on JDK 8: it needs JDK 11"),
        ("jvm+jdk7", "cannot run on JDK 7: it needs JDK 8"),
    ],
)
def test_an_impossible_pair_is_refused_before_anything_is_fetched(repository, name, reason):
    with pytest.raises(InputError, match=reason):
        install(name, offline=True)
    assert repository.asked == []
