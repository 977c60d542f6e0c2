"""Downloads behind a company's settings. Every server is on loopback."""

import base64
import hashlib
import io
import json
import os
import ssl
import subprocess
import tarfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil
import pytest

import hatch_build
from repository import Repository
from support import write
from wholoaded.archives import zips
from wholoaded.families.karaf import addresses
from wholoaded.model.artifacts import Coordinates
from wholoaded.model.errors import InputError, RunError
from wholoaded.provision import archives, jdks, maven, releases
from wholoaded.provision.libraries import Libraries
from wholoaded.provision.maven import Artifact, NotServedError, client

GEARS = Artifact("com.acme", "gears")
JAR, CONTENT = GEARS.path("1.0"), zips.pack({"gears.txt": b"gears"})
SECRET = "not-a-real-secret"
LOGIN = "Basic " + base64.b64encode(f"me:{SECRET}".encode()).decode()
#: From `mvn --encrypt-master-password`, and then `mvn --encrypt-password not-a-real-secret`.
MASTER = "{X3AZv0HcagQHlGxfa+Ji1cQwTVB+GbD3KdxtbFzcdBjQo3oz6f0BD6eliavWAlje}"
ENCRYPTED = "{qyeVQeChdEYHetXob/yqaECbSVMun9psnldseAbpQ9u8CMIA3Czf47cnU1PoBiMM}"
TOKEN = f"""<configuration><httpHeaders><property><name>Authorization</name>
<value>Bearer {SECRET}</value></property></httpHeaders></configuration>"""


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    home = tmp_path / "家"
    for name in ("WHOLOADED_MAVEN_REPOSITORY", "MAVEN_ARGS", "XDG_CACHE_HOME"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("HOME", str(home))
    monkeypatch.setenv("MAVEN_OPTS", "-Xmx1g -Daether.connector.http.retryHandler.interval=10")
    monkeypatch.setenv("WHOLOADED_CACHE", str(tmp_path / "缓存 cache"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    return home


@pytest.fixture
def repository():
    with Repository() as served:
        served.publish(GEARS, ["1.0", "1.1"], CONTENT)
        yield served


@pytest.fixture
def empty():
    with Repository() as served:
        yield served


@pytest.fixture
def global_file(tmp_path, monkeypatch):
    """Of a Maven on the PATH, which is never run."""
    return on_the_path(monkeypatch, tmp_path / "maven", "exit 1") / "conf/settings.xml"


def on_the_path(monkeypatch, home, script):
    write(home, {"bin/mvn": f"#!/bin/sh\n{script}\n"})
    (home / "bin/mvn").chmod(0o755)
    monkeypatch.setenv("PATH", f"{home}/bin{os.pathsep}{os.environ['PATH']}")
    return home


def resolvers():
    return [each for each in psutil.Process().children() if str(client._JAR) in each.cmdline()]


def settings(*parts, file=None):
    file = file or Path.home() / ".m2/settings.xml"
    write(file.parent, {file.name: f"<settings>{''.join(parts)}</settings>"})


def mirror(served):
    fields = f"<id>company</id><mirrorOf>*</mirrorOf><url>{served.url}</url>"
    return f"<mirrors><mirror>{fields}</mirror></mirrors>"


def server(content):
    return f"<servers><server><id>company</id>{content}</server></servers>"


def login(password):
    return server(f"<username>me</username><password>{password}</password>")


def proxy(served, active=True):
    fields = f"<host>127.0.0.1</host><port>{served.server_port}</port>"
    return f"<proxies><proxy><active>{str(active).lower()}</active>{fields}</proxy></proxies>"


def profile(**repositories):
    listed = "".join(
        f"<repository><id>{name}</id><url>{served.url}</url></repository>"
        for name, served in repositories.items()
    )
    active = "<activation><activeByDefault>true</activeByDefault></activation>"
    content = f"<id>p</id>{active}<repositories>{listed}</repositories>"
    return f"<profiles><profile>{content}</profile></profiles>"


def downloaded(version="1.0", **how):
    return releases.download(GEARS, version, **how).read_bytes()


def test_a_mirror_is_asked_with_its_login_and_past_an_inactive_proxy(repository, empty):
    repository.authorization = LOGIN
    settings(mirror(repository), login(SECRET), proxy(empty, active=False))
    assert (downloaded(), maven.published(GEARS)) == (CONTENT, ["1.0", "1.1"])
    with pytest.raises(NotServedError):
        downloaded("2.0")
    assert empty.asked == []


def test_the_global_file_is_read_and_the_users_wins(repository, empty, global_file):
    settings(mirror(repository), file=global_file)
    assert downloaded() == CONTENT
    settings(mirror(empty))
    with pytest.raises(NotServedError):
        downloaded("1.1")


def test_a_proxy_of_the_global_file_is_used(repository, empty, global_file):
    settings(proxy(repository), file=global_file)
    settings(mirror(empty))
    assert (downloaded(), maven.published(GEARS)) == (CONTENT, ["1.0", "1.1"])
    assert empty.asked == []


def test_an_encrypted_password_is_used(repository, home):
    security = f"<settingsSecurity><master>{MASTER}</master></settingsSecurity>"
    write(home, {".m2/settings-security.xml": security})
    repository.authorization = LOGIN
    settings(mirror(repository), login(ENCRYPTED))
    assert downloaded() == CONTENT


def test_a_token_header_is_sent_and_never_shown(repository):
    settings(mirror(repository), server(TOKEN))
    repository.authorization = "Bearer another"
    with pytest.raises(RunError, match=r"(?s)company .* answered 401.*<server>") as refused:
        downloaded()
    assert SECRET not in str(refused.value)
    repository.authorization = f"Bearer {SECRET}"
    assert downloaded() == CONTENT


def test_one_jvm_serves_all_that_a_fix_asks_of_a_profile(repository, empty, home):
    empty.publish(GEARS, ["0.9"], CONTENT)
    needs = "<groupId>com.acme</groupId><artifactId>oil</artifactId><version>3</version>"
    pom = f"<project><dependencies><dependency>{needs}</dependency></dependencies></project>"
    repository.publish(Artifact("com.acme", "gears", "pom"), ["1.0", "1.1"], pom.encode())
    settings(profile(central=empty, company=repository))
    libraries, gears = Libraries(offline=False), Coordinates("com.acme", "gears", "1.0")
    with ThreadPoolExecutor(8) as pool:
        found = list(pool.map(libraries.file, (gears.at(f"1.{n}") for n in range(20))))
    assert [each and each.read_bytes() for each in found] == [CONTENT] * 2 + [None] * 18
    assert [each.name for each in libraries.pom(gears).dependencies] == ["oil"]
    assert libraries.versions(gears) == ["0.9", "1.0", "1.1"]
    assert libraries.versions(Coordinates("com.acme", "absent", "")) == []
    assert (libraries.trouble, len(resolvers())) == (None, 1)
    assert list(home.glob(".m2/repository/com")) == []


def test_a_download_is_checked_and_asked_for_again(repository, capsys):
    settings(profile(central=repository))
    repository.files[JAR] = zips.pack({"other": b""})
    with pytest.raises(RunError, match="does not match its checksum"):
        downloaded()
    del repository.files[f"{JAR}.sha1"]
    repository.files[JAR], repository.faults[JAR] = CONTENT, [500]
    assert downloaded() == CONTENT
    assert "has no checksum" in capsys.readouterr().err
    assert repository.faults[JAR] == []


def test_a_resolver_that_was_killed_is_started_again(repository):
    settings(mirror(repository))
    assert downloaded() == CONTENT
    resolvers()[0].kill()
    with pytest.raises(RunError, match="resolver has ended"):
        downloaded("1.1")
    assert downloaded("1.1") == CONTENT


def test_what_the_cache_has_needs_no_resolver(repository, monkeypatch):
    settings(mirror(repository))
    assert downloaded() == CONTENT
    monkeypatch.delattr(client, "ask")
    assert downloaded() == CONTENT


def test_a_classifier_names_another_file(repository):
    settings(mirror(repository))
    linux = zips.pack({"linux.txt": b""})
    repository.files[f"{GEARS.folder}/1.0/gears-1.0-linux.jar"] = linux
    in_karaf = addresses.in_maven("mvn:com.acme/gears/1.0/jar/linux")
    assert downloaded() == CONTENT
    assert releases.download(in_karaf, in_karaf.version).read_bytes() == linux
    assert archives.local(Path("mvn:com.acme:gears:1.0:jar:linux"), True).read_bytes() == linux


def test_a_snapshot_is_its_newest_build(repository):
    settings(profile(central=repository))
    folder = f"{GEARS.folder}/2-SNAPSHOT"
    for number in (1, 2):
        build = zips.pack({"build": bytes([number])})
        newest = f"<timestamp>20240101.000000</timestamp><buildNumber>{number}</buildNumber>"
        listing = f"<metadata><versioning><snapshot>{newest}</snapshot></versioning></metadata>"
        repository.files[f"{folder}/maven-metadata.xml"] = listing.encode()
        repository.files[f"{folder}/gears-2-20240101.000000-{number}.jar"] = build
        assert downloaded("2-SNAPSHOT") == downloaded("2-SNAPSHOT", offline=True) == build
    assert downloaded("2-20240101.000000-1") == zips.pack({"build": bytes([1])})


@pytest.mark.parametrize("variable", ["MAVEN_OPTS", "MAVEN_ARGS"])
def test_settings_may_use_a_property_of_the_options(repository, monkeypatch, variable):
    monkeypatch.setenv(variable, "-Dcompany.user=me")
    repository.authorization = LOGIN
    settings(mirror(repository), login(SECRET).replace(">me<", ">${company.user}<"))
    assert downloaded() == CONTENT


def test_a_command_takes_an_input_from_the_company_and_leaves_nothing(
    repository, empty, watch, tmp_path
):
    settings(profile(central=empty, company=repository))
    case = """title = "A real jar"\nruntime = "jvm"
    loaders.own.archive = "mvn:com.acme:gears:1.0"
    steps = [{ load = "gears.txt", from = "own", via = "resource", source = "own.jar" }]"""
    done = watch("check", write(tmp_path, {"case.toml": case}) / "case.toml").finish()
    assert done.returncode == 0, done.stderr + done.stdout


def test_broken_settings_are_not_quoted(repository, capfd):
    settings(mirror(repository), server(f"<password>{SECRET}</passwd>"))
    with pytest.raises(InputError, match=r"settings\.xml, line 1") as refused:
        downloaded()
    assert SECRET not in f"{refused.value}{capfd.readouterr()}"


def test_a_busy_repository_is_asked_again(repository):
    settings(mirror(repository))
    repository.faults[JAR] = [500, 502, 503]
    assert downloaded() == CONTENT
    repository.faults[GEARS.path("1.1")], repository.retry_after = [429], 1
    started = time.monotonic()
    assert (downloaded("1.1"), time.monotonic() - started >= 1) == (CONTENT, True)


@pytest.mark.parametrize(("retry_after", "tries"), [(None, 4), (3600, 1)])
def test_one_that_stays_busy_is_given_up(repository, retry_after, tries):
    settings(mirror(repository))
    repository.faults[JAR], repository.retry_after = 503, retry_after
    with pytest.raises(RunError, match="answered 503"):
        downloaded()
    assert repository.asked == [JAR] * tries


def test_the_maven_behind_a_version_managers_script_has_the_global_file(
    repository, monkeypatch, tmp_path
):
    on_the_path(monkeypatch, tmp_path / "shims", f"echo Maven home: {tmp_path}/real")
    settings(mirror(repository), file=tmp_path / "real/conf/settings.xml")
    assert downloaded() == CONTENT


@pytest.mark.parametrize("by", ["variable", "option"])
def test_a_proxy_may_be_named_outside_the_settings(repository, empty, monkeypatch, by):
    monkeypatch.delenv("no_proxy")
    if by == "variable":
        monkeypatch.setenv("http_proxy", repository.url)
    else:
        place = f"-Dhttp.proxyHost=127.0.0.1 -Dhttp.proxyPort={repository.server_port}"
        monkeypatch.setenv("MAVEN_OPTS", f"{place} -Dhttp.nonProxyHosts=")
    settings(mirror(empty))
    assert (downloaded(), empty.asked) == (CONTENT, [])


def test_a_companys_certificate_is_trusted_once_it_is_named(monkeypatch, tmp_path):
    key, certificate = tmp_path / "key.pem", tmp_path / "ca.pem"
    own = ["-subj", "/CN=stand-in", "-addext", "subjectAltName=IP:127.0.0.1", "-nodes"]
    command = ["openssl", "req", "-x509", *own, "-keyout", key, "-out", certificate]
    subprocess.run(command, check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key)
    with Repository() as served:
        served.socket = context.wrap_socket(served.socket, server_side=True)
        served.publish(GEARS, ["1.0"], CONTENT)
        monkeypatch.setenv("WHOLOADED_MAVEN_REPOSITORY", served.url.replace("http", "https"))
        with pytest.raises(RunError, match=r"(?s)no trusted connection.*REQUESTS_CA_BUNDLE"):
            downloaded()
        monkeypatch.setenv("REQUESTS_CA_BUNDLE", str(certificate))
        assert downloaded() == CONTENT


@pytest.mark.parametrize(
    "where", ["MAVEN_OPTS", "MAVEN_ARGS", ".mvn/maven.config", ".mvn/jvm.config"]
)
def test_an_option_may_move_the_local_repository(monkeypatch, tmp_path, where):
    write(tmp_path, {f"kept/{JAR}": "built", "shop/module/.keep": ""})
    option = f"-Dmaven.repo.local={tmp_path}/kept"
    if where.startswith("MAVEN"):
        monkeypatch.setenv(where, option)
    else:
        write(tmp_path / "shop", {where: f"# Ours.\n{option}\n"})
    monkeypatch.chdir(tmp_path / "shop/module")
    assert downloaded(offline=True) == b"built"


def test_options_may_name_the_home_the_settings_and_a_profile(
    repository, empty, monkeypatch, tmp_path
):
    monkeypatch.setenv("MAVEN_OPTS", f"-Duser.home={tmp_path}/other")
    settings(mirror(repository), file=tmp_path / "other/.m2/settings.xml")
    assert downloaded() == CONTENT
    inactive = profile(company=repository).replace("true", "false")
    settings(mirror(empty).replace("*", "central"), inactive, file=tmp_path / "ci.xml")
    monkeypatch.setenv("MAVEN_ARGS", f"-B --settings {tmp_path}/ci.xml")
    with pytest.raises(NotServedError):
        downloaded("1.1")
    monkeypatch.setenv("MAVEN_ARGS", f"-s {tmp_path}/ci.xml -Pq,p")
    assert downloaded("1.1") == CONTENT


def test_the_projects_repositories_are_asked(repository, empty, tmp_path):
    settings(mirror(empty).replace("*", "central"))
    listed = f"<repository><id>own</id><url>{repository.url}</url></repository>"
    write(tmp_path, {"shop/pom.xml": f"<project><repositories>{listed}</repositories></project>"})
    write(tmp_path, {"broken/pom.xml": "<project"})
    with maven.in_project(tmp_path / "broken"), pytest.raises(NotServedError):
        downloaded()
    with maven.in_project(tmp_path / "shop"):
        assert downloaded() == CONTENT


@pytest.mark.parametrize(
    ("listed", "final"),
    [
        ("20240303 20070829 20180813", "20070829 20180813 20240303"),
        ("12.4.2.jre11 9.4.1.jre8 13.1.0.jre11-preview", "9.4.1.jre8 12.4.2.jre11"),
        ("20040616 3.2.2 3.10.Final 4.0-M1 4.0.0.RC1 4.0b2 4-SNAPSHOT", "3.2.2 3.10.Final"),
    ],
)
def test_the_final_releases_are_in_mavens_order(empty, listed, final):
    settings(mirror(empty))
    empty.publish(GEARS, listed.split(), CONTENT)
    assert Libraries(False).versions(Coordinates("com.acme", "gears")) == final.split()


def publish_to_conda(served, name, version, files):
    about = {"name": name, "version": version, "build": "0", "build_number": 0, "depends": []}
    about["subdir"] = "noarch"
    files |= {"info/files": "\n".join(files), "info/index.json": json.dumps(about)}
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w:bz2") as tar:
        for path, text in files.items():
            member = tarfile.TarInfo(path)
            member.size, member.mode, member.mtime = len(text), 0o755, time.time()
            tar.addfile(member, io.BytesIO(text.encode()))
    file, content = f"{name}-{version}-0.tar.bz2", buffer.getvalue()
    record = about | {"sha256": hashlib.sha256(content).hexdigest(), "size": len(content)}
    served.files[f"forge/noarch/{file}"] = content
    served.files["forge/noarch/repodata.json"] = json.dumps({"packages": {file: record}}).encode()


@pytest.fixture
def channel(empty, monkeypatch):
    empty.authorization = LOGIN
    address = empty.url.replace("//", f"//me:{SECRET}@")
    monkeypatch.setenv("WHOLOADED_CONDA_CHANNEL", f"{address}/forge")
    return empty


def test_a_jdk_comes_from_a_conda_mirror(channel, capfd):
    with pytest.raises(RunError, match="WHOLOADED_CONDA_CHANNEL") as refused:
        jdks.of_release(99, offline=False)
    files = {"lib/jvm/bin/java": "", "lib/jvm/release": 'JAVA_VERSION="99.0.1"'}
    publish_to_conda(channel, "openjdk", "99.0.1", files)
    assert jdks.of_release(99, offline=False).version == "99.0.1"
    assert SECRET not in f"{refused.value}{capfd.readouterr()}"


def test_gradle_comes_from_a_conda_mirror(channel):
    publish_to_conda(channel, "gradle", f"{hatch_build.GRADLE}.0", {"bin/gradle": "mirrored"})
    assert (
        hatch_build._fetched("gradle", hatch_build.GRADLE) / "bin/gradle"
    ).read_text() == "mirrored"


@pytest.mark.parametrize(("release", "is_kept"), [(21, True), (27, False)])
def test_gradle_gets_another_jdk_if_the_machines_is_too_new(
    channel, tmp_path, monkeypatch, release, is_kept
):
    java = tmp_path / "own/bin/java"
    java.parent.mkdir(parents=True)
    java.write_text(f"#!/bin/sh\necho 'openjdk version \"{release}.0.1\"' >&2")
    java.chmod(0o755)
    monkeypatch.setenv("JAVA_HOME", str(tmp_path / "own"))
    publish_to_conda(channel, "openjdk", "25.0.1", {"lib/jvm/bin/java": "mirrored"})
    chosen = Path(hatch_build.environment()["JAVA_HOME"], "bin/java")
    assert chosen.read_text() == (java.read_text() if is_kept else "mirrored")
