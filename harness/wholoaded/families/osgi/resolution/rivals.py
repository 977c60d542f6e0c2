"""Causes in which another bundle has taken the place: of a singleton, or of an export."""

from wholoaded.families.osgi import requirements
from wholoaded.families.osgi.requirements import PACKAGE
from wholoaded.families.osgi.resolution.installed import Installed
from wholoaded.families.osgi.wiring import BundleNode, Requirement, jars_of
from wholoaded.model.problems import Cause, Edit


def singleton(bundle: BundleNode, installed: Installed) -> Cause | None:
    winners = (each for each in installed.named(bundle.name) if each.singleton and each.resolved)
    winner = next(winners, None) if bundle.singleton else None
    if winner is None:
        return None
    return Cause(
        f"{bundle.name} is a singleton, and {winner.version} is resolved "
        f"in the place of {bundle.version}",
        jars_of(bundle, winner),
        f"Remove {bundle.file}, or {winner.file} if {bundle.version} is the one that you need.",
        ("singleton", bundle.name),
        edits=tuple(Edit(remove=each) for each in jars_of(bundle, winner)),
    )


def substitution(bundle: BundleNode, installed: Installed) -> Cause | None:
    """A bundle that gets a package from another no longer exports its own."""
    imports = (each for each in requirements.mandatory(bundle) if each.namespace == PACKAGE)
    for wanted in imports:
        package = requirements.target(wanted)
        candidates = (installed.bundles[each] for each in wanted.candidates)
        usable = [each for each in candidates if each.resolved or each is bundle]
        substitutes = [substitute(each, package, installed) for each in usable]
        if usable and all(substitutes) and substitutes[0]:
            return _substituted(bundle, wanted, usable[0], substitutes[0])
    return None


def substitute(bundle: BundleNode, package: str, installed: Installed) -> BundleNode | None:
    """The other bundle to which its import of the package is wired."""
    wires = (each for each in bundle.wires if each.package == package)
    return next((installed.bundles[w.provider] for w in wires if w.provider != bundle.id), None)


def _substituted(
    bundle: BundleNode, wanted: Requirement, loser: BundleNode, winner: BundleNode
) -> Cause:
    package = requirements.target(wanted)
    own, taken = (
        next((each.version for each in exports if each.package == package), "0.0.0")
        for exports in (loser.declares, winner.exports)
    )
    clause = requirements.import_clause(package, taken)
    return Cause(
        f"{loser.unit} drops its export of {package}, since it imports that from {winner.unit}",
        jars_of(loser),
        f"Take {package} out of the Import-Package of {loser.file}, so that it keeps its export.\n"
        f"Or, if it can work with {taken}, import {clause} in {bundle.file}.",
        details=(
            f"{bundle.called} needs {requirements.describe(wanted)}.",
            f"{loser.called} has {own}, but takes {taken} from {winner.called}.",
        ),
    )
