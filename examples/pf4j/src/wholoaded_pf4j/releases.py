"""Where PF4J comes from, and the libraries that each release needs."""

from pathlib import Path

from wholoaded import InputError
from wholoaded.spi import Artifact, Product, download, parse_manifest, read_entry, within


def version_of(jar: Path) -> str | None:
    """None unless this is PF4J's own jar."""
    headers = parse_manifest(read_entry(jar, "META-INF/MANIFEST.MF") or b"")
    if headers.get("Implementation-Title") != "PF4J":
        return None
    return headers.get("Implementation-Version")


def _version_at(jar: Path) -> str:
    if version := version_of(jar):
        return version
    raise InputError(f"{jar} is not PF4J.", "Give the jar of org.pf4j:pf4j.")


PF4J = Product(
    name="pf4j",
    artifact=Artifact("org.pf4j", "pf4j"),
    pinned="3.16.1",
    supported=">=3.8",
    version_at=_version_at,
)


def semver(release: str, offline: bool) -> Path:
    """The java-semver that this release's POM names."""
    version = "0.9.0" if within(release, "<3.11") else "0.10.2"
    return download(Artifact("com.github.zafarkhaja", "java-semver"), version, offline)


def slf4j(release: str, offline: bool) -> Path:
    """The slf4j-api that this release's POM names."""
    version = "1.7.30" if within(release, "<3.10") else "2.0.6"
    return download(Artifact("org.slf4j", "slf4j-api"), version, offline)
