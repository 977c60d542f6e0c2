"""The pytest plugin. Every pytest run loads this module, so it imports the rest only on use.

It must also load in a pytest that is too old to use it, and with pluggy 1.0.
"""

from __future__ import annotations

import inspect
import re
import sys
from collections.abc import Generator, Iterator
from importlib.metadata import entry_points
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from wholoaded.api import Runtime

_IS_TOO_OLD = not hasattr(pytest, "version_tuple")  # That came with pytest 7.
#: An entry point is named after its family, so none has to be imported to learn the names.
_FAMILIES = sorted(entry_points(group="wholoaded.runtimes").names)
#: Another tool's file may have one of these, but hardly two.
_MARKS = (
    r"^\s*(\[+\s*steps?\s*\]|steps\s*=)",
    r"(^|[{,])\s*(load|call|job|job_class|task_class)\s*=",
    r"(^|[{,])\s*raises\s*=",
    r"(^|[{,])\s*(classes\s*=\s*\[|fixture\s*=)",
)


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("wholoaded")
    group.addoption(
        "--wholoaded-on",
        action="append",
        default=[],
        metavar="RUNTIME",
        help="Run on this runtime, such as felix@6.0.5. Give it once for each.",
    )
    group.addoption("--wholoaded-catalogue", action="store_true", help="Run the shipped cases.")
    group.addoption("--wholoaded-offline", action="store_true", help="Use only the cache.")
    parser.addini("wholoaded_on", "The runtimes, if --wholoaded-on names none.", type="args")


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line(
        "markers", "wholoaded_on(*runtimes, **options): the runtimes of this test, and Options."
    )
    if config.getoption("--wholoaded-catalogue"):
        from wholoaded.conformance.cases import catalogues

        _require_pytest_7()
        config.args = [*config.getoption("file_or_dir"), *map(str, catalogues())]


def pytest_generate_tests(metafunc: pytest.Metafunc) -> None:
    # A project's own fixture called `jvm` hides ours, and then nothing asks for the one behind it.
    wanted = {family for family in _FAMILIES if f"_wholoaded_{family}" in metafunc.fixturenames}
    if wanted:
        _require_pytest_7()
        from wholoaded.pytest_plugin import runtimes

        runtimes.parametrize(metafunc, wanted)


def _require_pytest_7() -> None:
    if _IS_TOO_OLD:
        raise pytest.UsageError("wholoaded's fixtures and cases need pytest 7 or later.")


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    if file_path.suffix.lower() != ".toml" or file_path.name == "deviations.toml":
        return None
    if file_path.name.startswith(".") or not _looks_like_a_case(file_path.read_bytes()):
        return None
    from wholoaded.pytest_plugin.cases import CaseFile

    return CaseFile.from_parent(parent, path=file_path)


if _IS_TOO_OLD:
    del pytest_collect_file  # It would refuse the plugin for the parameter `file_path`.


def _looks_like_a_case(content: bytes) -> bool:
    """Also a malformed one, which must fail. Any one of its marks may be the mistake."""
    text = content.replace(b"\0", b"").decode("latin-1").lower()  # UTF-16 reads as ASCII then.
    marks = [mark for mark in _MARKS if re.search(mark, text, re.MULTILINE)]
    if len(marks) > 1 or re.search(r"\bdefined_by\s*=", text):
        return True
    named = re.findall(r"""^\W*runtime\s*=\s*["'](\w+)["'@+]""", text, re.MULTILINE)
    if not named or not re.search(r"\b(title|steps)\b", text):
        return False
    from wholoaded import registry

    return any(name in registry.by_any_name() for name in named)


@pytest.hookimpl(hookwrapper=True)
def pytest_runtest_makereport(call: pytest.CallInfo[None]) -> Generator[None, Any, None]:
    outcome = yield
    if _IS_TOO_OLD or outcome.excinfo or "wholoaded.api" not in sys.modules:
        return
    if call.excinfo and (report := outcome.get_result()).failed:
        from wholoaded.pytest_plugin.assertions import explain

        explain(call.excinfo, report)


def _fixtures(family: str) -> dict[str, object]:
    """The fixture that is named after a family, and the one behind it that is parametrized."""

    @pytest.fixture(name=f"_wholoaded_{family}")
    def lend(request: pytest.FixtureRequest) -> Iterator[Runtime]:
        from wholoaded.pytest_plugin import runtimes

        with runtimes.lent(request.node, request.param) as runtime:
            yield runtime

    def fixture(**given: Runtime) -> Runtime:
        """A wholoaded.Runtime of this family. What a test deploys ends with the test."""
        return given[f"_wholoaded_{family}"]

    # pytest reads from the signature which fixtures a fixture needs.
    needed = inspect.Parameter(f"_wholoaded_{family}", inspect.Parameter.KEYWORD_ONLY)
    vars(fixture)["__signature__"] = inspect.Signature([needed])
    return {f"_wholoaded_{family}": lend, family: pytest.fixture(name=family)(fixture)}


for _family in _FAMILIES:
    globals().update(_fixtures(_family))
