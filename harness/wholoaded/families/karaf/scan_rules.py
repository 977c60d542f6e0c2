"""The findings and the causes of features that Karaf refuses, on top of those of bundles."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from wholoaded import gate
from wholoaded.diagnosis.scene import Scene
from wholoaded.families.osgi import resolution, unresolved
from wholoaded.families.osgi.deployment import OsgiDeployment
from wholoaded.families.osgi.scan_rules import OsgiScanRules
from wholoaded.families.osgi.wiring import BundleNode, bundles_in, jars_of
from wholoaded.model.findings import Effect, Finding, FindingKind
from wholoaded.model.problems import Cause
from wholoaded.model.survey import Survey

#: What the unit of a refused feature is called, before NAME@VERSION.
_FEATURE = "feature:"
#: One link of the chain in the resolver's message. The last is the root cause.
_MISSING = re.compile(r"missing requirement \[(?P<by>[^\]/]+)(/[^\]]*)?] (?P<namespace>[\w.]+)")
_DOWNLOAD = re.compile(r"Error downloading (\S+)")
_UNKNOWN = re.compile(r"No matching features for ([^/\s]+)")
#: The standard feature that brings each extender, by Karaf's standard features file.
_EXTENDERS = {"osgi.component": "scr", "osgi.blueprint": "aries-blueprint"}


class KarafScanRules(OsgiScanRules):
    """A feature that fails by an unresolved bundle is told with that bundle, as one problem."""

    def of_deployment(self, deployment: OsgiDeployment, survey: Survey) -> Iterator[Finding]:
        refused = _refused(survey)
        for finding in super().of_deployment(deployment, survey):
            root = refused.get(finding.unit)
            if not root:
                yield finding
            elif not root.is_told_in(survey):
                cause = f"Karaf does not install {_called(finding.unit)}: {root.reason}"
                kind, unit = FindingKind.UNRESOLVED, finding.unit
                severity, breaks = gate.severity(Effect.FAILURE), gate.breaks(Effect.FAILURE)
                yield Finding(kind, severity, unit, root.name, cause, breaking=breaks)

    def cause(self, finding: Finding, scene: Scene) -> Cause | None:
        if finding.kind is not FindingKind.UNRESOLVED:
            return super().cause(finding, scene)
        refused = _refused(scene.survey)
        if root := refused.get(finding.unit):
            return Cause(finding.cause, jars_of(root.bundle) if root.bundle else (), root.advice)
        cause = super().cause(finding, scene)
        if not cause:
            return None
        held_up = (u for u, it in refused.items() if it.bundle and it.bundle.unit == finding.unit)
        details = (f"So Karaf does not install {_called(each)}." for each in held_up)
        cause = replace(cause, details=(*cause.details, *details))
        wiring = resolution.of(scene.survey.topology, scene.survey.runtime)
        obstacle = unresolved.behind(finding, wiring)
        unmet = obstacle.unmet.filter if obstacle and obstacle.unmet else ""
        for extender, feature in _EXTENDERS.items():
            if f"osgi.extender={extender})" in unmet:
                advice = f"Have your feature depend on the feature {feature}, or boot that."
                return replace(cause, advice=advice)
        return cause


@dataclass(frozen=True)
class _Root:
    """`name` is what is missing, and `bundle` the one that misses it."""

    name: str
    reason: str
    advice: str
    bundle: BundleNode | None = None

    def is_told_in(self, survey: Survey) -> bool:
        """Whether the bundle has a finding of its own."""
        unit = survey.by_name.get(self.bundle.unit) if self.bundle else None
        return bool(unit and unit.failure)


def _refused(survey: Survey) -> dict[str, _Root]:
    """By the unit of each refused feature."""
    features = (each for each in survey.units if each.unit.startswith(_FEATURE))
    return {each.unit: _root(each.failure.message, survey) for each in features if each.failure}


def _root(message: str, survey: Survey) -> _Root:
    if found := _DOWNLOAD.search(message):
        advice = "Correct that address, or put the file where it says."
        return _Root(found[1], f"there is no readable {found[1]}", advice)
    if found := _UNKNOWN.search(message):
        return _absent_feature(found[1], "")
    bundles = bundles_in(survey.topology).values()
    if links := list(_MISSING.finditer(message)):
        named = (each for each in bundles if each.name == links[-1]["by"])
        bundle = min(named, key=lambda each: each.resolved, default=None)
        return _unmet(links[-1], message[links[-1].end() :], bundle)
    stuck = (each for each in bundles if not each.resolved and f"[{each.name}/" in message)
    bundle = min(stuck, key=lambda each: message.index(f"[{each.name}/"), default=None)
    return _Root("resolution", message, "Correct what Karaf's message names.", bundle)


def _unmet(link: re.Match[str], rest: str, bundle: BundleNode | None) -> _Root:
    needer = bundle.unit if bundle else f"the feature {link['by']}"
    identity = re.search(r"osgi\.identity=([^;)]+)", rest)
    if identity and "karaf.feature" in rest:
        versions = re.search(r'version="?([\[(][^"]*?[])]|[\w.]+)', rest)
        return _absent_feature(identity[1], versions[1] if versions else "")
    if service := re.search(r"objectClass=([\w.$]+)", rest):
        advice = (
            "Add the feature or the bundle that provides it. If that is there, declare it in its "
            f"Provide-Capability or in a <capability>: osgi.service;objectClass={service[1]}."
        )
        reason = f"{needer} needs the service {service[1]}, which nothing declares"
        return _Root(service[1], reason, advice, bundle)
    written = re.search(r'filter:="([^"]*)"', rest)
    wanted = f"{link['namespace']} {written[1] if written else ''}".strip()
    advice = "Have the feature list the bundle, or depend on the feature, that provides it."
    name = re.search(r"osgi\.(?:wiring\.\w+|extender)=([\w.-]+)", wanted)
    return _Root(name[1] if name else link["namespace"], f"{needer} needs {wanted}", advice, bundle)


def _absent_feature(name: str, versions: str) -> _Root:
    wanted = f"{name} {'' if versions == '0.0.0' else versions}".strip()
    advice = "Add the <repository> that defines it, or correct its name or its version."
    return _Root(name, f"no features file defines {wanted}", advice)


def _called(unit: str) -> str:
    return f"the feature {unit.removeprefix(_FEATURE).replace('@', ' ')}"
