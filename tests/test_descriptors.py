"""The entry classes that a web.xml or a component's XML names, which make a miss an error."""

import pytest

from programs import bundle, classes, jar, library
from support import noted
from wholoaded.analysis.scanning.application import Application
from wholoaded.analysis.scanning.scanner import scan
from wholoaded.archives import zips

#: For each runtime: the element that names a class, and the same with a namespace's prefix.
ELEMENTS = {
    "tomcat": (
        "<listener><listener-class>{}</listener-class></listener>",
        "<n:listener><n:listener-class>\n  <![CDATA[{}]]>\n</n:listener-class></n:listener>",
    ),
    "felix": ('<implementation class="{}"/>', "<n:implementation\n  class = '{}' />"),
}
PLACES = {"tomcat": "shop.war!/WEB-INF/web.xml", "felix": "app.jar!/OSGI-INF/app.xml"}
pytestmark = pytest.mark.parametrize("runtime", ELEMENTS)


@pytest.fixture
def scanned(engines, tmp_path, runtime):
    """Scans code that is not known to run unless the descriptor names `app.UsesField`."""

    def scanned(descriptor):
        code = classes("app.UsesField") | library("new")
        if runtime == "tomcat":
            content = {"WEB-INF/web.xml": descriptor, "WEB-INF/lib/code.jar": zips.pack(code)}
            path = jar(tmp_path / "shop.war", content)
        else:
            content = code | {"OSGI-INF/app.xml": descriptor}
            path = bundle(tmp_path / "app.jar", content, Service_Component="OSGI-INF/*.xml")
        result = scan(Application(engines(runtime), [path]))[0]
        [finding] = result.findings
        assert finding.subject == "lib.Api.field: java.lang.String"
        return finding.severity, [each for each in result.notes if "Could not read" in each]

    return scanned


def element(runtime, prefixed=False):
    plain, with_prefix = ELEMENTS[runtime]
    return (with_prefix if prefixed else plain).format("app.UsesField")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_class_that_is_named_is_an_entry(scanned, runtime, encoding):
    text = f'<root xmlns="urn:some:namespace">{element(runtime)}</root>'
    assert scanned(text.encode(encoding)) == ("error", [])


def test_a_prefix_and_white_space_change_nothing(scanned, runtime):
    text = f'<n:root xmlns:n="urn:some:namespace">{element(runtime, prefixed=True)}</n:root>'
    assert scanned(text.encode()) == ("error", [])


def test_a_class_in_a_comment_is_no_entry(scanned, runtime):
    assert scanned(f"<root><!-- {element(runtime)} --></root>".encode()) == ("warning", [])


def test_a_dtd_is_not_needed(scanned, runtime, tmp_path):
    doctype = f'<!DOCTYPE root SYSTEM "{(tmp_path / "absent.dtd").as_uri()}">'
    assert scanned(f"{doctype}<root>{element(runtime)}</root>".encode()) == ("error", [])


@pytest.mark.parametrize(
    "start", ["<root>", '<?xml version="1.0" encoding="absent"?>'], ids=["unclosed", "encoding"]
)
def test_a_descriptor_that_cannot_be_read_is_noted(scanned, runtime, start):
    severity, notes = scanned(f"{start}{element(runtime)}".encode())
    assert severity == "warning"
    assert noted(notes, f"Could not read {PLACES[runtime]}: "), notes
