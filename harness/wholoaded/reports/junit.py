"""JUnit XML: one suite for each runtime of a check, and for each unit otherwise."""

from collections.abc import Iterator
from typing import NamedTuple
from xml.etree import ElementTree

from wholoaded.model.changes import ChangeKind, by_case
from wholoaded.model.logs import Verdict
from wholoaded.model.results import Outcome, Report
from wholoaded.reports import fixes, problems, words

_TAGS = {
    Outcome.FAIL: "failure",
    Outcome.ERROR: "error",
    Outcome.KNOWN: "skipped",
    Outcome.UNSUPPORTED: "skipped",
}


class _Test(NamedTuple):
    suite: str
    name: str
    tag: str | None
    text: str


def render(result: Report) -> str:
    root = ElementTree.Element("testsuites", name=f"wholoaded {result.command}")
    suites: dict[str, ElementTree.Element] = {}
    for test in _tests(result):
        if test.suite not in suites:
            suites[test.suite] = ElementTree.SubElement(root, "testsuite", name=test.suite)
        case = ElementTree.SubElement(
            suites[test.suite], "testcase", classname=test.suite, name=test.name
        )
        if test.tag:
            ElementTree.SubElement(
                case, test.tag, message=test.text.partition("\n")[0]
            ).text = test.text
        elif test.text:
            ElementTree.SubElement(case, "system-out").text = test.text
    launches = (" ".join((words.runtime(each), *words.launch(each))) for each in result.runtimes)
    context = "\n".join((*launches, *result.notes))
    for element in (root, *suites.values()):
        counted = {
            "tests": "testcase",
            "failures": "failure",
            "errors": "error",
            "skipped": "skipped",
        }
        for attribute, tag in counted.items():
            element.set(attribute, str(len(element.findall(f".//{tag}"))))
        if element is not root:
            ElementTree.SubElement(element, "system-out").text = context
    ElementTree.indent(root)
    return words.printable(ElementTree.tostring(root, "unicode", xml_declaration=True)) + "\n"


def _tests(result: Report) -> Iterator[_Test]:
    for problem in result.problems:
        lines = [problem.title, *problems.lines(problem, True), problems.command(problem) or ""]
        tag = "failure" if problem.severity.rank <= result.fail_on.rank else None
        yield _Test(problem.units[0], problem.title, tag, "\n".join(lines).strip())
    if result.command == "fix":
        yield _Test("fix", "fix", None, "\n".join(fixes.lines(result)))
    for each in result.cases:
        yield _Test(
            each.runtime.label,
            each.case.id,
            _TAGS.get(each.outcome),
            "\n".join(words.trouble(each)),
        )
    for changed in by_case(result.changes):
        worst = changed.worst
        lines = [words.who_meets(changed), *words.changed_steps(changed), worst.command or ""]
        missed = "skipped" if changed.new_side_misses else None
        tag = "failure" if worst.kind is ChangeKind.BREAKS else missed
        yield _Test(words.who_meets(changed), words.heading(worst), tag, "\n".join(lines).strip())
    for group in words.grouped(words.beside_problems(result)):
        first = group[0]
        lines = [line for each in group for line in words.change(each)]
        yield _Test(
            first.kind,
            words.heading(first),
            "failure" if first.kind is ChangeKind.BREAKS else None,
            "\n".join([*lines, first.command or ""]).strip(),
        )
    for unit, number in result.scanned.items():
        verb = "Loaded" if result.recorded_loaders else "Asked for"
        yield _Test(unit, result.command, None, f"{verb} {words.counted(number, 'class')}.")
    for cause in result.exploration.by_cause if result.exploration else ():
        text = "\n".join([*words.disagreement(cause), cause[0].command])
        yield _Test(words.novelty(cause[0]), cause[0].cause, "failure", text)
    if result.compared or result.exploration:
        yield _Test(result.command, "comparison", None, words.conclusion(result))
    for reason in result.cut_off:
        yield _Test("incomplete", reason.partition("\n")[0], "error", reason)
    missing = result.missing
    for seen in result.observations:
        tag = "failure" if (seen.service or seen.name) in missing or seen.lacks_member else None
        member = f" {words.member(seen.member)}" if seen.member else ""
        yield _Test(seen.unit or "", seen.name, tag, seen.summary + member)
    for logged in result.unconfirmed:
        tag = "skipped" if logged.verdict is Verdict.UNKNOWN else None
        yield _Test("log", logged.summary, tag, "\n".join(words.logged(logged)))
