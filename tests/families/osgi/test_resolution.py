"""Why a bundle does not resolve. Each fault has a twin that follows the advice, and resolves.

The faults share one framework, so each has bundles and packages with names of its own.
"""

import re
from dataclasses import dataclass, field
from functools import cache

import pytest

from applications import pom, scanned
from benchmarks import bundle_sets, inputs
from programs import bundle, classes
from support import published
from wholoaded.analysis.scanning import scanner, upgrade
from wholoaded.analysis.scanning.application import Application
from wholoaded.diagnosis.grouping import causes
from wholoaded.diagnosis.scene import Scenes
from wholoaded.engine.naming import stable
from wholoaded.model.artifacts import Coordinates
from wholoaded.model.problems import Edit

FRAMEWORKS = ["felix", "equinox"]


def made(name, exports="", imports="", content=None, **headers):
    """A bundle's content and headers. `name` is NAME or NAME@VERSION."""
    symbolic_name, _, version = name.partition("@")
    given = {"Export_Package": exports, "Import_Package": imports, "Bundle_Version": version}
    given |= {"Bundle_SymbolicName": symbolic_name} | headers
    return content or {}, {key: value for key, value in given.items() if value}


def artifact(name, version):
    text = f"groupId=com.acme\nartifactId={name}\nversion={version}\n"
    return {f"META-INF/maven/com.acme/{name}/pom.properties": text.encode()}


def dependency(name, version):
    return f"<groupId>com.acme</groupId><artifactId>{name}</artifactId><version>{version}</version>"


@dataclass
class Fault:
    """`jars` and `mended` are by file. `#` stands for a prefix that no other fault has."""

    jars: dict
    #: The jars that differ in the twin. None takes one out.
    mended: dict
    says: list
    #: The bundles that do not resolve, the root first.
    fails: list = field(default_factory=lambda: ["#app"])


