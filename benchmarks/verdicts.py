"""What wholoaded says of a subject and of its variants."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from wholoaded.analysis.scanning import scanner, upgrade
from wholoaded.analysis.scanning.application import Application
from wholoaded.engine.engine import Engine
from wholoaded.model.changes import Change
from wholoaded.model.results import Report
from wholoaded.model.survey import Survey
from wholoaded.reports import terminal


@dataclass(frozen=True)
class Verdict:
    """Whether a tool objects to the files by themselves, and to the change that made them."""

    alone: bool
    compared: bool = False
    names_culprit: bool = False


class _SurveyedOnce(Application):
    """One survey serves a scan and every diff that the files are a side of."""

    _survey: Survey | None = None

    def survey(self, threads: int = 1) -> Survey:
        self._survey = self._survey or super().survey(threads)
        return self._survey


class Wholoaded:
    """`scan` objects with an `error`, and `diff` with a `breaks`."""

    def __init__(self, engine: Engine, healthy: Sequence[Path]) -> None:
        self._healthy = _SurveyedOnce(engine, healthy)
        report, _ = scanner.scan(self._healthy)
        self.on_healthy = Verdict(_has_error(report))
        self.lines = len(terminal.render(report).splitlines())
        self.classes = sum(len(each.held) for each in self._healthy.survey().units)

    def on_variant(self, paths: Sequence[Path], culprit: str | None) -> Verdict:
        changed = _SurveyedOnce(self._healthy.engine, paths)
        report, _ = scanner.scan(changed)
        changes = upgrade.diff(self._healthy, changed).changes
        breaks = [each for each in changes if each.kind == "breaks"]
        named = culprit is not None and any(names(culprit, _text(each)) for each in breaks)
        return Verdict(_has_error(report), bool(breaks), named)


def names(artifact: str, text: str) -> bool:
    """Whether the text has that artifact's name, and not just a longer one that holds it."""
    whole = rf"(?<![\w.-]){re.escape(artifact)}(?!\w|[.-][A-Za-z])"
    return re.search(whole, text) is not None


def _has_error(report: Report) -> bool:
    return any(each.severity == "error" for each in report.findings)


def _text(change: Change) -> str:
    sources = (side.source for side in (change.old, change.new) if side and side.source)
    return " ".join((change.cause, change.detail, *sources))
