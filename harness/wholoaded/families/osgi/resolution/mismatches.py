"""Causes in which a package, a bundle or a host is there, but not as it is required."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase

from wholoaded.families.osgi import requirements
from wholoaded.families.osgi.requirements import HEADERS, PACKAGE
from wholoaded.families.osgi.resolution.installed import Installed, Offer, coordinates, listed
from wholoaded.families.osgi.wiring import SYSTEM_BUNDLE, BundleNode, Requirement, jars_of
from wholoaded.knowledge import published
from wholoaded.model.artifacts import Coordinates
from wholoaded.model.changes import EXAMPLES
from wholoaded.model.problems import Cause, Edit
from wholoaded.model.versions import numbers


@dataclass(frozen=True)
class Difference:
    """An attribute that does not match. `change` would mend the import."""

    attribute: str
    text: str
    change: str


@dataclass(frozen=True)
class Misfit:
    """A `provider` of the right name. `offer` says what it has, as in "exports 1.4.0"."""

    provider: BundleNode
    version: str
    offer: str
    is_in_range: bool
    differences: tuple[Difference, ...] = ()

    @property
    def how(self) -> str:
        return " ".join((self.offer, " and ".join(d.text for d in self.differences))).strip()

    @property
    def summary(self) -> str:
        return f"{self.provider.label} {self.how}"


def misfits(unmet: Requirement, installed: Installed) -> list[Misfit]:
    """Those that come nearest are first."""
    name = requirements.target(unmet)
    if unmet.namespace == PACKAGE:
        found = [_of_export(unmet, each) for each in installed.offers(name)]
    else:
        found = [_of_bundle(unmet, each) for each in installed.named(name)]
    return sorted(found, key=lambda each: (not each.is_in_range, len(each.differences)))


def _of_bundle(unmet: Requirement, bundle: BundleNode) -> Misfit:
    is_in_range = requirements.accepts(unmet, bundle.version)
    return Misfit(bundle, bundle.version, f"has the version {bundle.version}", is_in_range)


def _of_export(unmet: Requirement, offer: Offer) -> Misfit:
    version = offer.export.version
    is_in_range = requirements.accepts(unmet, version)
    differences = tuple(_differences(unmet, offer))
    return Misfit(offer.bundle, version, f"exports {version}", is_in_range, differences)


def _differences(unmet: Requirement, offer: Offer) -> Iterator[Difference]:
    bundle, asked = offer.bundle, requirements.attributes(unmet)
    given = {**offer.export.attributes, "bundle-symbolic-name": bundle.name}
    for name, value in asked.items():
        if name not in given:
            yield Difference(name, f"without {name}={value}", f"drop {name}")
        elif not fnmatchcase(given[name], value):
            has = f"{name}={given[name]}"
            yield Difference(name, f"with {has} where {value} is asked for", f"write {has}")
    for name in listed(offer.export.mandatory):
        if name not in asked and name in given:
            has = f"{name}={given[name]}"
            yield Difference(name, f"only to those that ask for {has}", f"add {has}")
    key = "bundle-version"
    if bundle.version and not requirements.accepts(unmet, bundle.version, key):
        text = f"with a {key} outside {requirements.version_range(unmet, key)}"
        yield Difference(key, text, f"drop {key}")


def cause(bundle: BundleNode, unmet: Requirement, found: list[Misfit]) -> Cause:
    nearest = found[0]
    details = [f"{bundle.called} needs {requirements.describe(unmet)}."]
    details += [f"{each.provider.called} {each.how}." for each in found[:EXAMPLES]]
    if len(found) > EXAMPLES:
        details.append(f"{len(found) - EXAMPLES:,} more do not fit either.")
    if nearest.is_in_range:
        return replace(_of_attributes(bundle, unmet, nearest), details=tuple(details))
    return replace(_of_version(bundle, unmet, nearest), details=tuple(details))


def _of_attributes(bundle: BundleNode, unmet: Requirement, misfit: Misfit) -> Cause:
    name = requirements.target(unmet)
    attributes = " and ".join(each.attribute for each in misfit.differences) or "an attribute"
    changes = " and ".join(each.change for each in misfit.differences) or "match its attributes"
    return Cause(
        f"{bundle.unit} and {misfit.provider.unit} do not agree on {attributes} for {name}",
        jars_of(bundle, misfit.provider),
        f"In the {HEADERS[unmet.namespace]} of {bundle.file}, {changes} for {name}.",
    )


def _of_version(bundle: BundleNode, unmet: Requirement, misfit: Misfit) -> Cause:
    provider, name = misfit.provider, requirements.target(unmet)
    floor = requirements.lowest(unmet)
    age = "a later" if numbers(misfit.version) <= numbers(floor) else "an earlier"
    if numbers(provider.version)[:2] == numbers(misfit.version)[:2]:
        title = f"{bundle.unit} needs {age} {provider.name} than {provider.version}"
    else:
        title = f"{bundle.unit} needs {age} {name} than {provider.unit} exports"
    wanted = _release_in_range(bundle, unmet, misfit)
    key = ("range", provider.unit, age)
    if provider.order != SYSTEM_BUNDLE:
        first = f"Use {wanted or f'{age} release'} in the place of {provider.file}."
    elif any(numbers(misfit.version)):
        first = f"Use {age} framework, or add a bundle that exports {name} in that range."
    else:  # The JDK's packages have no versions, until that setting gives them one.
        first = f"Add {name};version={floor} to org.osgi.framework.system.packages.extra."
        key = ("range", provider.unit, name)
    attribute = "version" if unmet.namespace == PACKAGE else "bundle-version"
    span = requirements.range_for(misfit.version)
    change = f'ask for {attribute}="{span}"' if span else f"drop the {attribute}"
    header = f"the {HEADERS[unmet.namespace]} of {bundle.file}"
    return Cause(
        title,
        jars_of(provider) or jars_of(bundle),
        f"{first}\nOr, if it can work with {misfit.version}, {change} in {header}.",
        key,
        edits=(Edit(provider.jar, wanted),) if wanted and provider.jar else (),
    )


def _release_in_range(bundle: BundleNode, unmet: Requirement, misfit: Misfit) -> Coordinates | None:
    """Known only where the provider's artifact is numbered like the thing that is required."""
    here, user = coordinates(misfit.provider), coordinates(bundle)
    if not here.is_whole or numbers(here.version)[:2] != numbers(misfit.version)[:2]:
        return None
    family = published.family_of(here)
    if family and family == published.family_of(user) and requirements.accepts(unmet, user.version):
        return here.at(user.version)
    floor = requirements.lowest(unmet)
    return here.at(floor) if any(numbers(floor)) else None
