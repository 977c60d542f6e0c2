"""A runtime's files and JDK, ready to start."""

import os
from dataclasses import dataclass
from pathlib import Path

from wholoaded.model.errors import InputError
from wholoaded.provision import archives, jdks, releases
from wholoaded.provision.jdks import Jdk
from wholoaded.provision.kinds import Product
from wholoaded.provision.specs import Spec, expanded


@dataclass(frozen=True)
class Image:
    """A Docker image: where the runtime's home is in it, and the id of the user that it runs as."""

    id: str
    home: Path
    user: int


@dataclass(frozen=True)
class Installation:
    """`path` is the runtime's jar or home. A runtime that has neither has its JDK's `version`.

    With an `image`, the JDK is in it, and `path` holds a copy of a few files of its home. `notes`
    say what was ignored.
    """

    label: str
    kind: str
    version: str
    jdk: Jdk
    path: Path | None = None
    image: Image | None = None
    notes: tuple[str, ...] = ()

    @property
    def files(self) -> Path:
        """The `path` of a kind that always has one, as a Product does."""
        if self.path is None:
            raise ValueError(f"{self.label} has no jar or home")
        return self.path


def install(spec: Spec, offline: bool = False) -> Installation:
    """For any runtime but one in an image."""
    kind = spec.kind
    notes = tuple(
        f"Ignored the variable {each}. Files and --jvm-option decide what the JVM gets."
        for each in jdks.INHERITED
        if os.environ.get(each)
    )
    if spec.path and kind.version_at:
        path = archives.local(spec.path, offline)
        version = kind.version_at(path)
        jdk = _jdk(spec, version, offline)
        return Installation(spec.text, kind.name, version, jdk, path, notes=notes)
    if isinstance(kind, Product) and kind.comes_with_files and not spec.version:
        return Installation(spec.text, kind.name, kind.pinned, _jdk(spec, "", offline), notes=notes)
    if isinstance(kind, Product):
        version = releases.choose(kind, spec.version, offline)
        jdk = _jdk(spec, version, offline)
        path = releases.fetch(kind, version, offline)
        label = f"{kind.name}@{version}{spec.jdk}"
        return Installation(label, kind.name, version, jdk, path, notes=notes)
    jdk = _jdk(spec, "", offline)
    return Installation(spec.text, kind.name, jdk.version, jdk, notes=notes)


def require_possible(spec: Spec, version: str, release: int) -> None:
    if release < (oldest := spec.kind.oldest_jdk(version)):
        name = f"{spec.kind.name}@{version}" if version else spec.kind.name
        written = f"Write {spec.text.removesuffix(spec.jdk)}+jdk{oldest}."
        raise InputError(
            f"{name} cannot run on JDK {release}: it needs JDK {oldest} or later.",
            "Build the image on a newer JDK." if spec.image else written,
        )


def _jdk(spec: Spec, version: str, offline: bool) -> Jdk:
    wanted = spec.jdk.removeprefix("+jdk")
    if wanted.isdigit():
        require_possible(spec, version, int(wanted))  # Before a JDK is fetched for nothing.
        return jdks.of_release(int(wanted), offline)
    jdk = jdks.at(expanded(wanted[1:])) if wanted else jdks.default()
    require_possible(spec, version, jdk.release)
    return jdk
