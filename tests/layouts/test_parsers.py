"""Properties of the parsers of single texts. With --whole, this is part of the fuzzing run."""

import contextlib
import json
import posixpath
import tomllib
from pathlib import Path

import javaproperties
import pytest
import tomli_w
from hypothesis import example, given, settings
from hypothesis import strategies as st

from generated import JSON, altered, damaged, words
from support import KINDS
from wholoaded import deployments, registry
from wholoaded.analysis.scanning import baseline_format
from wholoaded.archives import limits, manifests, zips
from wholoaded.archives.markers import marker
from wholoaded.conformance import cases, deviations
from wholoaded.engine.naming import Naming
from wholoaded.families.osgi import requirements
from wholoaded.families.osgi.wiring import Requirement
from wholoaded.layouts.inputs import Input
from wholoaded.layouts.settings import expand, properties
from wholoaded.model.errors import InputError
from wholoaded.model.versions import numbers, within
from wholoaded.provision import maven

fuzzed = settings.get_profile("parser")
CASE_FILES = sorted(file for folder in cases.catalogues() for file in folder.glob("*/*/*.toml"))
#: Java source needs a runtime's compiler, and these tests start none.
CASE_TEXTS = st.sampled_from(
    [text for text in map(Path.read_bytes, CASE_FILES) if b"java = [" not in text]
)
VERSIONS = st.tuples(*[st.integers(0, 12)] * 3)
HEADERS = st.dictionaries(
    st.from_regex(r"X[A-Za-z0-9_-]{0,67}", fullmatch=True),
    st.text(st.characters(codec="utf-8", exclude_characters="\r\n\0"), max_size=200).map(str.strip),
    max_size=4,
)


def dotted(version):
    return ".".join(map(str, version))


@contextlib.contextmanager
def taken_or_refused(naming=""):
    """Anything but a result or an InputError would reach the user as a traceback."""
    try:
        yield
    except InputError as error:
        assert error.cause and naming in error.cause


@pytest.fixture(scope="module")
def file(tmp_path_factory):
    return tmp_path_factory.mktemp("parsers") / "file"


@fuzzed
@given(HEADERS, st.sampled_from([b"\r\n", b"\n", b"\r"]), st.booleans())
def test_a_manifest_reads_back_with_any_line_ends(headers, newline, is_ended):
    content = manifests.render(headers)
    assert max(map(len, content.split(b"\r\n"))) <= 72
    content = content.replace(b"\r\n", newline)
    content = content + b"Name: section" if is_ended else content.rstrip(newline)
    assert manifests.parse(content) == {"Manifest-Version": "1.0"} | headers


@fuzzed
@given(words("\n", "\r", "\0", "B: c", " "))
def test_no_header_value_starts_another_header(value):
    assert list(manifests.parse(manifests.render({"A": value}))) == ["Manifest-Version", "A"]


@fuzzed
@given(st.data())
def test_a_damaged_archive_is_inspected_or_refused(file, data):
    inner = zips.pack({"p/X.class": b"x"})
    file.write_bytes(data.draw(damaged(zips.pack({manifests.MANIFEST: b"A: b\n", "a.jar": inner}))))
    with taken_or_refused("given"):
        found = limits.inspect(file, "given")
        assert found.headers in ({}, {"A": "b"})
        assert all(name.startswith("given") for name in found.damage)
    assert zips.read(file, "a.jar") in (None, inner)


@fuzzed
@given(words("..", "/", "\\", ".", "a", "C:"))
@example("/\n")
def test_no_path_that_is_taken_leaves_its_folder(file, path):
    def is_inside(name):
        return f"{posixpath.normpath(posixpath.join('/in', name))}/".startswith("/in/")

    with taken_or_refused():
        assert is_inside(zips.require_inside(path))
    name = path.partition("\0")[0] + "x"
    file.write_bytes(zips.pack({name: b""}, directory_entries=False))
    with taken_or_refused("leads out"):
        limits.inspect(file, "given")
        assert is_inside(name.replace("\\", "/"))


@fuzzed
@given(words("p.X", "interface ", " extends ", " implements ", ",", ".", "q.I"), st.integers())
@example("X" * 70_000, 8)
def test_a_declaration_gives_a_class_file_inside_its_folder(declaration, release):
    with taken_or_refused():
        path, content = marker(declaration, "stamp", release)
        assert not path.startswith("/") and ".." not in path.split("/")
        assert (content[:4], int.from_bytes(content[6:8])) == (b"\xca\xfe\xba\xbe", 44 + release)


@fuzzed
@given(st.dictionaries(st.text(), st.text()), st.sampled_from(["\n", "\r\n"]), st.booleans())
def test_properties_read_back_with_a_bom_and_any_line_ends(file, values, newline, bom):
    text = javaproperties.dumps(values, timestamp=False)
    file.write_text(text, "utf-8-sig" if bom else "ascii", newline=newline)
    assert properties(Input(file, "given")) == values


REFERENCES = words("${a}", "${b}", "${a:-", "${", "}", "x")


@fuzzed
@given(REFERENCES, st.dictionaries(st.sampled_from("ab"), REFERENCES))
@example("${a}", {"a": "${a}" * 9})
def test_expanding_ends_even_where_values_refer_to_themselves(text, variables):
    assert len(expand(text, variables)) < 1 << 24
    assert expand(text.replace("$", ""), variables) == text.replace("$", "")
    assert "${a}" not in expand(text, {"a": "plain"})


