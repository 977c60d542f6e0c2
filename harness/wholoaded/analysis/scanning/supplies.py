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
    #: Those of the classes that loaded. `p.*` stands for p and all that is below it.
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
            packages=_in_brief(unit),
            providers=providers,
            hooks=[each.name for each in unit.hooks if each.is_known],
        )

    def had_what_is_needed(self, finding: Finding) -> bool:
        """For a fault that was not there before: whether something was taken from under its code.

        Otherwise the code is new, and so may be one more optional integration.
        """
        is_old_code = any(jar_name(each) in self.jars for each in finding.dangles_in)
        if finding.kind is not FindingKind.MISSING_CLASS:
            return is_old_code
        package = package_of(finding.name)
        forms = (package, *(f"{each}.*" for each in _from_the_top(package)))
        return is_old_code and not self._packages.isdisjoint(forms)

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


def _in_brief(unit: UnitSurvey) -> list[str]:
    """The packages, each by the widest one around it in which no code misses a whole package."""
    missed = {package_of(f.name) for f in unit.faults if f.kind is FindingKind.MISSING_CLASS}
    partial = {above for each in missed - unit.packages for above in _from_the_top(each)}

    def widest(package: str) -> str:
        whole = (f"{each}.*" for each in _from_the_top(package) if each not in partial)
        return next(whole, package)

    return sorted(set(map(widest, unit.packages)))


def _from_the_top(package: str) -> list[str]:
    """`a.b.c` gives `a.b` and `a.b.c`. A first part such as `org` says too little."""
    parts = package.split(".")
    return [".".join(parts[:length]) for length in range(2, len(parts) + 1)]
