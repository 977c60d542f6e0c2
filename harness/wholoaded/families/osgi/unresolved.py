"""The findings for bundles that do not resolve, and their causes."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import replace

from wholoaded import gate
from wholoaded.diagnosis.scene import Scene
from wholoaded.families.osgi import requirements, resolution
from wholoaded.families.osgi.resolution import Obstacle, Resolution, history
from wholoaded.families.osgi.wiring import FRAGMENT, BundleNode, jars_of
from wholoaded.model.findings import Effect, Finding, FindingKind
from wholoaded.model.problems import Cause
from wholoaded.model.survey import Survey, package_of
from wholoaded.spi.scan_rules import any_class_of, undeployable


def findings(survey: Survey) -> Iterator[Finding]:
    """Root causes come first, and the bundles that they hold up share their cause."""
    found = resolution.of(survey.topology, survey.runtime)
    bundles = found.installed.bundles
    for unit in sorted(survey.units, key=lambda each: each.node not in found.obstacles):
        if unit.failure and (unit.node not in bundles or bundles[unit.node].resolved):
            yield undeployable(unit, unit.failure, survey)
        elif unit.failure:
            for each in _of_bundle(bundles[unit.node], found, Effect.FAILURE, unit.failure.message):
                yield replace(each, asked=any_class_of(unit))
    for bundle in bundles.values():
        if bundle.order == FRAGMENT and not bundle.resolved:
            for each in _of_bundle(bundle, found, Effect.LOSS, ""):
                yield replace(each, detail="A fragment, left unattached.")


def _of_bundle(
    bundle: BundleNode, found: Resolution, effect: Effect, framework_says: str
) -> Iterator[Finding]:
    severity, breaks = gate.severity(effect), gate.breaks(effect)
    wait = found.waits.get(bundle.id)
    for name, obstacle in _obstacles(bundle, found):
        if wait:
            detail = f"Its provider, {wait.provider.label}, is not resolved."
        else:
            detail = "" if obstacle.is_explained else " ".join(framework_says.split())
        kind, reason = FindingKind.UNRESOLVED, obstacle.reason
        yield Finding(kind, severity, bundle.unit, name, reason, detail, breaking=breaks)


def _obstacles(bundle: BundleNode, found: Resolution) -> list[tuple[str, Obstacle]]:
    """Each with the name of its finding: what the bundle lacks, or in a conflict the bundle."""
    if wait := found.waits.get(bundle.id):
        name = requirements.target(wait.requirement) if wait.obstacle.unmet else bundle.unit
        return [(name, wait.obstacle)]
    own = found.obstacles.get(bundle.id, [])
    return [(requirements.target(each.unmet) if each.unmet else bundle.unit, each) for each in own]


def cause(finding: Finding, scene: Scene) -> Cause | None:
    found = resolution.of(scene.survey.topology, scene.survey.runtime)
    obstacle = behind(finding, found)
    return cause_of(obstacle, found, scene) if obstacle else None


def behind(finding: Finding, found: Resolution) -> Obstacle | None:
    obstacles = (
        obstacle
        for bundle in found.installed.named(finding.unit.rpartition("@")[0])
        for name, obstacle in _obstacles(bundle, found)
        if (bundle.unit, name, obstacle.reason) == (finding.unit, finding.name, finding.cause)
    )
    return next(obstacles, None)


def cause_of(obstacle: Obstacle, found: Resolution, scene: Scene) -> Cause:
    """A scan can know more than the wiring tells: the old side, and each bundle's classes."""
    changed = history.cause(obstacle, scene.before, found.installed) if scene.before else None
    return changed or _private_package(obstacle, found, scene.survey) or obstacle.cause


def not_exported(package: str, holder: BundleNode) -> Cause:
    return Cause(
        f"{holder.unit} has {package}, but does not export it",
        jars_of(holder),
        f"Add {package} to the Export-Package of {holder.file}.",
        ("not-exported", holder.unit),
    )


def _private_package(obstacle: Obstacle, found: Resolution, survey: Survey) -> Cause | None:
    """Nothing exports a package, but another bundle holds it."""
    if not obstacle.unmet or obstacle.unmet.namespace != requirements.PACKAGE:
        return None
    package = requirements.target(obstacle.unmet)
    if found.installed.offers(package) or obstacle.cause.key or obstacle.cause.edits:
        return None
    for unit in (each for each in survey.units if each.node != obstacle.bundle.id):
        first = bisect_left(unit.held, f"{package}.")  # They are in the order of their names.
        if package in map(package_of, unit.held[first : first + 1]):
            return not_exported(package, found.installed.bundles[unit.node])
    return None
