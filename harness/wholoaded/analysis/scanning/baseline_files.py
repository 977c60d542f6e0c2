"""The files of `--baseline` and `--save`. Both are checked before the work, so none is lost."""

from dataclasses import replace
from pathlib import Path

from wholoaded import saving
from wholoaded.analysis.scanning import baseline_format
from wholoaded.analysis.scanning.baselines import Baseline
from wholoaded.model.results import Report
from wholoaded.provision import archives


class BaselineFiles:
    def __init__(self, baseline: Path | None, save: Path | None, offline: bool = False) -> None:
        self.accepted = (
            baseline_format.read(archives.local(baseline, offline)) if baseline else None
        )
        self._target = save
        if save:
            saving.require_writable(save)
        # Reading it keeps its waivers, and keeps a file that is no baseline from being replaced.
        is_there = save and save.exists() and not saving.is_added_to(save) and save.stat().st_size
        replaced = baseline_format.read(save) if save and is_there else self.accepted
        self._waivers = replaced.waivers if replaced else ()

    def save(self, report: Report, found: Baseline) -> Report:
        """The report, with a note if nothing could be saved."""
        if self._target and report.cut_off:
            note = f"{self._target} was not saved: the {report.command} is partial."
            return replace(report, notes=(*report.notes, note))
        if self._target:
            text = baseline_format.text(replace(found, waivers=self._waivers))
            saving.write(self._target, text)
        return report
