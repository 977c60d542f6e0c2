"""What a scan finds in one family's runtimes, besides what the JVM's own rules give."""

from collections.abc import Iterator
from typing import Generic

from wholoaded import gate
from wholoaded.diagnosis.scene import Scene
from wholoaded.model.deployment import D
from wholoaded.model.findings import Effect, Finding, FindingKind
from wholoaded.model.observation import Thrown
from wholoaded.model.problems import Cause
from wholoaded.model.survey import Survey, UnitSurvey


class ScanRules(Generic[D]):
    """A family extends this where its runtime has more ways to fail."""

    def of_deployment(self, deployment: D, survey: Survey) -> Iterator[Finding]:
        """What keeps whole units from running."""
        for unit in survey.units:
            if unit.failure:
                yield undeployable(unit, unit.failure, survey)

    def of_unit(self, unit: UnitSurvey, survey: Survey) -> Iterator[Finding]:
        """What else is wrong with a unit that has a loader."""
        return iter(())

    def is_optional(self, name: str, unit: UnitSurvey, survey: Survey) -> bool:
        """Whether the unit declares that it can do without this class."""
        return False

    def is_used_by_others(self, unit: UnitSurvey, survey: Survey) -> bool:
        """Whether another unit gets classes from it, and so may run code that no entry reaches."""
        return False

    def cause(self, finding: Finding, scene: Scene) -> Cause | None:
        """The root cause and the advice, where the rules for any JVM would not give them."""
        return None


def undeployable(unit: UnitSurvey, failure: Thrown, survey: Survey) -> Finding:
    return Finding(
        FindingKind.UNDEPLOYABLE,
        gate.severity(Effect.FAILURE),
        unit.unit,
        unit.unit,
        f"{survey.runtime.kind.title()} cannot deploy {unit.unit}",
        failure.message,
        throws=failure.type,
        asked=any_class_of(unit),
        breaking=gate.breaks(Effect.FAILURE),
    )


def any_class_of(unit: UnitSurvey) -> str | None:
    """A class of its own to ask a unit for, to show that it loads nothing."""
    return unit.held[0] if unit.held else None
