"""All that is known of one kind of finding."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple

from wholoaded.diagnosis.scene import Scene
from wholoaded.model.artifacts import jar_of
from wholoaded.model.deployment import Deployment
from wholoaded.model.findings import Finding, Severity
from wholoaded.model.observation import is_provided
from wholoaded.model.problems import Cause

#: Gives None for a finding that has another sort of cause.
Diagnosis = Callable[[Finding, Scene], Cause | None]


class Parties(NamedTuple):
    """`user` is the source of the code that fails, and `holder` that of the class `name`."""

    severity: Severity
    name: str
    user: str
    holder: str | None


@dataclass(frozen=True)
class Rule:
    """The manual shows the `meaning`. The `advice` holds where no cause says more."""

    kind: str
    title: str
    meaning: str
    advice: str
    #: Finds them in one unit, unless the probe, a family or a run does.
    check: Callable[[Scene, Deployment], Iterable[Finding]] | None = None
    #: For a fault that the probe has found, or that was thrown.
    wording: Callable[[Parties], str] | None = None
    #: The first that fits counts.
    causes: tuple[Diagnosis, ...] = ()

    def cause(self, finding: Finding, scene: Scene) -> Cause:
        if found := next(filter(None, (each(finding, scene) for each in self.causes)), None):
            return found
        sources = finding.sources or (scene.source_of(finding.name) or finding.user_source,)
        culprits = tuple(jar_of(each) for each in sources if each and not is_provided(each))
        return Cause(finding.cause, culprits, finding.advice or self.advice)
