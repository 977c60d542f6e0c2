"""Findings for bundles that do not resolve, and for dynamic imports that can hide a class."""

from collections.abc import Iterator

from wholoaded.families.osgi import requirements, services
from wholoaded.families.osgi.deployment import OsgiDeployment
from wholoaded.families.osgi.requirements import Bundles
from wholoaded.families.osgi.wiring import FRAGMENT, BundleNode, bundles_in
from wholoaded.model.findings import Finding, FindingKind, Severity
from wholoaded.model.survey import Survey, UnitSurvey
from wholoaded.spi.scan_rules import ScanRules, any_class_of, undeployable


class OsgiScanRules(ScanRules[OsgiDeployment]):
    def of_deployment(self, deployment: OsgiDeployment, survey: Survey) -> Iterator[Finding]:
        """Root causes come first, and the bundles that they hold up share their cause."""
        bundles = bundles_in(survey.topology)
        roots = {key for key, bundle in bundles.items() if requirements.unmet(bundle)}
        for unit in sorted(survey.units, key=lambda each: each.node not in roots):
            if unit.failure and unit.node not in bundles:
                yield undeployable(unit, unit.failure, survey)
            elif unit.failure:
                yield from _of_bundle(unit, unit.failure.message, bundles)
        for bundle in bundles.values():
            if bundle.order == FRAGMENT and not bundle.resolved:
                yield from _of_fragment(bundle, bundles)

    def of_unit(self, unit: UnitSurvey, survey: Survey) -> Iterator[Finding]:
        bundle = survey.topology.nodes[unit.node]
        if isinstance(bundle, BundleNode):
            yield from _hidden_by_dynamic_imports(unit, bundle, survey)
            yield from services.unseen_providers(unit, bundle, survey)

    def is_optional(self, name: str, unit: UnitSurvey, survey: Survey) -> bool:
        bundle = survey.topology.nodes[unit.node]
        if not isinstance(bundle, BundleNode):
            return False
        imported = requirements.import_of(bundle, name.rpartition(".")[0])
        return imported is not None and imported.resolution == "optional"


def _hidden_by_dynamic_imports(
    unit: UnitSurvey, bundle: BundleNode, survey: Survey
) -> Iterator[Finding]:
    """The unit's own classes were asked for first. Asked for after a wire, they would lose."""
    nodes = survey.topology.nodes
    wired = {wire.package: nodes[wire.provider].label for wire in bundle.wires if wire.dynamic}
    for name in unit.held:
        if (package := name.rpartition(".")[0]) in wired:
            cause = f"A dynamic import from {wired[package]} can hide {unit.unit}'s own {package}"
            kind = FindingKind.ORDER_DEPENDENT
            yield Finding(kind, Severity.WARNING, unit.unit, name, cause, asked=name)


def _of_bundle(unit: UnitSurvey, framework_says: str, bundles: Bundles) -> Iterator[Finding]:
    conflict = (unit.unit, f"{unit.unit} has a conflict", framework_says)
    for name, cause, detail in _lacking(bundles[unit.node], bundles) or [conflict]:
        yield Finding(
            FindingKind.UNRESOLVED,
            Severity.ERROR,
            unit.unit,
            name,
            cause,
            detail,
            asked=any_class_of(unit),
            breaking=True,
        )


def _of_fragment(fragment: BundleNode, bundles: Bundles) -> Iterator[Finding]:
    unit = fragment.label.removeprefix("bundle:")
    for name, cause, _ in _lacking(fragment, bundles) or [(unit, f"{unit} has a conflict", "")]:
        detail = "A fragment, left unattached."
        yield Finding(
            FindingKind.UNRESOLVED, Severity.WARNING, unit, name, cause, detail, breaking=True
        )


def _lacking(bundle: BundleNode, bundles: Bundles) -> list[tuple[str, str, str]]:
    """What the bundle lacks, the cause of that, and the way there."""
    if unmet := requirements.unmet(bundle):
        return [
            (requirements.target(each), f"Nothing provides {requirements.lacks(each, bundles)}", "")
            for each in unmet
        ]
    for requirement, provider in requirements.blockers(bundle, bundles):
        if root := requirements.root_cause(provider, bundles):
            cause = f"Nothing provides {requirements.lacks(requirements.unmet(root)[0], bundles)}"
            way = f"Its provider, {provider.label}, is not resolved."
            return [(requirements.target(requirement), cause, way)]
    return []
