"""A class that its user may not use."""

from wholoaded.diagnosis.scene import Scene
from wholoaded.messages import facts
from wholoaded.model.artifacts import jar_of
from wholoaded.model.findings import Finding, FindingKind
from wholoaded.model.problems import Cause
from wholoaded.rules.common import copies, versions
from wholoaded.rules.rule import Rule


def _closed(finding: Finding, scene: Scene) -> Cause | None:
    option = finding.option or facts.opening_option(finding.message)
    if not option:
        return None
    user = jar_of(finding.user_source or "")
    return Cause(
        f"{scene.called(user) or finding.used_by} uses what JDK {scene.survey.jdk} keeps closed",
        (user,) if user else (),
        f"Start the JVM with {option}.",
    )


RULE = Rule(
    FindingKind.INACCESSIBLE,
    "A class is closed to its user",
    "A class is not public, its module does not export it, or setAccessible is refused.",
    "Use a release of the calling code that does without it, or open it with a JVM option.",
    wording=lambda it: f"{it.user} uses what {it.holder or it.name} keeps closed",
    causes=(copies.cause, _closed, versions.cause),
)
