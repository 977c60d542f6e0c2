"""The names of jars and artifacts, and how they resemble those of their packages."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

#: Parts of a name that say nothing of which library it is.
_COMMON_WORDS = frozenset(("com", "org", "net", "io", "api", "core", "lib", "apache", "github"))
_PART = re.compile(r"\w[\w.+-]*", re.ASCII)


@dataclass(frozen=True, order=True)
class Coordinates:
    """An artifact in a Maven repository. What is not known of it is empty."""

    group: str
    name: str
    version: str = ""

    @classmethod
    def parse(cls, text: str) -> "Coordinates":
        return cls(*text.split(":"))

    def __str__(self) -> str:
        if self.group:
            return ":".join(filter(None, (self.group, self.name, self.version)))
        return self.title

    @property
    def title(self) -> str:
        return f"{self.name} {self.version}".strip()

    @property
    def is_whole(self) -> bool:
        """Whether each part is known, and is one that a repository could have."""
        return all(map(_PART.fullmatch, (self.group, self.name, self.version)))

    def at(self, version: str) -> "Coordinates":
        return Coordinates(self.group, self.name, version)


def jar_of(source: str) -> str:
    """A source without its multi-release folder."""
    return re.sub(r"!?/META-INF/versions/\d+$", "", source)


def jar_name(source: str) -> str:
    return jar_of(source).rpartition("/")[2]


def artifact(source: str) -> str:
    """A jar's name without its version."""
    return re.sub(r"(-\d+\..*|-\d+|_\d+\.\d+\.\d.*)?\.jar$", "", jar_name(source))


def version_of(source: str) -> str:
    """The version in a jar's name. Empty if it has none."""
    return jar_name(source).removeprefix(artifact(source)).removesuffix(".jar")[1:]


def closest(package: str, names: Iterable[str]) -> list[str]:
    """The artifacts or modules that share the most words with the package, if they share any."""
    scores = {name: len(_shared(package, name)) for name in names}
    best = max(scores.values(), default=0)
    return [name for name, score in scores.items() if best and score == best]


def is_named_like(package: str, group: str, name: str) -> bool:
    """Whether the package has every word of the artifact's name, or of its group's last part."""
    parts = (name, group.rpartition(".")[2])
    return any(_words(each) and _shared(each, package) == _words(each) for each in parts)


def _shared(name: str, other: str) -> set[str]:
    """The words of a name that the other has. `http` counts for `httpcore`, and the reverse."""
    theirs = _words(other)
    return {
        word
        for word in _words(name)
        if any(each.startswith(word) or word.startswith(each) for each in theirs)
    }


def _words(name: str) -> set[str]:
    return set(re.findall("[a-z][a-z0-9]{2,}", name.lower())) - _COMMON_WORDS
