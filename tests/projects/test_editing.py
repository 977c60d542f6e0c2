"""An edit of a build file changes what it must, and follows the layout around it."""

import pytest

from support import write
from wholoaded.model.artifacts import Coordinates
from wholoaded.projects.editing import Editor
from wholoaded.projects.texts import Texts, encoded

CODEC = Coordinates("com.acme", "codec", "1.0")
NEWER = CODEC.at("2.0")
NAMED = "<groupId>com.acme</groupId><artifactId>codec</artifactId>"


@pytest.fixture
def edit(tmp_path):
    """Gives the changed files' bytes, by name."""

    def apply(files, change):
        write(tmp_path, {".git": ""} | {name: encoded(text) for name, text in files.items()})
        archive = tmp_path / ("target" if "pom.xml" in files else "build/libs") / "a.jar"
        texts, _ = change(Editor(archive, tmp_path, Texts())) or (Texts(), [])
        return {file.relative_to(tmp_path).as_posix(): text for file, text in texts.edited.items()}

    return apply


#: In each, @ stands for the version, and any other 1.0 must stay.
VERSIONS = {
    "a comment, and Latin-1": {
        "pom.xml": '<?xml version="1.0" encoding="ISO-8859-1"?><project><name>\udce9</name>'
        f"<dependencies><dependency>{NAMED}<version> <!-- 1.0 --> @ </version></dependency>"
        "</dependencies></project>"
    },
    "a parent of its family, and no other": {
        "pom.xml": "<project><parent><groupId>com.acme</groupId><artifactId>all</artifactId>"
        "<version>@</version></parent><dependencies><dependency><groupId>org.other</groupId>"
        "<artifactId>text</artifactId><version>1.0</version></dependency></dependencies></project>"
    },
    "a property that a parent reads": {
        "pom.xml": "<project><properties><codec.version>@</codec.version><b>1.0</b></properties>"
        "</project>"
    },
    "a text": {"build.gradle": "// com.acme:codec:1.0\r\napi 'com.acme:codec:@!!'\r\n"},
    "a map": {"build.gradle": "api group: 'com.acme', name: 'codec', version: '@'"},
    "a rich version": {"build.gradle.kts": 'api("com.acme:codec") { version { strictly("@") } }'},
    "a variable": {"build.gradle.kts": 'val v = "@"\napi("com.acme:codec:$v")'},
    "gradle.properties": {"build.gradle": 'api "com.acme:codec:${v}"', "gradle.properties": "v=@"},
    "a plugin": {"build.gradle.kts": 'plugins { id("com.acme") version "@" }\nversion = "1.0"'},
    "a catalog": {
        "build.gradle": "",
        "gradle/libs.versions.toml": '[versions]\ncodec2 = "1.0"\ncodec = "@" # 1.0\n[libraries]\n'
        'a = { module = "com.acme:codec", version.ref = "codec" }\nb = "com.acme:bom:@"\n',
    },
}


@pytest.mark.parametrize("files", VERSIONS.values(), ids=VERSIONS)
def test_a_version_is_changed_where_it_is_declared(edit, files):
    before = {name: text.replace("@", "1.0") for name, text in files.items()}
    after = {name: text.replace("@", "2.0") for name, text in files.items() if "@" in text}
    assert edit(before, lambda it: it.declared_versions([(CODEC, "2.0")])) == after


def test_a_pin_gets_the_tabs_and_line_ends_of_its_pom(edit):
    text = "<project>\r\n\t<name>a</name>\r\n\t<dependencies/>\r\n</project>"
    inside = ["groupId>com.acme</groupId", "artifactId>codec</artifactId", "version>2.0</version"]
    lines = [
        *("<dependencyManagement>", "\t<dependencies>", "\t\t<dependency>"),
        *(f"\t\t\t<{each}>" for each in inside),
        *("\t\t</dependency>", "\t</dependencies>", "</dependencyManagement>", "<dependencies/>"),
    ]
    expected = text.replace("<dependencies/>", "\r\n\t".join(lines))
    assert edit({"pom.xml": text}, lambda it: it.pins([NEWER], False, False)) == {
        "pom.xml": expected
    }


@pytest.mark.parametrize("empty", ["<dependencies/>", "<dependencies></dependencies>", ""])
def test_a_dependency_goes_into_a_pom_on_one_line(edit, empty):
    changed = edit({"pom.xml": f"<project><a/>{empty}</project>"}, lambda it: it.dependency(NEWER))
    listed = f"<dependencies><dependency>{NAMED}<version>2.0</version></dependency></dependencies>"
    assert changed == {"pom.xml": f"<project><a/>{listed}</project>"}


SCRIPT = """buildscript {
    dependencies {
    }
}
dependencies {
  implementation("com.acme:client:1.0") {
    exclude(group = "com.acme", module = "text")
  }
  implementation("com.acme:codec:1.0")
}
"""


@pytest.mark.parametrize(
    ("change", "old", "new"),
    [
        (
            lambda it: it.pins([Coordinates("a", "b", "1")], True, False),
            'codec:1.0")\n',
            'codec:1.0")\n  implementation("a:b:1!!")\n',
        ),
        (
            lambda it: it.without_exclusions(Coordinates("com.acme", "text")),
            '    exclude(group = "com.acme", module = "text")\n',
            "",
        ),
        (lambda it: it.without(CODEC, None), '  implementation("com.acme:codec:1.0")\n', ""),
        (
            lambda it: it.without(Coordinates("a", "b"), CODEC),
            'codec:1.0")\n}\n',
            'codec:1.0")\n}\n\nconfigurations.all { exclude(group = "a", module = "b") }\n',
        ),
    ],
)
def test_a_line_of_a_script_is_added_or_taken_out(edit, change, old, new):
    assert edit({"build.gradle.kts": SCRIPT}, change) == {
        "build.gradle.kts": SCRIPT.replace(old, new)
    }


def test_a_damaged_pom_is_not_edited(edit):
    assert edit({"pom.xml": "<project><a></project>"}, lambda it: it.dependency(NEWER)) == {}
