"""The changes that may clear one error, the likeliest first."""

from collections.abc import Iterable, Iterator
from itertools import chain

from wholoaded import knowledge
from wholoaded.analysis.fixing.plans import Step
from wholoaded.analysis.fixing.releases import Releases
from wholoaded.analysis.fixing.suppliers import Suppliers
from wholoaded.archives import classfiles, zips
from wholoaded.diagnosis.scene import Scene
from wholoaded.knowledge import published
from wholoaded.model.artifacts import Coordinates, jar_of
from wholoaded.model.findings import Finding, FindingKind
from wholoaded.model.fixes import Swap
from wholoaded.model.problems import Cause, Edit
from wholoaded.model.survey import package_of
from wholoaded.model.versions import numbers
from wholoaded.provision.libraries import Libraries
from wholoaded.rules.common import namespaces

#: How many earlier releases of a jar are fetched, in search of one for this JDK.
_EARLIER = 6


class Candidates:
    def __init__(self, scene: Scene, libraries: Libraries, suppliers: Suppliers) -> None:
        self._scene = scene
        self._libraries = libraries
        self._suppliers = suppliers
        self._releases = Releases(libraries)

    def of(self, error: Finding, cause: Cause) -> Iterator[Step]:
        api = knowledge.removed_api(error.name, self._scene.survey.jdk)
        if api and api.artifacts:  # Its implementation is looked for by name, so no scan misses it.
            additions = self._suppliers.with_dependencies(map(Coordinates.parse, api.artifacts))
            yield tuple(map(self._putting, additions))
        as_it_was = self._as_they_were(cause)
        # No later release of anything else makes up for one that has been lowered.
        yield tuple(each for each in as_it_was if not each.lowers)
        yield from map(
            self._with_its_family, chain(map(self._swap, cause.edits), self._by_kind(error, cause))
        )
        yield tuple(each for each in as_it_was if each.lowers)

    def _with_its_family(self, swap: Swap) -> Step:
        """With the jars that are in step with it, as far as they have that release too."""
        step = [swap]
        for source in self._scene.jars if swap.is_of_version else ():
            assert swap.old and swap.new
            if source == swap.place or self._scene.coordinates(source).version != swap.old.version:
                continue
            jar = self._suppliers.identified(source)
            new = jar.at(swap.new.version)
            is_other = jar.name != swap.old.name and not self._scene.is_own(source)
            if is_other and published.are_related(jar, swap.old) and self._libraries.file(new):
                step.append(Swap(source, jar, new))
        return tuple(step)

    def _as_they_were(self, cause: Cause) -> list[Swap]:
        """The culprits and their families, in the versions of the old side."""
        changed = {each: was for each in self._scene.jars if (was := self._scene.was(each))}
        jars = {each: self._suppliers.identified(each) for each in changed}
        culprits = [jars[each] for each in cause.culprits if each in jars]
        return [
            Swap(source, jar, jar.at(changed[source].version))
            for source, jar in jars.items()
            if any(published.are_related(jar, each) for each in culprits)
        ]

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
        user = jar_of(error.user_source or "")
        holders = [each for each in culprits if each != user]
        yield from self._supplying(entry, package_of(name))
        for source in culprits:
            later = self._later(source)
            yield from (s for s in later if s.new and self._suppliers.has(s.new, entry))
        for holder in holders if user in self._scene.jars else ():
            yield from self._adapting(user, holder)

    def _for_mismatch(self, error: Finding, culprits: list[str]) -> Iterator[Swap]:
        user, holder = (jar_of(each or "") for each in (error.user_source, error.holder))
        others = (each for each in dict.fromkeys((holder, *culprits)) if each in self._scene.jars)
        holders = [each for each in others if each != user]
        for source in holders:
            jar = self._suppliers.identified(source)
            wanted = jar.at(self._suppliers.wanted_by(user, jar.name))
            yield from self._replacing(source, (self._suppliers.best(jar), wanted))
            if user in self._scene.jars:
                yield from self._adapting(user, source)
            if not self._is_ahead(source, user):
                yield from self._later(source)
        if user in self._scene.jars and not holders:
            yield from self._later(user)

    def _adapting(self, user: str, holder: str) -> Iterator[Swap]:
        """Later releases of the jar that fails, unless the other jar is too old for it already."""
        jar, other = map(self._suppliers.identified, (user, holder))
        wanted = self._suppliers.wanted_by(user, other.name)
        is_too_old = self._scene.contracts.on_jar(user, holder).is_too_old
        if self._scene.is_own(user) or is_too_old or numbers(wanted) > numbers(other.version):
            return
        if published.are_related(jar, other) and numbers(jar.version) < numbers(other.version):
            yield from self._replacing(user, [jar.at(other.version)])
        yield from self._replacing(user, self._releases.built_for(jar, other))
        yield from self._later(user)

    def _is_ahead(self, holder: str, user: str) -> bool:
        """Whether it is already later than the release that the user was built against."""
        jar, was = self._suppliers.identified(holder), self._scene.was(holder)
        wanted = self._suppliers.wanted_by(user, jar.name) or (was.version if was else "")
        return bool(wanted) and numbers(jar.version) > numbers(wanted)

    def _supplying(self, prefix: str, package: str) -> Iterator[Swap]:
        swaps = map(self._putting, self._suppliers.with_entry(prefix, package))
        return (each for each in swaps if each.old or not self._would_clash(each.new))

    def _would_clash(self, library: Coordinates | None) -> bool:
        """Whether most of its classes are here already, as with another packaging of a library."""
        entries = self._suppliers.entries(library) if library else ()
        names = {each[:-6].replace("/", ".") for each in entries if each.endswith(".class")}
        return 2 * len(names.intersection(self._scene.unit.held)) > len(names)

    def _whatever_is_absent(self) -> Iterator[Swap]:
        """Where no class is named. A jar is passed over if another has its classes."""
        for each in map(self._suppliers.best, self._suppliers.absent()):
            classes = (name for name in self._suppliers.entries(each) if name.endswith(".class"))
            packages = {name.rpartition("/")[0].replace("/", ".") for name in classes}
            if packages and packages.isdisjoint(self._scene.unit.packages):
                yield self._putting(each)

    def _later(self, source: str) -> Iterator[Swap]:
        return self._replacing(source, self._releases.newest(self._suppliers.identified(source)))

    def _for_this_jdk(self, source: str, name: str) -> Iterator[Swap]:
        jar = self._suppliers.identified(source)
        for earlier in self._releases.earlier(jar)[:_EARLIER]:
            file = self._libraries.file(earlier)
            content = zips.read(file, f"{name.replace('.', '/')}.class") if file else None
            if content and classfiles.release(content) <= self._scene.survey.jdk:
                yield from self._replacing(source, [earlier])

    def _replacing(self, source: str, others: Iterable[Coordinates]) -> Iterator[Swap]:
        jar = self._suppliers.identified(source)
        return (Swap(source, jar, each) for each in others if each.is_whole and each != jar)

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
        old = self._suppliers.identified(edit.remove or "")
        new = edit.add if not edit.add or edit.add.group else old.at(edit.add.version)
        return Swap(edit.remove or "", old, new)
