"""A bundle's requirements in plain words."""

import re
from fnmatch import fnmatchcase

from wholoaded.families.osgi.wiring import BundleNode, Requirement
from wholoaded.model.versions import numbers

PACKAGE = "osgi.wiring.package"
REQUIRED_BUNDLE = "osgi.wiring.bundle"
HOST = "osgi.wiring.host"
HEADERS = {PACKAGE: "Import-Package", REQUIRED_BUNDLE: "Require-Bundle", HOST: "Fragment-Host"}
_NOUNS = {PACKAGE: "package", REQUIRED_BUNDLE: "bundle", HOST: "host"}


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


def version_range(requirement: Requirement, key: str = "") -> str:
    """`key` is the attribute, if it is not the version of the very thing that is required."""
    (floor, floor_in), (ceiling, ceiling_in) = _bounds(requirement, key)
    if ceiling:
        return f"{'[' if floor_in else '('}{floor or '0.0.0'},{ceiling}{']' if ceiling_in else ')'}"
    return f"{floor} or later" if any(numbers(floor)) else ""


def accepts(requirement: Requirement, version: str, key: str = "") -> bool:
    (floor, floor_in), (ceiling, ceiling_in) = _bounds(requirement, key)
    low, offered, high = ((*numbers(each), 0, 0, 0)[:3] for each in (floor, version, ceiling))
    above = offered > low or (floor_in and offered == low)
    return above and (not ceiling or offered < high or (ceiling_in and offered == high))


def lowest(requirement: Requirement) -> str:
    """The floor of its range, or nothing."""
    return _bounds(requirement, "")[0][0]


def _bounds(requirement: Requirement, key: str) -> tuple[tuple[str, bool], tuple[str, bool]]:
    """The floor and the ceiling in an LDAP filter, each with whether it is inside the range."""
    floor, ceiling = ("", True), ("", True)
    key = key or ("version" if requirement.namespace == PACKAGE else "bundle-version")
    comparisons = re.findall(rf"(\(!)?\({key}([<>])=([^)]+)\)", requirement.filter)
    for negated, sign, version in comparisons:
        if (sign == ">") != bool(negated):
            floor = (version, not negated)
        else:
            ceiling = (version, not negated)
    return floor, ceiling


def attributes(requirement: Requirement) -> dict[str, str]:
    """The values that its filter asks for, besides the name of the package or bundle."""
    pairs = re.findall(r"\(([^()=<>~!&|]+)=((?:\\.|[^)\\])*)\)", requirement.filter)
    values = {name: re.sub(r"\\(.)", r"\1", value) for name, value in pairs}
    return {name: value for name, value in values.items() if name != requirement.namespace}


def mandatory(bundle: BundleNode) -> list[Requirement]:
    return [each for each in bundle.requirements if each.resolution == "mandatory"]


def range_for(version: str) -> str:
    """The range that a consumer of this version usually asks for. Empty if it is 0.0.0."""
    major, minor, *_ = (*numbers(version), 0, 0)
    return f"[{major}.{minor},{major + 1})" if any(numbers(version)) else ""


def import_clause(package: str, version: str) -> str:
    """What to write in Import-Package for an export of this version."""
    return f'{package};version="{range_for(version)}"' if range_for(version) else package
