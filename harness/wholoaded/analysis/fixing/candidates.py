"""The changes that may clear one error, the likeliest first."""

from collections.abc import Iterable, Iterator

from wholoaded import knowledge
from wholoaded.analysis.fixing.suppliers import Suppliers
from wholoaded.archives import classfiles, zips
from wholoaded.diagnosis.scene import Scene
from wholoaded.model.artifacts import Coordinates, jar_of
from wholoaded.model.findings import Finding, FindingKind
from wholoaded.model.fixes import Swap
from wholoaded.model.problems import Cause, Edit
from wholoaded.model.survey import package_of
from wholoaded.model.versions import numbers
from wholoaded.provision.libraries import Libraries
from wholoaded.rules.common import namespaces

#: Swaps that only make sense together.
Step = tuple[Swap, ...]
#: How many earlier releases of a jar are fetched, in search of one for this JDK.
_EARLIER = 6


class Candidates:
    def __init__(self, scene: Scene, libraries: Libraries, suppliers: Suppliers) -> None:
        self._scene = scene
        self._libraries = libraries
        self._suppliers = suppliers

    def of(self, error: Finding, cause: Cause) -> Iterator[Step]:
        api = knowledge.removed_api(error.name, self._scene.survey.jdk)
        if api and api.artifacts:  # Its implementation is looked for by name, so no scan misses it.
            additions = self._suppliers.with_dependencies(map(Coordinates.parse, api.artifacts))
            yield tuple(map(self._putting, additions))
        yield from ((self._swap(each),) for each in cause.edits)
        yield from ((each,) for each in self._by_kind(error, cause))

    def _by_kind(self, error: Finding, cause: Cause) -> Iterator[Swap]:
        culprits = [each for each in cause.culprits if each in self._scene.jars]
        if error.kind is FindingKind.UNSUPPORTED_VERSION:
            yield from (swap for each in culprits for swap in self._for_this_jdk(each, error.name))
        elif error.kind is FindingKind.UNRESOLVED:
            yield from self._supplying(error.name.replace(".", "/") + "/", error.name)
        elif error.kind in (FindingKind.MISSING_CLASS, FindingKind.BAD_PROVIDER):
            yield from self._for_missing_class(error, cause, culprits)
        elif error.is_failed_run:
            yield from self._whatever_is_absent()
        else:
            yield from self._for_mismatch(error, culprits)

    def _for_missing_class(
        self, error: Finding, cause: Cause, culprits: list[str]
    ) -> Iterator[Swap]:
        name = error.asked if error.kind is FindingKind.BAD_PROVIDER and error.asked else error.name
        entry = f"{name.replace('.', '/')}.class"
        if cause.key[:1] == namespaces.KEY:
            # With the other namespace's API the code would link, and still never be called.
            yield from (swap for source in culprits for swap in self._later(source))
            return
        yield from self._supplying(entry, package_of(name))
        for source in culprits:
            later = self._later(source)
            yield from (s for s in later if s.new and self._suppliers.has(s.new, entry))

    def _for_mismatch(self, error: Finding, culprits: list[str]) -> Iterator[Swap]:
        user, holder = (jar_of(each or "") for each in (error.user_source, error.holder))
        jars = [
            each for each in dict.fromkeys((holder, *culprits, user)) if each in self._scene.jars
        ]
        for source in jars:
            jar = self._suppliers.identified(source)
            wanted = jar.at(self._suppliers.wanted_by(user, jar.name))
            yield from self._replacing(source, (self._suppliers.best(jar), wanted))
        for source in jars:
            yield from self._later(source)

    def _supplying(self, prefix: str, package: str) -> Iterator[Swap]:
        return map(self._putting, self._suppliers.with_entry(prefix, package))

    def _whatever_is_absent(self) -> Iterator[Swap]:
        """Where no class is named. A jar is passed over if another has its classes."""
        for each in map(self._suppliers.best, self._suppliers.absent()):
            classes = (name for name in self._suppliers.entries(each) if name.endswith(".class"))
            packages = {name.rpartition("/")[0].replace("/", ".") for name in classes}
            if packages and packages.isdisjoint(self._scene.unit.packages):
                yield self._putting(each)

    def _later(self, source: str) -> Iterator[Swap]:
        """The newest release of its minor version, of its major version, and of all."""
        jar = self._suppliers.identified(source)
        has = numbers(jar.version)
        later = [each for each in self._libraries.versions(jar.at("")) if numbers(each) > has]
        lines = ([v for v in later if numbers(v)[:length] == has[:length]] for length in (2, 1, 0))
        return self._replacing(source, (jar.at(each[-1]) for each in lines if each))

    def _for_this_jdk(self, source: str, name: str) -> Iterator[Swap]:
        jar = self._suppliers.identified(source)
        versions = self._libraries.versions(jar.at(""))
        lines = {numbers(v)[:2]: v for v in versions if numbers(v) < numbers(jar.version)}
        majors = {line[0]: version for line, version in lines.items()}
        # The minor versions just before it, and then the last of each major one.
        nearest = [*list(lines.values())[-2:][::-1], *reversed(majors.values())]
        for earlier in map(jar.at, list(dict.fromkeys(nearest))[:_EARLIER]):
            file = self._libraries.file(earlier)
            content = zips.read(file, f"{name.replace('.', '/')}.class") if file else None
            if content and classfiles.release(content) <= self._scene.survey.jdk:
                yield from self._replacing(source, [earlier])

    def _replacing(self, source: str, others: Iterable[Coordinates]) -> Iterator[Swap]:
        return (Swap(source, self._suppliers.identified(source), each) for each in others)

    def _putting(self, library: Coordinates) -> Swap:
        """In the place of another version, or else beside the unit's own code."""
        if here := self._scene.jar_named(library.name):
            return Swap(here, self._suppliers.identified(here), library)
        node = self._scene.survey.topology.nodes.get(self._scene.unit.node)
        path = (each.source for each in node.roots if not each.off_path) if node else ()
        return Swap(min(path, default=""), None, library)

    def _swap(self, edit: Edit) -> Swap:
        if edit.add and not edit.remove:
            return self._putting(self._suppliers.best(edit.add))
        return Swap(edit.remove or "", self._suppliers.identified(edit.remove or ""), edit.add)
