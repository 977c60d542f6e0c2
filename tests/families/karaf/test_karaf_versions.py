"""Ranges in Karaf's addresses, and patterns among its boot features."""

from pathlib import Path

import pytest

from karafs import add_to_boot, distribution, feature, features
from repository import Repository
from support import bundle, cli_json, write
from wholoaded.families.karaf.repositories import Repositories
from wholoaded.provision.maven import Artifact


@pytest.fixture
def mirror(tmp_path, monkeypatch):
    """For a run that has no more need of the real repository."""
    with Repository() as served:

        def use():
            monkeypatch.setenv("WHOLOADED_MAVEN_REPOSITORY", served.url)
            monkeypatch.setenv("WHOLOADED_CACHE", str(tmp_path / "cache"))
            monkeypatch.setenv("HOME", str(tmp_path))
            monkeypatch.setenv("no_proxy", "127.0.0.1")
            return served

        yield use


@pytest.mark.parametrize(
    ("written", "taken"),
    [
        ("[1.0]", "1.0"),
        ("[1.0,2.0)", "1.0.0.1"),  # The first folder has one.
        ("(1.0.0.1,2.0)", "2.0-M1"),
        ("[0.1],[3,3.5)", "3.1"),
        ("[3,)", "4-SNAPSHOT"),
        ("[5,)", "[5,)"),
    ],
)
def test_a_range_is_sought_in_each_folder_and_then_in_maven(mirror, written, taken):
    mirror().publish(Artifact("acme", "lib"), ["1.9", "3.0", "3.1"], b"jar")
    write(Path.home(), {".m2/repository/acme/lib/4-SNAPSHOT/lib-4-SNAPSHOT.jar": "jar"})
    held = {"system": ("1.0", "1.0.0.1"), "kar": ("1.5", "2.0-M1", "2.0")}
    files = {f"{at}/acme/lib/{v}/lib-{v}.jar": b"" for at, each in held.items() for v in each}
    found = Repositories(files, list(held), [], offline=False).locate(f"mvn:acme/lib/{written}")
    assert (found[0], found[1] is None) == (f"mvn:acme/lib/{taken}", taken == written)


def test_a_boot_feature_is_a_pattern_and_its_version_is_exact(tmp_path, mirror):
    home = distribution(tmp_path, boot="framework")
    served = mirror()
    needs = {"web": "", "broken": "absent", "first": "", "second": "", "other": ""}
    for name, package in needs.items():
        content = bundle(name, {"Import-Package": package} if package else {}, classes=["p.X"])
        jar = write(tmp_path, {"b.jar": content}) / "b.jar"
        served.publish(Artifact("acme", name), ["1"], jar.read_bytes())
    listed = features(
        feature("shop-web", "mvn:acme/web/1"),
        feature("shop-broken", "mvn:acme/broken/1"),
        feature("till", "mvn:acme/first/1"),
        feature("till", "mvn:acme/second/1").replace("1.0.0", "2.0.0"),
        feature("my-shop-other", "mvn:acme/other/1"),
    )
    add_to_boot(home, listed, "shop-.*", "til+/1.0")
    report = cli_json("scan", home, status=1)
    units = {"web@1.0.0", "broken@1.0.0", "first@1.0.0", "feature:shop-broken@1.0.0"}
    assert set(report["scanned"]) == units
    errors = [each for each in report["findings"] if each["severity"] == "error"]
    assert [(each["from"], each["name"]) for each in errors] == [("broken@1.0.0", "absent")]
