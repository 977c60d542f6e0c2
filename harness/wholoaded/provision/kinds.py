"""Where the files of one kind of runtime come from."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from wholoaded.model.versions import within
from wholoaded.provision.maven import Artifact


@dataclass(frozen=True, kw_only=True)
class ImageLayout:
    """How a Docker image holds a runtime."""

    #: The variable that names the runtime's home.
    home_variable: str
    #: What the harness reads of that home.
    files: Sequence[str]
    #: Gives those of the image's variables that the runtime's own script would act on.
    ignored: Callable[[Mapping[str, str]], list[str]]
    #: What to do about an image that is laid out otherwise.
    hint: str


@dataclass(frozen=True, kw_only=True, eq=False)
class Kind:
    """What stands before the `@` in a runtime's name."""

    name: str
    #: For `wholoaded runtimes`, where there are no releases to list.
    summary: str = ""
    #: Gives the version of a local jar or home, or raises InputError. Without it, none is taken.
    version_at: Callable[[Path], str] | None = None
    #: For ranges of releases, the oldest JDK that runs them. The first that matches counts.
    oldest_jdks: Mapping[str, int] = field(default_factory=dict)
    image: ImageLayout | None = None

    def oldest_jdk(self, version: str) -> int:
        return next((jdk for ranges, jdk in self.oldest_jdks.items() if within(version, ranges)), 8)


@dataclass(frozen=True)
class Distribution:
    """A release that is an archive of a home, and not a single jar."""

    #: Puts the home in the archive's folder, in the archive's place. False if it is damaged.
    unpack: Callable[[Path], bool]
    #: A jar that every whole home has.
    main_jar: str


@dataclass(frozen=True, kw_only=True, eq=False)
class Product(Kind):
    """A kind whose releases are in the Maven repository."""

    artifact: Artifact
    pinned: str
    #: The range that the cases are written for. Other releases are still tried.
    supported: str
    #: How many numbers name a series of releases: two for 10.0 and 10.1.
    series_length: int = 1
    distribution: Distribution | None = None
    #: A user's files may hold the runtime itself. Its bare name then fetches nothing: the
    #: Installation has the pinned version and no path, and the host fetches that if it needs it.
    comes_with_files: bool = False