TWO_VERSIONS = {
    "old": made("#lib@1.4.0", "#q;version=1.4.0"),
    "new": made("#lib@2.7.0", "#q;version=2.7.0"),
}
API = made("#api", "#p;uses:=#q", '#q;version="[1,2)"')
ATTRIBUTES = made("#lib@3.0.0", "#p;vendor=acme,#q;status=draft;mandatory:=status")
FAULTS = {
    "uses": Fault(
        TWO_VERSIONS
        | {
            "api": API,
            "app": made("#app", "#r", '#p,#q;version="[2,3)"'),
            "a-user": made("#user", "#s", "#r"),
            "a-top": made("#top", "", "#s"),
        },
        {"app": made("#app", "#r", '#p,#q;version="[1.4,2)"')},
        [
            "1. #app@0.0.0 (#app.jar) imports #q [2.0.0,3.0.0) and gets 2.7.0 from #lib@2.7.0",
            "2. #app@0.0.0 (#app.jar) imports #p and gets 0.0.0 from #api@0.0.0 (#api.jar)",
            "(#api.jar) imports #q [1.0.0,2.0.0) and gets 1.4.0 from #lib@1.4.0 (#old.jar)",
            'Change the import of #q in #app.jar to #q;version="[1.4,2)"',
        ],
        ["#app", "#top", "#user"],
    ),
    "transitive": Fault(
        TWO_VERSIONS
        | {
            "api": API,
            "other": made("#other", "#o;uses:=#q", '#q;version="[2,3)"'),
            "front": made("#front", '#f;uses:="#o,#p"', "#o,#p"),
            "app": made("#app", "", '#f,#q;version="[2,3)"'),
        },
        {"api": made("#api", "#p;uses:=#q", '#q;version="[2.7,3)"')},
        ["(#front.jar), and that uses #p", 'in #api.jar to #q;version="[2.7,3)"'],
    ),
    "required": Fault(
        TWO_VERSIONS
        | {
            "api": made("#api", "#p;uses:=#q", Require_Bundle='#lib;bundle-version="[1,2)"'),
            "facade": made("#facade", Require_Bundle="#lib;bundle-version=2;visibility:=reexport"),
            "app": made("#app", "", "#p", Require_Bundle="#facade"),
        },
        {"app": made("#app", "", '#p,#q;version="[1.4,2)"', Require_Bundle="#facade")},
        [
            "requires the bundle #facade and gets #q 2.7.0 from #lib@2.7.0",
            "requires the bundle #lib [1.0.0,2.0.0) and gets #q 1.4.0",
            'Add #q;version="[1.4,2)" to the Import-Package of #app.jar',
        ],
    ),
    "embedded": Fault(
        {
            "lib": made("#lib", "#q;version=1.16"),
            "api": made("#api", "#p;uses:=#q,#q"),
            "app": made("#app", "", "#p,#q;version=1.15"),
        },
        {"api": made("#api", "#p;uses:=#q", '#q;version="[1.16,2)"')},
        ["(#api.jar) exports its own #q", 'Have #api.jar import #q;version="[1.16,2)"'],
    ),
    "own": Fault(
        TWO_VERSIONS | {"api": API, "app": made("#app", "#q;version=5", "#p")},
        {"app": made("#app", "", '#p,#q;version="[1.4,2)"')},
        ["1. #app@0.0.0 (#app.jar) exports its own #q 5.0.0", "Have #app.jar import"],
    ),
    "system": Fault(
        {
            "lib": made("#lib", "javax.script;version=9.1"),
            "api": made("#api", "#p;uses:=javax.script", 'javax.script;version="[0,1)"'),
            "app": made("#app", "", "#p,javax.script;version=9"),
        },
        {"app": made("#app", "", "#p,javax.script;bundle-symbolic-name=system.bundle")},
        ["from the system bundle", "to javax.script;bundle-symbolic-name=system.bundle"],
    ),
    "circle": Fault(
        TWO_VERSIONS
        | {
            "api": API,
            "a-peer": made("#peer", "#s", "#r"),
            "app": made("#app", "#r", '#s,#p,#q;version="[2,3)"'),
        },
        {"app": made("#app", "#r", '#s,#p,#q;version="[1.4,2)"')},
        ["Uses conflict: #app@0.0.0"],
        ["#app", "#peer"],
    ),
    "unexplained": Fault(
        TWO_VERSIONS
        | {
            "api": made("#api", "", '#q;version="[1,2)"', Provide_Capability="#c;uses:=#q"),
            "app": made("#app", "", '#q;version="[2,3)"', Require_Capability="#c"),
        },
        {"app": made("#app", "", '#q;version="[1,2)"', Require_Capability="#c")},
        ["cannot tell why", "#lib@1.4.0", "#lib@2.7.0"],
    ),
    "attribute": Fault(
        {"lib": ATTRIBUTES, "app": made("#app", "", "#p;vendor=other")},
        {"app": made("#app", "", "#p;vendor=acme")},
        ["with vendor=acme where other is asked for", "write vendor=acme for #p"],
    ),
    "mandatory": Fault(
        {"lib": ATTRIBUTES, "app": made("#app", "", "#q")},
        {"app": made("#app", "", "#q;status=draft")},
        ["only to those that ask for status=draft", "add status=draft for #q"],
    ),
    "exporter": Fault(
        {"lib": ATTRIBUTES, "app": made("#app", "", "#p;bundle-symbolic-name=x;bundle-version=4")},
        {"app": made("#app", "", "#p;bundle-symbolic-name=#lib")},
        ["write bundle-symbolic-name=#lib and drop bundle-version", "outside 4.0.0 or later"],
    ),
    "range": Fault(
        {
            "lib": made(
                "#lib@1.4.0", "#q;version=1.4,#p;version=1.4", "", artifact("lib", "1.4.0")
            ),
            "app": made("#app", "", '#p;#q;#q.later;version="[2.1,3)"'),
        },
        {"lib": made("#lib@2.1.0", "#p;#q;#q.later;version=2.1")},
        ["needs a later #lib than 1.4.0", "(#lib.jar) exports 1.4.0", "Use com.acme:lib:2.1.0"],
    ),
    "unversioned": Fault(
        {"app": made("#app", "", 'javax.xml.stream;version="[1,2)"')},
        {"app": made("#app", "", "javax.xml.stream")},
        ["javax.xml.stream;version=1.0.0 to org.osgi.framework.system.packages.extra"],
    ),
    "bundlerange": Fault(
        {"lib": ATTRIBUTES, "app": made("#app", Require_Bundle='#lib;bundle-version="[1,2)"')},
        {"app": made("#app", Require_Bundle='#lib;bundle-version="[3.0,4)"')},
        [
            "an earlier #lib than 3.0.0",
            'bundle-version="[3.0,4)" in the Require-Bundle of #app.jar',
        ],
    ),
    "substituted": Fault(
        {
            "new": made("#recent", "#p;version=2"),
            "old": made("#vintage", "#p;version=1", '#p;version="[2,3)"'),
            "app": made("#app", "", '#p;version="[1,2)"'),
        },
        {"old": made("#vintage", "#p;version=1")},
        ["#vintage@0.0.0 drops its export of #p", "from #recent", "Import-Package of #old.jar"],
    ),
    "singleton": Fault(
        {
            "new": made("#app@2.0.0", Bundle_SymbolicName="#app;singleton:=true"),
            "old": made("#app@1.0.0", Bundle_SymbolicName="#app;singleton:=true"),
        },
        {"old": None},
        ["#app is a singleton", "#old.jar", "#new.jar"],
    ),
    "capability": Fault(
        {
            "lib": made("#lib", Provide_Capability="#c;#c=web;version:Version=1"),
            "app": made("#app", Require_Capability='#c;filter:="(&(#c=web)(version>=2))"'),
        },
        {"lib": made("#lib", Provide_Capability="#c;#c=web;version:Version=2")},
        ["capability #c=web", "(version>=2)", "(#lib.jar) provides #c=web, version=1.0.0"],
    ),
    "ee": Fault(
        {
            "app": made(
                "#app", Require_Capability='osgi.ee;filter:="(&(osgi.ee=JavaSE)(version=98))"'
            )
        },
        {
            "app": made(
                "#app", Require_Capability='osgi.ee;filter:="(&(osgi.ee=JavaSE)(version=1.8))"'
            )
        },
        ["needs Java 98", "Run on JDK 98 or later"],
    ),
    "environment": Fault(
        {"app": made("#app", Bundle_RequiredExecutionEnvironment="JavaSE-99")},
        {"app": made("#app", Bundle_RequiredExecutionEnvironment="JavaSE-1.8")},
        ["needs Java 99"],
    ),
    "absent": Fault(
        {
            "app": made(
                "#app", "", "com.acme.gears,com.acme.gears.spi", pom(dependency("gears", "3.1"))
            ),
            "second": made("#second", "", "com.acme.gears.io"),
        },
        {"gears": made("#gears", "com.acme.gears,com.acme.gears.spi,com.acme.gears.io")},
        [
            "gears is missing",
            "Add com.acme:gears:3.1, or another bundle that exports com.acme.gears.",
        ],
        ["#app", "#second"],
    ),
    "nameless": Fault(
        {"app": made("#app", "", '#p;#q;version="[1,2)"')},
        {"lib": made("#lib", "#p;#q;version=1")},
        ["No bundle exports #p, #q", "in the range [1.0.0,2.0.0)"],
    ),
    "private": Fault(
        {"lib": made("#lib", "", "", classes("lib.Token")), "app": made("#app", "", "lib")},
        {"lib": made("#lib", "lib", "", classes("lib.Token"))},
        ["Add lib to the Export-Package of #lib.jar"],
    ),
    "dropped": Fault(
        {"app": made("#app", "", "javax.xml.bind,javax.xml.bind.annotation")},
        {"lib": made("#lib", "javax.xml.bind,javax.xml.bind.annotation")},
        ["JDK 11 dropped", "javax.xml.bind:jaxb-api:2.3.1"],
    ),
    "host": Fault(
        {"app": made("#app", Fragment_Host="#host")},
        {"host": made("#host")},
        ["The host #host is missing"],
    ),
    "crowd": Fault(
        {f"lib{n}": made(f"#lib{n}", f"#p;version=1.{n}") for n in range(12)}
        | {"app": made("#app", "", "#p;version=2")},
        {"app": made("#app", "", '#p;version="[1.11,2)"')},
        ["(#lib11.jar) exports 1.11.0", "9 more do not fit either"],
    ),
}


