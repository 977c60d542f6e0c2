"""Whether a jar requires what its code uses. It works on a Survey's data alone."""

import sys
from collections.abc import Iterable
from functools import cache

from wholoaded import knowledge
from wholoaded.contracts.contract import Contract, Need
from wholoaded.contracts.hints import Hints
from wholoaded.contracts.identity import Present, identify
from wholoaded.contracts.order import is_older
from wholoaded.model.artifacts import Coordinates, jar_name, jar_of
from wholoaded.model.dependencies import Dependency
from wholoaded.model.survey import Library, UnitSurvey, package_of

_JDK_PACKAGES = ("java.", "jdk.", "sun.")


class Contracts:
    """A source may name a multi-release folder of its jar."""

    def __init__(self, unit: UnitSurvey) -> None:
        self._libraries = {each.source: each for each in unit.libraries}
        self._own = unit.own_code
        self._present = Present(unit.libraries)
        self._packages = unit.packages_by_source
        self._hints = Hints(unit, self._present)
        self._hinted = cache(self._by_hints)
        self._named_like = cache(self.named_like)

    def on_class(self, user_source: str, class_name: str) -> Contract:
        """For a class that is missing."""
        user = self._libraries.get(jar_of(user_source))
        if user is None:
            return Contract()
        for supply in user.supplies:
            if class_name in supply.classes:
                return self._of_missing(user, supply.dependency)
        if class_name not in user.unsupplied or self._needs_no_dependency(user, class_name):
            return self._hinted(user.source, package_of(class_name))
        listed = self._named_like(user.source, package_of(class_name))
        if listed and not listed.is_required:
            return self._of_missing(user, listed, may_be_too_old=False)
        return Contract(Need.OPTIONAL, text="No dependency that its POM requires has this class.")

    def on_jar(self, user_source: str, holder_source: str) -> Contract:
        """For a jar that is present. It is required if it is older than the user's POM asks."""
        user = self._libraries.get(jar_of(user_source))
        holder = self._libraries.get(jar_of(holder_source))
        if user is None or holder is None or user is holder:
            return Contract()
        listed = (*(user.dependencies or ()), *user.transitive)
        named = [each for each in listed if self._present.is_named(holder.source, each.name)]
        if not named:
            return Contract()
        exact = (each for each in named if holder.source in self._present.copies(each))
        asked = next(exact, named[0])
        here = self._present.copies(asked).get(holder.source) or identify(holder)
        is_too_old = is_older(here, asked)
        need = Need.REQUIRED if asked.is_required or is_too_old else Need.OPTIONAL
        text = f"It was built against {asked}." if asked.version else ""
        return Contract(need, asked.coordinates, is_too_old, text)

    def shown_to_have(self, user_source: str, class_name: str) -> Coordinates | None:
        """The release that has a missing class: that of the user's POM, or else of another's."""
        jars = sorted(self._libraries.values(), key=lambda each: each.source != jar_of(user_source))
        supplies = (each for jar in jars for each in jar.supplies if class_name in each.classes)
        return next((each.dependency.coordinates for each in supplies), None)

    def named_like(self, user_source: str, package: str) -> Dependency | None:
        """The user's dependency that has this package, to judge by nothing but the names."""
        user = self._libraries.get(jar_of(user_source))
        return self._hints.supplier(user, package) if user else None

    def listed_anywhere(self) -> Iterable[Dependency]:
        return (each for jar in self._libraries.values() for each in jar.dependencies or ())

    def _needs_no_dependency(self, user: Library, name: str) -> bool:
        """A POM is silent on the jar's own classes, and on those that some JDK has."""
        is_of_a_jdk = name.startswith(_JDK_PACKAGES) or knowledge.removed_api(name, sys.maxsize)
        return bool(is_of_a_jdk) or package_of(name) in self._packages.get(user.source, ())

    def _by_hints(self, source: str, package: str) -> Contract:
        user = self._libraries[source]
        hint = self._hints.about(user, package)
        if isinstance(hint, Dependency):
            return self._of_missing(user, hint, may_be_too_old=hint.is_required)
        return hint

    def _excluder(self, user: Library, asked: Dependency) -> Library | None:
        """A library whose makers take the user without that dependency, as they know they can."""
        name, excluded = identify(user).name, f"{asked.group}:{asked.name}"
        for library in (x for source, x in self._libraries.items() if source not in self._own):
            if any(x.name == name and excluded in x.exclusions for x in library.dependencies or ()):
                return library
        return None

    def _of_missing(
        self, user: Library, asked: Dependency, may_be_too_old: bool = True
    ) -> Contract:
        copies = self._present.copies(asked)
        is_too_old = may_be_too_old and any(is_older(each, asked) for each in copies.values())
        if not asked.is_required and not is_too_old:
            return Contract(
                Need.OPTIONAL, asked.coordinates, text=f"Its POM can do without {asked}."
            )
        if not copies and (other := self._excluder(user, asked)):
            text = f"{jar_name(other.source)} excludes {asked.name} from it."
            return Contract(Need.OPTIONAL, asked.coordinates, text=text)
        verb = "requires" if asked.is_required else "asks for"
        way = " through another dependency" if asked in user.transitive else ""
        lack = f", and {jar_name(min(copies))} lacks this class" if copies else ""
        text = f"Its POM {verb} {asked}{way}{lack}."
        return Contract(Need.REQUIRED, asked.coordinates, is_too_old, text)
