"""The providers that META-INF/services files list."""

from wholoaded import knowledge
from wholoaded.model.survey import Defined, Provider, Reach, Service, UnitSurvey


def in_effect(service: Service, unit: UnitSurvey) -> list[Provider]:
    """The providers that a look-up would get."""
    if service.loads:
        return [each for each in service.providers if not each.problem]
    return old_bindings(service, unit)


def is_looked_up(service: Service) -> bool:
    return service.lookup is not None and service.lookup.reach >= Reach.IN_USE


def old_bindings(service: Service, unit: UnitSurvey) -> list[Provider]:
    known = knowledge.SERVICES.get(service.name)
    name = known.old_binding if known else None
    binding = unit.classes.get(name) if name else None
    return [Provider(name, binding.source)] if name and isinstance(binding, Defined) else []


def takes_one(service: Service) -> bool:
    known = knowledge.SERVICES.get(service.name)
    return service.takes_first or (known is not None and known.takes_one)
