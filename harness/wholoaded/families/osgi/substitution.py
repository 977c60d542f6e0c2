"""A bundle that gives up a package of its own for another bundle's older copy."""

from collections import defaultdict
from collections.abc import Iterator

from wholoaded import gate
from wholoaded.diagnosis.scene import Scene
from wholoaded.families.osgi import requirements
from wholoaded.families.osgi.wiring import BundleNode, Export, bundles_in
from wholoaded.model.artifacts import jar_name
from wholoaded.model.findings import Effect, Finding, FindingKind
from wholoaded.model.problems import Cause, Edit
from wholoaded.model.survey import Survey, UnitSurvey, package_of
from wholoaded.model.versions import numbers

#: A bundle, what its scan found, and one of its exports.
_Offer = tuple[BundleNode, UnitSurvey, Export]
_CONSEQUENCES = (FindingKind.MISSING_CLASS, FindingKind.MISSING_MEMBER, FindingKind.SHADOWED)


def findings(survey: Survey, is_order_known: bool) -> Iterator[Finding]:
    """Only where the older copy lacks a class. Without a launcher, a wire that may be counts."""
    bundles = bundles_in(survey.topology)
    offers: dict[str, list[_Offer]] = defaultdict(list)
    for unit in (each for each in survey.units if each.node in bundles and not each.failure):
        for export in bundles[unit.node].declares:
            offers[export.package].append((bundles[unit.node], unit, export))
    for same in (each for each in offers.values() if len(each) > 1):
        for own in same:
            older = (each for each in same if numbers(each[2].version) < numbers(own[2].version))
            found = (_finding(own, each, is_order_known) for each in older if each[0] != own[0])
            if first := next(filter(None, found), None):
                yield first


def cause(finding: Finding, scene: Scene) -> Cause | None:
    """For that finding, and for what goes wrong with a class of that package once it is wired."""
    if finding.kind is FindingKind.SUBSTITUTED_PACKAGE:
        found: Finding | None = finding
    else:
        told = scene.once(_wired) if finding.kind in _CONSEQUENCES else ()
        found = next((each for each in told if _is_behind(each, finding, scene.survey)), None)
    if not found:
        return None
    older, own = found.sources
    return Cause(
        f"{found.unit} can be wired to older copies of its packages in {scene.called(older)}",
        (older,),
        f"Remove {scene.coordinates(older)}, if no bundle needs that release.\n"
        f"Or take {found.name} out of the Import-Package of {jar_name(own)}.",
        edits=(Edit(remove=older),),
    )


def _wired(scene: Scene) -> list[Finding]:
    return list(findings(scene.survey, is_order_known=True))


def _is_behind(substitution: Finding, finding: Finding, survey: Survey) -> bool:
    """A start may fail in one bundle by the code of another."""
    is_its_code = (
        substitution.unit == finding.unit or finding.user_source == substitution.sources[1]
    )
    is_its_package = package_of(finding.name) == substitution.name
    return is_its_code and is_its_package and finding.name in survey.by_name[substitution.unit].held


def _would_take(bundle: BundleNode, export: Export) -> bool:
    imported = requirements.import_of(bundle, export.package)
    if imported is None or imported.resolution == "dynamic":
        return False
    return requirements.accepts(imported, export.version)


def _finding(own: _Offer, other: _Offer, is_order_known: bool) -> Finding | None:
    (bundle, unit, export), (provider, theirs, older) = own, other
    package = export.package
    is_wired = any((each.package, each.provider) == (package, provider.id) for each in bundle.wires)
    # If each would take the other's, the later version wins.
    may_be = _would_take(bundle, older) and not _would_take(provider, export)
    if not provider.jar or not (is_wired or (may_be and not is_order_known)):
        return None
    lost = {each for each in unit.held if package_of(each) == package}.difference(theirs.held)
    if not lost:
        return None
    when = "" if is_wired else " A framework wires it so if that bundle is resolved first."
    is_missed = is_wired and any(each.name in lost for each in unit.faults)
    effect = Effect.LOSS if is_missed else Effect.HAZARD
    return Finding(
        FindingKind.SUBSTITUTED_PACKAGE,
        gate.severity(effect),
        unit.unit,
        package,
        f"{bundle.unit} {'takes' if is_wired else 'may take'} its own {package} "
        f"from {provider.unit}",
        f"That has version {older.version}, which lacks {min(lost)}.{when}",
        sources=(provider.jar, bundle.jar),
        breaking=gate.breaks(effect),
    )
