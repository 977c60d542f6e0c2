"""What is read of a setenv.bat."""

import pytest

from wholoaded.families.tomcat.layout import batch
from wholoaded.families.tomcat.layout.shell import UNKNOWN

GIVEN = {"CATALINA_BASE": "C:/base", "JAVA_OPTS": ""}


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ('set "JAVA_OPTS=-Da=1"\r\nSET java_opts=%Java_Opts% -Db=50%%', "-Da=1 -Db=50%"),
        ("@set JAVA_OPTS=-Da=1 ^\r\n-Db=2", "-Da=1 -Db=2"),
        ("rem set JAVA_OPTS=-Da=1\n:: set JAVA_OPTS=-Db=2", ""),
        ("set JAVA_OPTS=-Da=%~dp0x -Db=%OTHER%", f"-Da=C:/base/bin/x -Db={UNKNOWN}"),
        ('if exist "a (b" (\n  set JAVA_OPTS=-Da=1\n)\nset JAVA_OPTS=%JAVA_OPTS%-Db=2', "-Db=2"),
    ],
)
def test_plain_assignments_are_taken(text, value):
    assert batch.read(text, GIVEN).variables["JAVA_OPTS"] == value


@pytest.mark.parametrize(
    "text", ["if defined A set JAVA_OPTS=-Da=1", "if defined A goto end\nset JAVA_OPTS=-Da=1\n:end"]
)
def test_one_that_may_be_skipped_is_told_of(text):
    script = batch.read(text, GIVEN)
    assert script.variables["JAVA_OPTS"] == ""
    assert script.ignored == ["a conditional assignment to JAVA_OPTS"]


def test_a_backslash_escapes_nothing():
    assert batch.words(r'-Da="C:\\a b" -Db=\c') == [r"-Da=C:\\a b", r"-Db=\c"]
