"""The findings and the causes that only a webapp has."""

import re
from collections.abc import Iterator
from dataclasses import replace

from wholoaded.diagnosis.scene import Scene
from wholoaded.families.tomcat import carried
from wholoaded.families.tomcat.deployment import TomcatDeployment
from wholoaded.families.tomcat.search import RENAMED
from wholoaded.knowledge import published
from wholoaded.model.findings import Finding, FindingKind
from wholoaded.model.problems import Cause, Edit
from wholoaded.model.survey import Survey, UnitSurvey
from wholoaded.rules import webapps
from wholoaded.rules.common import copies, namespaces
from wholoaded.spi.scan_rules import ScanRules
from wholoaded.system import SCRIPTS

_CONVERTER = (
    "Or have Tomcat convert the WAR as it is: deploy it in webapps-javaee/, "
    f"or run bin/migrate{SCRIPTS[0]} on it."
)


class TomcatScanRules(ScanRules[TomcatDeployment]):
    def of_unit(self, unit: UnitSurvey, survey: Survey) -> Iterator[Finding]:
        return carried.findings(unit)

    def cause(self, finding: Finding, scene: Scene) -> Cause | None:
        ee = scene.survey.runtime.ee
        if finding.kind is FindingKind.MISSING_CLASS and _is_of_other_api(finding.name, scene):
            return namespaces.with_user(scene.once(_migration), finding.user_source, ee, scene)
        if finding.kind is FindingKind.IGNORED_ANNOTATION:
            holder = scene.source_of(finding.name)
            found = namespaces.with_user(scene.once(_migration), holder, ee, scene)
            is_own = holder and scene.is_own(holder)
            return replace(found, affected=(*found.affected, finding.name)) if is_own else found
        if finding.kind is FindingKind.MISSING_TAGLIB:
            return _missing_taglib(finding, scene)
        return None


def _is_of_other_api(name: str, scene: Scene) -> bool:
    """Whether this Tomcat has the class's API under its other name."""
    api = re.match(RENAMED, name)
    return bool(api and api[1] != scene.survey.runtime.ee and published.renamed(name))


def _migration(scene: Scene) -> Cause:
    runtime = scene.survey.runtime
    found = namespaces.plan(
        scene,
        runtime.ee,
        lambda name: _is_of_other_api(name, scene) or bool(namespaces.twin(name, scene.unit)),
    )
    old = "javax" if runtime.ee == "jakarta" else "jakarta"
    steps = found.advice.splitlines()
    if api := scene.source_of(f"{old}.servlet.Servlet"):
        steps.append(f"Leave {scene.coordinates(api)} out of the WAR: {copies.LEAVE_OUT}.")
    steps.append(_CONVERTER if runtime.ee == "jakarta" else "Or run it on Tomcat 10 or later.")
    title = f"{scene.unit.unit} is built for {old}.*, and {runtime.label} has {runtime.ee}.*"
    return replace(found, title=title, advice="\n".join(steps), key=(*found.key, scene.unit.unit))


def _missing_taglib(finding: Finding, scene: Scene) -> Cause:
    found = (each for each in scene.unit.findings if each.kind is finding.kind)
    pages = tuple(page for each in found if each.name == finding.name for page in each.affected)
    library = published.tag_library(finding.name, scene.survey.runtime.ee)
    if not library:
        return Cause(finding.cause, (), webapps.MISSING_TAGLIB.advice, affected=pages)
    return Cause(
        f"{library[0].name} is missing",
        (),
        f"Add {' and '.join(map(str, library))}.",
        affected=pages,
        edits=(Edit(add=library[0]),),
    )
