"""Holds the errors of a log against a user's files, as the real runtime loads them."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from wholoaded.analysis.logs import answers
from wholoaded.analysis.logs.answers import Answer, not_thrown, unknown
from wholoaded.analysis.logs.errors import LoggedError, Stack
from wholoaded.archives import classfiles, members
from wholoaded.engine.session import Session
from wholoaded.model.class_files import ClassFiles
from wholoaded.model.findings import Finding, FindingKind
from wholoaded.model.observation import Thrown, is_provided
from wholoaded.model.survey import Defined, Evidence, Fault, UnitSurvey

_NOT_FOUND = "java.lang.ClassNotFoundException"
_ABSTRACT = "java.lang.AbstractMethodError"
_CLOSED = "java.lang.reflect.InaccessibleObjectException"
#: Whether these are thrown is decided as the code runs.
_BEYOND_A_SCAN = ("java.lang.IllegalAccessException", "java.lang.UnsatisfiedLinkError")
#: Each comes as several types of throwable.
_TOLD_BY_NAME = (FindingKind.MISSING_CLASS, FindingKind.SPLIT_TYPE)
_WATCH = "Run the application under `wholoaded watch`."


class UnitFiles:
    """One unit: what its scan has found, and the runtime to ask for anything else."""

    def __init__(
        self, survey: UnitSurvey, scanned: Sequence[Finding], session: Session, may_run: bool
    ) -> None:
        self.name = survey.unit
        self._survey = survey
        self._held = frozenset(survey.held)
        self._scanned = [each for each in scanned if each.unit == survey.unit]
        self._session = session
        self._may_run = may_run
        self._classes = dict(survey.classes)
        self._read = cache(self._read_afresh)

    @property
    def survey(self) -> UnitSurvey:
        """With the classes that have been asked for since."""
        return replace(self._survey, classes=self._classes)

    def holds(self, name: str) -> bool:
        return name in self._held

    def source_of(self, name: str) -> str | None:
        """Of a class that it gets, or that it holds and cannot define."""
        if name and name not in self._classes and not self._survey.failure:
            self._classes[name] = self._session.resolve([(self.name, name)])[0]
        found = self._classes.get(name)
        return found.source if isinstance(found, Defined) else self._survey.unloadable.get(name)

    def answer(self, error: LoggedError, stack: Stack) -> Answer:
        found = self.predicted(error, stack) or self._failure() or self._asked(error, stack)
        if not isinstance(found, Finding):
            return found
        return answers.as_seen(found, error, stack, self._own_source)

    def predicted(self, error: LoggedError, stack: Stack) -> Finding | None:
        """The scan's finding for that error."""
        reading = error.reading
        if reading.kind is FindingKind.BAD_PROVIDER:
            bad = (each for each in self._scanned if each.kind is reading.kind)
            return next((each for each in bad if each.name == reading.name), None)
        faults = [each for each in self._survey.faults if _is_same(each, error)]
        jar = self._own_source(stack.caller_class)
        callers = [each for each in faults if each.user_source == jar]
        # What one class may not use, another may. And a field's bare name could be any class's.
        is_the_callers = stack.is_direct and reading.link.type != _ABSTRACT and reading.member
        if is_the_callers or (stack.caller and not reading.name):
            faults = callers
        for fault in sorted(
            faults, key=lambda each: (each.user != stack.caller, each not in callers)
        ):
            if found := self._finding_of(fault):
                return replace(found, user_source=fault.user_source or None)
        return None

    def _finding_of(self, fault: Fault) -> Finding | None:
        key = (fault.kind, fault.name, fault.member)
        return next((f for f in self._scanned if (f.kind, f.name, f.member) == key), None)

    def _failure(self) -> Answer | None:
        if not self._survey.failure:
            return None
        reason = f"{self.name} has no loader here: {self._survey.failure.message}"
        return unknown(reason, "`wholoaded scan` says how to mend that.")

    def _asked(self, error: LoggedError, stack: Stack) -> Answer:
        """For what the scan has not found: it does not follow reflection, nor read other code."""
        reading = error.reading
        is_of_a_module = "does not export" in reading.link.message
        is_beyond = reading.link.type in _BEYOND_A_SCAN and not is_of_a_module
        if is_beyond or error.is_of_generated_code or "duplicate" in reading.link.message.split():
            return unknown("That depends on what the code does as it runs.", _WATCH)
        if reading.kind is FindingKind.BAD_PROVIDER:
            return self._provider(error)
        name = reading.name or self._owner_of_field(error, stack)
        if not name:
            return self._nameless(stack)
        files = self._read(name, stack.caller_class)
        self.source_of(name)
        if isinstance(files.result, Thrown):
            return self._unloaded(name, files, error, stack)
        loads = f"{name} loads in {self.name}, from {files.result.source or 'generated code'}"
        found = replace(
            answers.finding(error, self.name, files.result.source), name=name, asked=name
        )
        if error.is_of_an_initializer:
            return self._initializer(found, error, loads)
        if reading.member:
            return self._member(found, files, error, stack, loads)
        if reading.kind is FindingKind.SPLIT_TYPE:
            return self._split(found, loads)
        if reading.kind is FindingKind.INACCESSIBLE:
            is_allowed = files.is_open if reading.link.type == _CLOSED else files.is_exported
            if not is_allowed:
                return found
            return self._unscanned(stack, error) or not_thrown(
                f"{loads}, and that code may use it."
            )
        if reading.kind is FindingKind.INCOMPATIBLE:
            return self._unscanned(stack, error) or not_thrown(f"{loads}, and fits that code.")
        return not_thrown(f"{loads}.")

    def _unloaded(self, name: str, files: ClassFiles, error: LoggedError, stack: Stack) -> Answer:
        thrown, reading = files.result, error.reading
        assert isinstance(thrown, Thrown)
        found = answers.finding(error, self.name)
        if thrown.type == _NOT_FOUND and reading.kind is FindingKind.MISSING_CLASS:
            is_scanned = stack.is_direct and self.holds(stack.caller_class)
            if is_scanned and reading.link.type != _NOT_FOUND and not self._is_unscanned(stack):
                return not_thrown(f"{name} is missing, but no code of {self.name} refers to it.")
            return replace(
                found, detail=self._out_of_sight(name, files, stack), holder=self.source_of(name)
            )
        if thrown.type == _NOT_FOUND:
            return not_thrown(f"{self.name} has no class {name} at all.")
        if thrown.type == reading.link.type and reading.kind is not FindingKind.MISSING_CLASS:
            return found
        # Loaders and the launcher say "not found" of a class whose supertype is missing.
        for fault in self._survey.faults if reading.kind is FindingKind.MISSING_CLASS else ():
            if fault.asked == name and (behind := self._finding_of(fault)):
                return behind
        reason = f"{name} fails in another way: {thrown.type}: {thrown.message}"
        return unknown(reason, "`wholoaded scan` says how to mend that.")

    def _out_of_sight(self, name: str, files: ClassFiles, stack: Stack) -> str:
        if not files.copies:
            return ""
        asker = stack.caller_class if self.source_of(name) else self.name
        return f"It is in {files.copies[0][0]}, which {asker} cannot see."

    def _member(
        self, found: Finding, files: ClassFiles, error: LoggedError, stack: Stack, loads: str
    ) -> Answer:
        link, subject = error.reading.link, f"{found.name}.{found.member}"
        wanted = members.parse(subject) or members.MemberName(found.name, found.member or "")
        lineage = list(map(classfiles.declarations, files.lineage))
        member = members.find(wanted, lineage, with_code=link.type == _ABSTRACT)
        if member.is_there is None:
            return unknown(f"{loads}, and no file tells which members it has.", _WATCH)
        if member.is_there:
            is_enough = link.type == _ABSTRACT or ".NoSuch" in link.type
            doubt = None if is_enough else self._unscanned(stack, error)
            return doubt or not_thrown(f"{loads}, and has {member.name}.")
        used = (members.parse(f"{owner}.{each}") for owner, each in self._used_by(stack))
        is_used = any(each and wanted.fits(each) for each in used)
        if stack.is_direct and link.type != _ABSTRACT and not is_used:
            return not_thrown(
                f"{loads}, and lacks {member.name}. But {stack.caller_class} does not use that."
            )
        return replace(found, detail=answers.overloads(member))

    def _split(self, found: Finding, loads: str) -> Answer:
        seen = self._session.ask(found.name, self.name)[0]
        for other in (each for each in seen.shadowed if each.loader != seen.loader):
            detail = (
                f"{seen.loader} gets it from {seen.source}, and {other.loader} has {other.source}."
            )
            return replace(found, detail=detail)
        if seen.loader == "app":
            reason = f"{loads}. The other loader must be one that the application makes as it runs."
            return unknown(reason, "`wholoaded explain --pid` sees such loaders.")
        return not_thrown(
            f"{loads}, and no other loader has a copy.",
            "Look for a loader that the application makes itself, or for objects that have "
            "outlived a redeployment. `wholoaded explain --pid` sees both.",
        )

    def _initializer(self, found: Finding, error: LoggedError, loads: str) -> Answer:
        if self._may_run:
            thrown = self._session.ask(found.name, self.name, "initialize")[0].error
            return found if thrown else not_thrown(f"{loads}, and its static initializer runs.")
        if error.hides_its_cause:
            advice = "Look further back in the log for its first error, or run it with --start."
        else:
            advice = "That error is not one of class loading. --start runs the initializer."
        return unknown(f"{loads}. Its static initializer failed, and was not run here.", advice)

    def _provider(self, error: LoggedError) -> Answer:
        name = error.reading.name
        listed = (each for service in self._survey.services for each in service.providers)
        provider = next((each for each in listed if each.name == name), None)
        if not provider:
            return not_thrown(f"No file in META-INF/services of {self.name} lists {name}.")
        reason = (
            f"{provider.source} lists {name}, which loads from {self.source_of(provider.name)}."
        )
        if "could not be instantiated" in error.reading.link.message:
            return unknown(f"{reason} Its constructor was not run here.", "See the error's cause.")
        return not_thrown(reason)

    def _nameless(self, stack: Stack) -> Answer:
        if stack.is_direct and not self._is_unscanned(stack):
            source = self.source_of(stack.caller_class)
            return not_thrown(
                f"The code of {stack.caller_class}, from {source}, has no such fault."
            )
        return unknown("The log does not say which class it is about.", _WATCH)

    def _owner_of_field(self, error: LoggedError, stack: Stack) -> str | None:
        """Up to JDK 20, a NoSuchFieldError has only the name of the field."""
        field = f"{error.reading.member}: "
        owners = {owner for owner, each in self._used_by(stack) if each.startswith(field)}
        return owners.pop() if len(owners) == 1 else None

    def _unscanned(self, stack: Stack, error: LoggedError) -> Answer | None:
        """Only a scan tells whether code links, and it reads only the unit's own."""
        if (
            error.reading.link.type == _CLOSED
            or not stack.is_direct
            or not self._is_unscanned(stack)
        ):
            return None
        return unknown(
            f"{stack.caller_class} is not {self.name}'s own, and was not linked.", _WATCH
        )

    def _is_unscanned(self, stack: Stack) -> bool:
        source = self.source_of(stack.caller_class)
        own = self._survey.copies.get(stack.caller_class, ())
        is_hidden = any(each.source == source and each.node != self._survey.node for each in own)
        return is_hidden or not self.holds(stack.caller_class)

    def _used_by(self, stack: Stack) -> list[tuple[str, str]]:
        lineage = self._read(stack.caller_class, "").lineage if stack.caller else ()
        return classfiles.members_used(lineage[0]) if lineage else []

    def _own_source(self, name: str) -> str | None:
        source = self.source_of(name)
        return None if is_provided(source) else source

    def _read_afresh(self, name: str, user: str) -> ClassFiles:
        # The runtime's own code asks the unit's loader, and not its own.
        return self._session.read(name, self.name, user=user if self._own_source(user) else "")


def _is_same(fault: Fault, error: LoggedError) -> bool:
    reading = error.reading
    if error.is_of_an_initializer:
        leading = (fault.user, *fault.path) if fault.evidence >= Evidence.LIKELY else (fault.user,)
        is_met = fault.evidence >= Evidence.UNGUARDED and f"{reading.name}.<clinit>" in leading
        return is_met and error.hides_its_cause
    if reading.member:
        member = fault.member or ""
        is_named = reading.member in (member, member.partition(": ")[0])
        return is_named and reading.name in (None, fault.name)
    if fault.kind is reading.kind and fault.kind in _TOLD_BY_NAME:
        return fault.name == reading.name
    is_named = reading.name in (None, fault.name, fault.asked)
    return fault.error == reading.link.type and is_named and reading.kind not in _TOLD_BY_NAME
