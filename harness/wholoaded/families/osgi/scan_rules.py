"""The findings and the causes that only bundles have."""

from collections.abc import Iterator

from wholoaded.diagnosis.scene import Scene
from wholoaded.families.osgi import (
    dynamic,
    imports,
    requirements,
    services,
    substitution,
    unresolved,
)
from wholoaded.families.osgi.deployment import OsgiDeployment
from wholoaded.families.osgi.wiring import BundleNode, jars_of
from wholoaded.model.findings import Finding, FindingKind
from wholoaded.model.problems import Cause
from wholoaded.model.survey import Survey, UnitSurvey
from wholoaded.spi.scan_rules import ScanRules


class OsgiScanRules(ScanRules[OsgiDeployment]):
    def of_deployment(self, deployment: OsgiDeployment, survey: Survey) -> Iterator[Finding]:
        yield from unresolved.findings(survey)
        yield from substitution.findings(survey, deployment.has_launcher)

    def of_unit(self, unit: UnitSurvey, survey: Survey) -> Iterator[Finding]:
        bundle = survey.topology.nodes[unit.node]
        if isinstance(bundle, BundleNode):
            yield from dynamic.hidden_classes(unit, bundle, survey)
            yield from services.unseen_providers(unit, bundle, survey)

    def is_optional(self, name: str, unit: UnitSurvey, survey: Survey) -> bool:
        bundle = survey.topology.nodes[unit.node]
        if not isinstance(bundle, BundleNode):
            return False
        imported = requirements.import_of(bundle, name.rpartition(".")[0])
        return imported is not None and imported.resolution == "optional"

    def is_used_by_others(self, unit: UnitSurvey, survey: Survey) -> bool:
        nodes = survey.topology.nodes.values()
        others = (each for each in nodes if isinstance(each, BundleNode) and each.id != unit.node)
        return any(wire.provider == unit.node for each in others for wire in each.wires)

    def cause(self, finding: Finding, scene: Scene) -> Cause | None:
        if finding.kind is FindingKind.UNRESOLVED:
            return unresolved.cause(finding, scene)
        survey = scene.survey
        bundle = survey.topology.nodes.get(scene.unit.node)
        if not isinstance(bundle, BundleNode):
            return None
        if substituted := substitution.cause(finding, scene):
            return substituted
        match finding.kind:
            case FindingKind.MISSING_CLASS:
                return imports.cause(finding, bundle, scene)
            case FindingKind.NO_PROVIDER:
                return services.cause(finding, bundle, survey)
            case FindingKind.ORDER_DEPENDENT:
                return dynamic.cause(finding, bundle, scene)
            case FindingKind.BAD_DESCRIPTOR:
                return Cause(finding.cause, jars_of(bundle), finding.advice)
        return None
