"""How the outcome of `fix` is worded in every format."""

from collections.abc import Iterator

from wholoaded.model.artifacts import Coordinates
from wholoaded.model.findings import Severity
from wholoaded.model.fixes import Attempt, Swap
from wholoaded.model.results import Report
from wholoaded.model.versions import numbers


def headline(result: Report) -> str:
    best = result.repair.best if result.repair else None
    if best:
        return f"{'Verified' if best.verified else 'Partial'} fix: {best}"
    if result.repair and result.repair.attempts:
        return "No change that was tried clears the errors."
    if result.cut_off or any(each.severity is Severity.ERROR for each in result.findings):
        return "Found no change of jars to try."
    return "There is no error to fix."


def lines(result: Report) -> list[str]:
    """All of it, as plain text."""
    best = result.repair.best if result.repair else None
    return [headline(result), *(snippets(best).values() if best else ()), *failed(result)]


def failed(result: Report) -> list[str]:
    """What was tried, if that did not end in a verified fix."""
    repair = result.repair
    if not repair or (repair.best and repair.best.verified):
        return []
    return [f"{each}. {each.outcome}" for each in repair.attempts]


def snippets(fix: Attempt) -> dict[str, str]:
    """By the name of a build file, the lines for it. A jar without coordinates has none."""
    by_file = {
        "pom.xml": [line for swap in fix.swaps for line in _maven(swap)],
        "build.gradle": [line for swap in fix.swaps for line in _gradle(swap)],
    }
    return {file: "\n".join(each) for file, each in by_file.items() if each}


def _maven(swap: Swap) -> Iterator[str]:
    if old := _dropped(swap):
        yield "<!-- Delete its dependency, or add this to the one that brings it. -->"
        yield from _element("exclusion", groupId=old.group, artifactId=old.name)
    if new := swap.new:
        yield from _element(
            "dependency", groupId=new.group, artifactId=new.name, version=new.version
        )


def _element(tag: str, **children: str) -> list[str]:
    return [f"<{tag}>", *(f"  <{k}>{text}</{k}>" for k, text in children.items()), f"</{tag}>"]


def _gradle(swap: Swap) -> Iterator[str]:
    if old := _dropped(swap):
        yield f"configurations.runtimeClasspath.exclude group: '{old.group}', module: '{old.name}'"
    if swap.new:
        # Gradle takes the newest version that anything asks for, unless one is strict.
        is_older = swap.old and not old and numbers(swap.new.version) < numbers(swap.old.version)
        yield f"dependencies {{ implementation '{swap.new}{'!!' if is_older else ''}' }}"


def _dropped(swap: Swap) -> Coordinates | None:
    """The artifact that goes, unless another version of it comes."""
    if not swap.old or not swap.old.is_whole:
        return None
    return None if swap.new and swap.new.at("") == swap.old.at("") else swap.old
