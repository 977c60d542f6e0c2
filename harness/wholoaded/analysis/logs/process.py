"""Holds the errors of a log against what a running JVM has loaded, and loads nothing more."""

from collections import Counter
from dataclasses import replace
from urllib.parse import quote

from wholoaded.analysis.live import contents, sources
from wholoaded.analysis.live.jvms import RecordedJvm
from wholoaded.analysis.logs import answers, predictions
from wholoaded.analysis.logs.answers import Answer, not_thrown, unknown
from wholoaded.analysis.logs.errors import LoggedError, Stack, class_of
from wholoaded.archives import classfiles, members
from wholoaded.model.findings import Finding, FindingKind
from wholoaded.model.recording import Defined
from wholoaded.model.versions import jdk_release

_IN_FILES = "Ask of its files, with --in."
#: These say that a member is absent. The others, that it may not be used in that way.
_LACKS = ("java.lang.NoSuchMethodError", "java.lang.NoSuchFieldError")
_ABSTRACT = "java.lang.AbstractMethodError"


class Process:
    """`class_path` is the one on its command line."""

    def __init__(self, jvm: RecordedJvm, class_path: list[str]) -> None:
        self._jvm = jvm
        self._class_path = class_path

    def answers_to(self, error: LoggedError, stack: Stack) -> list[Answer]:
        if doubt := answers.doubted(error):
            return [doubt]
        if error.reading.kind in predictions.KINDS:
            return [unknown("What a JVM has loaded does not show that.", _IN_FILES)]
        if not stack.caller:
            loaders = {each.loader for each in self._definitions(error.reading.name or "")}
            if not loaders:
                return [unknown("The log has no stack, and the class is not loaded.", _IN_FILES)]
        elif not self._definitions(stack.caller_class):
            reason = f"The calling class, {stack.caller_class}, is not loaded in this JVM."
            return [unknown(reason, f"That code has not run there. {_IN_FILES}")]
        else:
            loaders = self._at_work(stack)
        return [self._answer(error, stack, each) for each in sorted(loaders)]

    def _at_work(self, stack: Stack) -> set[int]:
        """The caller's loaders, or those below them whose code is on the stack."""
        lineage = self._jvm.recording.lineage
        callers = {each.loader for each in self._definitions(stack.caller_class)}
        names = set(map(class_of, stack.methods))
        on_stack = Counter(each.loader for name in names for each in self._definitions(name))
        below = {each for each in on_stack if callers.intersection(lineage(each))}
        lowest = below - {above for each in below for above in lineage(each)[1:]}
        # Several may have one library. The outer frames tell whose code called it.
        most = max(on_stack[each] for each in lowest)
        return {each for each in lowest if on_stack[each] == most}

    def _answer(self, error: LoggedError, stack: Stack, loader: int) -> Answer:
        def source_of(name: str) -> str | None:
            defined = self._jvm.nearest(name, loader)
            source = self._jvm.source(defined) if defined else None
            return None if not source or source.startswith("jrt:") else source

        found = self._examined(error, stack, loader)
        if not isinstance(found, Finding):
            return found
        seen = answers.as_seen(found, error, stack, source_of)
        defines = self._jvm.recording.defines
        path = (e for e in seen.path if e == stack.caller or defines(loader, class_of(e)))
        return replace(seen, path=tuple(path), asked=None)

    def _examined(self, error: LoggedError, stack: Stack, loader: int) -> Answer:
        jvm, reading = self._jvm, error.reading
        name, member = self._field_used(error, stack, loader) or (reading.name, reading.member)
        if not name:
            return unknown("The log does not say which class it is about.", _IN_FILES)
        defined = jvm.nearest(name, loader)
        holder = jvm.source(defined) if defined else None
        found = replace(answers.finding(error, jvm.unit(loader), name, holder), member=member)
        if not defined:
            return self._not_loaded(found, loader)
        loaded = f"{name} is loaded by {jvm.label(defined.loader)}, from {holder or 'the JDK'}"
        if reading.link.type in (*_LACKS, _ABSTRACT):
            return self._member(found, defined, error, loaded)
        if reading.kind is FindingKind.SPLIT_TYPE:
            return self._split(found, loaded)
        if reading.kind not in (FindingKind.MISSING_CLASS, FindingKind.UNSUPPORTED_VERSION):
            return unknown(f"{loaded}. The JVM does not tell whether it may be used.", _IN_FILES)
        if reading.kind is FindingKind.MISSING_CLASS and not stack.is_direct:
            return unknown(f"{loaded}. The log does not tell which loader was asked.", _IN_FILES)
        if defined.loader == loader:  # Not every loader asks its parent, and a bundle's does not.
            return not_thrown(f"{loaded}.")
        return unknown(f"{loaded}, which {jvm.label(loader)} may not see.", _IN_FILES)

    def _not_loaded(self, found: Finding, loader: int) -> Answer:
        copies = (sources.copies(self._jvm.root, url, found.name) for url in self._places(loader))
        place, content = next((each for held in copies for each in held.items()), ("", b""))
        if found.kind is FindingKind.MISSING_CLASS and not place:
            return replace(found, detail="It is not loaded, nor in any jar that was found there.")
        if found.kind is FindingKind.UNSUPPORTED_VERSION and place:
            is_preview = content[4:6] == b"\xff\xff"
            if is_preview or classfiles.release(content) > jdk_release(self._jvm.info.jdk):
                return replace(found, holder=self._jvm.named(place))
        has = f", though {self._jvm.named(place)} has it" if place else ""
        return unknown(f"{found.name} is not loaded{has}.", _IN_FILES)

    def _member(self, found: Finding, defined: Defined, error: LoggedError, loaded: str) -> Answer:
        wanted = members.parse(found.subject) or members.MemberName(found.name, found.member or "")
        lineage = contents.lineage(defined, wanted.name, self._jvm)
        if doubt := answers.without_receiver(found.name, lineage, error.reading):
            return doubt
        member = members.find(wanted, lineage, with_code=error.reading.link.type == _ABSTRACT)
        if member.is_there and not wanted.type:
            reason = f"{loaded}, and has {member.name}, but perhaps of another type."
            return unknown(reason, _IN_FILES)
        if member.is_there:
            return not_thrown(f"{loaded}, and has {member.name}.")
        if lineage[0] is None:
            return unknown(f"{loaded}. That file has changed since, or cannot be read.", _IN_FILES)
        unread = "Not all of its supertypes could be read." if member.is_there is None else ""
        return replace(found, detail=f"{answers.overloads(member)} {unread}".strip())

    def _split(self, found: Finding, loaded: str) -> Answer:
        jvm, copies = self._jvm, self._definitions(found.name)
        if len(copies) < 2:
            return unknown(f"{loaded}, and by no other loader that is still alive.", _IN_FILES)
        places = sorted(f"{jvm.label(each.loader)} from {jvm.source(each)}" for each in copies)
        return replace(found, detail=f"It is defined by {' and by '.join(places)}.")

    def _field_used(self, error: LoggedError, stack: Stack, loader: int) -> tuple[str, str] | None:
        """Its class and its type, which a message may leave out, as the caller has them."""
        caller = self._jvm.nearest(stack.caller_class, loader)
        file = contents.verified(caller, self._jvm) if caller else None
        used = classfiles.fields_used(file[1], error.reading.member or "") if file else []
        used = [each for each in used if error.reading.name in (None, each[0])]
        return used[0] if len(used) == 1 else None

    def _places(self, loader: int) -> list[str]:
        """A JVM tells only the jars that it has loaded from, so those beside them are added."""
        recording = self._jvm.recording
        # A host's code asks the loaders below its own.
        below = (each for each in recording.loaders if loader in recording.lineage(each))
        asked = dict.fromkeys((*recording.lineage(loader), *below))
        known = [url for each in asked for url in recording.sources(each)]
        folders = {sources.place(each).rpartition("/")[0] for each in known}
        folders |= {f"{each}/lib" for each in folders}  # WEB-INF/classes has its jars there.
        folders |= {each.removesuffix("/*") for each in self._class_path if each.endswith("/*")}
        beside = (jar for each in sorted(folders) for jar in sources.jars_in(self._jvm.root, each))
        return [*known, *(f"file:{quote(each)}" for each in (*self._class_path, *beside))]

    def _definitions(self, name: str) -> list[Defined]:
        return self._jvm.recording.definitions.get(name, [])
