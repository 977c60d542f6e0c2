"""What a wish for other jars comes to: those jars, or in a project what its tool resolves."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from wholoaded.knowledge import published
from wholoaded.model import artifacts
from wholoaded.model.artifacts import Coordinates, jar_name
from wholoaded.model.errors import RunError
from wholoaded.model.fixes import Swap
from wholoaded.model.survey import Survey
from wholoaded.model.versions import numbers
from wholoaded.projects import maven as poms
from wholoaded.projects.editing import Edited, Editor
from wholoaded.projects.project import ClassPaths, Project, Resolved
from wholoaded.projects.texts import Texts
from wholoaded.provision import maven
from wholoaded.provision.libraries import Libraries

#: Swaps that only make sense together.
Step = tuple[Swap, ...]
#: From how many pins of one family a BOM is the better way.
_WORTH_A_BOM = 3


@dataclass(frozen=True)
class Plan:
    """All that is changed, counted from the user's files."""

    swaps: tuple[Swap, ...] = ()
    #: Without them, the jars are changed and no build file is.
    texts: Texts | None = None
    words: tuple[str, ...] = ()
    class_paths: ClassPaths = field(default_factory=dict)

    @property
    def summary(self) -> str:
        return ", ".join(self.words or map(str, self.swaps))

    @property
    def known(self) -> dict[str, Coordinates]:
        """By the name of its file, each jar whose coordinates are certain."""
        resolved = (each for jars in self.class_paths.values() for each in jars)
        found = {each.file.name: each.coordinates for each in resolved}
        return found | {each.jar.name: each.new for each in self.swaps if each.jar and each.new}


class Planner:
    def __init__(self, project: Project | None, survey: Survey, libraries: Libraries) -> None:
        self._project = project if project and project.class_paths else None
        self._sources = sorted({x.source for unit in survey.units for x in unit.libraries})
        self._libraries = libraries

    @property
    def unchanged(self) -> Plan:
        if not self._project:
            return Plan()
        return Plan(texts=Texts(), class_paths=self._project.class_paths)

    def after(self, plan: Plan, step: Step) -> Plan | None:
        """None if a jar cannot be had, or the project would no longer resolve."""
        files = [self._libraries.file(each.new) if each.new else None for each in step]
        if any(each.new and not file for each, file in zip(step, files, strict=True)):
            return None
        if self._project and plan.texts and not self._is_locked:
            own = self._project.own
            archive = next((x for x in own if step[0].place.startswith(f"{x.name}!")), own[0])
            draft = _Draft(self._project, archive, plan, self._libraries)
            if draft.fulfils(step):
                return self._with_swaps(draft.plan)
            if draft.has_failed:
                return None
        swaps = list(plan.swaps)
        for swap, file in zip(step, files, strict=True):
            earlier = next((each for each in swaps if swap.old and each.new == swap.old), None)
            swaps = [each for each in swaps if each is not earlier]
            swaps.append(replace(earlier or swap, new=swap.new, jar=file))
        changing = tuple(each for each in swaps if each.old != each.new)
        return Plan(changing, class_paths=plan.class_paths)

    def with_texts(self, texts: Texts, words: str) -> Plan | None:
        try:
            resolve = self._project and self._project.resolve
            return self._with_swaps(Plan((), texts, (words,), resolve(texts))) if resolve else None
        except RunError:
            return None

    @property
    def _is_locked(self) -> bool:
        """Gradle refuses any other version until its lock file is written anew."""
        modules = self._project.built.modules.values() if self._project else ()
        return any((each / "gradle.lockfile").exists() for each in modules)

    def _with_swaps(self, plan: Plan) -> Plan:
        assert self._project
        swaps = (self._swaps(archive, plan.class_paths) for archive in self._project.own)
        return replace(plan, swaps=tuple(dict.fromkeys(each for found in swaps for each in found)))

    def _swaps(self, archive: Path, class_paths: ClassPaths) -> Iterator[Swap]:
        """A jar that the build resolves and does not pack, such as a starter, stays out."""
        assert self._project
        inside = [each for each in self._sources if each.startswith(f"{archive.name}!")]
        places = {jar_name(each): each for each in inside or self._sources}
        old = {each.key: each for each in self._project.jars_of(archive)}
        new = {each.key: each for each in class_paths[self._project.built.modules[archive]]}
        for key in (*old, *(key for key in new if key not in old)):
            was, now = old.get(key), new.get(key)
            if was and was.file.name in places and (not now or now.file.name != was.file.name):
                gone = Swap(places[was.file.name], was.coordinates)
                yield replace(gone, new=now.coordinates, jar=now.file) if now else gone
            elif now and not was and now.file.suffix == ".jar":
                yield Swap(min(inside, default=archive.name), None, now.coordinates, now.file)


