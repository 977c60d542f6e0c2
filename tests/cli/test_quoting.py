"""The commands in reports, as each shell must have them."""

import pytest

from wholoaded.system import in_shell

WORDS = ["which", "p.X$Y", "--in", "C:\\my files\\", "--from", "/it's", "-Da.b=50%&c", "app@1.0"]


@pytest.mark.parametrize(
    ("shell", "line"),
    [
        ("cmd", r"""which p.X$Y --in "C:\my files\\" --from "/it's" "-Da.b=50"^%"&c" app@1.0"""),
        ("pwsh", r"which 'p.X$Y' --in 'C:\my files\' --from '/it''s' '-Da.b=50%&c' app@1.0"),
        ("bash", r"""which 'p.X$Y' --in 'C:\my files\' --from '/it'"'"'s' '-Da.b=50%&c' app@1.0"""),
    ],
)
def test_words_stay_words(shell, line):
    assert in_shell(shell, WORDS) == line