def write(folder, jars, prefix=""):
    for file, (content, headers) in ((k, each) for k, each in jars.items() if each):
        named = {key: value.replace("#", prefix) for key, value in headers.items()}
        bundle(folder / f"{prefix}{file}.jar", content, **named)
    return folder


@pytest.fixture(scope="module")
def folders(tmp_path_factory):
    broken, mended = (tmp_path_factory.mktemp(each) for each in ("broken", "mended"))
    for name, fault in FAULTS.items():
        write(broken, fault.jars, f"{name}_")
        write(mended, fault.jars | fault.mended, f"{name}_")
    return broken, mended


@pytest.fixture(scope="module")
def reports(engines, folders):
    return cache(lambda framework: scanned(engines(framework), [folders[0]]))


def problem_of(report, name):
    (problem,) = (each for each in report.problems if each.units[0].startswith(f"{name}_"))
    return problem


def text_of(problem):
    return "\n".join((problem.title, *problem.details, problem.findings[0].detail, problem.advice))


@pytest.mark.parametrize("name", FAULTS)
@pytest.mark.parametrize("framework", FRAMEWORKS)
def test_a_fault_is_one_problem_with_its_cause_and_a_way_out(reports, framework, name):
    problem, fault, prefix = problem_of(reports(framework), name), FAULTS[name], f"{name}_"
    for words in fault.says:
        assert words.replace("#", prefix) in text_of(problem)
    failing = [each.partition("@")[0].replace(prefix, "#") for each in problem.units]
    assert failing == fault.fails
    assert problem.culprits


