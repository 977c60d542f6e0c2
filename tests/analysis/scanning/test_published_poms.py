"""What a Survey learns from a stand-in repository."""

import time

import pytest

from acme import Acme, pom
from repository import Repository
from support import write
from wholoaded.analysis.scanning import poms, scanner
from wholoaded.analysis.scanning.application import Application
from wholoaded.archives import zips
from wholoaded.contracts import Contracts, Need
from wholoaded.model.artifacts import Coordinates
from wholoaded.model.deployment import Deployment
from wholoaded.model.findings import FindingKind
from wholoaded.model.survey import Defined, Fault, Library, Reach, Survey, UnitSurvey
from wholoaded.provision.maven import Artifact, client

USER, MISSING = "user-1.jar", "far.away.Thing"
HOLDS = zips.pack({"far/away/Thing.class": b""})


@pytest.fixture
def repository(tmp_path, monkeypatch):
    with Repository() as served:
        monkeypatch.setenv("WHOLOADED_MAVEN_REPOSITORY", served.url)
        monkeypatch.setenv("WHOLOADED_CACHE", str(tmp_path / "cache"))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.delenv("WHOLOADED_FETCH_POMS")
        yield served


def named(name, version="1"):
    return f"<groupId>acme</groupId><artifactId>{name}</artifactId><version>{version}</version>"


def listing(*dependencies):
    listed = "".join(f"<dependency>{each}</dependency>" for each in dependencies)
    return f"<dependencies>{listed}</dependencies>"


def managing(*dependencies):
    return f"<dependencyManagement>{listing(*dependencies)}</dependencyManagement>"


def publish(repository, name, body="", jar=None, version="1"):
    text = f"<project><modelVersion>4.0.0</modelVersion>{named(name, version)}{body}</project>"
    repository.publish(Artifact("acme", name, "pom"), [version], text.encode())
    repository.publish(Artifact("acme", name), [version], jar or zips.pack({name: b""}))


def library(name="user", version="1", **more):
    properties = f"groupId=acme\nartifactId={name}\nversion={version}\n"
    return Library(f"{name}-{version}.jar", (properties,), **more)


def surveyed(*libraries, reach=Reach.REACHED, offline=False, **more):
    fault = Fault(
        reach=reach,
        user="p.User",
        user_source=USER,
        kind=FindingKind.MISSING_CLASS,
        name=MISSING,
        error="java.lang.NoClassDefFoundError",
        detail="",
    )
    unit = UnitSurvey("app", 0, (), faults=(fault,), libraries=libraries or (library(),), **more)
    return poms.added(Survey(None, (unit,), None), Deployment(files={}), offline)


def contract(survey):
    return Contracts(survey.units[0]).on_class(USER, MISSING)


def test_a_pom_is_read_as_maven_reads_it_and_only_once(repository, monkeypatch):
    imported = named("bom", "${bom}") + "<type>pom</type><scope>import</scope>"
    properties = "<packaging>pom</packaging><properties><bom>1</bom></properties>"
    publish(repository, "parent", properties + managing(imported))
    publish(repository, "bom", managing(named("gears", "7")))
    moved = "<relocation><artifactId>moved</artifactId></relocation>"
    publish(repository, "user", f"<distributionManagement>{moved}</distributionManagement>")
    gears = "<groupId>${project.groupId}</groupId><artifactId>gears</artifactId>"
    publish(repository, "moved", f"<parent>{named('parent')}</parent>{listing(gears)}")
    publish(repository, "gears", jar=HOLDS, version="7")
    first = surveyed()
    assert (contract(first).text, first.notes) == ("Its POM requires acme:gears:7.", ())

    repository.asked.clear()
    monkeypatch.delattr(client, "ask")
    assert (surveyed(), surveyed(offline=True), repository.asked) == (first, first, [])


EXCLUDING = "<exclusions><exclusion><groupId>*</groupId><artifactId>gears</artifactId>"


