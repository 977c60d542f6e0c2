"""Every format, for every command."""

import json
from dataclasses import replace
from html.parser import HTMLParser
from urllib.parse import unquote
from xml.etree import ElementTree

import pytest
from markdown_it import MarkdownIt

from results import MARKUP, holding
from wholoaded import ChangeKind, FindingKind, reports

PLAIN = "zzz"
COMMANDS = list(holding(PLAIN))


class Markup(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.shape, self.text = [], ""
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.shape.append((tag, *(name for name, _ in attrs)))

    def handle_data(self, data):
        self.text += data


def read(report, format_name):
    """A report's structure and its text, as a parser of that format sees them."""
    if format_name == "junit":
        elements = list(ElementTree.fromstring(report).iter())
        texts = (text for each in elements for text in (each.text or "", *each.attrib.values()))
        return [each.tag for each in elements], "\n".join(texts)
    if format_name == "github":
        commands = [line.split("::", 2) for line in report.splitlines()]
        shape = [(head.split()[0], head.count(",")) for _, head, _ in commands]
        return shape, unquote("\n".join(message for _, _, message in commands))
    if format_name == "sarif":
        shape, text = read(report, "json")
        assert "[c](d)" not in text  # That would be a link.
        return shape, unquote(text).replace("\\[", "[").replace("\\]", "]")
    if format_name == "json":
        texts = []
        json.loads(report, object_hook=lambda fields: texts.extend(fields.values()))
        return len(texts), "\n".join(each for each in texts if isinstance(each, str))
    if format_name == "markdown":
        report = MarkdownIt().enable(["table", "strikethrough"]).render(report)
    elif format_name == "terminal":
        return report.count("\n"), report
    parsed = Markup(report)
    return parsed.shape, parsed.text


@pytest.mark.parametrize("format_name", reports.FORMATS)
@pytest.mark.parametrize("command", COMMANDS)
def test_a_name_that_holds_markup_stays_text(command, format_name):
    (plain_shape, plain_text), (shape, text) = (
        read(reports.render(holding(name)[command], format_name), format_name)
        for name in (PLAIN, MARKUP)
    )
    assert shape == plain_shape
    assert text.count(MARKUP) == plain_text.count(PLAIN) > 0


@pytest.mark.parametrize("format_name", reports.FORMATS)
@pytest.mark.parametrize("command", COMMANDS)
def test_control_characters_are_spelled_out(command, format_name):
    report = reports.render(holding("a\x1b[2J\0\udc80")[command], format_name)
    assert "\x1b[2J" not in report
    assert b"\0" not in report.encode()


@pytest.mark.parametrize("format_name", reports.FORMATS)
@pytest.mark.parametrize("command", COMMANDS)
def test_what_was_not_checked_is_in_every_report(command, format_name):
    result = replace(holding(PLAIN)[command], notes=("a skipped jar",), cut_off=("a dead JVM",))
    report = reports.render(result, format_name)
    assert "a skipped jar" in report
    assert "a dead JVM" in report


def test_markdown_stays_short_and_says_how_much_it_leaves_out():
    result = holding(PLAIN)["diff"]
    change = result.changes[0]
    changes = [replace(change, name=f"p.C{n}", cause=f"cause {n % 50}") for n in range(5000)]
    harmless = replace(change, kind=ChangeKind.HARMLESS, cause="nothing to act on")
    report = reports.render(replace(result, changes=(*changes, harmless)), "markdown")
    assert len(report) < 10_000
    assert "5,000 breaks, 1 harmless" in report
    assert "And 30 more" in report
    assert "nothing to act on" not in report


def test_junit_fails_a_break_and_no_other_change():
    report = ElementTree.fromstring(reports.render(holding(PLAIN)["diff"], "junit"))
    failures = {suite.get("name"): suite.get("failures") for suite in report}
    assert (failures["breaks"], failures["Only the old side meets the requirement"]) == ("1", "0")


def test_a_class_with_findings_of_two_kinds_counts_once_among_the_rest():
    result = holding(PLAIN)["scan"]
    [problem] = result.problems
    found = tuple(
        replace(problem.findings[0], name=name, kind=kind)
        for name in ("p.A", "p.B", "p.C")
        for kind in (FindingKind.ORDER_DEPENDENT, FindingKind.SHADOWED)
    )
    result = replace(result, problems=(replace(problem, findings=found),))
    assert "and 2 more" in reports.render(result, "terminal")
