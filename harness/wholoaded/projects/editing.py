"""Writes a change of dependencies into a module's build files, in the way that a person would."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from wholoaded.knowledge import published
from wholoaded.model.artifacts import Coordinates
from wholoaded.projects import gradle, maven, xml
from wholoaded.projects.build_files import LIBRARIES, BuildFiles
from wholoaded.projects.mentions import Mention, Role
from wholoaded.projects.texts import Replacement, Texts

#: The changed texts, and what was done in a few words each.
Edited = tuple[Texts, list[str]]


class Editor:
    """Each method gives None if it has nothing to change. Only resolving shows what came of it."""

    def __init__(self, archive: Path, module: Path, texts: Texts) -> None:
        self._files = BuildFiles(archive, texts)
        self._texts = texts
        self._is_maven = self._files.is_maven
        names = (maven.POM,) if self._is_maven else gradle.SCRIPTS
        scripts = (module.resolve() / each for each in names)
        self._own = next(filter(Path.is_file, scripts), None)

    def declared_versions(
        self,
        moves: Sequence[tuple[Coordinates, str]],
        is_published: Callable[[Coordinates], bool] = lambda release: True,
    ) -> Edited | None:
        """Those of each library and of its family: a dependency, a property, a BOM or a parent."""
        changes: dict[Mention, str] = {}
        for old, version in moves:
            given = (each for each in self._files.mentions(*LIBRARIES) if each.library.version)
            found = [
                each
                for each in given
                if _is_same(each, old)
                or (
                    _moves_with(each, old)
                    and (_is_a_plugin(each) or is_published(each.library.at(version)))
                )
            ]
            changes |= dict.fromkeys(found or self._files.properties_for(old), version)
        by_place = {each.at: each for each in reversed(changes)}.values()
        return self._edited(
            [(each.at, changes[each]) for each in by_place],
            [f"set {self._called(each)} to {changes[each]}" for each in reversed(by_place)],
        )

    def properties(self, values: dict[str, str]) -> Edited | None:
        """Overrides those of a published parent."""
        if not self._is_maven or not self._own or not values:
            return None
        words = [f"set the property {name} to {value}" for name, value in values.items()]
        return self._edited([maven.with_properties(self._own, values, self._texts)], words)

    def pins(
        self, libraries: Sequence[Coordinates], is_strict: bool, is_bom: bool
    ) -> Edited | None:
        """Gives libraries that others bring in a version of the project's own."""
        if not self._own:
            return None
        if self._is_maven:
            new = maven.with_managed(self._own, libraries, self._texts, is_bom)
        else:
            lines = [gradle.dependency(each, is_strict, is_bom) for each in libraries]
            new = gradle.with_dependencies(self._own, lines, self._texts)
        return self._edited([new], [f"{'import' if is_bom else 'pin'} {x}" for x in libraries])

    def without_exclusions(self, library: Coordinates) -> Edited | None:
        found = self._files.exclusions_of(library)
        return self._edited(self._deleted(found), [f"stop excluding {library.at('')}"])

    def dependency(self, library: Coordinates) -> Edited | None:
        """Not of one that is there in another scope, which is for its people to decide."""
        named = (each for each in self._files.mentions(Role.DEPENDENCY) if _is_same(each, library))
        if not self._own or any(each.whole and each.whole.file == self._own for each in named):
            return None
        if self._is_maven:
            new = maven.with_dependencies(self._own, [library], self._texts)
        else:
            new = gradle.with_dependencies(self._own, [gradle.dependency(library)], self._texts)
        return self._edited([new], [f"add {library}"])

    def without(self, library: Coordinates, root: Coordinates | None) -> Edited | None:
        """`root` is the declared dependency that brings it, unless it is declared itself."""
        declared = [
            x for x in self._files.mentions(Role.DEPENDENCY) if _is_same(x, root or library)
        ]
        if not root and (deleted := self._deleted(declared)):
            return self._edited(deleted, [f"remove {library.at('')}"])
        new = []
        if self._is_maven and root:
            new = [maven.with_exclusion(each, library, self._texts) for each in declared[:1]]
        elif self._own and not self._is_maven:
            statement = gradle.exclusion(library, self._own.name)
            new = [gradle.with_statement(self._own, statement, self._texts)]
        return self._edited(new, [f"exclude {library.at('')}"])

    def _called(self, mention: Mention) -> str:
        variables = (each for each in self._files.mentions(Role.VERSION) if each.at == mention.at)
        named = next(variables, mention)
        return named.library.group if _is_a_plugin(named) else named.library.name

    def _deleted(self, mentions: Sequence[Mention]) -> list[Replacement]:
        return [(self._texts.with_its_line(each.whole), "") for each in mentions if each.whole]

    def _edited(self, replacements: Sequence[Replacement], words: list[str]) -> Edited | None:
        is_placed = all(span.end for span, _ in replacements)
        texts = self._texts.with_all(replacements) if is_placed else self._texts
        return None if texts == self._texts else (texts, words)


def by_hand(
    added: Sequence[tuple[Coordinates, bool]], removed: Sequence[Coordinates], file: str
) -> Iterator[str]:
    """The lines for a build file of that name. A library comes with whether it is lowered."""
    if file == maven.POM:
        for each in removed:
            yield "<!-- Delete its dependency, or add this to the one that brings it. -->"
            yield from xml.lines(maven.exclusion(each))
        yield from (line for each, _ in added for line in xml.lines(maven.dependency(each)))
    else:
        yield from (gradle.exclusion(each, file) for each in removed)
        yield from (f"dependencies {{ {gradle.dependency(*each)} }}" for each in added)


def _is_same(mention: Mention, library: Coordinates) -> bool:
    return mention.library.at("") == library.at("")


def _is_a_plugin(mention: Mention) -> bool:
    return mention.library.name.endswith(".gradle.plugin")


def _moves_with(mention: Mention, library: Coordinates) -> bool:
    """A BOM's or a parent's version may have a further part, as 2.13.4.20221013 has."""
    version = mention.library.version
    is_in_step = version == library.version or version.startswith(f"{library.version}.2")
    return is_in_step and published.are_related(mention.library, library)
