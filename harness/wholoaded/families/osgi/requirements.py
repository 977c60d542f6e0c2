"""A bundle's requirements in plain words, and why one did not resolve."""

import re
from collections.abc import Mapping
from fnmatch import fnmatchcase

from wholoaded.families.osgi.wiring import BundleNode, Requirement
from wholoaded.model.versions import numbers

PACKAGE = "osgi.wiring.package"
_NOUNS = {PACKAGE: "package", "osgi.wiring.bundle": "bundle", "osgi.wiring.host": "host"}
Bundles = Mapping[int, BundleNode]


def target(requirement: Requirement) -> str:
    """The package or bundle that it names; for another namespace, the namespace."""
    namespace = requirement.namespace
    named = re.search(rf"\({re.escape(namespace)}=([^)]*)\)", requirement.filter)
    return named[1] if named and namespace in _NOUNS else namespace


def describe(requirement: Requirement) -> str:
    if requirement.namespace not in _NOUNS:
        return f"{requirement.namespace} {requirement.filter}".strip()
    noun = _NOUNS[requirement.namespace]
    return f"{noun} {target(requirement)} {version_range(requirement)}".strip()


def import_of(bundle: BundleNode, package: str) -> Requirement | None:
    imports = (each for each in bundle.requirements if each.namespace == PACKAGE)
    return next((each for each in imports if fnmatchcase(package, target(each))), None)


def version_range(requirement: Requirement) -> str:
    (floor, floor_in), (ceiling, ceiling_in) = _bounds(requirement)
    if ceiling:
        return f"{'[' if floor_in else '('}{floor or '0.0.0'},{ceiling}{']' if ceiling_in else ')'}"
    return f"{floor} or later" if any(numbers(floor)) else ""


def accepts(requirement: Requirement, version: str) -> bool:
    (floor, floor_in), (ceiling, ceiling_in) = _bounds(requirement)
    low, offered, high = ((*numbers(each), 0, 0, 0)[:3] for each in (floor, version, ceiling))
    above = offered > low or (floor_in and offered == low)
    return above and (not ceiling or offered < high or (ceiling_in and offered == high))


def _bounds(requirement: Requirement) -> tuple[tuple[str, bool], tuple[str, bool]]:
    """The floor and the ceiling in an LDAP filter, each with whether it is inside the range."""
    floor, ceiling = ("", True), ("", True)
    key = "version" if requirement.namespace == PACKAGE else "bundle-version"
    comparisons = re.findall(rf"(\(!)?\({key}([<>])=([^)]+)\)", requirement.filter)
    for negated, sign, version in comparisons:
        if (sign == ">") != bool(negated):
            floor = (version, not negated)
        else:
            ceiling = (version, not negated)
    return floor, ceiling


def unmet(bundle: BundleNode) -> list[Requirement]:
    """The mandatory requirements that nothing installed could meet."""
    return [each for each in _mandatory(bundle) if not each.candidates]


def blockers(bundle: BundleNode, bundles: Bundles) -> list[tuple[Requirement, BundleNode]]:
    """The mandatory requirements that only other unresolved bundles could meet."""
    found = []
    for requirement in _mandatory(bundle):
        candidates = [bundles[each] for each in requirement.candidates]
        if candidates and not any(each.resolved or each is bundle for each in candidates):
            found.append((requirement, candidates[0]))
    return found


def _mandatory(bundle: BundleNode) -> list[Requirement]:
    return [each for each in bundle.requirements if each.resolution == "mandatory"]


def root_cause(bundle: BundleNode, bundles: Bundles) -> BundleNode | None:
    """The nearest bundle, itself included, that has an unmet requirement and holds this one up."""
    chain = [bundle]
    for each in chain:  # It grows on the way.
        if unmet(each):
            return each
        chain += [other for _, other in blockers(each, bundles) if other not in chain]
    return None


def lacks(requirement: Requirement, bundles: Bundles) -> str:
    """What is missing, with the versions that are there instead."""
    offers = [
        f"{bundle.label} exports {export.version}"
        for bundle in bundles.values()
        for export in bundle.exports
        if requirement.namespace == PACKAGE and export.package == target(requirement)
    ]
    return describe(requirement) + (f" (but {', '.join(offers)})" if offers else "")


def why_unresolved(bundle: BundleNode, bundles: Bundles, framework_says: str) -> tuple[str, str]:
    """The reason and the advice."""
    root = root_cause(bundle, bundles)
    if root is None:
        reason = "Every requirement has a provider, yet the framework did not resolve the bundle"
        return f"{reason}: {framework_says}", "Look for a uses conflict or a rival singleton."
    missing = "; ".join(lacks(each, bundles) for each in unmet(root))
    through = "" if root is bundle else f" depends on {root.label}, which"
    return (
        f"{bundle.label}{through} is not resolved: nothing provides {missing}.",
        "Install a provider, widen the version range, or make the requirement optional.",
    )
