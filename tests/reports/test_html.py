"""The HTML pages, in a real browser."""

import shutil
from dataclasses import replace
from itertools import pairwise
from urllib.parse import urlencode

import pytest
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.wait import WebDriverWait

from browsers import BROKEN_FLAGS, CONTRAST, CUT_OFF, Browser
from pages import compared
from results import MARKUP, holding
from support import bundle, cli, war, write
from wholoaded import reports
from wholoaded.analysis.scanning import scanner, upgrade
from wholoaded.analysis.scanning.application import Application
from wholoaded.conformance import cases, runner
from wholoaded.model.observation import Shadowed
from wholoaded.model.results import Report
from wholoaded.model.setup import Jar

pytestmark = pytest.mark.browser

CASE = """\
title = "{title}"
runtime = "{runtime}"
level = "{level}"
source = "The handbook, chapter 3"
bundles.app = {{ classes = ["p.X"], headers.Bundle-ClassPath = "{path}" }}
steps = [{{ load = "{name}"{expected} }}]
"""
SERVLETS = [f"shop.Page{number:02}" for number in range(46)]
WILDCARD = "osgi/imports/exclude-takes-leading-wildcard"
TWO_WAYS = "osgi/resources/two-ways-may-list-one-copy-twice"
#: Equinox departs from the first two, Felix from the third, and the last allows both answers.
DISPUTES = [
    "osgi/fragments/export-ranks-by-the-hosts-id",
    WILDCARD,
    "osgi/fragments/export-loses-to-a-lower-id",
    TWO_WAYS,
]


@pytest.fixture(scope="module")
def chromium():
    program, driver = shutil.which("chromium"), shutil.which("chromedriver")
    if not program or not driver:
        pytest.skip("needs chromium and chromedriver")
    with Browser(program, driver) as started:
        yield started


@pytest.fixture
def browser(chromium):
    """A script's error, or a request that the page's policy refuses, fails the test."""
    yield chromium
    chromium.emulate("clearDeviceMetricsOverride")
    chromium.emulate("setScriptExecutionDisabled", value=False)
    assert [each for each in chromium.get_log("browser") if each["level"] == "SEVERE"] == []


@pytest.fixture
def phone(browser):
    browser.resize(375)
    return browser


def page_of(result, folder, name="report"):
    return write(folder, {f"{name}.html": reports.render(result, "html")}) / f"{name}.html"


@pytest.fixture(scope="module")
def case_folder(tmp_path_factory):
    """Only Felix looks in a bundle's root when its class path names nothing that is there."""
    folder = tmp_path_factory.mktemp("cases")
    for title, runtime, level, path, name, expected in [
        ("Agreed", "osgi", "required", ".", "q.Y", ', raises = "java.lang.ClassNotFoundException"'),
        ("Disputed", "osgi", "unspecified", "absent.jar", "p.X", ""),
        ("Lone", "felix", "required", ".", "p.X", ', defined_by = "bundle:app"'),
        ("Wrong", "osgi", "required", ".", "p.X", ', defined_by = "bootstrap"'),
    ]:
        text = CASE.format(
            title=title, runtime=runtime, level=level, path=path, name=name, expected=expected
        )
        write(folder, {f"{title}.toml": text})
    return folder


@pytest.fixture(scope="module")
def checked(case_folder, engines):
    both = engines("felix"), engines("equinox")
    results = [each for on in both for each in runner.run_all(cases.load([case_folder]), on)]
    return Report("check", tuple(each.info for each in both), cases=tuple(results))


@pytest.fixture(scope="module")
def matrix(checked, tmp_path_factory):
    return page_of(checked, tmp_path_factory.mktemp("matrix"))


@pytest.fixture(scope="module")
def disputed_runs(engines):
    both = engines("felix"), engines("equinox")
    chosen = map(cases.find, sorted(DISPUTES))
    return [(case, *(runner.run(case, on) for on in both)) for case in chosen]


@pytest.fixture(scope="module")
def disputes(disputed_runs, tmp_path_factory):
    folder = tmp_path_factory.mktemp("disputes")
    return {each.command: page_of(each, folder, each.command) for each in compared(disputed_runs)}


