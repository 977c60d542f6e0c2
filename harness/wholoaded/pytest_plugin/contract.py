"""What every runtime promises, whatever its search order. A family's tests extend `Contract`."""

import hashlib
import re
import tempfile
from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import ClassVar

import pytest

from wholoaded import App, InputError, Jar, Observation, RunError, Runtime
from wholoaded.spi import BaseSetup, tree

__all__ = ["Contract"]

_VIAS = ("load", "for-name", "context", "resource", "service")
_CONTENT = Jar(
    classes=[
        "p.Own",
        "p.Orphan extends q.Absent",
        "p.Impossible extends java.lang.String",
        "interface p.Service",
        "p.First implements p.Service",
        "p.Second implements p.Service",
    ],
    compiled=["notes.Notes"],
    files={"META-INF/services/p.Service": "p.First\np.Second\n"},
)


class Contract(ABC):
    """A subclass named Test... says how one runtime deploys one unit, and inherits the tests."""

    #: The runtime's name, without a version.
    kind: ClassVar[str]
    #: What the unit of `one_unit`, its loader and the source of its classes are called.
    unit: ClassVar[str]
    loader: ClassVar[str]
    source: ClassVar[str]
    #: Whether the unit's code finds its own classes through the thread's context loader.
    own_context: ClassVar[bool] = True

    @classmethod
    @abstractmethod
    def one_unit(cls, content: Jar) -> BaseSetup:
        """A setup whose unit has the `classes`, `compiled` and `files` of `content` on its path."""

    @pytest.fixture(scope="class")
    @classmethod
    def runtime(cls) -> Iterator[Runtime]:
        with Runtime(cls.kind) as runtime:
            yield runtime

    @pytest.fixture(scope="class")
    @classmethod
    def app(cls, runtime: Runtime) -> Iterator[App]:
        with runtime.deploy(cls.one_unit(_CONTENT)) as app:
            yield app

    def ask(self, app: App, name: str, via: str = "load") -> Observation:
        """The only answer."""
        [seen] = app.ask(name, self.unit, via)
        assert (seen.name, seen.unit, seen.via) == (name, self.unit, via)
        return seen

    def test_the_runtime_says_what_it_is(self, app: App) -> None:
        assert app.runtime.kind == self.kind
        assert re.fullmatch(r"\d+(\.\d+)*", app.runtime.jdk)
        assert self.unit in app.units

    @pytest.mark.parametrize(
        ("name", "via"), [("p.Own", "load"), ("p.Own", "for-name"), ("p/Own.class", "resource")]
    )
    def test_a_unit_defines_its_own_class(self, app: App, name: str, via: str) -> None:
        seen = self.ask(app, name, via)
        assert (seen.loader, seen.source, seen.error) == (self.loader, self.source, None)

    @pytest.mark.parametrize("via", ["load", "for-name", "context"])
    def test_the_jdk_defines_its_own_classes(self, app: App, via: str) -> None:
        seen = self.ask(app, "java.lang.String", via)
        assert (seen.loader, seen.source) == ("bootstrap", "jrt:/java.base")

    def test_the_context_loader_is_the_one_that_the_runtime_sets(self, app: App) -> None:
        expected = self.loader if self.own_context else None
        assert self.ask(app, "p.Own", "context").loader == expected

    def test_a_service_gives_one_observation_for_each_provider(self, app: App) -> None:
        seen = app.ask("p.Service", self.unit, "service")
        assert [(each.name, each.service, each.loader, each.source) for each in seen] == [
            (provider, "p.Service", self.loader, self.source)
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
    def test_a_miss_has_an_error_and_no_origin(
        self, app: App, name: str, via: str, error: str
    ) -> None:
        seen = self.ask(app, name, via)
        assert seen.error is not None
        assert (seen.error.type, seen.loader, seen.source, seen.sha256) == (error, None, None, None)

    @pytest.mark.parametrize(
        ("name", "via"), [("notes.Notes", "load"), ("notes/Notes.class", "resource")]
    )
    def test_sha256_is_that_of_the_class_file(self, app: App, name: str, via: str) -> None:
        built = tree({"classes/": _CONTENT})["classes/notes/Notes.class"]
        assert self.ask(app, name, via).sha256 == hashlib.sha256(built).hexdigest()

    def test_every_answer_is_explained(self, app: App) -> None:
        assert [each for each in self._answers(app) if each.rule in (None, "unexplained")] == []

    def test_an_unknown_unit_is_refused_with_the_known_ones(self, app: App) -> None:
        with pytest.raises(InputError, match=f"nobody.*{re.escape(self.unit)}"):
            app.ask("p.Own", "nobody")
        assert self.ask(app, "p.Own").loader == self.loader

    def test_each_deployment_has_fresh_loaders(self, runtime: Runtime) -> None:
        hashes = set()
        for declaration in ("p.Own", "interface p.Own"):
            with runtime.deploy(self.one_unit(Jar(classes=[declaration]))) as app:
                assert self.ask(app, "p.Own", "loaded").loader is None
                hashes.add(self.ask(app, "p.Own").sha256)
                assert self.ask(app, "p.Own", "loaded").loader == self.loader
        assert len(hashes) == 2

    def test_answers_hold_nothing_of_one_run(self, runtime: Runtime) -> None:
        runs = []
        with Runtime(self.kind) as another:
            for each in (runtime, another):
                with each.deploy(self.one_unit(_CONTENT)) as app:
                    runs.append((self._answers(app), app.notes))
        first, second = runs
        assert first == second
        assert tempfile.gettempdir() not in repr(first)
        assert not re.search(r"@[0-9a-f]{5,8}\b", repr(first))

    def test_a_closed_deployment_or_runtime_answers_nothing(self) -> None:
        with Runtime(self.kind) as runtime, runtime.deploy(self.one_unit(Jar())) as app:
            pass
        with pytest.raises(RunError, match="Deploy again"):
            app.ask("java.lang.String", self.unit)
        with pytest.raises(RunError, match="has been closed"):
            runtime.deploy(self.one_unit(Jar()))

    def _answers(self, app: App) -> list[Observation]:
        names = ("p.Own", "p.Absent", "p.Orphan", "p.Impossible", "p.Service", "p/Own.class")
        return [seen for name in names for via in _VIAS for seen in app.ask(name, self.unit, via)]
