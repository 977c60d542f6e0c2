"""A case file as one test for each runtime."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest

from wholoaded import registry
from wholoaded.conformance import cases, runner
from wholoaded.engine.engine import Engine
from wholoaded.model.errors import InputError
from wholoaded.model.results import Outcome
from wholoaded.pytest_plugin import runtimes
from wholoaded.reports import words


class CaseFile(pytest.File):
    def collect(self) -> Iterator[pytest.Item]:
        """As with `check`, a case runs only on the runtimes named that it is for."""
        names = self.config.getoption("--wholoaded-on") or self.config.getini("wholoaded_on")
        try:
            [case] = cases.load([self.path])
            chosen = [registry.parse(name) for name in dict.fromkeys(names or registry.kinds())]
        except InputError as error:
            raise self.CollectError(str(error)) from None
        for spec in chosen:
            if case.is_for(spec.kind.name):
                yield CaseTest.from_parent(self, name=spec.text, case=case)


class CaseTest(pytest.Item):
    def __init__(self, *, case: cases.Case, **keywords: Any) -> None:
        super().__init__(**keywords)
        self.case = case

    def runtest(self) -> None:
        """The xfail is strict: the judge fails a deviation that changes or no longer happens."""
        with runtimes.without_traceback():
            result = runner.run(self.case, runtimes.running(self, Engine, self.name))
        if result.outcome is Outcome.UNSUPPORTED:
            pytest.skip(result.message)
        if result.outcome is Outcome.KNOWN:
            pytest.xfail(next(s.remark for s in result.steps if s.verdict is Outcome.KNOWN))
        if result.needs_attention:
            pytest.fail("\n".join([self.case.info.title, *words.trouble(result)]), pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, f"{self.case.info.id} on {self.name}"
