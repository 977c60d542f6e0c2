"""Which of several jars with a Main-Class is taken for the program."""

import subprocess

import pytest

from applications import scanned
from programs import jar
from support import JAVAC, write

MAIN = "public static void main(String[] arguments)"


@pytest.mark.parametrize("is_library", [False, True])
def test_a_jar_that_was_passed_over_is_named_unless_it_is_a_library_in_use(
    engines, tmp_path, is_library
):
    sources = {
        "App.java": f"public class App {{ {MAIN} {{ new Tool(); }} }}",
        "Tool.java": f"public class Tool {{ {MAIN} {{}} }}",
    }
    write(tmp_path, sources)
    subprocess.run([*JAVAC, *sources], cwd=tmp_path, check=True)

    def packed(name, **headers):
        content = {f"{name}.class": (tmp_path / f"{name}.class").read_bytes()}
        return jar(tmp_path / "lib" / f"{name}.jar", content, Main_Class=name, **headers)

    packed("App")
    packed("Tool", **({"Export_Package": "tool"} if is_library else {}))
    notes = " ".join(scanned(engines("jvm"), [tmp_path / "lib"]).notes)
    assert "Took App in" in notes
    assert ("Passed over the Main-Class of" in notes) != is_library
