"""A large unit has few classes defined, and a jar is read once. Neither changes a result."""

import pytest

from benchmarks import inputs
from support import cli, cli_json, only_whole
from wholoaded import Jar
from wholoaded.analysis.scanning.application import Application
from wholoaded.archives import building, zips
from wholoaded.archives.markers import marker
from wholoaded.engine import indexes
from wholoaded.engine.engine import Engine
from wholoaded.model.options import Options
from wholoaded.model.survey import Defined
from wholoaded.provision import cache

DEFINE_ALL = ["-Dwholoaded.defineAll=true"]
FINE = [f"p.Fine{number}" for number in range(2000)]
SUPERTYPES = [
    "package q; public class Locked { public final String toString() { return null; } }",
    "package q; class Hidden {}",
    "package q; public sealed interface Closed {} final class Only implements Closed {}",
]
#: No JVM defines these, and each lies among classes that are fine.
REFUSED = [
    "p.OfFinal extends java.lang.String",
    "p.OfInterface extends java.lang.Runnable",
    "p.OfClass implements java.lang.Thread",
    "p.OfAbsent extends q.Absent",
    "p.OfRefused extends p.OfAbsent",
    "p.OfHidden extends q.Hidden",
    "p.OfSealed implements q.Closed",
    "p.OfInternal extends sun.nio.cs.StreamDecoder",
    "p.Hen extends p.Egg",
    "p.Egg extends p.Hen",
]


def surveyed(runtime, paths, jvm_options=()):
    with Engine(runtime, Options(jvm_options=jvm_options)) as engine:
        [unit] = Application(engine, paths).survey(threads=2).units
    return unit


def outcomes(unit):
    """The message of an error varies with who asked first."""
    return {
        name: each._replace(sha256="") if isinstance(each, Defined) else each.type
        for name, each in unit.classes.items()
    }


@pytest.fixture(scope="module")
def odd(engines, tmp_path_factory):
    supplier = engines("jvm").supplier()
    overriding = "package p; public class Overrides extends q.Locked { public String toString() {"
    unlocked = [f"{overriding} return null; }} }}", "package q; public class Locked {}"]
    entries = building.entries(supplier.supply(Jar(java=unlocked)), "")
    entries |= building.entries(supplier.supply(Jar(java=SUPERTYPES, release=17)), "")
    entries |= building.entries(Jar(classes=[*FINE, *REFUSED, "java.sql.Date", "java.sql.X"]), "")
    entries["p/TooNew.class"] = marker("p.TooNew", "", release=99)[1]
    entries["p/Misplaced.class"] = entries["p/Fine0.class"]
    entries["p/Cut.class"] = marker("p.Cut", "")[1][:-9]
    jar = tmp_path_factory.mktemp("odd") / "odd.jar"
    jar.write_bytes(zips.pack(entries))
    return jar


def test_every_class_that_the_jvm_refuses_is_found(odd):
    found = outcomes(surveyed("jvm", [odd]))
    assert found == outcomes(surveyed("jvm", [odd], DEFINE_ALL))
    refused = {name for name, each in found.items() if isinstance(each, str)}
    assert refused == {
        *(each.split()[0] for each in REFUSED),
        *("p.Overrides", "p.TooNew", "p.Misplaced", "p.Cut", "java.sql.X", "q.Absent"),
    }


def test_most_classes_are_not_defined(odd, tmp_path):
    """The application's own code is verified, so here the jar is a library of a program."""
    program = Jar(headers={"Main-Class": "other.acme.Main"}, classes=["other.acme.Main"])
    (tmp_path / "app.jar").write_bytes(zips.pack(building.entries(program, "")))
    surveyed("jvm", [tmp_path / "app.jar", odd], [f"-Xlog:class+load:file={tmp_path}/log"])
    assert 0 < (tmp_path / "log").read_text().count(" p.Fine") < 5


def test_a_wrong_presumption_is_taken_back(tmp_path):
    """Only the JVM minds bytes after the end of a class. The scan meets that in the program."""
    entries = building.entries(Jar(headers={"Main-Class": "p.Fine7"}, classes=FINE), "")
    for name in ("p/Fine7.class", "p/Fine8.class"):
        entries[name] += bytes(2)
    (tmp_path / "app.jar").write_bytes(zips.pack(entries))
    found = outcomes(surveyed("jvm", [tmp_path / "app.jar"]))
    assert (found["p.Fine7"], found["p.Fine8"]) == ("java.lang.ClassFormatError",) * 2