@pytest.fixture(scope="module")
def many_cases(disputed_runs, tmp_path_factory):
    """One run under 60 ids, with characters that mean something in an address."""
    folder, (case, *results) = tmp_path_factory.mktemp("many"), disputed_runs[0]
    infos = (replace(case.info, id=f"set/case {number:02} & é+=%#") for number in range(60))
    runs = [(case, *(replace(each, case=info) for each in results)) for info in infos]
    return {each.command: page_of(each, folder, each.command) for each in compared(runs)}


@pytest.fixture(scope="module")
def wiring(tmp_path_factory):
    """200 bundles, each importing from the one before. The last two cannot be resolved."""
    folder = tmp_path_factory.mktemp("wiring")
    imports = ["", *(f"p{number}" for number in range(197)), "absent", "p198"]
    for number, imported in enumerate(imports):
        headers = {"Bundle-ManifestVersion": "2", "Bundle-SymbolicName": f"b{number}"}
        headers |= {"Export-Package": f"p{number}", "Import-Package": imported}
        write(folder, {f"bundles/b{number}.jar": Jar(headers=headers, classes=[f"p{number}.X"])})
    done = cli("scan", folder / "bundles", "--output", folder / "report.html")
    assert done.returncode == 1, done.stderr
    return folder / "report.html"


@pytest.fixture(scope="module")
def dozen(tmp_path_factory):
    """billing is unresolved, web has a losing copy, and legacy has only findings of information."""
    uses_api = {"Import-Package": "api"}
    bundles = {
        "api": bundle("api", {"Export-Package": "api"}, classes=["api.A"]),
        "billing": bundle("billing", {"Import-Package": "api,absent"}, classes=["billing.B"]),
        "legacy": bundle(
            "legacy", uses_api, classes=[f"legacy.C{n} extends gone.G{n}" for n in range(60)]
        ),
        "web": bundle(
            "web",
            uses_api | {"Bundle-ClassPath": ".,lib.jar"},
            classes=["web.W"],
            files={"lib.jar": Jar(classes=["web.W extends java.lang.Exception"])},
        ),
        **{f"quiet{n}": bundle(f"quiet{n}", classes=[f"quiet{n}.Q"]) for n in range(8)},
    }
    folder = tmp_path_factory.mktemp("dozen")
    write(folder, {f"bundles/{name}.jar": each for name, each in bundles.items()})
    done = cli("scan", folder / "bundles", "--output", folder / "report.html")
    assert done.returncode == 1, done.stderr
    return folder / "report.html"


@pytest.fixture(scope="module")
def scanned(tmp_path_factory, engines):
    """A WAR for javax.* on a Tomcat that has jakarta.*."""
    servlets = (f"{name} extends javax.servlet.http.HttpServlet" for name in SERVLETS)
    declared = (
        f"<servlet><servlet-name>{name}</servlet-name><servlet-class>{name}</servlet-class></servlet>"
        for name in SERVLETS
    )
    shop = war(*servlets, files={"WEB-INF/web.xml": f"<web-app>{''.join(declared)}</web-app>"})
    folder = write(tmp_path_factory.mktemp("shop"), {"shop.war": shop})
    return scanner.scan(Application(engines("tomcat"), [folder / "shop.war"]))[0]


@pytest.fixture(scope="module")
def shop(scanned, tmp_path_factory):
    return page_of(scanned, tmp_path_factory.mktemp("scan"))


@pytest.fixture(scope="module")
def bump(tmp_path_factory, engines):
    """The new release of a library changes 30 classes, and drops one that the WAR extends."""
    folder, names = tmp_path_factory.mktemp("bump"), [f"json.C{number}" for number in range(30)]
    before = Jar(classes=[*names, "json.Base"])
    after = Jar(classes=[f"{name} extends java.lang.Exception" for name in names])
    own = [f"{name} extends json.Base" for name in SERVLETS]
    write(folder, {"old/shop.war": war(*own, files={"WEB-INF/lib/json-1.0.jar": before})})
    write(folder, {"new/shop.war": war(*own, files={"WEB-INF/lib/json-2.0.jar": after})})
    sides = (
        Application(engines("tomcat"), [folder / side / "shop.war"]) for side in ("old", "new")
    )
    return page_of(upgrade.diff(*sides), folder)


