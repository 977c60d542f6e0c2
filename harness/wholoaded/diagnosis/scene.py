"""What a rule knows of the unit that a finding is in."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache, cached_property
from typing import TypeVar, cast

from wholoaded.contracts import Contracts
from wholoaded.contracts.identity import identify
from wholoaded.knowledge import published
from wholoaded.model.artifacts import Coordinates, jar_name, jar_of
from wholoaded.model.findings import Finding
from wholoaded.model.observation import is_provided
from wholoaded.model.problems import Culprit
from wholoaded.model.survey import Library, Survey, UnitSurvey
from wholoaded.model.versions import numbers

T = TypeVar("T")


class Scene:
    """`before` is the same unit on the old side of a diff, or in a baseline."""

    def __init__(self, survey: Survey, unit: UnitSurvey, before: "Scene | None" = None) -> None:
        self.survey = survey
        self.unit = unit
        self.before = before
        self._worked_out: dict[object, object] = {}

    def once(self, work_out: Callable[["Scene"], T]) -> T:
        """What a rule has to work out for the whole unit, and not anew for each finding."""
        if work_out not in self._worked_out:
            self._worked_out[work_out] = work_out(self)
        return cast("T", self._worked_out[work_out])

    @cached_property
    def contracts(self) -> Contracts:
        return Contracts(self.unit)

    @cached_property
    def jars(self) -> dict[str, Coordinates]:
        """By source, the user's jars and folders that the unit can see."""
        own = [each for each in self.unit.libraries if not is_provided(each.source)]
        return {each.source: identify(each) for each in own}

    def coordinates(self, source: str) -> Coordinates:
        jar = jar_of(source)
        if jar in self.jars:
            return self.jars[jar]
        elsewhere = (each for unit in self.survey.units for each in unit.libraries)
        return identify(next((each for each in elsewhere if each.source == jar), Library(jar)))

    def culprit(self, source: str) -> Culprit:
        is_gone = self.before and source not in self.jars and source in self.before.jars
        found = (self.before if self.before and is_gone else self).coordinates(source)
        return Culprit(source, str(found) if found.is_whole else None)

    def called(self, source: str) -> str:
        """A source as a sentence names it: `guava 21.0`, `JDK 17`, `tomcat@10.1.59`."""
        if source.startswith("jrt:"):
            return f"JDK {self.survey.jdk}"
        if is_provided(source):
            return self.survey.runtime.label
        found = self.coordinates(source)
        if found.version:
            return found.title
        return jar_name(source) if jar_of(source).endswith(".jar") else source

    def jar_named(self, name: str) -> str | None:
        """The source of the unit's jar of that artifact."""
        return next((source for source, each in self.jars.items() if each.name == name), None)

    def source_of(self, name: str) -> str | None:
        """The jar that this class came from, or that holds it though it does not load."""
        return self.unit.jar_with(name)

    def is_own(self, source: str) -> bool:
        """Whether it is the application's own code, which its people can edit and build."""
        return jar_of(source) in self.unit.own_code

    def family_versions(self, member: Coordinates) -> list[str]:
        """The versions here of the libraries that are released together with it, oldest first."""
        family = published.family_of(member)
        relatives = (each for each in self.jars.values() if published.family_of(each) == family)
        versions = {each.version for each in relatives if family and each.version}
        return sorted(versions, key=lambda each: (numbers(each), each))

    def was(self, source: str) -> Coordinates | None:
        """That jar on the old side, if it was another version."""
        now = self.coordinates(source)
        earlier = self.before.jar_named(now.name) if self.before else None
        old = self.before.jars[earlier] if self.before and earlier else now
        return now.at(old.version) if old.version and old.version != now.version else None


class Scenes:
    """The findings to be diagnosed, and the scene of each unit. `before` is by the new unit."""

    def __init__(
        self,
        findings: Sequence[Finding],
        survey: Survey,
        before: Mapping[str, Scene] | None = None,
    ) -> None:
        self.findings = findings
        self._survey = survey
        self._before = before or {}
        self.of = cache(self._of)

    def _of(self, unit: str) -> Scene:
        surveyed = self._survey.by_name.get(unit) or UnitSurvey(unit, -1, ())
        return Scene(self._survey, surveyed, self._before.get(unit))
