"""What a scan finds in bundles' descriptors and services, held against a real Felix."""

from dataclasses import dataclass

import pytest

from applications import Applications, scanned
from benchmarks import bundle_sets
from programs import bundle
from support import published
from wholoaded import Options, Runtime

FELIX = ("org.apache.felix", "org.apache.felix.framework", "7.0.5")
COMPONENTS = [
    ("org.osgi", "org.osgi.util.function", "1.2.0"),
    ("org.osgi", "org.osgi.util.promise", "1.3.0"),
    ("org.osgi", "org.osgi.service.component", "1.5.1"),
    ("org.apache.felix", "org.apache.felix.scr", "2.2.12"),
]
SPI_FLY = [
    *(("org.ow2.asm", f"asm{part}", "9.6") for part in ("", "-tree", "-analysis", "-commons")),
    ("org.ow2.asm", "asm-util", "9.6"),
    ("org.apache.aries.spifly", "org.apache.aries.spifly.dynamic.bundle", "1.3.7"),
]
READY = 'System.out.println("ready");'
SOURCES = {
    "api.Base": "public class Base {}",
    "api.Codec": "public interface Codec {}",
    "impl.Plain": "public class Plain implements api.Codec {}",
    "app.Bean": f"public class Bean extends api.Base {{ public Bean() {{ {READY} }} }}",
    "app.Late": f"public class Late {{ protected void open() {{ new api.Base(); {READY} }} }}",
    "app.Seeks": f"""import org.osgi.framework.*;
        public class Seeks implements BundleActivator {{
            public void start(BundleContext context) {{
                java.util.ServiceLoader.load(api.Codec.class).iterator().next(); {READY} }}
            public void stop(BundleContext context) {{}} }}""",
}


@dataclass
class App:
    """The bundle `app`. It prints `ready` if it works, which it does if there is no `finding`."""

    finding: str | None
    content: list
    headers: dict
    beside: list


def component(finding, name, attributes="", path="OSGI-INF/a.xml", **headers):
    text = f"""<s:component xmlns:s="http://www.osgi.org/xmlns/scr/v1.1.0" name="a" {attributes}>
        <implementation class="{name}"/></s:component>"""
    content = ["app.Bean", "app.Late", {path: text.encode()}]
    return App(finding, content, {"Service_Component": "OSGI-INF/a.xml"} | headers, COMPONENTS)


def consumer(finding, beside, **headers):
    own = {"Bundle_Activator": "app.Seeks", "Import_Package": "api,org.osgi.framework"}
    return App(finding, ["app.Seeks"], own | headers, beside)


NO_BASE = "error missing-class api.Base"
NO_DESCRIPTOR = "error bad-descriptor OSGI-INF/a.xml"
NO_CODEC = "warning no-provider api.Codec"
APPS = {
    "component": component(NO_BASE, "app.Bean"),
    "component-twin": component(None, "app.Bean", Import_Package="api"),
    "activate-method": component(NO_BASE, "app.Late", 'activate="open"'),
    "activate-method-twin": component(None, "app.Late", 'activate="open"', Import_Package="api"),
    "absent-class": component("error missing-class app.Absent", "app.Absent"),
    "absent-descriptor": component(NO_DESCRIPTOR, "app.Bean", path="a.xml", Import_Package="api"),
    "malformed-descriptor": component(NO_DESCRIPTOR, "app.Bean", "<", Import_Package="api"),
    "unseen-provider": consumer(NO_CODEC, []),
    "consumer-without-header": consumer(NO_CODEC, SPI_FLY),
    "mediated-provider": consumer(None, SPI_FLY, SPI_Consumer="*"),
}


@pytest.fixture(scope="module")
def build(tmp_path_factory):
    compiled = Applications(tmp_path_factory, SOURCES, libraries=[published(*FELIX)])

    def build(app):
        folder = tmp_path_factory.mktemp("bundles")
        api = compiled.content(["api.Base", "api.Codec"])
        provider = compiled.content(["impl.Plain", {"META-INF/services/api.Codec": b"impl.Plain"}])
        return [
            *(published(*each) for each in app.beside),
            bundle(folder / "api.jar", api, Export_Package="api"),
            bundle(folder / "supplier.jar", provider, Import_Package="api", SPI_Provider="*"),
            bundle(folder / "app.jar", compiled.content(app.content), **app.headers),
        ]

    return build


def alarms(engine, jars):
    found = (each for each in scanned(engine, jars).findings if each.severity != "info")
    return [f"{f.severity} {f.kind} {f.name}" for f in found if f.unit.startswith("app@")]


@pytest.mark.parametrize("name", APPS)
def test_a_scan_finds_what_keeps_a_bundle_from_working(engines, build, name):
    app = APPS[name]
    jars = build(app)
    assert ("ready" in bundle_sets.launch(jars).stdout.split()) == (app.finding is None)
    assert alarms(engines("felix"), jars) == ([app.finding] if app.finding else [])


@pytest.mark.parametrize(
    ("attributes", "headers", "expected"),
    [
        ('class="app.Bean"', {}, [NO_BASE]),
        ('class="app.Bean"', {"Import_Package": "api"}, []),
        ('class="app.Absent"', {}, ["error missing-class app.Absent"]),
        ('class="${type}"', {}, []),
        ('class="app.Absent"', {"Bundle_Blueprint": ""}, []),
    ],
)
def test_the_class_of_a_blueprint_bean_must_load(engines, build, attributes, headers, expected):
    beans = {"OSGI-INF/blueprint/a.xml": f"<blueprint><bean {attributes}/></blueprint>".encode()}
    jars = build(App(None, ["app.Bean", beans], headers, []))
    assert alarms(engines("felix"), jars) == expected


@pytest.mark.parametrize(
    ("app", "providers"),
    [
        (consumer(None, SPI_FLY, SPI_Consumer="*"), ["impl.Plain"]),
        (consumer(NO_CODEC, SPI_FLY), []),
    ],
)
def test_a_started_spi_fly_serves_the_question_as_it_does_the_bundle(build, app, providers):
    with Runtime("felix", Options(start=True)) as felix, felix.deploy(*build(app)) as started:
        answers = started.ask("api.Codec", "app", "service")
    assert [each.name for each in answers if not each.error] == providers
