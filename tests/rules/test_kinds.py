"""The rules as a whole, and the table of kinds that users read."""

import re

from support import ROOT
from wholoaded import rules


def test_the_docs_have_each_kind_in_the_words_of_its_rule():
    section = (ROOT / "docs/findings.md").read_text().split("\n## ")[1]
    plain = re.sub(r"\[(.*?)]\(.*?\)", r"\1", section).replace("`", "")
    rows = dict(re.findall(r"^\| ([a-z][a-z-]+) \| (.*?) \|", plain, re.MULTILINE))
    assert rows == {kind: each.meaning.removesuffix(".") for kind, each in rules.by_kind().items()}