@pytest.mark.parametrize("framework", FRAMEWORKS)
def test_the_advice_mends_every_fault(engines, folders, framework):
    assert scanned(engines(framework), [folders[1]]).problems == ()


@pytest.mark.parametrize("framework", FRAMEWORKS)
def test_no_message_has_a_probing_class_or_a_bundle_id(reports, framework):
    report = reports(framework)
    assert not re.search(
        r"java\.lang\.Object|\[\d+\]|\(R \d", repr((report.findings, report.problems))
    )


@pytest.mark.parametrize("framework", FRAMEWORKS)
def test_which_gives_the_reason_and_the_advice_of_a_scan(running, reports, folders, framework):
    with running(framework).deploy(folders[0]) as app:
        for name, unit in [("uses", "top"), ("substituted", "app"), ("absent", "app")]:
            problem = problem_of(reports(framework), name)
            explanation = app.load("any.Name", f"{name}_{unit}").explanation
            assert all(
                each.strip() in explanation.reason for each in (problem.title, *problem.details)
            )
            assert explanation.advice == " ".join(problem.advice.splitlines())
        assert "unexplained_lib@2.7.0" in app.load("any.Name", "unexplained_app").error.message


@pytest.mark.whole
@pytest.mark.parametrize("framework", FRAMEWORKS)
def test_a_long_chain_is_one_problem_and_does_not_time_out(engines, tmp_path, framework):
    chain = {f"b{n:03}": made(f"b{n}", f"p{n};uses:=p{n + 1}", f"p{n + 1}") for n in range(300)}
    (problem,) = scanned(engines(framework), [write(tmp_path, chain)]).problems
    assert (problem.title, len(problem.units)) == ("No bundle exports p300", 300)