class _Draft:
    """Edits one module's build files, and resolves them after each edit."""

    def __init__(self, project: Project, archive: Path, plan: Plan, libraries: Libraries) -> None:
        self.plan = plan
        #: Whether some edit did not resolve.
        self.has_failed = False
        self._project = project
        self._archive = archive
        self._module = project.built.modules[archive]
        self._libraries = libraries

    def fulfils(self, step: Step) -> bool:
        """False if no edit was found that has this effect."""
        others = [each for each in step if not each.is_of_version]
        return (
            self._versions([each.new for each in step if each.new and each.is_of_version])
            and all(self._without(each.old) for each in others if each.old)
            and all(self._with(each.new) for each in others if each.new)
        )

    def _versions(self, wanted: Sequence[Coordinates]) -> bool:
        """What is declared comes first, then a parent's property, then a BOM, and last a pin."""
        before = {each: jar.coordinates for each in wanted if (jar := self._jar(each))}
        is_lower = any(numbers(new.version) < numbers(old.version) for new, old in before.items())

        def left() -> list[Coordinates]:
            here = ((each, self._jar(each)) for each in before)
            return [x for x, jar in here if jar and not _will_do(jar.coordinates, x, is_lower)]

        moves = [(old, new.version) for new, old in before.items()]
        self._edit(self._editor.declared_versions(moves, lambda it: bool(self._libraries.pom(it))))
        if left():
            self._edit(self._editor.properties(self._inherited(left())), lambda: not left())
        if len(left()) >= _WORTH_A_BOM and (bom := self._bom(left()[0])):
            declared = self._editor.declared_versions([(bom.at(""), bom.version)])
            self._edit(
                declared or self._editor.pins([bom], is_lower, is_bom=True), lambda: not left()
            )
        if left():
            self._edit(self._editor.pins(left(), is_lower, is_bom=False))
        return (bool(before) or not wanted) and not left()

    def _with(self, library: Coordinates) -> bool:
        if not self._jar(library):
            self._edit(self._editor.without_exclusions(library), lambda: bool(self._jar(library)))
        if not self._jar(library):
            self._edit(self._editor.dependency(library))
        return bool(self._jar(library))

    def _without(self, library: Coordinates) -> bool:
        """Once it is excluded from one dependency, another may bring it."""
        roots: list[Coordinates | None] = []
        while (jar := self._jar(library)) and (root := next(iter(jar.chain), None)) not in roots:
            roots.append(root)
            self._edit(self._editor.without(library, root))
        return not jar

    def _edit(self, edited: Edited | None, works: Callable[[], bool] = lambda: True) -> None:
        """An edit is dropped if it does not resolve, or does not work."""
        before = self.plan
        if edited and self._project.resolve:
            texts, words = edited
            try:
                self.plan = Plan((), texts, (*before.words, *words), self._project.resolve(texts))
            except RunError:
                self.has_failed = True
                return
            if not works():
                self.plan = before

    @property
    def _editor(self) -> Editor:
        return Editor(self._archive, self._module, self.plan.texts or Texts())

    def _jar(self, library: Coordinates) -> Resolved | None:
        jars = self.plan.class_paths[self._module]
        return next((each for each in jars if each.coordinates.at("") == library.at("")), None)

    def _inherited(self, wanted: Sequence[Coordinates]) -> dict[str, str]:
        """By the property that seems to give each its version, as Spring Boot's parent has them."""
        if self._archive.parent.name != "target":
            return {}
        properties = maven.model(self._module / poms.POM, offline=True).properties
        found: dict[str, str] = {}
        for each in wanted:
            has = jar.coordinates.version if (jar := self._jar(each)) else None
            fitting = (k for k, v in properties.items() if v == has and k.endswith(".version"))
            names = artifacts.closest(f"{each.group}.{each.name}", fitting)
            found |= dict.fromkeys(sorted(names, key=len)[:1], each.version)
        return found

    def _bom(self, member: Coordinates) -> Coordinates | None:
        family = published.family_of(member)
        bom = Coordinates.parse(family.bom).at(member.version) if family and family.bom else None
        return bom if bom and self._libraries.pom(bom) else None


def _will_do(here: Coordinates, wanted: Coordinates, is_lower: bool) -> bool:
    return here == wanted or (not is_lower and numbers(here.version) > numbers(wanted.version))
