"""Causes that the old side of a diff, or a baseline, shows: a provider is gone or has changed."""

from dataclasses import replace

from wholoaded import knowledge
from wholoaded.diagnosis.scene import Scene
from wholoaded.families.osgi import requirements
from wholoaded.families.osgi.requirements import HEADERS, PACKAGE
from wholoaded.families.osgi.resolution import Obstacle
from wholoaded.families.osgi.resolution.installed import Installed, coordinates
from wholoaded.families.osgi.wiring import BUNDLE, BundleNode, Requirement, bundles_in, jars_of
from wholoaded.model import artifacts
from wholoaded.model.artifacts import Coordinates
from wholoaded.model.problems import Cause, Edit
from wholoaded.model.survey import Survey
from wholoaded.model.topology import Root


def cause(obstacle: Obstacle, before: Scene, installed: Installed) -> Cause | None:
    unmet = obstacle.unmet
    if not unmet or unmet.namespace not in HEADERS:
        return None
    if before.survey.topology.nodes:
        old = _old_provider(unmet, before.survey)
    else:
        old = _guessed_provider(obstacle, unmet, before.survey, installed)
    if not old or not old.jar:
        return None
    was = coordinates(old)
    versions = installed.named(old.name)
    if not versions:
        return Cause(
            f"{old.unit} is gone, and other bundles need it",
            jars_of(old),
            f"Put {_artifact_or_file(was, old)} back.",
            edits=(Edit(add=was),) if was.is_whole else (),
        )
    now = next((each for each in versions if each.unit == old.unit), versions[0])
    name = requirements.target(unmet)
    is_lost = unmet.namespace == PACKAGE and all(each.package != name for each in now.declares)
    if not is_lost and now.unit == old.unit and now.declares == old.declares:
        return None
    how = "lacks exports of" if is_lost else "does not meet requirements that were met by"
    advice = f"Go back to {_artifact_or_file(was, old)}."
    if is_lost:
        advice += f"\nOr add {name} to the Export-Package of {now.file} again."
    return replace(
        obstacle.cause,
        title=f"{now.unit} {how} {old.unit if old.unit != now.unit else 'its old build'}",
        culprits=jars_of(now),
        advice=advice,
        key=("changed", now.unit),
        edits=(Edit(now.jar, was),) if was.is_whole and was != coordinates(now) else (),
    )


def _artifact_or_file(artifact: Coordinates, bundle: BundleNode) -> str:
    return str(artifact) if artifact.is_whole else f"the old {bundle.file}"


def _old_provider(unmet: Requirement, old: Survey) -> BundleNode | None:
    name = requirements.target(unmet)
    for bundle in (each for each in bundles_in(old.topology).values() if each.resolved):
        if unmet.namespace == PACKAGE:
            versions = [each.version for each in bundle.exports if each.package == name]
        else:
            versions = [bundle.version] if bundle.name == name else []
        if any(requirements.accepts(unmet, each) for each in versions):
            return bundle
    return None


def _guessed_provider(
    obstacle: Obstacle, unmet: Requirement, old: Survey, installed: Installed
) -> BundleNode | None:
    """A baseline has only the names of bundles and of their jars, so those must tell."""
    name = requirements.target(unmet)
    if knowledge.removed_api(f"{name}.Any", old.jdk):
        return None
    gone = {each.unit: each for each in old.units if each.libraries}
    for bundle in installed.bundles.values():
        gone.pop(bundle.unit, None)
    if obstacle.bundle.unit in old.by_name:  # It asks for what it did, so a provider has changed.
        names = artifacts.closest(name, gone) or list(gone)
    else:
        removed = (each for each in gone if not installed.named(each.rpartition("@")[0]))
        names = artifacts.closest(name, removed)
    if len(names) != 1:
        return None
    roots = (Root(gone[names[0]].libraries[0].source),)
    return BundleNode(id=-1, label=f"bundle:{names[0]}", order=BUNDLE, roots=roots)