def test_a_change_of_jars_is_offered_as_an_edit(engines, folders):
    application = Application(engines("felix"), [folders[0]])
    survey, rule = application.survey(), application.engine.family.scan_rules.cause
    found = causes(Scenes(scanner.findings(application, survey), survey), rule)
    edits = {finding.unit.partition("_")[0]: cause.edits for finding, cause in found.items()}
    assert edits["absent"] == (Edit(add=Coordinates("com.acme", "gears", "3.1")),)
    later = Coordinates("com.acme", "lib", "2.1.0")
    assert edits["range"] == (Edit(f"{folders[0].name}/range_lib.jar", later),)
    assert [(bool(each.remove), each.add) for each in edits["singleton"]] == [(True, None)] * 2


GEARS = made("gears@2.0.0", "p;q;version=2", "", artifact("gears", "2.0.0"))
USERS = {
    "app": made("app", "r", 'p;q;version="[2,3)"', classes("lib.Token")),
    "top": made("top", "", "r"),
}


@pytest.mark.parametrize(
    ("now", "title", "advice"),
    [
        (None, "gears@2.0.0 is gone", "Put com.acme:gears:2.0.0 back."),
        (
            made("gears@1.0.0", "p;q;version=1"),
            "gears@1.0.0 does not",
            "Go back to com.acme:gears:2.0.0.",
        ),
        (
            made("gears@2.1.0", "p;version=2.1"),
            "gears@2.1.0 lacks exports",
            "add q to the Export-Package",
        ),
    ],
)
def test_a_diff_blames_the_provider_that_changed(engines, tmp_path, now, title, advice):
    old, new = (
        Application(engines("felix"), [write(tmp_path / side, USERS | {"gears": gears})])
        for side, gears in (("old", GEARS), ("new", now))
    )
    (problem,) = upgrade.diff(old, new).problems
    assert problem.title.startswith(title) and advice in problem.advice
    assert [each.source for each in problem.culprits] == [f"{'new' if now else 'old'}/gears.jar"]
    assert problem.units == ("app@0.0.0", "top@0.0.0")


def test_a_baseline_tells_which_bundle_is_gone(engines, tmp_path):
    old = Application(engines("felix"), [write(tmp_path / "old", USERS | {"gears-2.0": GEARS})])
    new = Application(engines("felix"), [write(tmp_path / "new", USERS)])
    (problem,) = scanner.scan(new, baseline=scanner.scan(old)[1])[0].problems
    assert problem.title.startswith("gears@2.0.0 is gone") and "gears-2.0.jar" in problem.advice


def test_a_published_bundles_pom_names_what_is_absent(engines):
    group = "com.fasterxml.jackson.core"
    jars = [published(group, f"jackson-{each}", "2.17.2") for each in ("annotations", "databind")]
    (problem,) = scanned(engines("felix"), jars).problems
    assert problem.advice.startswith(f"Add {group}:jackson-core:2.17.2,")
    assert [each.coordinates for each in problem.culprits] == [f"{group}:jackson-databind:2.17.2"]


@pytest.mark.whole
def test_a_plain_felix_agrees_on_which_bundles_fail(reports, folders):
    broken, mended = (
        [j for j in sorted(each.iterdir()) if j.name != "host_app.jar"] for each in folders
    )
    inactive = bundle_sets.launch(broken).stdout.rpartition("Not active:")[2]
    errors = (each for each in reports("felix").findings if each.severity == "error")
    assert set(re.findall(r"(\w+) \[\d", inactive)) == {f.unit.partition("@")[0] for f in errors}
    assert bundle_sets.launch(mended).returncode == 0


@pytest.mark.whole
def test_the_unresolved_bundles_of_karaf_are_under_three_roots(engines):
    problems = scanned(engines("felix"), [inputs.karaf()]).problems
    found = [[f for f in each.findings if f.kind == "unresolved"] for each in problems]
    assert len({f.unit for each in found for f in each}) == 11
    assert len({each[0].unit for each in found if each}) == 3


def test_a_version_is_not_taken_for_an_identity_hash():
    assert stable("json@20240303.0.0 in Loader@1b6d3586.") == "json@20240303.0.0 in Loader."