@pytest.mark.parametrize(
    ("listed", "need"),
    [
        (named("gears"), Need.REQUIRED),
        (named("gears", "[1,2)"), Need.REQUIRED),
        (named("middle"), Need.REQUIRED),
        (named("middle") + EXCLUDING + "</exclusion></exclusions>", Need.OPTIONAL),
        (named("gears") + "<scope>provided</scope>", Need.OPTIONAL),
        (named("gears") + "<scope>test</scope>", Need.OPTIONAL),
        (named("gears") + "<optional>${undefined}</optional>", Need.OPTIONAL),
        (named("far-away"), Need.OPTIONAL),
        (named("unserved"), Need.UNKNOWN),
    ],
)
def test_a_class_is_required_if_a_required_jar_has_it(repository, listed, need):
    publish(repository, "user", listing(listed))
    publish(repository, "middle", listing(named("gears")))
    publish(repository, "gears", jar=HOLDS)
    publish(repository, "far-away")
    assert contract(surveyed()).need is need


def test_an_optional_jar_that_is_too_old_is_required(repository):
    publish(repository, "user", listing(named("gears", "1.1") + "<optional>true</optional>"))
    publish(repository, "gears", jar=HOLDS, version="1.1")
    classes = {"far.away.Other": Defined("app", "gears-1.0.jar", "")}
    found = contract(surveyed(library(), library("gears", "1.0"), classes=classes))
    assert (found.need, found.is_too_old) == (Need.REQUIRED, True)


def test_a_range_leads_to_its_newest_release_and_asks_only_for_its_lowest(repository):
    publish(repository, "user", listing(named("gears", "[1.1,2)")))
    for version in ("1.0", "1.5", "2"):
        publish(repository, "gears", jar=HOLDS, version=version)
    assert contract(surveyed()).dependency == Coordinates("acme", "gears", "1.5")
    assert (is_too_old("1.0"), is_too_old("1.1")) == (True, False)


def test_a_relocated_dependency_goes_by_its_new_name(repository):
    publish(repository, "user", listing(named("cogs")))
    moved = "<relocation><artifactId>gears</artifactId></relocation>"
    publish(repository, "cogs", f"<distributionManagement>{moved}</distributionManagement>")
    publish(repository, "gears", jar=HOLDS)
    assert contract(surveyed()).text == "Its POM requires acme:gears:1."


def is_too_old(version):
    [unit] = surveyed(library(), library("gears", version)).units
    return Contracts(unit).on_jar(USER, f"gears-{version}.jar").is_too_old


def test_qualifiers_are_in_mavens_order(repository):
    publish(repository, "user", listing(named("gears", "2.0-rc2")))
    earlier, later = ["2.0.M10", "2.0.0-beta-2", "1.10"], ["2.0.0.RC2", "2.0.0.RELEASE", "2.0-jre"]
    assert list(filter(is_too_old, earlier + later)) == earlier


def test_a_repository_that_a_librarys_pom_names_is_not_asked(repository, monkeypatch, tmp_path):
    monkeypatch.delenv("WHOLOADED_MAVEN_REPOSITORY")
    monkeypatch.setenv("HOME", str(tmp_path))
    mirror = f"<mirror><id>m</id><mirrorOf>central</mirrorOf><url>{repository.url}</url></mirror>"
    write(tmp_path, {".m2/settings.xml": f"<settings><mirrors>{mirror}</mirrors></settings>"})
    with Repository() as other:
        place = f"<id>other</id><url>{other.url}</url>"
        own = f"<repositories><repository>{place}</repository></repositories>"
        publish(
            repository, "user", f"<parent>{named('absent')}</parent>{own}{listing(named('middle'))}"
        )
        publish(repository, "middle", own + listing(named("gears")))
        assert contract(surveyed()).need is Need.UNKNOWN
        assert ("acme/gears/1/gears-1.pom" in repository.asked, other.asked) == (True, [])


