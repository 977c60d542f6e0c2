"""What jars require of each other, from the data of a Survey."""

import pytest

from wholoaded.archives import zips
from wholoaded.contracts import Contract, Contracts, Need
from wholoaded.contracts.identity import groups_like, identify
from wholoaded.model.artifacts import Coordinates
from wholoaded.model.dependencies import Dependency, Supply
from wholoaded.model.survey import Defined, Library, UnitSurvey

REQUIRED, OPTIONAL, UNKNOWN = Need.REQUIRED, Need.OPTIONAL, Need.UNKNOWN
CODEC, LOGGING = "commons-codec:commons-codec", "commons-logging:commons-logging"
HEX = "org.apache.commons.codec.binary.Hex"


def on(coordinates, **how):
    return Dependency(*coordinates.split(":"), **how)


def needs(*dependencies, **more):
    return Library("a.jar", dependencies=dependencies, **more)


def contracts(*libraries):
    return Contracts(UnitSurvey("app", node=0, held=(), libraries=libraries))


@pytest.mark.parametrize(
    ("library", "name", "need"),
    [
        (needs(on(CODEC)), HEX, REQUIRED),
        (needs(on(CODEC, scope="runtime")), HEX, REQUIRED),
        (needs(on(CODEC, scope="provided")), HEX, OPTIONAL),
        (needs(on(CODEC, optional=True)), HEX, OPTIONAL),
        (needs(on(CODEC)), "org.apache.log4j.Logger", UNKNOWN),
        (needs(on(LOGGING)), "org.apache.logging.log4j.Level", UNKNOWN),
        (needs(on("org.apache.httpcomponents:httpcore")), "org.apache.http.HttpHost", REQUIRED),
        (needs(on(CODEC), on(LOGGING, optional=True)), "org.apache.commons.logging.Log", OPTIONAL),
        (Library("a.jar"), HEX, UNKNOWN),
        (Library("a.jar", requires=("org.apache.commons.codec",)), HEX, REQUIRED),
        (Library("a.jar", requires_static=("org.apache.commons.codec",)), HEX, OPTIONAL),
        (Library("a.jar", imports='a;version="[1,2)";resolution:=optional,b'), "a.X", OPTIONAL),
        (Library("a.jar", imports='a;version="[1,2)";resolution:=optional,b'), "b.X", UNKNOWN),
        (Library("a.jar", requires=("a.charts",), probes=("a.charts.A",)), "a.charts.B", OPTIONAL),
        (Library("a.jar", requires=("a.maps",), probes=("a.maps.impl.A",)), "a.maps.B", OPTIONAL),
    ],
)
def test_what_a_jar_declares(library, name, need):
    assert contracts(library).on_class("a.jar", name).need is need


def test_what_a_published_jar_holds_outweighs_names_and_tests():
    gears = on("acme:gears:2")
    user = needs(
        gears, on(CODEC), supplies=(Supply(gears, ("x.Y",)),), unsupplied=(HEX,), probes=("x.Y",)
    )
    assert contracts(user).on_class("a.jar!/META-INF/versions/9", "x.Y") == Contract(
        REQUIRED, gears.coordinates, text="Its POM requires acme:gears:2."
    )
    assert contracts(user).on_class("a.jar", HEX).need is OPTIONAL


@pytest.mark.parametrize(
    ("optional", "here", "need", "is_too_old"),
    [
        (False, "2.0", REQUIRED, False),
        (False, "2.0-rc1", REQUIRED, True),
        (False, "10", REQUIRED, False),
        (True, "1.9", REQUIRED, True),
        (True, "3.0", OPTIONAL, False),
    ],
)
def test_a_jar_that_is_older_than_asked_is_required(optional, here, need, is_too_old):
    gears = on("acme:gears:2.0", optional=optional, later_than=("2.0-rc1",))
    holder = Library("g.jar", coordinates=Coordinates("acme", "gears", here))
    both = contracts(needs(gears, supplies=(Supply(gears, ("x.Y",)),)), holder)
    expected = (need, gears.coordinates, is_too_old)
    for found in (both.on_jar("a.jar", "g.jar"), both.on_class("a.jar", "x.Y")):
        assert (found.need, found.dependency, found.is_too_old) == expected


@pytest.mark.parametrize("name", ["javax.xml.bind.JAXB", "java.lang.Later", "own.Lost"])
def test_a_silent_pom_makes_no_class_of_the_jdk_or_of_the_jar_optional(name):
    classes = {"own.Kept": Defined("app", "a.jar", "")}
    unit = UnitSurvey("app", 0, (), classes=classes, libraries=(needs(unsupplied=(name,)),))
    assert Contracts(unit).on_class("a.jar", name).need is UNKNOWN


def test_nothing_is_known_of_a_jar_that_no_pom_lists():
    both = contracts(needs(on(CODEC)), Library("gears-1.jar"))
    assert both.on_jar("a.jar", "gears-1.jar") == both.on_jar("a.jar", "jrt:/java.base")
    assert both.on_jar("a.jar", "gears-1.jar") == both.on_class("gone.jar", HEX) == Contract()


def test_a_name_may_hold_what_looks_like_a_version():
    properties = "groupId=acme\nartifactId=log-1.2-api\nversion=2.24.3\n"
    found = identify(Library("lib/log-1.2-api-2.24.3.jar", (properties,)))
    assert found == Coordinates("acme", "log-1.2-api", "2.24.3")


def test_a_group_is_sought_by_the_package_though_the_manifest_has_another_name():
    jar = zips.pack({"META-INF/MANIFEST.MF": b"Automatic-Module-Name: json.path\n"})
    assert {"json.path", "com.acme.path"} <= set(groups_like(jar, "json-path", "com.acme.path.spi"))


@pytest.mark.parametrize(("file", "name"), [("log-jakarta-2", "log-jakarta"), ("renamed", "log")])
def test_a_build_for_jakarta_is_not_the_jar_whose_properties_it_keeps(file, name):
    properties = "groupId=com.acme\nartifactId=log\nversion=2\n"
    assert str(identify(Library(f"{file}.jar", (properties,)))) == f"com.acme:{name}:2"
