"""An argument of the wrong type is named, whichever function of the API gets it."""

import re
from pathlib import PurePath

import pytest

from support import write
from wholoaded import Bundle, InputError, Jar, Options, Runtime, Setup, check, diff, scan


@pytest.fixture(scope="module")
def felix(running):
    return running("felix")


@pytest.fixture(scope="module")
def app(felix):
    with felix.deploy(Setup(bundles={"a": Bundle(classes=["p.X"])})) as deployed:
        yield deployed


@pytest.mark.parametrize(
    ("call", "complaint"),
    [
        (lambda: scan(["a.jar", "b.jar"]), "Give each path as an argument of its own"),
        (lambda: scan("a.jar", on=["felix"]), "on takes str or None, and not ['felix']"),
        (lambda: scan("a.jar", jobs="2"), "jobs takes int"),
        (lambda: scan("a.jar", options={"offline": True}), "options takes Options or None"),
        (lambda: diff("a.jar", new_paths=[1]), "new_paths[0] takes Path or str"),
        (lambda: check(keyword=1), "keyword takes str"),
        (lambda: Runtime(None), "name takes str, and not None"),
        (lambda: Options(timeout="5"), "timeout takes a number"),
        (lambda: Options(properties=["a=b"]), "properties takes a dict"),
        (lambda: Options(exclude=None), "exclude takes a list"),
    ],
)
def test_a_function_names_the_argument(call, complaint):
    with pytest.raises(InputError, match=re.escape(complaint)) as refused:
        call()
    assert isinstance(refused.value, TypeError)


@pytest.mark.parametrize(
    ("what", "complaint"),
    [
        (Bundle(), "what takes BaseSetup or Path or str"),
        (Setup(bundles=[Bundle()]), "bundles takes a dict"),
        (Setup(bundles={"a": Jar()}), "bundles['a'] takes Bundle"),
        (Setup(bundles={"a": Bundle(headers={"V": 1})}), "bundles['a'].headers['V'] takes str"),
        (
            Setup(files={"a": Jar(files={"b": 1})}),
            "files['a'].files['b'] takes str or bytes or Jar",
        ),
    ],
)
def test_a_setup_names_the_place(felix, what, complaint):
    with pytest.raises(InputError, match=re.escape(complaint)):
        felix.deploy(what)


def test_every_method_of_an_app_refuses_an_object_and_the_app_goes_on(app):
    for method in (getattr(app, name) for name in dir(app) if name[0] != "_" and name != "close"):
        if callable(method):
            count = 2 if method.__name__ in ("update", "write") else 1
            with pytest.raises(InputError, match="and not <object"):
                method(*[object()] * count)
    assert app.load("p.X").loader == "bundle:a@0.0.0"


def test_what_is_as_good_is_taken(felix, tmp_path):
    options = Options(properties={"port": 80}, exclude={"a"}, offline=1, timeout=5)
    assert options.properties == {"port": "80"}
    write(tmp_path, {"a.jar": Jar(headers={"Bundle-SymbolicName": "a"}, classes=["p.X"])})
    with felix.deploy(PurePath(tmp_path, "a.jar")) as app:
        assert app.load("p.X", via=None).source == "a.jar"
