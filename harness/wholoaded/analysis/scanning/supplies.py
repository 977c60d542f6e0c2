"""What a unit had to work with, so that what it has lost can be told from what it never had."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from wholoaded.model.artifacts import artifact, jar_name
from wholoaded.model.findings import Finding, FindingKind
from wholoaded.model.observation import is_provided
from wholoaded.model.survey import Defined, Service, UnitSurvey, package_of
from wholoaded.rules import no_provider
from wholoaded.rules.common import services


@dataclass(frozen=True, kw_only=True)
class Supplies:
    #: By file name, without the runtime's own.
    jars: Sequence[str] = ()
    #: Those of the classes that loaded.
    packages: Sequence[str] = ()
    #: By service, each provider that worked, with its jar.
    providers: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    #: The types and annotations of own classes that a library in use knew.
    hooks: Sequence[str] = ()

    @classmethod
    def of(cls, unit: UnitSurvey) -> "Supplies":
        providers = {
            service.name: {each.name: jar_name(each.source) for each in working}
            for service in unit.services
            if (working := services.in_effect(service, unit))
        }
        return cls(
            jars=sorted(jars_of(unit)),
            packages=sorted(unit.packages),
            providers=providers,
            hooks=[each.name for each in unit.hooks if each.is_known],
        )

    def had_what_is_needed(self, finding: Finding, unit: UnitSurvey) -> bool:
        """For a fault that was not there before: whether something was taken from under its code.

        Otherwise the code is new, and so may be one more optional integration.
        """
        is_old_code = any(jar_name(each) in self.jars for each in finding.dangles_in)
        if finding.kind is not FindingKind.MISSING_CLASS:
            return is_old_code
        return is_old_code and package_of(finding.name) in self._packages

    def gone_jars(self, unit: UnitSurvey) -> list[str]:
        """Those of which the unit no longer has any version."""
        artifacts = set(map(artifact, jars_of(unit)))
        return [each for each in self.jars if artifact(each) not in artifacts]

    def lost_providers(self, unit: UnitSurvey) -> Iterator[Finding]:
        now = {each.name: each for each in unit.services}
        for name, had in self.providers.items():
            service = now.get(name, Service(name, False, False, ()))
            left = {each.name for each in services.in_effect(service, unit)}
            if not left and self._is_still_wanted(service, had.values(), unit):
                yield no_provider.lost(name, had, unit, is_all=True)
            unlisted = {
                provider: jar
                for provider, jar in had.items()
                if provider not in left and isinstance(unit.classes.get(provider), Defined)
            }
            if left and unlisted and left <= had.keys():
                yield no_provider.lost(name, unlisted, unit, is_all=False)

    def _is_still_wanted(self, service: Service, jars: Iterable[str], unit: UnitSurvey) -> bool:
        """Not so if another library has taken the place of the service's own."""
        held = unit.classes.get(service.name)
        if not isinstance(held, Defined) or is_provided(held.source):
            return services.is_looked_up(service)
        are_gone = set(jars) <= set(self.gone_jars(unit))
        if are_gone and artifact(held.source) not in map(artifact, self.jars):
            return False
        return are_gone or services.is_looked_up(service)

    @cached_property
    def _packages(self) -> frozenset[str]:
        return frozenset(self.packages)


def jars_of(unit: UnitSurvey) -> dict[str, str]:
    """The source of each of the user's jars and class folders, by its name."""
    sources = (each.source for each in unit.libraries if not is_provided(each.source))
    return {jar_name(each): each for each in sources}
