"""Findings for what a JVM really threw."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from wholoaded import gate, messages, rules
from wholoaded.analysis.live import contexts, endings, sources
from wholoaded.analysis.live.jvms import RecordedJvm
from wholoaded.archives import classfiles
from wholoaded.gate import Seen
from wholoaded.messages import Reading
from wholoaded.model.findings import Finding, FindingKind
from wholoaded.model.recording import BOOTSTRAP, AnyError, Missed, Shown, Thrown
from wholoaded.model.traces import Chain, method_of

#: Code that catches these has only asked whether something is there, or is allowed.
_ANSWERS = (
    "java.lang.IllegalAccessException",
    "java.lang.reflect.InaccessibleObjectException",
    "java.lang.UnsatisfiedLinkError",
)
_INITIALIZER = "java.lang.ExceptionInInitializerError"
_HANDLE_LOOKUP = "java.lang.invoke.MethodHandleNatives.resolve"


def findings(jvm: RecordedJvm, failed: bool = False) -> Iterator[tuple[Finding, str | None]]:
    """Each with what it ended. `failed` says that the JVM's exit status was not 0."""
    for error in jvm.recording.errors:
        ended = endings.what_it_ended(error, failed)
        if (isinstance(error, Shown) and not ended) or error.user.startswith("wholoaded."):
            continue
        if ended and isinstance(error, Shown):
            error = _first_failure(error, jvm)
        reading = _read(error, jvm)
        if reading and _is_a_failure(error, reading, jvm):
            yield _finding(error, reading, ended, jvm), ended


def root_cause(unit: str, chain: Chain, ended: str, jvm: RecordedJvm) -> Finding | None:
    """For a throwable that a host has handed over. None if that is not class loading."""
    told = [(link.type, link.message.strip()) for link in chain]
    recorded = [
        each
        for each in jvm.recording.errors
        if (each.chain[0].type, each.chain[0].message.strip()) in told
    ]
    own = [each for each in recorded if jvm.unit(jvm.at_work(each)) == unit]
    place = (own or recorded or [Missed("", BOOTSTRAP, BOOTSTRAP, "")])[-1]
    error = _first_failure(Thrown(place.user, place.loader, place.context, chain, ()), jvm)
    reading = _read(error, jvm)
    return replace(_finding(error, reading, ended, jvm), unit=unit) if reading else None


def worst_of_each(found: Iterable[Finding]) -> list[Finding]:
    """One fault is often thrown many times, and first caught and then not."""
    worst: dict[tuple[str, str, str], Finding] = {}
    for each in found:
        earlier = worst.get(each.key, each)
        failed = dict.fromkeys((*earlier.failed_classes, *each.failed_classes))
        told = min(earlier, each, key=_worst_and_fullest)
        worst[each.key] = replace(told, failed_classes=tuple(failed))
    return list(worst.values())


def _worst_and_fullest(finding: Finding) -> tuple[int, bool]:
    """A mere miss is recorded without its stack."""
    return finding.severity.rank, finding.throws == "java.lang.ClassNotFoundException"


def _first_failure(error: AnyError, jvm: RecordedJvm) -> AnyError:
    """Once an initializer has failed, every use of its class says no more than that."""
    reading = messages.root_of(error.chain)
    if reading and reading.is_of_a_later_use:
        for earlier in jvm.recording.all(Thrown):
            frames = (frame for link in earlier.chain for frame in link.frames)
            if f"{reading.name}.<clinit>" in map(method_of, frames):
                error = earlier  # The last of them is the one that was not caught in there.
    return error


def _read(error: AnyError, jvm: RecordedJvm) -> Reading | None:
    reading = messages.root_of(error.chain) or _cast_across_loaders(error, jvm)
    if reading is None:
        return None
    user = jvm.nearest(error.user, error.loader)
    is_bare_field = reading.member and ":" not in reading.member  # Its class may be unsaid too.
    if reading.member and is_bare_field and user and user.source:
        for content in sources.copies(jvm.root, user.source, user.name).values():
            for owner, field in classfiles.fields_used(content, reading.member):
                return replace(reading, name=reading.name or owner, member=field)
    undefined = [each.name for each in error.undefined] if isinstance(error, Thrown) else []
    return replace(reading, name=reading.name or next(iter(undefined), error.user))


