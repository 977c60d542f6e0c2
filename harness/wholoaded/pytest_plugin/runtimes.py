"""Chooses the runtimes of each test, and keeps them running between tests."""

from collections.abc import Container, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, TypeVar

import pytest

from wholoaded import registry
from wholoaded.api import App, Runtime
from wholoaded.engine.engine import Engine
from wholoaded.model.errors import WholoadedError
from wholoaded.model.options import Options
from wholoaded.model.runtime import RuntimeInfo
from wholoaded.model.setup import BaseSetup

Started = TypeVar("Started", Runtime, Engine)
_RUNNING = pytest.StashKey[dict[str, Any]]()


def parametrize(metafunc: pytest.Metafunc, wanted: Container[str]) -> None:
    """In the order of the families' ranks, which gives the order within a test's id."""
    for family in registry.families():
        if family in wanted:
            metafunc.parametrize(f"_wholoaded_{family}", for_test(metafunc, family), indirect=True)


def for_test(metafunc: pytest.Metafunc, family: str) -> list[str]:
    """Those of the first place that names any of this family: marker, flag, ini file, pins."""
    config = metafunc.config
    marked = [marker.args for marker in metafunc.definition.iter_markers("wholoaded_on")]
    with without_traceback():
        for names in (*marked, config.getoption("--wholoaded-on"), config.getini("wholoaded_on")):
            own = [
                name for name in names if registry.family_of(registry.parse(name)).name == family
            ]
            if own:
                return list(dict.fromkeys(own))
        return [kind.name for kind in registry.families()[family].kinds]


def running(test: pytest.Item, start: type[Started], name: str) -> Started:
    """That runtime with this test's options. It is started once, and ends with the session."""
    config = test.config
    given = {"offline": config.getoption("--wholoaded-offline")}
    for marker in reversed(list(test.iter_markers("wholoaded_on"))):
        given |= marker.kwargs
    options = Options(**given)
    started = config.stash.setdefault(_RUNNING, {})
    if (key := f"{start.__name__} {name} {options}") not in started:
        started[key] = start(name, options)
        config.add_cleanup(started[key].close)
    runtime: Started = started[key]
    return runtime


def lent(test: pytest.Item, name: str) -> Runtime:
    with without_traceback():
        return _Loan(running(test, Runtime, name))


@contextmanager
def without_traceback() -> Iterator[None]:
    """Our errors say what to do next, so they need none."""
    try:
        yield
    except WholoadedError as error:
        raise pytest.fail.Exception(str(error), pytrace=False) from None


class _Loan(Runtime):
    """Closing it ends what was deployed through it, and leaves the JVMs for the next test."""

    def __init__(self, owner: Runtime) -> None:
        self._owner = owner
        self._apps = ExitStack()

    @property
    def info(self) -> RuntimeInfo:
        return self._owner.info

    def deploy(self, *what: BaseSetup | Path | str) -> App:
        return self._apps.enter_context(self._owner.deploy(*what))

    def close(self) -> None:
        self._apps.close()
