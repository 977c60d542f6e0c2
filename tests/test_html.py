"""The HTML report, in a real browser."""

import os
import shutil
from itertools import pairwise

import pytest
from selenium import webdriver
from selenium.webdriver import ActionChains, Keys

from results import MARKUP, holding
from support import cli, write
from wholoaded import reports
from wholoaded.model.setup import Jar

pytestmark = pytest.mark.browser

FLAGS = (
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--window-size=1400,900",
)
CASE = """\
title = "{title}"
runtime = "osgi"
level = "{level}"
source = "The handbook, chapter 3"
bundles.app = {{ classes = ["p.X"], headers.Bundle-ClassPath = "{path}" }}
steps = [{{ load = "p.X"{expected} }}]
"""
#: The lowest ratio between any text on the page and what is behind it, as WCAG defines it.
CONTRAST = """
const brush = document.createElement("canvas").getContext("2d");
const light = (...layers) => {
  for (brush.fillStyle of layers) brush.fillRect(0, 0, 1, 1);
  const [r, g, b] = [...brush.getImageData(0, 0, 1, 1).data].map((each) => each / 255)
    .map((c) => (c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4));
  return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
};
const behind = (e) => (e ? [...behind(e.parentElement), getComputedStyle(e).backgroundColor] : []);
const written = [...document.querySelectorAll("body :not(script)")]
  .filter((e) => [...e.childNodes].some((node) => node.nodeValue?.trim()));
return [light(...behind(document.body)), Math.min(...written.map((e) => {
  const ink = light(getComputedStyle(e)[e instanceof SVGElement ? "fill" : "color"]);
  return Math.max(ink / light(...behind(e)), light(...behind(e)) / ink);
}))];
"""


class Browser(webdriver.Chrome):
    def open(self, page):
        self.get(page.as_uri())

    def press(self, *keys):
        ActionChains(self).send_keys(*keys).perform()

    def shown(self, selector):
        """The first line of each match that can be seen."""
        return self.execute_script(
            "return [...document.querySelectorAll(arguments[0])]"
            ".filter((each) => each.checkVisibility() && each.getBoundingClientRect().height)"
            ".map((each) => (each.innerText ?? each.textContent).trim().split('\\n')[0])",
            selector,
        )


@pytest.fixture(scope="module")
def chromium():
    program, driver = shutil.which("chromium"), shutil.which("chromedriver")
    if not program or not driver:
        pytest.skip("needs chromium and chromedriver")
    options = webdriver.ChromeOptions()
    options.binary_location = program
    for flag in FLAGS:
        options.add_argument(flag)
    if os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    with Browser(options, webdriver.ChromeService(driver)) as started:
        yield started


@pytest.fixture
def browser(chromium):
    """A script's error, or a request that the page's policy refuses, fails the test."""
    yield chromium
    assert [each for each in chromium.get_log("browser") if each["level"] == "SEVERE"] == []


def report(folder, *arguments):
    done = cli(*arguments, "--format", "html", "--output", folder / "report.html")
    assert done.returncode == 1, done.stderr
    return folder / "report.html"


@pytest.fixture(scope="module")
def matrix(tmp_path_factory):
    folder = tmp_path_factory.mktemp("matrix")
    for title, level, path, expected in [
        ("Agreed", "required", ".", ', defined_by = "bundle:app"'),
        ("Disputed", "unspecified", "absent.jar", ""),
        ("Wrong", "required", ".", ', defined_by = "bootstrap"'),
    ]:
        text = CASE.format(title=title, level=level, path=path, expected=expected)
        write(folder, {f"{title}.toml": text})
    return report(folder, "check", folder)


@pytest.fixture(scope="module")
def wiring(tmp_path_factory):
    """200 bundles, each importing from the one before. The last two cannot be resolved."""
    folder = tmp_path_factory.mktemp("wiring")
    imports = ["", *(f"p{number}" for number in range(197)), "absent", "p198"]
    for number, imported in enumerate(imports):
        headers = {"Bundle-ManifestVersion": "2", "Bundle-SymbolicName": f"b{number}"}
        headers |= {"Export-Package": f"p{number}", "Import-Package": imported}
        write(folder, {f"bundles/b{number}.jar": Jar(headers=headers, classes=[f"p{number}.X"])})
    return report(folder, "scan", folder / "bundles")