@pytest.fixture(scope="module")
def every_command(tmp_path_factory):
    folder = tmp_path_factory.mktemp("markup")
    return [page_of(each, folder, name) for name, each in holding(MARKUP + "x" * 40).items()]


def test_a_scan_leads_with_the_problem_its_advice_and_every_affected_class(browser, scanned, shop):
    browser.open(shop)
    [problem] = scanned.problems
    assert browser.shown("main > div h2")[0] == "Problems"
    assert browser.shown(".item") == [f"error {problem.title}"]
    assert browser.shown(".advice li") == problem.advice.splitlines()
    assert "jakarta" in problem.advice
    assert browser.shown(".culprits div") == ["shop.war!/WEB-INF/classes"]
    assert browser.shown(".affected li") == SERVLETS
    assert browser.execute_script(CUT_OFF) == []


def test_a_diff_tells_a_break_once_and_an_upgrade_in_a_line_that_opens(browser, bump):
    browser.open(bump)
    problem, version = browser.shown(".item")
    assert problem.startswith("error ")
    assert browser.shown(".affected li") == SERVLETS
    assert version == "version json from 1.0 to 2.0 30 classes"
    assert browser.shown(".changes") == []
    browser.click("[data-fold=version-1] > summary")
    assert len(browser.shown(".changes .rows tr")) == 30
    assert browser.execute_script(CUT_OFF) == []


def test_a_problem_is_shown_whole_without_a_picture_or_a_script(browser, tmp_path):
    result = holding("text")["scan"]
    problem = replace(result.problems[0], advice="First.\nSecond.", details=("One.", "Two."))
    browser.emulate("setScriptExecutionDisabled", value=True)
    browser.open(page_of(replace(result, problems=(problem,), topology=None), tmp_path))
    headings = ["Why", "What fails", "Culprit", "In the build", "What to do"]
    assert browser.shown(".problem dt") == headings
    assert browser.shown(".why div, .advice li") == ["One.", "Two.", "First.", "Second."]
    assert browser.shown(".path li, .culprits div") == ["text", "text", "text text"]
    assert len(browser.shown(".problem .rows li")) == 3
    assert browser.shown("button, input") == []


def test_each_page_and_its_title_say_what_was_examined_and_where(
    browser, checked, matrix, scanned, shop, bump, tmp_path
):
    felix, equinox, tomcat = (each.label for each in (*checked.runtimes, *scanned.runtimes))
    made = holding("p.X")
    two = {"runtimes": checked.runtimes}
    for page, heading in [
        (matrix, f"4 cases on {felix}, {equinox}"),
        (shop, f"shop.war on {tomcat}"),
        (bump, f"Two versions of shop.war on {tomcat}"),
        (page_of(made["which"], tmp_path, "a"), "p.X in p.X on felix@p.X"),
        (page_of(made["explore"], tmp_path, "b"), "3 examples from seed 1 on felix@p.X"),
        (page_of(replace(made["bisect"], compared="q.Y", **two), tmp_path, "c"), "q.Y in p.X from"),
    ]:
        browser.open(page)
        assert browser.shown("h1")[0].startswith(heading)
        assert browser.title.startswith(heading)


def test_the_matrix_is_searched_filtered_and_opened_by_keyboard_alone(browser, matrix):
    browser.open(matrix)
    assert browser.shown(".item .tag") == ["pass"] * 2 + ["observed"] * 2 + ["pass"] + ["fail"] * 2
    browser.press("/", "DISPUTED")
    assert browser.shown(".opener") == ["Disputed"]
    browser.press(Keys.BACKSPACE * 8, Keys.TAB, Keys.TAB, Keys.SPACE)
    assert browser.shown(".opener") == ["Wrong"]
    browser.press(Keys.SPACE, "/", Keys.TAB, Keys.SPACE)
    assert browser.shown(".opener") == ["Disputed"]
    assert browser.shown("#count") == ["1 of 4 shown"]
    assert browser.shown(".answers") == []
    browser.press(Keys.TAB * 4, Keys.ENTER, Keys.TAB * 2, Keys.ENTER)
    assert browser.shown(".more p") == ["Unspecified: The handbook, chapter 3"]
    assert browser.shown(".answers td:last-child") == [
        "bundle:app@0.0.0 from app.jar",
        "java.lang.ClassNotFoundException",
    ]
    assert browser.shown(".more pre") == ['title = "Disputed"']


