"""The cause and the plan where code is built for `javax.*` and gets `jakarta.*`, or the reverse."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from wholoaded.diagnosis.scene import Scene
from wholoaded.knowledge import published
from wholoaded.model.artifacts import jar_of
from wholoaded.model.findings import Finding, FindingKind, Severity
from wholoaded.model.observation import is_provided
from wholoaded.model.problems import Cause, Edit
from wholoaded.model.survey import Fault, Reach, UnitSurvey, package_of

KEY = ("namespace",)


def cause(finding: Finding, scene: Scene) -> Cause | None:
    """Libraries often have code for both, so only an error shows that the wrong one is meant."""
    if finding.severity is not Severity.ERROR or not twin(finding.name, scene.unit):
        return None
    if scene.contracts.on_class(finding.user_source or "", finding.name).is_too_old:
        return None  # It is the API's jar that is of the wrong release.
    if finding.name.startswith("javax."):
        return with_user(scene.once(_to_jakarta), finding.user_source, "jakarta", scene)
    return with_user(scene.once(_to_javax), finding.user_source, "javax", scene)


def twin(name: str, unit: UnitSurvey) -> str | None:
    """The other name of this class's package, if the unit has it under that."""
    package = package_of(published.renamed(name) or "")
    return package if package and package in unit.packages else None


def plan(scene: Scene, to: str, is_meant: Callable[[str], bool]) -> Cause:
    """The steps to the namespace `to`. `is_meant` chooses among the classes that are missing."""
    old = "javax" if to == "jakarta" else "jakarta"
    faults = [
        each
        for each in scene.unit.faults
        if each.kind is FindingKind.MISSING_CLASS
        and each.name.startswith(f"{old}.")
        and is_meant(each.name)
    ]
    annotated = (each.users for each in scene.unit.hooks if _is_of(old, each.name))
    affected = tuple(sorted(set[str]().union(*(each.affected for each in faults), *annotated)))
    in_use = _libraries(faults, Reach.IN_USE, scene)
    idle = [each for each in _libraries(faults, Reach.UNUSED, scene) if each not in in_use]
    own = {jar_of(each.user_source) for each in faults if each.affected}
    own.update(filter(None, map(scene.source_of, affected)))
    steps = [_convert(to)] if affected else []
    steps += [f"Replace {_replacement(each, to, scene)}." for each in in_use]
    steps += [f"If you use its {old} parts, replace {_replacement(j, to, scene)}." for j in idle]
    return Cause(
        f"Code that is built for {old}.* runs where the APIs are {to}.*",
        (*sorted(own), *in_use),
        "\n".join(steps),
        KEY,
        affected=affected,
        edits=tuple(_edits(in_use, scene)) if to == "jakarta" else (),
    )


def with_user(found: Cause, source: str | None, to: str, scene: Scene) -> Cause:
    """Adds the step for code that is known to fail, though no missing class of a scan tells so."""
    user = jar_of(source or "")
    if not user or is_provided(user) or user in found.culprits or user in scene.once(_scanned):
        return found
    is_library = user.endswith(".jar") and not scene.is_own(user)
    step = f"Replace {_replacement(user, to, scene)}." if is_library else _convert(to)
    return replace(found, culprits=(user, *found.culprits), advice=f"{step}\n{found.advice}")


def _is_of(namespace: str, name: str) -> bool:
    return name.startswith(f"{namespace}.") and published.renamed(name) is not None


def _scanned(scene: Scene) -> set[str]:
    """The jars whose bytecode was seen to miss a renamed class. A plan has a step for those."""
    faults = (each for each in scene.unit.faults if each.reach >= Reach.UNUSED)
    return {jar_of(each.user_source) for each in faults if published.renamed(each.name)}


def _to_jakarta(scene: Scene) -> Cause:
    return plan(scene, "jakarta", lambda name: bool(twin(name, scene.unit)))


def _to_javax(scene: Scene) -> Cause:
    return plan(scene, "javax", lambda name: bool(twin(name, scene.unit)))


def _convert(to: str) -> str:
    return f"Convert your own classes and pages to {to}.*, and build them against those APIs."


def _libraries(faults: Sequence[Fault], least: Reach, scene: Scene) -> list[str]:
    users = {jar_of(each.user_source) for each in faults if each.reach >= least}
    return sorted(each for each in users if each.endswith(".jar") and not scene.is_own(each))


def _replacement(jar: str, to: str, scene: Scene) -> str:
    successor = published.for_jakarta(scene.coordinates(jar)) if to == "jakarta" else None
    other = f"{successor} or later" if successor else f"a release for {to}.*"
    return f"{scene.called(jar)} with {other}"


def _edits(jars: Sequence[str], scene: Scene) -> Iterator[Edit]:
    for jar in jars:
        if successor := published.for_jakarta(scene.coordinates(jar)):
            yield Edit(jar, successor)
