"""What is said of the launcher's loader, and of a launcher that fails."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import ClassVar

from wholoaded.diagnosis.scene import Scene
from wholoaded.families.boot.deployment import BootDeployment
from wholoaded.model.findings import Finding, FindingKind
from wholoaded.model.problems import Cause
from wholoaded.model.survey import Survey
from wholoaded.model.topology import Copy, Node
from wholoaded.reasons.search import Loss, Place, Search
from wholoaded.spi.scan_rules import ScanRules, undeployable

#: By what the launcher's error says.
_REMEDIES = {
    "UnsupportedClassVersionError": "Spring Boot 3 and 4 need JDK 17 or later: --on boot+jdk17.",
    "Start-Class": "Set the main class in the build, so that the manifest gets a Start-Class.",
    "compressed": "Store the nested jars without compression, as the build plugins do.",
}


class BootSearch(Search):
    reasons: ClassVar[Mapping[str, str]] = {
        **Search.reasons,
        "launcher-path": (
            "The launcher's path is any loader.path, the application's classes, and then the "
            "nested jars: in the archive's order, or once it is unpacked in that of classpath.idx."
        ),
    }

    def walk(self, node: Node) -> Iterator[Place]:
        for place in super().walk(node):
            is_launched = place.node is node and node.label == "boot"
            yield replace(place, rule="launcher-path") if is_launched else place

    def off_path(self, copy: Copy) -> Loss:
        why = f"{copy.root} is compressed, or in a folder where the launcher does not look"
        advice = "Store that jar in the archive's lib folder, without compression."
        return Loss("off-class-path", why, advice, 1)


class BootScanRules(ScanRules[BootDeployment]):
    def of_deployment(self, deployment: BootDeployment, survey: Survey) -> Iterator[Finding]:
        name = deployment.names.get(deployment.archive, deployment.archive)
        for unit in survey.units:
            if unit.failure:
                found = undeployable(unit, unit.failure, survey)
                yield replace(found, cause=f"The launcher of {name} fails", sources=(name,))

    def cause(self, finding: Finding, scene: Scene) -> Cause | None:
        if finding.kind is not FindingKind.UNDEPLOYABLE:
            return None
        # A launcher that does give a loader refuses nothing but a compressed jar.
        said = scene.unit.failure.message if scene.unit.failure else "compressed"
        advice = next((_REMEDIES[each] for each in _REMEDIES if each in said), None)
        return Cause(finding.cause, finding.sources, advice) if advice else None