def test_a_failed_step_shows_the_expected_answer_beside_the_observed(browser, matrix):
    browser.open(matrix, "Wrong")
    assert browser.shown(".answers td")[1:] == [
        "all",
        "bootstrap",
        "fail bundle:app@0.0.0 from app.jar",
    ]


def test_a_failing_case_is_announced_and_is_all_that_failures_only_keeps(browser, matrix):
    browser.open(matrix, "wrong=on")
    assert browser.shown("header .status-1")
    assert browser.shown(".opener, .item .tag") == ["Wrong", "fail", "fail"]


def test_a_link_a_reload_and_back_restore_the_view(browser, matrix):
    def view():
        [search], switches = (
            browser.find_elements("css selector", s) for s in ("#search", ":checked")
        )
        return search.get_property("value"), len(switches), browser.shown(".opener[open]")

    browser.open(matrix)
    browser.press("/", "disp")
    browser.click("#differs")
    browser.click("#Disputed summary")
    address = browser.current_url.partition("#")[2]
    assert address == "q=disp&differs=on&open=Disputed"
    browser.refresh()
    assert view() == ("disp", 1, ["Disputed"])
    for earlier in [("disp", 1, []), ("disp", 0, []), ("", 0, [])]:
        browser.back()
        assert view() == earlier
    assert len(browser.shown(".opener")) == 4
    browser.open(matrix, address)
    assert view() == ("disp", 1, ["Disputed"])
    assert browser.shown(".opener") == ["Disputed"]


def test_a_search_finds_what_a_closed_case_hides_only_on_request_and_then_shows_it(browser, matrix):
    browser.open(matrix)
    browser.press("/", "ABSENT.jar")
    assert browser.shown(".item") == []
    assert browser.shown("#nothing") == ["Nothing matches “ABSENT.jar”. Try “Search inside cases”."]
    browser.click("#inside")
    assert browser.shown(".opener, #nothing") == ["Disputed"]
    assert browser.shown("pre mark") == ["absent.jar"]


def test_a_search_narrows_the_rows_of_a_card_opens_its_folds_and_marks_the_match(browser, bump):
    browser.open(bump)
    browser.press("/", "json.c2")
    rows = [each.split()[0] for each in browser.shown(".rows > *")]
    assert rows == ["json.C2", *(f"json.C2{number}" for number in range(10))]
    assert browser.shown("mark") == ["json.C2"] * 11
    browser.press(Keys.ESCAPE, "page4")
    assert browser.shown(".affected li") == SERVLETS[40:]
    assert browser.shown(".problem .count")[0] == "6 of 46 names"
    browser.press(" (.*")
    assert browser.shown(".item, #nothing") == ["Nothing matches “page4 (.*”."]
    browser.press(Keys.ESCAPE)
    assert (browser.shown("mark, .changes"), browser.shown(".affected li")) == ([], SERVLETS)


def test_a_search_among_thousands_of_findings_draws_few_and_reaches_all(browser, tmp_path):
    result = holding("text")["scan"]
    many = tuple(replace(result.findings[-1], name=f"p.C{number}") for number in range(6000))
    browser.open(page_of(replace(result, findings=many, problems=()), tmp_path))
    browser.press("/", "p.c59")
    WebDriverWait(browser, 30, 0.1).until(
        lambda _: browser.shown(".count") == ["111 of 6,000 findings"]
    )
    browser.press(Keys.BACKSPACE)
    WebDriverWait(browser, 30, 0.1).until(
        lambda _: browser.shown(".rest") == ["Show the other 911"]
    )
    assert len(browser.shown(".rows li")) == 200
    browser.click(".rest")
    assert len(browser.shown(".rows li mark")) == 1111


def test_no_name_covers_another_among_200_bundles(browser, wiring):
    browser.open(wiring)
    frame, *names = browser.boxes(".picture, .line > span")
    assert len(names) == 201
    assert all(upper["bottom"] <= lower["top"] for upper, lower in pairwise(names))
    assert all(each["height"] >= 12 and each["right"] <= frame["right"] for each in names)
    assert len(browser.shown("path")) == 198
    [wire] = browser.boxes("path.blocked")
    middles = [each["top"] + each["height"] / 2 for each in browser.boxes(".line.error")]
    assert [wire["top"], wire["bottom"]] == pytest.approx(middles, abs=2)