def test_the_matrix_is_searched_filtered_and_opened_by_keyboard_alone(browser, matrix):
    browser.open(matrix)
    assert browser.shown(".item .tag") == ["pass"] * 2 + ["observed"] * 2 + ["fail"] * 2
    browser.press("/", "ABSENT.jar")
    assert browser.shown(".opener") == ["Disputed"]
    browser.press(Keys.BACKSPACE * 10, Keys.TAB, Keys.TAB, Keys.SPACE)
    assert browser.shown(".opener") == ["Wrong"]
    browser.press(Keys.SPACE, "/", Keys.TAB, Keys.SPACE)
    assert browser.shown(".opener") == ["Disputed"]
    assert browser.shown("#count") == ["1 of 3 shown"]
    assert browser.shown(".answers") == []
    browser.press(Keys.TAB, Keys.TAB, Keys.ENTER, Keys.TAB, Keys.ENTER)
    assert browser.shown(".more p") == ["Unspecified: The handbook, chapter 3"]
    assert browser.shown(".answers td:last-child") == [
        "bundle:app@0.0.0 from app.jar",
        "java.lang.ClassNotFoundException",
    ]
    assert browser.shown(".more pre") == ['title = "Disputed"']


def test_a_failed_step_shows_the_expected_answer_beside_the_observed(browser, matrix):
    browser.open(matrix)
    browser.find_element("css selector", "#Wrong summary").click()
    assert browser.shown(".answers td")[1:] == [
        "all",
        "bootstrap",
        "fail bundle:app@0.0.0 from app.jar",
    ]


def test_no_name_covers_another_among_200_bundles(browser, wiring):
    browser.open(wiring)
    frame, *names = browser.execute_script(
        "return [...document.querySelectorAll('svg, svg text')]"
        ".map((each) => each.getBoundingClientRect().toJSON())"
    )
    assert len(names) == 201
    assert all(upper["bottom"] <= lower["top"] for upper, lower in pairwise(names))
    assert all(each["height"] >= 12 and each["right"] <= frame["right"] for each in names)
    assert len(browser.shown("path")) == 198
    assert len(browser.shown("path.blocked")) == 1


def test_choosing_a_bundle_shows_its_neighbours_and_its_findings(browser, wiring):
    browser.open(wiring)
    browser.find_element("css selector", "[data-unit='b100@0.0.0'] text").click()
    assert browser.shown(".line") == ["b99@0.0.0", "b100@0.0.0", "b101@0.0.0"]
    assert (len(browser.shown("path.uses")), len(browser.shown("path.used"))) == (1, 1)
    assert browser.shown(".item") == []
    browser.press(Keys.ARROW_DOWN, Keys.ENTER)
    assert browser.shown(".line") == ["b100@0.0.0", "b101@0.0.0", "b102@0.0.0"]
    browser.press(Keys.ESCAPE)
    assert len(browser.shown(".line")) == 201
    browser.find_element("css selector", "[data-unit='b199@0.0.0'] text").click()
    [cause] = browser.shown(".item")
    assert "Nothing provides package absent" in cause


def test_a_webapp_hangs_from_its_parents_in_the_loader_tree(browser, tmp_path):
    broken = Jar(files={"WEB-INF/classes/": Jar(classes=["p.X extends q.Absent"])})
    war = write(tmp_path, {"shop.war": broken}) / "shop.war"
    cli("scan", war, "--format", "html", "--output", tmp_path / "report.html")
    browser.open(tmp_path / "report.html")
    labels = [each.split()[0] for each in browser.shown(".line")]
    assert labels == ["bootstrap", "platform", "app", "common", "webapp:/shop"]
    lefts = [each.rect["x"] for each in browser.find_elements("css selector", ".line")]
    assert all(parent < child for parent, child in pairwise(lefts))


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_every_page_is_legible_and_shows_markup_as_text(browser, matrix, tmp_path, scheme):
    features = [{"name": "prefers-color-scheme", "value": scheme}]
    browser.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": features})
    pages = {f"{name}.html": reports.render(each, "html") for name, each in holding(MARKUP).items()}
    for page in (matrix, *(write(tmp_path, pages) / name for name in pages)):
        browser.open(page)
        background, contrast = browser.execute_script(CONTRAST)
        assert (background > 0.5) == (scheme == "light")
        assert contrast >= 4.5, page.name
        assert browser.find_elements("css selector", "[src], [href]") == []
