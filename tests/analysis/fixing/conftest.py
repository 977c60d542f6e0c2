import pytest

from acme import Acme, pom
from repository import Repository
from wholoaded.provision.maven import Artifact

PUBLISHED = ("client:1.0", "codec:1.0", "codec:2.0", "codec:3.0", "text:1.0", "text:9.0")


@pytest.fixture(scope="module")
def acme(tmp_path_factory):
    return Acme(tmp_path_factory)


@pytest.fixture
def repository(acme, tmp_path, monkeypatch):
    with Repository() as served:
        for library in PUBLISHED:
            name, version = library.split(":")
            content = acme.jar(library, tmp_path / "published").read_bytes()
            served.publish(Artifact("com.acme", name), [version], content)
            served.files[Artifact("com.acme", name, "pom").path(version)] = pom(library).encode()
        monkeypatch.setenv("WHOLOADED_MAVEN_REPOSITORY", served.url)
        monkeypatch.setenv("WHOLOADED_CACHE", str(tmp_path / "缓存 cache"))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield served