@pytest.mark.parametrize(
    ("runtime", "files"),
    [("tomcat", lambda: inputs.hawtio("4.2.0")), only_whole("boot", inputs.boot_jar)],
)
def test_real_software_gives_what_defining_every_class_gives(runtime, files):
    presumed, defined = (surveyed(runtime, [files()], each) for each in ((), DEFINE_ALL))
    assert outcomes(presumed) == outcomes(defined)
    assert {(f.kind, f.name, f.member, f.user_source) for f in presumed.faults} == {
        (f.kind, f.name, f.member, f.user_source) for f in defined.faults
    }


def test_an_index_changes_no_finding_even_if_it_is_damaged(tmp_path):
    jar = inputs.published("com.fasterxml.jackson.core", "jackson-databind", "2.17.2")

    def scanned():
        return cli_json("scan", jar, "--on=jvm", status=1, WHOLOADED_CACHE=tmp_path)

    first = scanned()
    [index] = (tmp_path / "indexes" / indexes.folder().name).iterdir()
    whole, inode = index.read_bytes(), index.stat().st_ino
    assert first["findings"]
    assert (scanned(), index.stat().st_ino) == (first, inode)
    index.write_bytes(whole[:5000] + bytes([whole[5000] ^ 1]) + whole[5001:])
    assert (scanned(), len(index.read_bytes())) == (first, len(whole))
    assert index.stat().st_ino != inode


def test_a_scan_with_the_indexes_off_keeps_none_and_finds_the_same(tmp_path):
    jar = inputs.published("com.fasterxml.jackson.core", "jackson-databind", "2.17.2")
    words = ("scan", jar, "--on=jvm", "--format=json")
    off = cli(*words, WHOLOADED_CACHE=tmp_path, WHOLOADED_INDEXES=0, WHOLOADED_FETCH_POMS=0)
    assert not (tmp_path / "indexes").exists()
    assert off.stdout == cli(*words, WHOLOADED_CACHE=tmp_path, WHOLOADED_FETCH_POMS=0).stdout != ""
    assert (tmp_path / "indexes").exists()


def indexes_after_scan(*jars, cache, status=0):
    cli_json("scan", *jars, "--on=jvm", status=status, WHOLOADED_CACHE=cache)
    return sorted(each.read_bytes() for each in (cache / "indexes").glob("*/*"))


def test_an_index_does_not_depend_on_what_the_jar_is_used_for(engines, tmp_path):
    """The calls of an application's own code get a closer look than those of a library."""
    supplier = engines("jvm").supplier()
    user = """package p; public class User { public static void main(String[] arguments) {
        java.util.Collections.sort(new java.util.ArrayList<String>()); } }"""
    library = Jar(java=[user], classes=FINE[:40])
    program = Jar(headers={"Main-Class": "other.acme.Main"}, classes=["other.acme.Main"])
    for name, jar in (("library.jar", library), ("program.jar", program)):
        (tmp_path / name).write_bytes(zips.pack(building.entries(supplier.supply(jar), "")))
    [alone] = indexes_after_scan(tmp_path / "library.jar", cache=tmp_path / "one")
    beside = indexes_after_scan(
        tmp_path / "program.jar", tmp_path / "library.jar", cache=tmp_path / "two"
    )
    assert beside == [alone]


def test_a_jar_of_the_same_name_and_size_gets_its_own_index(tmp_path):
    jar = tmp_path / "app.jar"
    for absent in ("q.One", "q.Two"):
        classes = [*FINE[:40], f"p.Heir extends {absent}"]
        jar.write_bytes(zips.pack(building.entries(Jar(classes=classes), "")))
        indexed = indexes_after_scan(jar, cache=tmp_path, status=1)
    assert sorted(b"q.Two" in each for each in indexed) == [False, True]
    # Unlike a CRC, that is a name which no other jar can be made to have.
    assert list(tmp_path.glob(f"indexes/*/{cache.sha256(jar)}-*"))
