"""Dynamic imports that can hide a bundle's own classes."""

from collections.abc import Iterator

from wholoaded import gate
from wholoaded.diagnosis.scene import Scene
from wholoaded.families.osgi.wiring import BundleNode, jars_of
from wholoaded.model.findings import Effect, Finding, FindingKind
from wholoaded.model.problems import Cause
from wholoaded.model.survey import Survey, UnitSurvey, package_of


def hidden_classes(unit: UnitSurvey, bundle: BundleNode, survey: Survey) -> Iterator[Finding]:
    """The unit's own classes were asked for first. Asked for after a wire, they would lose."""
    wired = _wired(bundle, survey)
    for name in unit.held:
        if (package := package_of(name)) in wired:
            title = f"A dynamic import from {wired[package]} can hide {unit.unit}'s own {package}"
            kind = FindingKind.ORDER_DEPENDENT
            yield Finding(kind, gate.severity(Effect.HAZARD), unit.unit, name, title, asked=name)


def cause(finding: Finding, bundle: BundleNode, scene: Scene) -> Cause | None:
    package = package_of(finding.name)
    if package not in _wired(bundle, scene.survey) or finding.name not in scene.unit.held:
        return None
    return Cause(
        finding.cause,
        jars_of(bundle),
        f"Narrow the DynamicImport-Package of {bundle.file} so that it leaves out {package}, "
        "or move those classes to another package.",
        details=(f"The first class of {package} that it lacks wires the whole package, for good.",),
    )


def _wired(bundle: BundleNode, survey: Survey) -> dict[str | None, str]:
    """By package, the label of the provider."""
    nodes = survey.topology.nodes
    return {wire.package: nodes[wire.provider].label for wire in bundle.wires if wire.dynamic}
