"""What a page says was examined, and on which runtimes."""

from wholoaded.model.changes import some
from wholoaded.model.results import Report
from wholoaded.reports import words


def examined(result: Report) -> str:
    match result.subjects:
        case (old, new):
            return f"Two versions of {old}" if old == new else f"{old} against {new}"
        case (only,):
            return only
    if result.cases:
        ids = list(dict.fromkeys(each.case.id for each in result.cases))
        return words.counted(len(ids), "case") if ids[1:] else ids[0]
    if result.observations:
        names = dict.fromkeys(each.service or each.name for each in result.observations)
        return _asked(list(names), [each.unit for each in result.observations])
    if explored := result.exploration:
        return f"{words.counted(explored.examples, 'example')} from seed {explored.seed}"
    if result.bisection:
        return _asked([result.compared], [each.unit for each in result.changes if not each.case])
    return result.compared


def runtimes(result: Report) -> str:
    labels = list(dict.fromkeys(each.label for each in result.runtimes))
    if result.command in ("diff", "bisect") and labels[1:]:
        return f"from {labels[0]} to {labels[-1]}"
    return f"on {some(labels)}" if labels else ""


def _asked(names: list[str], units: list[str | None]) -> str:
    asked = list(dict.fromkeys(filter(None, units)))
    if not asked:
        return some(names)
    return f"{some(names)} in {words.counted(len(asked), 'unit') if asked[1:] else asked[0]}"
