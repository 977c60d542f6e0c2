"""Who has defined a class in a JVM that is not ours. Nothing is loaded to find out."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from wholoaded.analysis.live import contents, sources
from wholoaded.analysis.live.jvms import RecordedJvm, runtimes
from wholoaded.analysis.which import answers, untold
from wholoaded.archives import members
from wholoaded.archives.members import MemberName
from wholoaded.model.errors import InputError
from wholoaded.model.observation import NOT_FOUND, Explanation, Observation, Thrown
from wholoaded.model.recording import Defined, Received
from wholoaded.model.results import Report
from wholoaded.model.units import bare
from wholoaded.reasons import UNEXPLAINED, rules

_VIA = "loaded"
_DEFINED = Explanation(
    "The JVM tells who defined a class, and not how it was searched for.",
    advice="For the rule and the copies that lost, ask of the files, with --in.",
)
_NOT_LOADED = "It has not been loaded. That does not mean that it would not be found."


def report(names: Sequence[str], jvms: Sequence[RecordedJvm], unit: str | None) -> Report:
    if unit and not any(_loaders_of(unit, jvm) for jvm in jvms):
        units = sorted({jvm.unit(each) for jvm in jvms for each in jvm.labels})
        raise InputError(f"There is no unit {unit}.", f"The units are: {', '.join(units)}.")

    def ask(name: str, wanted: MemberName | None = None) -> list[Observation]:
        found = dict.fromkeys(each for jvm in jvms for each in _answers(name, jvm, unit, wanted))
        return list(found) or [_not_loaded(name, unit)]

    observations: list[Observation] = []
    for name in names:
        observations += answers(name, ask, lambda wanted: ask(wanted.owner, wanted))
    return Report(
        "which",
        runtimes(jvms),
        cut_off=(*(gap for jvm in jvms for gap in jvm.gaps), *untold(observations)),
        observations=tuple(observations),
    )


def _loaders_of(unit: str, jvm: RecordedJvm) -> set[int]:
    return {each for each in jvm.labels if unit in (jvm.unit(each), bare(jvm.unit(each)))}


def _answers(
    name: str, jvm: RecordedJvm, unit: str | None, wanted: MemberName | None
) -> Iterator[Observation]:
    """With a unit: what it has defined or been given, or else what is defined above it."""
    found = sorted(jvm.recording.definitions.get(name, ()), key=lambda d: jvm.label(d.loader))
    if not unit:
        yield from (_observation(each, jvm, wanted) for each in found)
        return
    asked = _loaders_of(unit, jvm)
    received = (each for each in jvm.recording.all(Received) if each.name == name)
    definers = asked | {each.definer for each in received if each.loader in asked}
    if given := [each for each in found if each.loader in definers]:
        yield from (
            replace(_observation(each, jvm, wanted), unit=jvm.unit(min(asked))) for each in given
        )
    elif jvm.recording.jvm.from_start:  # Such a recording does not say who was given what.
        above = {each for loader in asked for each in jvm.recording.lineage(loader)}
        yield from (_observation(each, jvm, wanted) for each in found if each.loader in above)


def _observation(defined: Defined, jvm: RecordedJvm, wanted: MemberName | None) -> Observation:
    source = jvm.source(defined)
    seen = Observation(
        defined.name,
        jvm.unit(defined.loader),
        _VIA,
        jvm.label(defined.loader),
        source,
        defined.sha256,
        rule=UNEXPLAINED,
        explanation=_DEFINED,
        source_verified=source is not None and source.startswith("jrt:"),
    )
    if jvm.labels[defined.loader].stopped:
        reason = rules.REASONS["stopped-loader"]
        seen = replace(seen, rule="stopped-loader", explanation=Explanation(reason))
    if wanted:
        seen = replace(
            seen, member=members.find(wanted, contents.lineage(defined, wanted.name, jvm))
        )
    if verified := contents.verified(defined, jvm):
        place, sha256 = verified[0], sources.sha256(verified[1])
        return replace(seen, source=jvm.named(place), sha256=sha256, source_verified=True)
    return seen


def _not_loaded(name: str, unit: str | None) -> Observation:
    explanation = Explanation(_NOT_LOADED, advice=rules.misspelt(name) or "")
    return Observation(
        name, unit, _VIA, error=Thrown(NOT_FOUND), rule="not-loaded", explanation=explanation
    )