def test_a_long_list_shows_a_thousand_rows_and_the_rest_on_request(browser, tmp_path):
    result = holding("text")["scan"]
    many = tuple(replace(result.findings[0], name=f"p.C{number}") for number in range(1005))
    browser.open(page_of(replace(result, findings=many, problems=()), tmp_path))
    assert (len(browser.shown(".rows li")), browser.shown(".rest")) == (1000, ["Show the other 5"])
    browser.click(".rest")
    assert (len(browser.shown(".rows li")), browser.shown(".rest")) == (1005, [])


def test_choosing_a_bundle_shows_its_neighbours(browser, wiring):
    browser.open(wiring, "unit=b100@0.0.0")
    frame, line = browser.boxes(".picture, [aria-pressed=true]")
    assert frame["top"] < line["top"] < frame["bottom"]
    assert browser.shown("#uses, #used") == ["b99@0.0.0", "b101@0.0.0"]
    assert browser.shown(".line:is(.uses, .used)") == ["b99@0.0.0", "b101@0.0.0"]
    assert len(browser.shown("path")) == 2
    assert browser.shown(".item, #nothing") == ["b100@0.0.0 has no findings."]
    browser.press("/", Keys.TAB * 3, Keys.ARROW_DOWN, Keys.ENTER)
    assert browser.shown("#uses, #used") == ["b100@0.0.0", "b102@0.0.0"]
    browser.press(Keys.ENTER)
    assert (len(browser.shown("path")), browser.shown("#chosen")) == (198, [])
    browser.press(Keys.END, Keys.ARROW_DOWN, Keys.ENTER)
    assert browser.shown("[aria-pressed=true] .label") == browser.shown(".label")[-1:]


@pytest.mark.parametrize(("width", "scrolled"), [(1280, 0), (1280, 9999), (375, 0), (375, 350)])
def test_a_double_click_chooses_a_bundle_and_moves_no_line(browser, dozen, width, scrolled):
    browser.resize(width)
    browser.open(dozen, "open=info&open=info-1")
    if not browser.shown(".line"):
        browser.click("aside summary")
    browser.execute_script("scrollTo(0, arguments[0])", scrolled)
    before = browser.boxes(".line")
    line = browser.find_element("css selector", "[data-unit='quiet0@1.0.0']")
    ActionChains(browser, duration=0).double_click(line).perform()
    assert browser.shown("[aria-pressed=true]") == ["quiet0@1.0.0"]
    assert browser.boxes(".line") == [pytest.approx(each, abs=1) for each in before]
    assert browser.boxes("#chosen")[0]["top"] > 0


def test_on_a_narrow_screen_a_bundles_wires_come_before_its_closed_information(phone, dozen):
    phone.open(dozen)
    assert phone.shown(".line") == []
    phone.open(dozen, "unit=legacy@1.0.0")
    [wire], [card] = phone.boxes("path"), phone.boxes(".item")
    assert wire["bottom"] < card["top"] < 1400
    assert (phone.shown(".count"), phone.shown(".rows li")) == (["60 findings"], [])
    assert phone.execute_script(CUT_OFF) == []
    phone.press("/", "gone.G59")
    assert phone.shown(".rows li") == ["gone.G59 from legacy@1.0.0"]


@pytest.mark.parametrize("width", [1280, 375])
def test_a_search_finds_a_bundle_that_has_no_findings(browser, dozen, width):
    browser.resize(width)
    browser.open(dozen)
    browser.press("/", "QUIET3")
    assert browser.shown("#nothing") == ["No finding matches “QUIET3”."]
    assert browser.shown("#named button") == ["quiet3@1.0.0"]
    browser.find_element("css selector", "#named button").send_keys(Keys.ENTER)
    assert browser.shown(":focus[aria-pressed=true]") == ["quiet3@1.0.0"]
    assert browser.shown("#named, #nothing") == ["quiet3@1.0.0 has no findings."]


