"""Causes in which a jar was built for another version of a second one."""

from wholoaded.diagnosis.scene import Scene
from wholoaded.knowledge import published
from wholoaded.model.artifacts import jar_of
from wholoaded.model.findings import Finding
from wholoaded.model.observation import is_provided
from wholoaded.model.problems import Cause, Edit
from wholoaded.model.versions import numbers

_MISFITS_OF_A_SUPERTYPE = ("java.lang.IncompatibleClassChangeError", "java.lang.IllegalAccessError")


def of_a_supertype(finding: Finding, scene: Scene) -> Cause | None:
    return cause(finding, scene) if finding.throws in _MISFITS_OF_A_SUPERTYPE else None


def cause(finding: Finding, scene: Scene) -> Cause | None:
    if not finding.user_source:
        return None
    user = jar_of(finding.user_source)
    holder = jar_of(finding.holder or scene.source_of(finding.name) or user)
    if is_provided(holder):
        return with_runtime(user, holder, scene)
    others = filter(None, map(scene.source_of, finding.involved))
    suspects = [each for each in others if not is_provided(each) and each not in (user, holder)]
    odd = [each for each in suspects if scene.was(each) or _is_odd(holder, each, scene)]
    if user == holder:  # The class is sound, but one that it extends or uses has changed.
        return between(user, (*odd, *suspects)[0], scene) if suspects else None
    if odd and not scene.was(holder) and not _is_odd(user, holder, scene):
        return between(holder, odd[0], scene)  # It would have inherited the member from there.
    return between(user, holder, scene)


def with_runtime(user: str, provided: str, scene: Scene) -> Cause:
    """The runtime or the JDK lacks what the jar at `user` needs."""
    runtime = scene.called(provided)
    advice = _adapt(user, runtime, scene)
    return Cause(f"{scene.called(user)} needs what {runtime} lacks", (user,), f"{advice}.")


def between(user: str, holder: str, scene: Scene) -> Cause:
    """The jar at `holder` lacks what the one at `user` needs."""
    has, was = scene.coordinates(holder), scene.was(holder)
    wanted = _version_wanted(user, holder, scene) or (was.version if was else "")
    wanted = wanted or next(reversed(scene.family_versions(has)), "")
    if has.version and numbers(wanted) > numbers(has.version):
        return _too_old(holder, f"{scene.called(user)} needs a newer {has.name}", wanted, scene)
    if wanted and numbers(wanted) < numbers(has.version):
        return _too_new(user, holder, wanted, scene)
    earlier = scene.was(user)
    other_way = f", or go back to {earlier}" if earlier else ""
    return Cause(
        f"{scene.called(user)} needs what {scene.called(holder)} lacks",
        (holder, user) if earlier else (holder,),
        f"Use the release of {has.at('')} that {scene.called(user)} was built against{other_way}.",
        ("version", holder),
        details=(*_odd_one_out(holder, scene), "`wholoaded fix` finds that release."),
        edits=(Edit(user, earlier),) if earlier else (),
    )


def _odd_one_out(jar: str, scene: Scene) -> tuple[str, ...]:
    """Only a hint: the artifacts of a group need not share their versions."""
    has = scene.coordinates(jar)
    group = (each for each in scene.jars.values() if has.group and each.group == has.group)
    others = {each.version for each in group if each != has}
    if len(others) != 1 or has.version in others:
        return ()
    return (f"The other jars of {has.group} here are at {others.pop()}.",)


def _too_old(jar: str, title: str, wanted: str, scene: Scene) -> Cause:
    """The newest version that any jar wants suits them all best."""
    has = scene.coordinates(jar)
    asked = [scene.contracts.on_jar(each, jar).dependency for each in scene.jars if each != jar]
    others = (_version_wanted(each, jar, scene) for each in scene.jars if each != jar)
    version = max((wanted, *others), key=numbers)
    named = [x.version for x in asked if x and numbers(x.version) > numbers(has.version)]
    if version not in named and version in scene.family_versions(has):
        # A relative's 2.21.4 may be a patch in which this one, asked for as 2.21, took no part.
        version = next((each for each in named if version.startswith(f"{each}.")), version)
    # The artifact may have moved to another group since.
    best = next((x for x in asked if x and x.group and x.version == version), has.at(version))
    family = published.family_of(has)
    details: tuple[str, ...] = ()
    if family and len(versions := scene.family_versions(has)) > 1:
        remedy = f" The BOM {family.bom} keeps them in step." if family.bom else ""
        details = (f"The jars of {family.name} here are at {' and '.join(versions)}.{remedy}",)
    key = ("family", family.name) if family else ("version", jar)
    return Cause(title, (jar,), f"Use {best}.", key, details, edits=(Edit(jar, best),))


def _too_new(user: str, holder: str, wanted: str, scene: Scene) -> Cause:
    has = scene.coordinates(holder)
    title = f"{scene.called(user)} was built for an older {has.name}"
    if _are_related(user, holder, scene):
        return _too_old(user, title, has.version, scene)
    earlier = scene.was(holder) or has.at(wanted)
    return Cause(
        title,
        (holder, user),
        f"{_adapt(user, has.title, scene)}, or go back to {earlier}.",
        ("version", holder),
        edits=(Edit(holder, earlier),),
    )


def _adapt(user: str, other: str, scene: Scene) -> str:
    if scene.is_own(user):
        return f"Change your code in {scene.called(user)} to suit {other}"
    return f"Use a release of {scene.coordinates(user).at('')} that is built for {other}"


def _version_wanted(user: str, holder: str, scene: Scene) -> str:
    """The version of `holder` that `user` was built against, if that is known."""
    listed = scene.contracts.on_jar(user, holder).dependency
    if listed and listed.version[:1].isdigit():
        return listed.version
    return scene.coordinates(user).version if _are_related(user, holder, scene) else ""


def _are_related(one: str, other: str, scene: Scene) -> bool:
    family = published.family_of(scene.coordinates(one))
    return family is not None and family == published.family_of(scene.coordinates(other))


def _is_odd(user: str, other: str, scene: Scene) -> bool:
    """Whether `other` differs in more than a patch from the version that `user` was built for."""
    wanted = numbers(_version_wanted(user, other, scene))
    return bool(wanted) and wanted[:2] != numbers(scene.coordinates(other).version)[:2]
