"""How the outcome of `fix` is worded in every format."""

from wholoaded.model.changes import some
from wholoaded.model.findings import Severity
from wholoaded.model.fixes import Fix
from wholoaded.model.results import Report


def headline(result: Report) -> str:
    for fix in result.fixes:
        way = ", by going back" if fix.goes_back else ""
        return f"{'Verified' if fix.verified else 'Partial'} fix{way}: {fix}"
    if result.tried:
        return "No change that was tried clears the errors."
    if result.cut_off or any(each.severity is Severity.ERROR for each in result.findings):
        return "Found no change of dependencies to try."
    return "There is no error to fix."


def state_of_files(result: Report) -> str:
    if any(each.applied for each in result.fixes):
        return "The patch is applied to your build files."
    can_apply = any(each.patch and each.verified for each in result.fixes)
    return f"Your files are unchanged.{' --apply writes the patch.' if can_apply else ''}"


def lines(result: Report) -> list[str]:
    """All of it, as plain text."""
    texts = (text for each in result.fixes for text in (*outcome(each), *snippets(each).values()))
    return [headline(result), *texts, *failed(result)]


def outcome(fix: Fix) -> list[str]:
    """With the jars that a patch comes to."""
    jars = {"Takes out": fix.removed, "Brings in": fix.added} if fix.patch else {}
    return [fix.outcome, *(f"{label} {some(each)}." for label, each in jars.items() if each)]


def failed(result: Report) -> list[str]:
    """What was tried, if that did not end in a verified fix that goes forward."""
    if any(each.verified and not each.goes_back for each in result.fixes):
        return []
    return [f"{each}. {each.outcome}" for each in result.tried if not each.verified]


def snippets(fix: Fix) -> dict[str, str]:
    """Each text to copy, by its label."""
    if fix.patch:
        return {"The patch": fix.patch.removesuffix("\n")}
    return {f"In {file}": "\n".join(lines) for file, lines in fix.lines}
