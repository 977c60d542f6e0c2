"""A service whose provider is ignored, or has been lost."""

from collections.abc import Iterator, Mapping

from wholoaded import gate, knowledge
from wholoaded.diagnosis.scene import Scene
from wholoaded.knowledge import published
from wholoaded.model.artifacts import jar_of
from wholoaded.model.deployment import Deployment
from wholoaded.model.findings import Effect, Finding, FindingKind
from wholoaded.model.problems import Cause, Edit
from wholoaded.model.survey import Defined, UnitSurvey
from wholoaded.rules import missing_class
from wholoaded.rules.common import services
from wholoaded.rules.rule import Rule


def _check(scene: Scene, _: Deployment) -> Iterator[Finding]:
    """A library changed how it finds its provider, and the one here is for the other way."""
    unit = scene.unit
    for service in unit.services:
        known = knowledge.SERVICES.get(service.name)
        facade = unit.classes.get(known.facade or "") if known and known.old_binding else None
        if not isinstance(facade, Defined) or services.in_effect(service, unit):
            continue
        if ignored := services.old_bindings(service, unit) if service.loads else service.providers:
            age = "an earlier" if service.loads else "a later"
            cause = f"{facade.source} ignores the binding in {ignored[0].source}"
            detail = f"That is made for {age} release of it, so it finds no provider."
            yield _finding(service.name, unit, cause, detail, facade.source, ignored[0].source)


def lost(service: str, providers: Mapping[str, str], unit: UnitSurvey, is_all: bool) -> Finding:
    """`providers` has the jar that each came from on the old side."""
    cause = f"The providers that came from {', '.join(sorted(set(providers.values())))} are lost"
    how = "None is left. It had" if is_all else "It no longer lists"
    return _finding(service, unit, cause, f"{how} {', '.join(sorted(providers))}.")


def _finding(service: str, unit: UnitSurvey, cause: str, detail: str, *sources: str) -> Finding:
    kind, severity = FindingKind.NO_PROVIDER, gate.severity(Effect.LOSS)
    breaks = gate.breaks(Effect.LOSS)
    return Finding(
        kind, severity, unit.unit, service, cause, detail, sources=sources, breaking=breaks
    )


def _ignored_binding(finding: Finding, scene: Scene) -> Cause | None:
    if len(finding.sources) != 2:
        return None
    facade, binding = map(jar_of, finding.sources)
    service = knowledge.SERVICES[finding.name]
    api, bound = scene.coordinates(facade), scene.coordinates(binding)
    title = f"{scene.called(facade)} ignores the binding in {scene.called(binding)}"
    is_related = published.family_of(bound) == published.family_of(api)
    if scene.source_of(service.old_binding or "") != binding:  # The facade is the old one.
        newer = api.at(bound.version if is_related else service.since)
        return Cause(title, (facade,), f"Use {newer} or later.", edits=(Edit(facade, newer),))
    successor = published.for_new_facade(bound)
    if is_related:
        successor = (successor or bound).at(api.version)
    if not successor:
        return Cause(title, (binding,), f"Use a release of {bound.at('')} for {api.title}.")
    edit = Edit(binding, successor)
    return Cause(title, (binding,), f"Use {successor} in its place.", edits=(edit,))


def _lost(finding: Finding, scene: Scene) -> Cause:
    """The jar of a provider that the old side had is gone, or no longer lists it."""
    old = scene.before.unit.services if scene.before else ()
    had = [each for service in old if service.name == finding.name for each in service.providers]
    if not had:
        return Cause(finding.cause, (), "Put that jar back, or add another provider.")
    if unlisted := next(filter(None, (scene.source_of(each.name) for each in had)), None):
        return Cause(
            f"{scene.called(unlisted)} no longer lists all its providers of {finding.name}",
            (unlisted,),
            "If the build merges jars, have it merge their files in META-INF/services too.",
        )
    return missing_class.of_class(had[0].name, "", finding.severity, scene)


RULE = Rule(
    FindingKind.NO_PROVIDER,
    "A service has no provider",
    "A binding is for another release of its facade, as an SLF4J 1 binding is under SLF4J 2; "
    "a bundle cannot see its provider; or an upgrade lost the last one, or no longer lists "
    "one that is still there.",
    "Add a provider that is made for this release of the library.",
    check=_check,
    causes=(_ignored_binding, _lost),
)