def test_a_pom_that_was_installed_since_is_read(repository, monkeypatch, tmp_path):
    monkeypatch.setenv("HOME", str(tmp_path))
    assert surveyed().units[0].libraries[0].dependencies is None
    text = f"<project>{named('user')}</project>"
    write(tmp_path, {".m2/repository/acme/user/1/user-1.pom": text})
    assert surveyed().units[0].libraries[0].dependencies == ()


def test_another_pom_names_the_group(repository):
    publish(repository, "other", listing(named("user", "0.9")))
    publish(repository, "user")
    user, _ = surveyed(Library(USER), library("other")).units[0].libraries
    assert (user.coordinates, user.dependencies) == (Coordinates("acme", "user", "1"), ())


def test_nothing_is_asked_about_own_code_or_a_guarded_fault(repository):
    text = f"<project><parent>{named('parent')}</parent></project>"
    assert surveyed(library(poms=(text,)), own_code=(USER,)).notes == ()
    assert surveyed(reach=Reach.GUARDED).notes == ()
    assert repository.asked == []


def test_nothing_is_asked_about_the_snapshot_of_another_own_module(repository):
    text = f"<project>{listing(named('kit', '2-SNAPSHOT'))}</project>"
    own = (library(poms=(text,)), library("kit", "2-SNAPSHOT"))
    [unit] = surveyed(*own, own_code=(USER, "kit-2-SNAPSHOT.jar")).units
    assert ([each.name for each in unit.libraries[0].dependencies], repository.asked) == (
        ["kit"],
        [],
    )


@pytest.mark.parametrize("inside", [(), ("<project",)])
def test_a_lack_is_noted_and_asked_about_once(repository, inside):
    for _ in range(2):
        survey = surveyed(library(poms=inside))
        assert contract(survey).need is Need.UNKNOWN
        assert survey.notes[0].startswith(f"Found no POM for {USER},")
    assert repository.asked == ["acme/user/1/user-1.pom"]
    assert surveyed(library(requires_static=("far.away",))).notes == ()


def test_offline_the_pom_inside_the_jar_counts(repository):
    text = f"<project><parent>{named('parent')}</parent>{listing(named('far-away'))}</project>"
    assert contract(surveyed(library(poms=(text,)), offline=True)).need is Need.REQUIRED
    assert "--offline" in surveyed(offline=True).notes[0]
    assert repository.asked == []


def test_a_silent_repository_is_given_up_once(repository, monkeypatch):
    publish(repository, "user")
    repository.faults["acme/user/1/user-1.pom"] = "stall"
    monkeypatch.setattr(poms, "PATIENCE", 0.5)
    started = time.monotonic()
    for _ in range(2):
        assert "did not answer" in surveyed().notes[0]
    assert (len(repository.asked), time.monotonic() - started < 10) == (1, True)


@pytest.mark.parametrize("is_the_same", [True, False])
def test_a_jar_without_a_pom_gets_it_by_its_checksum(
    repository, engines, tmp_path_factory, tmp_path, is_the_same
):
    acme = Acme(tmp_path_factory)
    paths = acme("client:1.0")
    files = zips.unpack(paths[-1])
    paths[-1].write_bytes(zips.pack({k: v for k, v in files.items() if "/maven/" not in k}))
    served = paths[-1].read_bytes() if is_the_same else HOLDS
    repository.publish(Artifact("com.acme", "client"), ["1.0"], served)
    repository.publish(Artifact("com.acme", "client", "pom"), ["1.0"], pom("client:1.0").encode())
    codec = acme.jar("codec:2.0", tmp_path).read_bytes()
    repository.publish(Artifact("com.acme", "codec"), ["2.0"], codec)
    problem = scanner.scan(Application(engines("jvm"), paths))[0].problems[0]
    assert (problem.advice == "Add com.acme:codec:2.0.") is is_the_same
    assert problem.culprits[0].coordinates == ("com.acme:client:1.0" if is_the_same else None)