def test_a_bundles_name_stays_text_when_it_is_found_and_chosen(browser, tmp_path):
    browser.open(page_of(holding(MARKUP)["scan"], tmp_path), "q=<img")
    assert browser.shown("#named button") == [MARKUP]
    browser.click("#named button")
    assert browser.shown("#chosen h2") == [MARKUP]
    assert browser.find_elements("css selector", "img") == []


def test_a_wire_that_was_not_made_is_dashed_and_one_to_an_unresolved_bundle_red(
    browser, dozen, wiring
):
    def style(selector, name):
        return browser.find_element("css selector", selector).value_of_css_property(name)

    browser.open(dozen, "unit=billing@1.0.0")
    assert browser.shown("[aria-pressed=true]") == ["billing@1.0.0 1 error, unresolved"]
    assert browser.shown(".item") == ["error No bundle exports absent"]
    assert browser.shown("#uses, #used") == ["api@1.0.0 (not wired)", "no bundle"]
    assert style("path.uses", "stroke-dasharray") != "none"
    browser.open(wiring)
    red = style("path.blocked", "stroke")
    browser.click("[data-unit='b199@0.0.0']")
    assert style("path.uses", "stroke") == red


def test_a_losing_copy_is_shown_with_the_winner(browser, dozen, tmp_path):
    browser.open(dozen, "unit=web@1.0.0")
    [card] = browser.texts(".problem")
    assert "web.jar and lib.jar have different copies" in card
    assert "web.W from web@1.0.0" in card
    which = holding("text")["which"]
    lost = Shadowed("b.jar", "bb", "bundle:b", "it comes later")
    seen = replace(which.observations[0], source="a.jar", shadowed=(lost,))
    browser.open(page_of(replace(which, observations=(seen,)), tmp_path))
    facts = dict(zip(browser.shown("dt"), browser.shown("dd"), strict=True))
    assert (facts["Source"], facts["Lost"]) == ("a.jar", "b.jar: it comes later")


def test_no_line_ends_within_a_flag_and_a_selected_command_is_exact(phone, tmp_path):
    """The words before the flags grow, so that the end of a line comes at every place."""
    text = " ".join(f"{'x' * length} --fail-on -v" for length in range(1, 40))
    text += f"  '<b>' --set={'y' * 60}"
    for name, result in holding(text).items():
        if name in ("check", "diff", "scan"):
            phone.open(page_of(result, tmp_path, name))
            phone.execute_script("document.querySelectorAll('details').forEach(e => e.open = true)")
            assert phone.execute_script(BROKEN_FLAGS, "pre, .advice, header .remark") == [], name
    phone.click(".command")
    assert phone.execute_script("return getSelection().toString()").rstrip("\n") == text
    phone.click(".copy")
    WebDriverWait(phone, 10, 0.05).until(lambda _: "Copied" in phone.shown(".copy"))
    assert pasted(phone) == text


def test_a_chosen_bundle_has_only_its_own_findings_and_commands_until_all_is_restored(
    browser, wiring
):
    def mentioned():
        """The bundles that the findings are from, and those that the commands ask."""
        findings = {text.split()[-1] for text in browser.shown(".fails > div, .rows li")}
        return sorted(findings), [text.split()[-1] for text in browser.shown(".command")]

    everything = ["b198@0.0.0", "b199@0.0.0"], ["b198@0.0.0"]
    browser.open(wiring)
    assert mentioned() == everything
    browser.click("[data-unit='b199@0.0.0']")
    assert mentioned() == (["b199@0.0.0"], ["b199@0.0.0"])
    browser.click("h1")
    browser.press(Keys.ESCAPE)
    assert (mentioned(), len(browser.shown(".line"))) == (everything, 201)
    browser.back()
    assert mentioned() == (["b199@0.0.0"], ["b199@0.0.0"])
    browser.press("/", "absent")
    browser.click("#filters .restore")
    assert (mentioned(), len(browser.shown(".line"))) == (everything, 201)


def test_a_webapp_hangs_from_its_parents_in_the_loader_tree(browser, shop):
    browser.open(shop)
    labels = [each.split()[0] for each in browser.shown(".line")]
    assert labels == ["bootstrap", "platform", "app", "common", "webapp:/shop"]
    lefts = [each["left"] for each in browser.boxes(".line")]
    assert all(parent < child for parent, child in pairwise(lefts))


