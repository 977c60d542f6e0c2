from collections.abc import Iterator

from wholoaded.model.changes import TrialVerdict
from wholoaded.model.results import Report
from wholoaded.reports.terminal import diff, paint

_COLOURS = {TrialVerdict.SAME: "green", TrialVerdict.CHANGED: "red", TrialVerdict.SKIPPED: "yellow"}


def lines(result: Report) -> Iterator[str]:
    for trial in result.bisection.trials if result.bisection else ():
        verdict = paint(trial.verdict.ljust(9), _COLOURS[trial.verdict])
        yield verdict + paint(f"{trial.runtime}  {trial.reason}".rstrip())
    yield ""
    yield from diff.lines(result)
