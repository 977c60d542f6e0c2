"""The manual's generated pages are current, its links lead somewhere, and its tutorial runs."""

import os
import re
import subprocess
import sys
from functools import cache
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from markdown_it import MarkdownIt

import wholoaded
from support import ROOT, write
from tools import reference

PAGES = sorted(
    each
    for pattern in ("*.md", "docs/**/*.md", "examples/*.md", "examples/*/*.md")
    for each in ROOT.glob(pattern)
)


@cache
def tokens(page):
    return MarkdownIt().enable("table").parse(page.read_text("utf-8"))


def anchors(page):
    """As GitHub makes them."""
    parts = tokens(page)
    headings = (parts[n + 1].content for n, x in enumerate(parts) if x.type == "heading_open")
    return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}


def links(page):
    """The file and the anchor of each link within the tree."""
    inline = (each for token in tokens(page) for each in token.children or ())
    for link in (urlsplit(x.attrs["href"]) for x in inline if x.type == "link_open"):
        if not link.scheme:
            yield (page.parent / unquote(link.path or page.name)).resolve(), link.fragment


def leads_somewhere(file, anchor):
    return file.exists() and (not anchor or anchor in anchors(file))


def test_the_generated_pages_are_current():
    for page, content in reference.pages().items():
        assert page.read_text("utf-8") == content, "Run ./dev python -m tools.reference"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_each_link_leads_somewhere(page):
    assert [each for each in links(page) if not leads_somewhere(*each)] == []


def test_the_readme_lists_each_page():
    assert set(ROOT.glob("docs/**/*.md")) <= {file for file, _ in links(ROOT / "README.md")}


def test_each_page_that_the_source_names_is_there():
    sources = (
        each
        for folder in ("harness/wholoaded", "tools", "benchmarks", "examples")
        for suffix in ("py", "toml")
        for each in (ROOT / folder).rglob(f"*.{suffix}")
    )
    mention = re.compile(r"(?<![\w/])(docs/[\w/-]+\.md)(?:#([\w-]+))?")
    named = {x for each in sources for x in mention.findall(each.read_text("utf-8"))}
    assert named
    assert [x for x in named if not leads_somewhere(ROOT / x[0], x[1])] == []


def test_the_reference_has_each_public_name():
    page = (ROOT / "docs/reference/python.md").read_text("utf-8")
    assert [name for name in wholoaded.__all__ if not re.search(rf"`{name}[`(]", page)] == []


def test_the_tutorial_prints_what_it_shows(tmp_path):
    page = (ROOT / "docs/tutorial.md").read_text("utf-8")
    write(tmp_path, dict(re.findall(r"(?s)`(\S+\.java)`:\n\n```java\n(.*?)```", page)))
    shown = "".join(re.findall(r"(?s)```console\n(.*?)```", page))
    steps = re.findall(r"(?m)^\$ (.*)\n((?:(?!\$ ).*\n)*)", shown)
    # One shell, so that `$?` is that of the command before.
    script = "".join(f"{command}\ns=$?; printf '\\0'; (exit $s)\n" for command, _ in steps)
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    done = subprocess.run(
        ["sh", "-c", script],
        cwd=tmp_path,
        env=os.environ | {"PATH": path},
        capture_output=True,
        text=True,
    )
    assert steps
    for (command, sample), printed in zip(steps, done.stdout.split("\0")[:-1], strict=True):
        pattern = ".*".join(map(re.escape, sample.split("...\n")))
        printed = re.sub(r"(?m)^Picked up .*\n", "", printed)  # From JAVA_TOOL_OPTIONS.
        assert re.fullmatch(pattern, printed, re.DOTALL), f"{command}\n{printed}{done.stderr}"
