"""Findings for a ServiceLoader that finds nothing, because its provider is in another bundle."""

from collections.abc import Iterator

from wholoaded import gate, knowledge
from wholoaded.families.osgi.wiring import BundleNode, bundles_in, jars_of
from wholoaded.model.findings import Effect, Finding, FindingKind
from wholoaded.model.problems import Cause
from wholoaded.model.survey import Defined, Reach, Service, Survey, UnitSurvey

_SPI_FLY = "org.apache.aries.spifly:org.apache.aries.spifly.dynamic.bundle"


def unseen_providers(unit: UnitSurvey, bundle: BundleNode, survey: Survey) -> Iterator[Finding]:
    """No sure failure: the code may expect none, or may ask the right loader itself."""
    if bundle.buddies or any(wire.package == "META-INF.services" for wire in bundle.wires):
        return
    for service in unit.services:
        if service.providers or not service.loads or not service.lookup:
            continue
        if _is_sought_elsewhere(service, unit, bundle):
            continue
        suppliers = _suppliers(service.name, survey)
        if suppliers and _steps_to_mediation(bundle, suppliers, survey):
            if service.lookup.reach >= Reach.REACHED:
                effect = Effect.LOSS
            else:
                effect = Effect.HARMLESS if unit.entries else Effect.HAZARD
            yield Finding(
                FindingKind.NO_PROVIDER,
                gate.severity(effect),
                unit.unit,
                service.name,
                f"{unit.unit} cannot see the providers in {', '.join(s.unit for s in suppliers)}",
                f"The ServiceLoader in {service.lookup.user} sees into no other bundle.",
                breaking=gate.breaks(effect),
            )


def cause(finding: Finding, bundle: BundleNode, survey: Survey) -> Cause | None:
    suppliers = [each for each in _suppliers(finding.name, survey) if each is not bundle]
    steps = _steps_to_mediation(bundle, suppliers, survey) if suppliers else []
    if finding.sources or not steps:  # With sources, it is about a binding that a facade ignores.
        return None
    return Cause(finding.cause, jars_of(bundle), "\n".join(steps))


def _is_sought_elsewhere(service: Service, unit: UnitSurvey, bundle: BundleNode) -> bool:
    """A call of a facade counts as a look-up, but it is made in the facade's own bundle."""
    known = knowledge.SERVICES.get(service.name)
    facade = unit.classes.get(known.facade) if known and known.facade else None
    return isinstance(facade, Defined) and facade.loader != bundle.label


def _suppliers(service: str, survey: Survey) -> list[BundleNode]:
    units = (u for u in survey.units if any(s.name == service and s.providers for s in u.services))
    nodes = (survey.topology.nodes[each.node] for each in units)
    return [each for each in nodes if isinstance(each, BundleNode)]


def _steps_to_mediation(
    consumer: BundleNode, suppliers: list[BundleNode], survey: Survey
) -> list[str]:
    everyone = bundles_in(survey.topology).values()
    steps = []
    if not any(each.mediates_services and each.resolved for each in everyone):
        steps.append(f"Add SPI Fly, {_SPI_FLY}, with the ASM bundles that it imports.")
    if not consumer.consumes_services:
        steps.append(f"For SPI Fly to serve it, give {consumer.file} the header `SPI-Consumer: *`.")
    if not any(each.offers_services for each in suppliers):
        steps.append(f"Give {suppliers[0].file} the header `SPI-Provider: *`.")
    return steps
