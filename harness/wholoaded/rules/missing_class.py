"""A missing class: its jar is absent or of a version that lacks it, or the JDK dropped it."""

from collections import defaultdict

from wholoaded import knowledge
from wholoaded.diagnosis.scene import Scene
from wholoaded.knowledge import published
from wholoaded.model import artifacts
from wholoaded.model.artifacts import Coordinates, jar_of
from wholoaded.model.findings import Finding, FindingKind, Severity
from wholoaded.model.observation import is_provided
from wholoaded.model.problems import Cause, Edit
from wholoaded.model.survey import package_of
from wholoaded.rules.common import namespaces, versions
from wholoaded.rules.rule import Parties, Rule

_DOMAINS = ("com", "org", "net", "io")
_LOOKS_FOR_IT = "No POM here says which jar has them. `wholoaded fix` looks for it."


def _wording(it: Parties) -> str:
    if it.severity is Severity.ERROR:
        return f"Classes of {package_of(it.name) or 'the default package'} are missing"
    return f"{it.user} refers to missing classes"


def dropped_by_the_jdk(finding: Finding, scene: Scene) -> Cause | None:
    api = knowledge.removed_api(finding.name, scene.survey.jdk)
    users = (jar_of(finding.user_source),) if finding.user_source else ()
    return removed(api, users) if api else None


def removed(api: knowledge.RemovedApi, users: tuple[str, ...] = ()) -> Cause:
    additions = [Coordinates.parse(each) for each in api.artifacts]
    advice = f"Add {' and '.join(map(str, additions))}." if additions else api.instead
    return Cause(
        f"JDK {api.release} dropped {api.what}",
        users,
        advice,
        edits=(Edit(add=additions[0]),) if additions else (),
    )


def _cause(finding: Finding, scene: Scene) -> Cause:
    user, holder = jar_of(finding.user_source or ""), jar_of(finding.holder or "")
    if finding.seen and user and holder and user != holder:
        return _out_of_sight(user, holder, scene)
    return of_class(finding.name, user, finding.severity, scene)


def of_class(name: str, user: str, severity: Severity, scene: Scene) -> Cause:
    """`user` is the source of what needs the class, or is empty."""
    came_from = scene.before.source_of(name) if scene.before else None
    if scene.before and came_from and is_provided(came_from):
        return _no_longer_provided(name, user, came_from, scene.before, scene)
    if came_from and not came_from.endswith(".jar"):
        advice = "Put them back, or build all of the application again."
        return Cause(f"Classes that were in {came_from} are gone", (came_from,), advice)
    if scene.before and came_from:
        supplier: Coordinates | None = scene.before.coordinates(came_from)
    else:
        supplier = _supplier(name, user, scene)
    here = (
        scene.jar_named(supplier.name) if supplier else scene.once(_holders).get(package_of(name))
    )
    if here and user and is_provided(here):
        return versions.with_runtime(user, here, scene)
    if here and is_provided(user):
        advice = f"Put {name} into {here}, or correct the header or the descriptor that names it."
        return Cause(f"{scene.called(here)} lacks a class that it declares", (here,), advice)
    if here and user and here != user:
        return versions.between(user, here, scene)
    if supplier and not here:
        return _absent(supplier, came_from or user, severity, scene)
    return _of_unknown_jar(name, user, severity, scene)


def _supplier(name: str, user: str, scene: Scene) -> Coordinates | None:
    """The artifact that has the class, by what the jars that miss its library say of it."""
    package = package_of(name)
    if shown := scene.contracts.shown_to_have(user, name):
        return shown
    if known := published.artifact_with(name):
        listed = (each for each in scene.contracts.listed_anywhere() if each.name == known.name)
        return known.at(next((each.version for each in listed), ""))
    # The last parts of a package, such as `validation`, are words that any artifact may have.
    library = _library(package, scene)
    users = [user, *scene.once(_users)[library]]
    for wanted in (library, package):
        declared = (scene.contracts.named_like(each, wanted) for each in users)
        if dependency := next(filter(None, declared), None):
            return dependency.coordinates
    old = scene.before.jars.values() if scene.before else ()
    gone = {each.name: each for each in old if not scene.jar_named(each.name)}
    return next((gone[each] for each in artifacts.closest(package, gone)), None)