def _cast_across_loaders(error: AnyError, jvm: RecordedJvm) -> Reading | None:
    """An object of another loader, where that loader has a class of the wanted name too."""
    link = error.chain[-1]
    cast = messages.cast_between(link)
    if not cast:
        return None
    had, wanted = cast
    ours = jvm.nearest(wanted, error.loader)
    for each in jvm.recording.definitions.get(had, ()):
        theirs = jvm.nearest(wanted, each.loader)
        if ours and theirs and ours != theirs and not jvm.recording.defines(error.loader, had):
            return Reading(link, FindingKind.SPLIT_TYPE, wanted)
    return None


def _is_a_failure(error: AnyError, reading: Reading, jvm: RecordedJvm) -> bool:
    """A loader that asks another first has a miss for nearly every class that it finds."""
    if not isinstance(error, Missed):
        return [each.type for each in error.chain] != [_INITIALIZER]  # That has no cause yet.
    asked = {*jvm.recording.lineage(error.loader), *jvm.recording.lineage(error.context)}
    finders = jvm.recording.finders.get(reading.name or "", ())
    return all(each not in asked and jvm.labels[each].private for each in finders)


def _outcome(error: AnyError, reading: Reading, ended: str | None) -> Seen:
    if ended:
        return Seen.FATAL if ended in (endings.START, endings.REQUEST) else Seen.UNCAUGHT
    if isinstance(error, Thrown) and error.undefined:
        return Seen.CAUGHT
    if reading.kind is FindingKind.MISSING_CLASS or error.chain[0].type == _INITIALIZER:
        return Seen.HARMLESS
    is_looked_up = _HANDLE_LOOKUP in map(method_of, reading.link.frames[:1])
    return Seen.HARMLESS if is_looked_up or reading.link.type in _ANSWERS else Seen.CAUGHT


def _finding(error: AnyError, reading: Reading, ended: str | None, jvm: RecordedJvm) -> Finding:
    name, severity = reading.name or error.user, gate.severity(_outcome(error, reading, ended))
    undefined = [each.name for each in error.undefined] if isinstance(error, Thrown) else []
    frames = (each for link in (reading.link, *error.chain) for each in link.frames)
    frame = next((f for f in frames if method_of(f).rpartition(".")[0] == error.user), error.user)
    holder = _source(name, error, jvm)
    user = _user_source(error, reading, holder, jvm)
    details = [f"It kept {each} from loading." for each in undefined[-1:] if each != name]
    found = Finding(
        reading.kind,
        severity,
        jvm.unit(jvm.at_work(error)),
        name,
        rules.sentence(reading.kind, severity, name, user or error.user or "The runtime", holder),
        " ".join((*details, jvm.message(reading.detail))).strip(),
        member=reading.member,
        throws=reading.link.type,
        used_by=method_of(frame) or None,
        evidence=f"seen, and it ended {ended}" if ended else "seen, and caught",
        seen=True,
        message=jvm.message(reading.link.message),
        failed_classes=(name, *undefined),
        user_source=user,
        holder=holder,
        path=_path(error, frame, jvm),
    )
    return contexts.refined(found, error, jvm)


def _user_source(
    error: AnyError, reading: Reading, holder: str | None, jvm: RecordedJvm
) -> str | None:
    """Of the code that needs the class. A host that only asks a unit's loader for it does not."""
    for earlier in jvm.recording.thrown.get((reading.link.message, error.user, error.loader), ()):
        for undefined in earlier.undefined:
            needing = jvm.recording.attempts.get((undefined.name, undefined.loader))
            if needing and undefined.name != reading.name:
                return jvm.source(needing)
    is_a_lookup = reading.link.type == "java.lang.ClassNotFoundException" and not holder
    if is_a_lookup and jvm.at_work(error) != error.loader:
        return None
    return _source(error.user, error, jvm)


def _path(error: AnyError, frame: str, jvm: RecordedJvm) -> tuple[str, ...]:
    """The calls that led to the frame, as far as the code of the loader at work made them."""
    stack = next((link.frames for link in error.chain if frame in link.frames), ())
    calls = map(method_of, reversed(stack[stack.index(frame) :] if stack else ()))
    loader = jvm.at_work(error)
    return tuple(each for each in calls if jvm.recording.defines(loader, each.rpartition(".")[0]))


def _source(name: str, error: AnyError, jvm: RecordedJvm) -> str | None:
    defined = jvm.nearest(name, error.loader)
    return jvm.source(defined) if defined else None
