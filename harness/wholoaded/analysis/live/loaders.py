"""The loaders of a running JVM, and what is wrong with them though nothing has been thrown."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from wholoaded import gate
from wholoaded.analysis.live.jvms import RecordedJvm
from wholoaded.model.findings import Effect, Finding, FindingKind
from wholoaded.model.recording import BOOTSTRAP, Defined
from wholoaded.model.topology import UNKNOWN, RecordedNode, Root, Topology
from wholoaded.rules import stopped_loader


def topology(jvms: Sequence[RecordedJvm]) -> Topology:
    """A tree for each JVM, without the loaders that define nothing and have none below that do."""
    nodes: dict[int, RecordedNode] = {}
    for jvm in jvms:
        recording = jvm.recording
        in_use = (each for each, defined in recording.by_loader.items() if defined)
        shown = {BOOTSTRAP, *(above for each in in_use for above in recording.lineage(each))}
        ids = {each: len(nodes) + n for n, each in enumerate(sorted(shown, key=jvm.label))}
        for each, number in ids.items():
            loader, defined = recording.loaders[each], recording.by_loader[each]
            sources = sorted(set(filter(None, map(jvm.source, defined))))
            nodes[number] = RecordedNode(
                id=number,
                label=jvm.label(each),
                order=UNKNOWN,
                parent=None if loader.parent is None else ids.get(loader.parent),
                roots=tuple(map(Root, sources)),
                stopped=jvm.labels[each].stopped,
                program=jvm.program,
                type=loader.types[0] if loader.types else None,
                classes=len(defined),
            )
    return Topology(nodes)


def findings(jvm: RecordedJvm) -> Iterator[Finding]:
    yield from _stopped(jvm)
    by_name = defaultdict(list)
    for each in jvm.own_classes():
        if not jvm.labels[each.loader].stopped:
            by_name[each.name].append(each)
    for name in sorted(name for name, same in by_name.items() if len(same) > 1):
        yield _defined_twice(name, by_name[name], jvm)


def _stopped(jvm: RecordedJvm) -> Iterator[Finding]:
    counts = defaultdict(list)
    for loader, label in jvm.labels.items():
        if label.stopped:
            counts[jvm.unit(loader)].append(len(jvm.recording.by_loader[loader]))
    return (stopped_loader.finding(*each) for each in sorted(counts.items()))


def _defined_twice(name: str, same: list[Defined], jvm: RecordedJvm) -> Finding:
    """Loaders beside each other may well have a copy each. One above another passes it objects."""
    same = sorted(same, key=lambda each: jvm.label(each.loader))
    definers = {each.loader for each in same}
    below = [each for each in same if definers & set(jvm.recording.lineage(each.loader)[1:])]
    places = [f"{jvm.label(each.loader)} from {jvm.source(each)}" for each in same]
    more = f", and {len(places) - 2} more" if len(places) > 2 else ""
    return Finding(
        FindingKind.DEFINED_TWICE,
        gate.severity(Effect.HAZARD if below else Effect.HARMLESS),
        jvm.unit((below or same)[0].loader),
        name,
        f"Classes are defined by both {places[0]} and {places[1]}{more}",
        sources=tuple(dict.fromkeys(jvm.source(each) or "" for each in same)),
    )
