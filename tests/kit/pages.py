"""Holds the page of a `diff` against that of a `check` of the same runs, with no browser."""

import re
from html.parser import HTMLParser
from xml.etree.ElementTree import TreeBuilder

from wholoaded import reports
from wholoaded.analysis import catalogue
from wholoaded.model.options import Options
from wholoaded.model.results import Report

#: By whether the old side and the new pass.
HEADLINES = {
    (True, False): ("Only the old side meets",),
    (False, True): ("Only the new side meets",),
    (False, False): ("Neither side meets",),
    (True, True): ("Both sides meet", "Nothing is required"),
}


def compared(runs):
    """The Reports of `check` and `diff`. Each run is a case with its old and its new result."""
    _, old, new = runs[0]
    runtimes = old.runtime, new.runtime
    results = tuple(each for _, *pair in runs for each in pair)
    changes = (each for case, *pair in runs for each in catalogue.changes(case, Options(), *pair))
    return (
        Report("check", runtimes, cases=results),
        Report("diff", runtimes, changes=tuple(changes), compared=f"{len(runs)} cases"),
    )


def assert_pages_agree(runs):
    """Returns the ids of the cases that both pages show as different."""
    check, diff = compared(runs)
    rows, cards = _cases(check), _cases(diff)
    assert len(rows) == len(runs)
    assert set(cards) == {id for id, row in rows.items() if _with_class(row, "group")}
    for id, card in cards.items():
        checked = _checked_steps(rows[id], [each.label for each in check.runtimes])
        shown = _changed_steps(card)
        assert shown, id
        assert shown == {step: checked[step] for step in shown}, id
        passes = tuple(_text(cell[0]) in ("pass", "observed") for cell in rows[id][0][1:])
        assert _text(card.find("summary")).startswith(HEADLINES[passes]), id
    return set(cards)


def _checked_steps(row, labels):
    """For each step and side: the answer, and what was expected in its place."""
    steps = {}
    for line in row.findall(".//table/tr"):
        *first, on, expected, observed = line
        if first:
            sides = steps.setdefault(_number(first[0]), [None, None])
        missed = _text(expected) if _with_class(observed, "tag") else None
        for number, label in enumerate(labels):
            if _text(on) in ("all", label):
                sides[number] = _text(observed.find("code")), missed
    return steps


def _changed_steps(card):
    lines = card.findall(".//tbody/tr")
    steps = {
        _number(asked): [(_text(s.find("code")), s.findtext("p/code")) for s in sides]
        for asked, *sides in lines
    }
    assert len(steps) == len(lines)
    return steps


def _number(step):
    """The rest of a step's text may differ, as javax does from jakarta."""
    return re.search(r"\d+", _text(step))[0]


def text_of(page):
    """Without the markup."""
    return _text(_parsed(page))


def _cases(result):
    page = _parsed(reports.render(result, "html"))
    return {each.get("id"): each for each in _with_class(page, "case")}


def _parsed(page):
    parser = _Parser()
    parser.feed(page)
    return parser.tree.close()


def _with_class(element, name):
    return [each for each in element.iter() if name in each.get("class", "").split()]


def _text(element):
    return "".join(element.itertext()).strip()


class _Parser(HTMLParser):
    def __init__(self):
        super().__init__()
        self.tree = TreeBuilder()

    def handle_starttag(self, tag, attrs):
        if tag not in ("meta", "input", "wbr"):
            self.tree.start(tag, dict(attrs))

    def handle_endtag(self, tag):
        self.tree.end(tag)

    def handle_data(self, data):
        self.tree.data(data)
