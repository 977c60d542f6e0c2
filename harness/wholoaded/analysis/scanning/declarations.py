"""Whether a jar declares that it needs a class which is missing, or that it can do without."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from wholoaded.archives import poms
from wholoaded.model.survey import Library, package_of

#: Parts of a name that say nothing of which library it is.
_COMMON_WORDS = frozenset(("com", "org", "net", "io", "api", "core", "lib", "apache", "github"))


@dataclass(frozen=True)
class Declaration:
    """`text` is a sentence that says where it is declared."""

    is_required: bool
    text: str


class Declarations:
    """What one jar's POM, module-info, manifest and code say about other libraries."""

    def __init__(self, library: Library) -> None:
        self._library = library

    def about(self, name: str) -> Declaration | None:
        """Any sign that the class is optional outweighs a sign that it is required."""
        package = package_of(name)
        found = [
            *self._by_import(package),
            *self._by_pom(package),
            *self._by_module(package),
            *self._by_probe(package),
        ]
        return min(found, key=lambda each: each.is_required, default=None)

    def _by_import(self, package: str) -> Iterator[Declaration]:
        """Tools write a mandatory import for all that code names, so only an optional one tells."""
        if package in self._optional_imports:
            yield Declaration(False, "Its manifest imports the package as optional.")

    def _by_pom(self, package: str) -> Iterator[Declaration]:
        names = [f"{each.group}.{each.name}" for each in self._dependencies]
        closest = _closest(package, names)
        for name, dependency in zip(names, self._dependencies, strict=True):
            if name in closest:
                parts = (dependency.group, dependency.name, dependency.version)
                coordinates = ":".join(filter(None, parts))
                if dependency.is_required:
                    yield Declaration(True, f"Its POM requires {coordinates}.")
                else:
                    yield Declaration(False, f"Its POM has {coordinates} as optional.")

    def _by_module(self, package: str) -> Iterator[Declaration]:
        modules = (*self._library.requires, *self._library.requires_static)
        for module in _closest(package, modules):
            if module in self._library.requires:
                yield Declaration(True, f"Its module-info requires {module}.")
            else:
                yield Declaration(False, f"Its module-info has {module} as optional.")

    def _by_probe(self, package: str) -> Iterator[Declaration]:
        for probed in self._library.probes:
            if f"{package}.".startswith(f"{package_of(probed)}."):
                yield Declaration(False, f"It tests whether {probed} is there.")

    @cached_property
    def _dependencies(self) -> list[poms.Dependency]:
        declared = (each for pom in self._library.poms for each in poms.dependencies(pom))
        return [each for each in declared if each.scope != "test"]

    @cached_property
    def _optional_imports(self) -> set[str]:
        clauses = re.findall(r'(?:[^,"]|"[^"]*")+', self._library.imports)
        optional = (each for each in clauses if re.search(r'resolution\s*:=\s*"?optional', each))
        return {part.strip() for each in optional for part in each.split(";") if "=" not in part}


def _closest(package: str, names: Iterable[str]) -> list[str]:
    """The artifacts or modules that share the most words with the package, if they share any."""
    scores = {name: _shared_words(package, name) for name in names}
    best = max(scores.values(), default=0)
    return [name for name, score in scores.items() if best and score == best]


def _shared_words(package: str, name: str) -> int:
    """A word may be the start of another, as `http` is of `httpcore`."""
    theirs = _words(name)
    return sum(1 for word in _words(package) if any(each.startswith(word) for each in theirs))


def _words(name: str) -> set[str]:
    return set(re.findall("[a-z][a-z0-9]+", name.lower())) - _COMMON_WORDS