def test_nothing_is_off_a_narrow_screen(phone, matrix, wiring, shop, bump, disputes, every_command):
    for page in (matrix, wiring, shop, bump, *disputes.values(), *every_command):
        phone.open(page)
        phone.execute_script("for (const e of document.querySelectorAll('details')) e.open = true")
        assert phone.execute_script(CUT_OFF) == [], page


def test_the_runtimes_headings_stay_in_view_on_a_narrow_screen(phone, checked, bump, tmp_path):
    """With six runtimes, which do not fit side by side."""
    runtimes = [replace(checked.runtimes[0], label=f"felix@7.0.{number}") for number in range(6)]
    results = [replace(each, runtime=on) for on in runtimes for each in checked.cases[:4]]
    phone.open(
        page_of(replace(checked, runtimes=tuple(runtimes), cases=tuple(results)), tmp_path),
        "open=Agreed&open=Disputed&open=Wrong",
    )
    assert phone.execute_script("return scrollY") > 700
    headings = phone.boxes(".matrix > thead th")
    assert all(0 <= each["top"] < 100 for each in headings)
    outcomes = phone.boxes("#Wrong > tr:first-child > td")
    assert [each["left"] for each in headings] == [each["left"] for each in outcomes]
    assert (len(headings), phone.execute_script(CUT_OFF)) == (6, [])
    phone.open(bump, "open=version-1")
    labels = phone.execute_script(
        "return [...document.querySelector('.changes .rows tr').querySelectorAll('[data-label]')]"
        ".map((each) => getComputedStyle(each, '::before').content)"
    )
    assert [each.partition("@")[0] for each in labels] == ['"Old: tomcat', '"New: tomcat']


def test_a_row_for_all_runtimes_says_whose_each_message_is(browser, checked, matrix):
    browser.open(matrix, "open=Agreed")
    assert browser.shown("[data-label=On]") == ["all"]
    said = [
        f"{each.runtime.label}: {each.steps[0].observations[0].error.message}"
        for each in checked.cases
        if each.case.id == "Agreed"
    ]
    assert browser.shown(".answers small")[-2:] == said


def test_empty_cells_are_explained(browser, checked, matrix, tmp_path):
    browser.open(matrix, "open=Lone")
    assert browser.shown("#Lone > tr:first-child > td") == ["pass", "n/a"]
    assert "n/a the case is not written for this runtime" in browser.shown(".legend > span")
    assert browser.shown("[data-label=On]") == [checked.runtimes[0].label]
    result = holding("text")["diff"]
    changes = replace(result.changes[0], old=None), replace(result.changes[0], old=None, new=None)
    browser.open(page_of(replace(result, changes=changes), tmp_path))
    assert browser.shown("td.quiet, td .quiet") == [
        "Not asked on this side",
        "No class was asked for, so there are no answers to compare.",
    ]


def test_a_diff_of_cases_says_first_which_side_meets_each(browser, disputes):
    browser.open(disputes["diff"])
    assert browser.title.startswith("4 cases from felix@")
    assert browser.shown(".conclusion")[0].startswith(
        "Only the old side meets the requirement in 2"
    )
    assert [each.split(" (")[-1].split(")")[0] for each in browser.shown(".case")] == DISPUTES
    assert browser.shown(".case > summary > :first-child") == [
        *["Only the old side meets the requirement"] * 2,
        "Only the new side meets the requirement",
        "Nothing is required",
    ]
    assert browser.shown(f"[id='{WILDCARD}'] td .tag") == [
        "now succeeds",
        "meets the expectation",
        "misses the expectation, as is known",
    ]
    [missed] = browser.shown(f"[id='{WILDCARD}'] td p")
    assert missed.startswith("Expected java.lang.ClassNotFoundException. FilteredSourcePackage")


def test_a_diff_of_cases_shows_each_sides_whole_answer(browser, disputes):
    browser.open(disputes["diff"])
    old, new = browser.shown(f"[id='{TWO_WAYS}'] [data-label] > code")
    assert (old.count("part.jar"), new.count("part.jar")) == (2, 1)


