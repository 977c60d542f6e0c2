"""Causes of a class that a bundle misses, where a header is at fault and not the set of jars."""

from dataclasses import replace

from wholoaded.diagnosis.scene import Scene
from wholoaded.families.osgi import requirements, resolution, unresolved
from wholoaded.families.osgi.resolution.installed import Installed, Offer, coordinates, listed
from wholoaded.families.osgi.wiring import SYSTEM_BUNDLE, BundleNode, jars_of
from wholoaded.model.findings import Finding, Severity
from wholoaded.model.problems import Cause, Edit
from wholoaded.model.survey import Survey, package_of
from wholoaded.rules import missing_class


def cause(finding: Finding, bundle: BundleNode, scene: Scene) -> Cause | None:
    wiring = resolution.of(scene.survey.topology, scene.survey.runtime)
    installed = wiring.installed
    package = package_of(finding.name)
    if not package or package.startswith("java."):
        return None
    if finding.asked and finding.asked != finding.name:  # A supertype, perhaps of another's class.
        bundle = _provider(bundle, package_of(finding.asked), installed) or bundle
    holders = _holders(finding.name, scene.survey)
    dropped = missing_class.dropped_by_the_jdk(finding, scene)
    if provider := _provider(bundle, package, installed):
        is_the_jdks_fault = dropped and provider.order == SYSTEM_BUNDLE
        return None if is_the_jdks_fault else _wired(finding, bundle, provider, holders, scene)
    if any(each is bundle for each in holders):
        return None
    holding = {each.id for each in holders}
    offers = [
        each
        for each in installed.offers(package)
        if each.bundle.id in holding or (each.bundle.order == SYSTEM_BUNDLE and not dropped)
    ]
    offer = min(offers, key=lambda each: not each.bundle.resolved, default=None)
    if offer and not offer.bundle.resolved and requirements.import_of(bundle, package):
        return unresolved.cause_of(wiring.obstacle(offer.bundle), wiring, scene)
    if offer:
        found = _not_imported(bundle, offer)
    elif holders:
        found = unresolved.not_exported(package, holders[0])
        steps = f"{found.advice}\nAdd {package} to the Import-Package of {bundle.file}."
        found = replace(found, culprits=jars_of(holders[0], bundle), advice=steps)
    elif dropped and dropped.edits:
        steps = f"{dropped.advice}\nAdd {package} to the Import-Package of {bundle.file}."
        return replace(dropped, advice=steps)
    else:
        return None
    if finding.severity is Severity.ERROR:
        return found
    return replace(found, advice=f"If that code ever runs, a{found.advice.removeprefix('A')}")


def _holders(name: str, survey: Survey) -> list[BundleNode]:
    """The bundles that have this class on their own path."""
    nodes = (survey.topology.nodes[each.node] for each in survey.units if name in each.held)
    return [each for each in nodes if isinstance(each, BundleNode)]


def _provider(bundle: BundleNode, package: str, installed: Installed) -> BundleNode | None:
    """The other bundle that an import, or else Require-Bundle, gets the package from."""
    imported = [installed.bundles[w.provider] for w in bundle.wires if w.package == package]
    required = (installed.bundles[each.provider] for each in bundle.required_bundles)
    exporting = (each for each in required if any(e.package == package for e in each.exports))
    return next((each for each in (*imported, *exporting) if each is not bundle), None)


def _not_imported(bundle: BundleNode, offer: Offer) -> Cause:
    exporter, export = offer.bundle, offer.export
    clause = requirements.import_clause(export.package, export.version)
    asked_for = (name for name in listed(export.mandatory) if name in export.attributes)
    clause += "".join(f";{name}={export.attributes[name]}" for name in asked_for)
    declared = requirements.import_of(bundle, export.package)
    instead = ", in the place of the import that does not match" if declared else ""
    return Cause(
        f"{bundle.unit} uses classes of {exporter.called} that it does not import",
        jars_of(bundle),
        f"Add {clause} to the Import-Package of {bundle.file}{instead}.",
    )


def _wired(
    finding: Finding,
    bundle: BundleNode,
    provider: BundleNode,
    holders: list[BundleNode],
    scene: Scene,
) -> Cause:
    """The package comes from `provider`, and the class does not."""
    package = package_of(finding.name)
    if any(each is provider for each in holders):
        title = f"{provider.unit} keeps classes out of its export of {package}"
        advice = f"Change the include or exclude directive of {package} in {provider.file}."
        return Cause(title, jars_of(provider), advice)
    title = f"{bundle.unit} gets {package} from {provider.unit}, which lacks classes of it"
    if any(each is bundle for each in holders):
        advice = f"To get its own, take {package} out of the Import-Package of {bundle.file}."
        return Cause(title, jars_of(bundle), advice)
    if holders:
        advice = f"Have {bundle.file} import it from {holders[0].called}, which has them."
        return Cause(title, jars_of(bundle, provider), advice)
    key, now = ("lacks", provider.unit), coordinates(provider)
    source = scene.before.source_of(finding.name) if scene.before else None
    was = scene.before.coordinates(source) if scene.before and source and provider.jar else now
    if was.is_whole and was != now:
        edits = (Edit(provider.jar, was),)
        return Cause(title, jars_of(provider), f"Go back to {was}.", key, edits=edits)
    wanted = now.at("") if provider.jar else "the framework or the JDK"
    advice = f"Use the release of {wanted} that {bundle.file} was built for."
    return Cause(title, jars_of(provider) or jars_of(bundle), advice, key)
