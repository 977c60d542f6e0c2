"""What every runtime promises, whatever its search order."""

import hashlib
import re
import tempfile
from dataclasses import dataclass, replace

import pytest

from wholoaded import Bundle, Jar, Loader, Plugin, Setup, Webapp
from wholoaded.api import Runtime
from wholoaded.archives.building import fixture
from wholoaded.model.errors import InputError, RunError
from wholoaded.model.steps import VIAS


@dataclass(frozen=True)
class Subject:
    """A runtime with one unit, and what the contract calls that unit's parts."""

    name: str
    table: str
    key: str
    empty: Jar
    unit: str
    loader: str
    source: str
    #: Whether the unit's code finds its own classes through the thread's context loader.
    own_context: bool = True

    def setup(self, texts=None, **content):
        texts = texts or {}
        files = {
            "webapps": {f"WEB-INF/classes/{path}": text for path, text in texts.items()},
            "plugins": {"texts.jar": Jar(files=texts)},
        }.get(self.table, texts)
        return Setup(**{self.table: {self.key: replace(self.empty, files=files, **content)}})


BUNDLE = ("bundles", "a", Bundle(), "a@0.0.0", "bundle:a@0.0.0", "a.jar")
SUBJECTS = [
    Subject("felix", *BUNDLE, own_context=False),
    Subject("equinox", *BUNDLE),
    Subject("tomcat", "webapps", "/a", Webapp(), "/a", "webapp:/a", "a.war!/WEB-INF/classes"),
    Subject(
        "datax",
        "plugins",
        "reader/a",
        Plugin(),
        "reader/a",
        "plugin:reader/a",
        "datax/plugin/reader/a/own.jar",
    ),
    Subject("jvm", "loaders", "a", Loader(), "a", "custom:a", "a.jar", own_context=False),
]
CONTENT = {
    "classes": [
        "p.Own",
        "p.Orphan extends q.Absent",
        "p.Impossible extends java.lang.String",
        "interface p.Service",
        "p.First implements p.Service",
        "p.Second implements p.Service",
    ],
    "compiled": ["notes.Notes"],
    "texts": {"META-INF/services/p.Service": "p.First\np.Second\n"},
}


@pytest.fixture(scope="module", params=SUBJECTS, ids=lambda subject: subject.name)
def subject(request):
    return request.param


@pytest.fixture(scope="module")
def app(subject, running):
    with running(subject.name).deploy(subject.setup(**CONTENT)) as deployed:
        yield deployed


@pytest.fixture
def ask(app, subject):
    def only_answer(name, via="load"):
        [seen] = app.ask(name, subject.unit, via)
        assert (seen.name, seen.unit, seen.via) == (name, subject.unit, via)
        return seen

    return only_answer


def test_the_runtime_says_what_it_is(app, subject):
    assert app.runtime.kind == subject.name
    assert re.fullmatch(r"\d+(\.\d+)*", app.runtime.jdk)
    assert subject.unit in app.units


@pytest.mark.parametrize(
    ("name", "via"), [("p.Own", "load"), ("p.Own", "for-name"), ("p/Own.class", "resource")]
)
def test_a_unit_defines_its_own_class(ask, subject, name, via):
    seen = ask(name, via)
    assert (seen.loader, seen.source, seen.error) == (subject.loader, subject.source, None)


@pytest.mark.parametrize("via", ["load", "for-name", "context"])
def test_the_jdk_defines_its_own_classes(ask, via):
    seen = ask("java.lang.String", via)
    assert (seen.loader, seen.source) == ("bootstrap", "jrt:/java.base")


def test_the_context_loader_is_the_one_that_the_runtime_sets(ask, subject):
    assert ask("p.Own", "context").loader == (subject.loader if subject.own_context else None)


def test_a_service_gives_one_observation_for_each_provider(app, subject):
    seen = app.ask("p.Service", subject.unit, "service")
    assert [(each.name, each.service, each.loader, each.source) for each in seen] == [
        (provider, "p.Service", subject.loader, subject.source)
        for provider in ("p.First", "p.Second")
    ]


@pytest.mark.parametrize(
    ("name", "via", "error"),
    [
        ("p.Absent", "load", "java.lang.ClassNotFoundException"),
        ("p.Absent", "for-name", "java.lang.ClassNotFoundException"),
        ("p.Absent", "context", "java.lang.ClassNotFoundException"),
        ("p/absent.txt", "resource", "not-found"),
        ("p.Own", "service", "not-found"),
        ("p.Orphan", "load", "java.lang.NoClassDefFoundError"),
    ],
)
def test_a_miss_has_an_error_and_no_origin(ask, name, via, error):
    seen = ask(name, via)
    assert (seen.error.type, seen.loader, seen.source, seen.sha256) == (error, None, None, None)


@pytest.mark.parametrize(
    ("name", "via"), [("notes.Notes", "load"), ("notes/Notes.class", "resource")]
)
def test_sha256_is_that_of_the_class_file(ask, name, via):
    built = fixture("parts")["notes/Notes.class"]
    assert ask(name, via).sha256 == hashlib.sha256(built).hexdigest()


def test_an_unknown_unit_is_refused_with_the_known_ones(app, ask, subject):
    with pytest.raises(InputError, match=f"nobody.*{re.escape(subject.unit)}"):
        app.ask("p.Own", "nobody")
    assert ask("p.Own").loader == subject.loader


def test_each_deployment_has_fresh_loaders(running, subject):
    hashes = set()
    for declaration in ("p.Own", "interface p.Own"):
        with running(subject.name).deploy(subject.setup(classes=[declaration])) as app:
            assert app.ask("p.Own", subject.unit, "loaded")[0].loader is None
            hashes.add(app.ask("p.Own", subject.unit)[0].sha256)
            assert app.ask("p.Own", subject.unit, "loaded")[0].loader == subject.loader
    assert len(hashes) == 2


def test_answers_hold_nothing_of_one_run(running, subject):
    def answers(runtime):
        with runtime.deploy(subject.setup(**CONTENT)) as app:
            names = ("p.Own", "p.Absent", "p.Orphan", "p.Impossible", "p.Service", "p/Own.class")
            return [app.ask(name, subject.unit, via) for name in names for via in VIAS], app.notes

    with Runtime(subject.name) as another:
        first, second = answers(running(subject.name)), answers(another)
    assert first == second
    assert tempfile.gettempdir() not in repr(first)
    assert not re.search(r"@[0-9a-f]{5,8}\b", repr(first))


def test_a_closed_deployment_or_runtime_answers_nothing(subject):
    with Runtime(subject.name) as runtime, runtime.deploy(subject.setup()) as app:
        pass
    with pytest.raises(RunError, match="Deploy again"):
        app.ask("java.lang.String", subject.unit)
    with pytest.raises(RunError, match="has been closed"):
        runtime.deploy(subject.setup())
