"""Findings for a ServiceLoader that finds nothing, because its provider is in another bundle."""

from collections.abc import Iterator

from wholoaded import knowledge
from wholoaded.families.osgi.wiring import BundleNode, bundles_in
from wholoaded.model.findings import Finding, FindingKind, Severity
from wholoaded.model.survey import Defined, Evidence, Service, Survey, UnitSurvey


def unseen_providers(unit: UnitSurvey, bundle: BundleNode, survey: Survey) -> Iterator[Finding]:
    """Only a warning: the code may expect none, or may ask the right loader itself."""
    if bundle.buddies or any(wire.package == "META-INF.services" for wire in bundle.wires):
        return
    bundles = bundles_in(survey.topology)
    for service in unit.services:
        if service.providers or not service.loads or not service.lookup:
            continue
        if _is_sought_elsewhere(service, unit, bundle):
            continue
        suppliers = {
            other.unit: bundles[other.node]
            for other in survey.units
            if other.node in bundles and _provides(other, service)
        }
        lacks = _what_mediation_lacks(bundle, list(suppliers.values()), list(bundles.values()))
        if suppliers and lacks:
            is_used = service.lookup.evidence >= Evidence.REACHABLE
            yield Finding(
                FindingKind.NO_PROVIDER,
                Severity.WARNING if is_used or not unit.entries else Severity.INFO,
                unit.unit,
                service.name,
                f"{unit.unit} cannot see the providers in {', '.join(suppliers)}",
                f"The ServiceLoader in {service.lookup.user} sees into no other bundle. "
                f"To have SPI Fly serve it, {' and '.join(lacks)}.",
                breaking=is_used,
            )


def _is_sought_elsewhere(service: Service, unit: UnitSurvey, bundle: BundleNode) -> bool:
    """A call of a facade counts as a look-up, but it is made in the facade's own bundle."""
    known = knowledge.SERVICES.get(service.name)
    facade = unit.classes.get(known.facade) if known and known.facade else None
    return isinstance(facade, Defined) and facade.loader != bundle.label


def _provides(unit: UnitSurvey, service: Service) -> bool:
    return any(each.name == service.name and each.providers for each in unit.services)


def _what_mediation_lacks(
    consumer: BundleNode, suppliers: list[BundleNode], everyone: list[BundleNode]
) -> list[str]:
    lacks = []
    if not any(each.mediates_services and each.resolved for each in everyone):
        lacks.append("install it")
    if not consumer.consumes_services:
        lacks.append("give this bundle `SPI-Consumer: *`")
    if not any(each.offers_services for each in suppliers):
        lacks.append("give the other `SPI-Provider: *`")
    return lacks
