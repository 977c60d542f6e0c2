"""Which of several jars with a Main-Class is taken for the program."""

import pytest

from applications import scanned
from programs import jar
from real_runs import compiled

MAIN = "public static void main(String[] arguments)"


@pytest.mark.parametrize("is_library", [False, True])
def test_a_jar_that_was_passed_over_is_named_unless_it_is_a_library_in_use(
    engines, tmp_path, is_library
):
    classes = compiled(
        tmp_path / "classes",
        f"public class App {{ {MAIN} {{ new Tool(); }} }}",
        f"public class Tool {{ {MAIN} {{}} }}",
    )

    def packed(name, **headers):
        content = {f"{name}.class": classes[f"{name}.class"]}
        return jar(tmp_path / "lib" / f"{name}.jar", content, Main_Class=name, **headers)

    packed("App")
    packed("Tool", **({"Export_Package": "tool"} if is_library else {}))
    notes = " ".join(scanned(engines("jvm"), [tmp_path / "lib"]).notes)
    assert "Took App in" in notes
    assert ("Passed over the Main-Class of" in notes) != is_library