def _absent(supplier: Coordinates, culprit: str, severity: Severity, scene: Scene) -> Cause:
    """The culprit is the jar that is gone, if there was an old side, or else one that needs it."""
    if not supplier.version[:1].isdigit():
        supplier = supplier.at(next(reversed(scene.family_versions(supplier)), ""))
    title, advice = f"{supplier.name} is missing", f"Add {supplier}."
    if severity is not Severity.ERROR:
        title = f"{scene.called(culprit) or 'Some code'} can use {supplier.name}, which is absent"
        advice = f"If that code ever runs, add {supplier}."
    elif not supplier.version:
        advice += " `wholoaded fix` finds the version."
    return Cause(
        title,
        (culprit,) if culprit else (),
        advice,
        ("absent", supplier.name),
        edits=(Edit(add=supplier),) if supplier.is_whole else (),
    )


def _out_of_sight(user: str, holder: str, scene: Scene) -> Cause:
    """The class was seen to fail though another loader has it."""
    return Cause(
        f"{scene.called(user)} cannot see the classes of {scene.called(holder)}",
        (holder, user),
        f"Put {holder} where the loader of {user} looks, or the other way round.",
    )


def _no_longer_provided(name: str, user: str, came_from: str, before: Scene, scene: Scene) -> Cause:
    library = _library(package_of(name), scene)
    return Cause(
        f"{scene.called(came_from)} lacks classes that {before.called(came_from)} had",
        (user,) if user else (),
        f"Add a jar that has {library}, or change the code that uses it.",
    )


def _of_unknown_jar(name: str, user: str, severity: Severity, scene: Scene) -> Cause:
    library = _library(package_of(name), scene) or "the default package"
    culprits: tuple[str, ...] = (user,) if user else ()
    if severity is Severity.ERROR:
        # If one jar of that vendor is known to be missing, this is likely a part of it.
        vendor = published.vendor_of(library)
        known = scene.once(_required)[vendor]
        advice = f"Add the jar that has {library}."
        around = scene.once(_holders).get(package_of(library), "")
        if around != user and around in scene.jars and scene.jars[around].version and not known:
            culprits = (*culprits, around)
            advice += f" It may be a later release of {scene.called(around)}."
        return Cause(
            f"Classes of {library} are missing",
            culprits,
            advice,
            ("absent", min(known) if len(known) == 1 else vendor),
            details=() if len(known) == 1 else (_LOOKS_FOR_IT,),
        )
    title = f"{scene.called(user) or 'The configuration'} refers to missing classes"
    return Cause(title, culprits, f"If that code ever runs, add the jar that has {library}.")


def _library(package: str, scene: Scene) -> str:
    """The widest package around this one of which nothing is here, short of a whole domain."""
    parts = package.split(".")
    shortest = max(3 if parts[0] in _DOMAINS else 2, published.vendor_of(package).count(".") + 1)
    prefixes = (".".join(parts[:length]) for length in range(shortest, len(parts)))
    return next((each for each in prefixes if each not in scene.once(_inhabited)), package)


def _inhabited(scene: Scene) -> set[str]:
    """The packages that have classes, and all above them."""
    split = [each.split(".") for each in scene.unit.packages]
    return {".".join(parts[:length]) for parts in split for length in range(1, len(parts) + 1)}


def _users(scene: Scene) -> dict[str, list[str]]:
    """By absent library, the jars that miss a class of it."""
    users = defaultdict(list)
    for source, library in sorted({(s, _library(p, scene)) for s, p in scene.once(_missed)}):
        users[library].append(source)
    return users


def _missed(scene: Scene) -> set[tuple[str, str]]:
    """Each jar with each package from which it misses a class."""
    missed = (each for each in scene.unit.faults if each.kind is FindingKind.MISSING_CLASS)
    return {(jar_of(each.user_source), package_of(each.name)) for each in missed}


def _required(scene: Scene) -> dict[str, set[str]]:
    """By vendor, the absent artifacts that some jar requires and misses classes of."""
    required = defaultdict(set)
    for source, package in scene.once(_missed):
        listed = scene.contracts.named_like(source, package)
        if listed and listed.is_required and not scene.jar_named(listed.name):
            required[published.vendor_of(package)].add(listed.name)
    return required


def _holders(scene: Scene) -> dict[str, str]:
    """By package, the jar that has it, unless it is split among several."""
    holders = defaultdict(set)
    for source, packages in scene.unit.packages_by_source.items():
        for package in packages:
            holders[package].add(jar_of(source))
    return {package: jars.pop() for package, jars in holders.items() if len(jars) == 1}


RULE = Rule(
    FindingKind.MISSING_CLASS,
    "A class is missing",
    "Code needs a class that its loader does not find: a NoClassDefFoundError, or a "
    "ClassNotFoundException for a constant name.",
    "Add the jar that has the class, or make it visible to that loader.",
    wording=_wording,
    causes=(namespaces.cause, dropped_by_the_jdk, _cause),
)