def pasted(browser):
    area = browser.execute_script(
        "const area = document.body.appendChild(document.createElement('textarea'));"
        "area.focus(); return area"
    )
    browser.paste()
    return area.get_property("value")


def is_in_view(browser, id):
    """Whether a case's title is on the screen, with no heading over it."""
    return browser.execute_script(
        "const title = document.getElementById(arguments[0]).querySelector('summary');"
        "const { left, top } = title.getBoundingClientRect();"
        "return title.contains(document.elementFromPoint(left + 30, top + 2))",
        id,
    )


@pytest.mark.parametrize(("width", "has_clipboard"), [(1400, True), (375, False)])
@pytest.mark.parametrize("command", ["check", "diff"])
def test_a_copied_link_opens_with_its_case_in_view(
    browser, many_cases, command, width, has_clipboard
):
    wanted, other = "set/case 30 & é+=%#", "set/case 05 & é+=%#"
    browser.resize(width)
    browser.open(many_cases[command], urlencode({"q": "set", "open": other}))
    if not has_clipboard:
        browser.execute_script("delete Navigator.prototype.clipboard")
    for _ in ("open", "close"):
        browser.click(f"[data-fold='{other}:set-up'] > summary")
    browser.click(f"[id='{wanted}'] .link")
    WebDriverWait(browser, 10, 0.05).until(lambda _: "Copied" in browser.shown(".link"))
    link = pasted(browser)
    for start in ("this page", "this link", "another page"):
        browser.execute_script("scrollTo(0, 0)")
        assert not is_in_view(browser, wanted)
        if start == "another page":
            browser.get("about:blank")
        browser.get(link)
        WebDriverWait(browser, 10, 0.05).until(lambda _: is_in_view(browser, wanted), start)
        assert browser.shown(f"[id='{wanted}'] .answers")
        assert browser.shown("mark") == []


def test_the_headings_of_many_runtimes_do_not_cover_a_linked_case(phone, checked, tmp_path):
    runtimes = [replace(checked.runtimes[0], label=f"felix@7.0.{number}") for number in range(12)]
    results = [replace(each, runtime=on) for on in runtimes for each in checked.cases[:4]]
    many = replace(checked, runtimes=tuple(runtimes), cases=tuple(results))
    phone.open(page_of(many, tmp_path), "Disputed")
    assert phone.execute_script("return scrollY") > 0
    assert is_in_view(phone, "Disputed")


def test_the_address_leads_to_the_open_case_after_another_was_closed_over_its_set_up(
    browser, many_cases
):
    wanted, other = "set/case 30 & é+=%#", "set/case 05 & é+=%#"
    browser.open(many_cases["check"])
    for key in (wanted, other, f"{other}:set-up", other):
        browser.click(f"[data-fold='{key}'] > summary")
    browser.open(many_cases["check"], browser.current_url.partition("#")[2])
    assert is_in_view(browser, wanted)


@pytest.mark.parametrize("has_clipboard", [True, False])
def test_a_button_copies_a_command_or_a_whole_block(
    browser, scanned, shop, matrix, case_folder, has_clipboard
):
    """A page that is served over plain HTTP has no navigator.clipboard."""
    for page, view, text in [
        (shop, "q=which", scanned.problems[0].findings[0].command),
        (matrix, "open=Wrong&open=Wrong:set-up", (case_folder / "Wrong.toml").read_text()),
    ]:
        browser.open(page, view)
        if not has_clipboard:
            browser.execute_script("delete Navigator.prototype.clipboard")
        browser.click("#Wrong .copy, .problem .copy")
        WebDriverWait(browser, 10, 0.05).until(lambda _: "Copied" in browser.shown(".copy"))
        assert pasted(browser).strip() == text.strip()


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_every_page_is_legible_and_shows_markup_as_text(browser, matrix, every_command, scheme):
    features = [{"name": "prefers-color-scheme", "value": scheme}]
    browser.emulate("setEmulatedMedia", features=features)
    for page in (matrix, *every_command):
        browser.open(page, "q=<img")
        background, contrast = browser.execute_script(CONTRAST)
        assert (background > 0.5) == (scheme == "light")
        assert contrast >= 4.5, page.name
        assert browser.find_elements("css selector", "[src], [href]") == []