@fuzzed
@given(VERSIONS, VERSIONS, VERSIONS)
def test_a_range_holds_the_versions_between_its_bounds(low, version, high):
    assert numbers(dotted(version) + ".v2024") == version
    ranges = f">={dotted(low)}, <{dotted(high)} | {high[0]}"
    assert within(dotted(version), ranges) == (low <= version < high or version[0] == high[0])


@fuzzed
@given(words(">=", "<", "|", ",", "1", ".", " "))
def test_any_other_range_is_read_or_explained(ranges):
    try:
        assert within("1", ranges) in (True, False)
    except ValueError as error:
        assert "is no version range" in str(error)


@fuzzed
@given(VERSIONS, VERSIONS, VERSIONS, st.booleans(), st.booleans())
def test_an_import_filter_gives_its_version_range(low, version, high, low_in, high_in):
    floor = f"(version>={dotted(low)})" if low_in else f"(!(version<={dotted(low)}))"
    ceiling = f"(version<={dotted(high)})" if high_in else f"(!(version>={dotted(high)}))"
    wanted = Requirement(
        requirements.PACKAGE, f"(&({requirements.PACKAGE}=p.q){floor}{ceiling})", "mandatory", ()
    )
    opening, closing = "[" if low_in else "(", "]" if high_in else ")"
    assert (
        requirements.describe(wanted)
        == f"package p.q {opening}{dotted(low)},{dotted(high)}{closing}"
    )
    assert requirements.accepts(wanted, dotted(version)) == (
        low <= version <= high and (low_in or version != low) and (high_in or version != high)
    )


@fuzzed
@given(st.sampled_from([*KINDS, ""]), words("@", "7.0", "+jdk", "21", "=", "docker:", ".jar"))
@example("felix", "@" + "x" * 300)
def test_a_runtimes_name_means_one_thing_or_is_refused(kind, rest):
    with taken_or_refused():
        spec = registry.parse(kind + rest)
        assert (kind + rest).startswith(spec.kind.name) and rest.endswith(spec.jdk)
        assert [spec.version, spec.path, spec.image].count(None) >= 2


@fuzzed
@given(st.text(min_size=1), st.text())
def test_a_source_gets_the_users_name_whatever_that_holds(name, inside):
    naming = Naming(
        {Path("/files-x7q_k2/input-1"): name, Path("/files-x7q_k2/input-10"): "other"},
        Path("/files-x7q_k2"),
    )
    assert naming.source(f"/files-x7q_k2/input-1!/{inside}") == f"{name}!/{inside}"


def build(text):
    case = cases.from_text(text, "id", Path("given.toml"))
    assert all(str(each.step) for each in case.table.steps)
    return deployments.from_setup(case.table, case.family)


@fuzzed
@given(CASE_TEXTS.flatmap(lambda text: altered(tomllib.loads(text.decode()))))
def test_an_altered_case_is_built_or_refused(document):
    with taken_or_refused():
        build(tomli_w.dumps(document))


@fuzzed
@given(CASE_TEXTS.flatmap(damaged))
@example(b"title = " + b"[" * 5000)
@example(b"format = " + b"1" * 5000)
def test_a_damaged_case_file_is_read_or_named(file, content):
    file.write_bytes(content)
    with taken_or_refused(str(file)):
        assert cases.load([file])[0].table.steps


DEVIATION = {"case": "a", "runtime": "felix", "versions": ">=7", "reason": "It does."}
DEVIATION["instead"] = [{"step": 1, "defined_by": "app"}]


@fuzzed
@given(altered({"deviations": [DEVIATION]}))
def test_altered_deviations_are_read_or_named(file, document):
    file.write_text(tomli_w.dumps(document), "utf-8")
    with taken_or_refused(str(file)):
        assert all(each.reason and each.instead for each in deviations.read(file))


BASELINE = {
    "format": 1,
    "waivers": [{"name": "p.*", "reason": "Optional.", "from": "/shop"}],
    "units": {"/shop": {"errors": {"missing-class": ["p.X"]}, "dangling": {}}},
}


@fuzzed
@example(b'{"format": 1, "waivers": [{"name": "p.*", "reason": "No.", "from": ""}], "units": {}}')
@given(
    altered(BASELINE, JSON | st.none()).map(lambda it: json.dumps(it).encode())
    | damaged(json.dumps(BASELINE).encode())
)
def test_a_baseline_is_named_or_saved_as_it_was_read(file, content):
    file.write_bytes(content)
    with taken_or_refused(str(file)):
        baseline = baseline_format.read(file)
        file.write_text(baseline_format.text(baseline))
        assert baseline_format.text(baseline_format.read(file)) == baseline_format.text(baseline)


MIRROR = b"""<?xml version="1.0" encoding="UTF-8"?><settings>
<mirrors><mirror><id>a</id><mirrorOf>*</mirrorOf><url>${user.home}/a</url></mirror></mirrors>
<servers><server><id>a</id><username>u</username></server></servers></settings>"""


@fuzzed
@given(damaged(MIRROR))
def test_damaged_maven_settings_are_read_or_are_named(file, content):
    (file.parent / ".m2").mkdir(exist_ok=True)
    (file.parent / ".m2/settings.xml").write_bytes(content)
    with pytest.MonkeyPatch.context() as patch, taken_or_refused("settings.xml"):
        patch.setenv("HOME", str(file.parent))
        patch.setenv("WHOLOADED_CACHE", str(file.parent / "cache"))
        assert maven.local_repository() == file.parent / ".m2/repository"
