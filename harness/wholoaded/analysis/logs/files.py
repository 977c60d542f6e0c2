"""Holds the errors of a log against a user's files, as the real runtime loads them."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from wholoaded.analysis.logs import answers, predictions
from wholoaded.analysis.logs.answers import Answer, Unconfirmed, not_thrown, unknown
from wholoaded.analysis.logs.errors import AS_PRINTED, LoggedError, Stack, class_of
from wholoaded.archives import classfiles, members
from wholoaded.engine.session import Session
from wholoaded.messages import facts
from wholoaded.model.class_files import ClassFiles
from wholoaded.model.findings import Finding, FindingKind
from wholoaded.model.logs import Verdict
from wholoaded.model.observation import Thrown, is_provided
from wholoaded.model.survey import Defined, Fault, Reach, UnitSurvey

_NOT_FOUND = "java.lang.ClassNotFoundException"
_ABSTRACT = "java.lang.AbstractMethodError"
_REFUSED = "java.lang.VerifyError"
_CLOSED = "java.lang.reflect.InaccessibleObjectException"
#: Whether these are thrown is decided as the code runs.
_BEYOND_A_SCAN = ("java.lang.IllegalAccessException", "java.lang.UnsatisfiedLinkError")
#: Each comes as several types of throwable.
_TOLD_BY_NAME = (FindingKind.MISSING_CLASS, FindingKind.SPLIT_TYPE)
_POOLED = "java.util.concurrent.ForkJoinWorkerThread.run"
_WATCH = "Run the application under `wholoaded watch`."
_SCAN = "`wholoaded scan` says how to mend that."
_SAME_FILES = "Check that these are the files that ran, and that the log has the whole name."
_SAME_RUNTIME = "Check that these are the files that ran, and name the JDK with --on."
_OTHER_LOADERS = "`wholoaded explain --pid` sees the loaders of a running JVM."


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
        found = (
            self.predicted(error, stack)
            or answers.doubted(error)
            or self._failure()
            or self._asked(error, stack)
        )
        if isinstance(found, Finding):
            return answers.as_seen(found, error, stack, self._own_source)
        if found.verdict is Verdict.NOT_THROWN:
            doubt = self._longer_name(error) or self._other_loader(stack)
            return doubt or self._unknown_loader(error, stack) or found
        return found

    def predicted(self, error: LoggedError, stack: Stack) -> Finding | None:
        """The scan's finding for that error."""
        reading = error.reading
        if reading.kind in predictions.KINDS:
            return predictions.among(self._scanned, reading)
        if reading.kind is FindingKind.BAD_PROVIDER:
            bad = (each for each in self._scanned if each.kind is reading.kind)
            return next((each for each in bad if each.name == reading.name), None)
        faults = [each for each in self._survey.faults if _is_same(each, error)]
        jar = self._own_source(stack.caller_class)
        callers = [each for each in faults if each.user_source == jar]
        # What one class may not use, another may. And a field's bare name could be any class's.
        is_the_callers = stack.is_direct and reading.link.type != _ABSTRACT and reading.member
        if is_the_callers or (
            stack.caller and not reading.name and reading.kind not in _TOLD_BY_NAME
        ):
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

    def _longer_name(self, error: LoggedError) -> Unconfirmed | None:
        """A line can be cut anywhere, and what is left may be the name of something else."""
        reading = error.reading
        told = reading.member or reading.name or ""
        if not told or not reading.link.message.replace("/", ".").endswith(told):
            return None
        for fault in (each for each in self._survey.faults if each.kind is reading.kind):
            name = (fault.member or fault.name).partition(": ")[0]
            if name != told and name.startswith(told):
                return unknown(f"The line may be cut short: {name} would fail here.", AS_PRINTED)
        return None

    def _other_loader(self, stack: Stack) -> Unconfirmed | None:
        """The frames may show that the look-up was not made in the loader that was asked here."""
        caller = self._classes.get(stack.caller_class)
        if not stack.loaders or not isinstance(caller, Defined):
            return None
        is_of_the_jdk = all(map(_is_of_jdk, stack.loaders))
        is_system = is_of_the_jdk and any(
            each.endswith(("$AppClassLoader", ".BuiltinClassLoader")) for each in stack.loaders
        )
        # Code that had the system loader as its own may be asked about on any runtime.
        is_own = is_system if caller.loader == "app" else stack.is_direct or not is_system
        if is_own and not any(map(self.holds, stack.loaders)):
            return None
        reason = f"The log shows that another loader was asked than that of {self.name}."
        return unknown(reason, f"It may be a thread's context loader. {_OTHER_LOADERS}")

    def _unknown_loader(self, error: LoggedError, stack: Stack) -> Unconfirmed | None:
        """A look-up by name goes to whichever loader its code picks, and few show in a frame."""
        reading, name = error.reading, error.reading.name or ""
        if reading.link.type != _NOT_FOUND and reading.kind is not FindingKind.BAD_PROVIDER:
            return None
        is_shown = any(e.endswith("$AppClassLoader") or not _is_of_jdk(e) for e in stack.loaders)
        if _POOLED in stack.methods:
            reason = (
                "It was sought on a thread of a ForkJoinPool, which has its own context loader."
            )
        elif not is_shown and any("ClassLoader" in "".join(e) for e in self._used_by(stack)):
            reason = f"{stack.caller_class} picks a loader, and the log does not tell which."
        elif "." in name and reading.link.message == name.replace(".", "/"):
            reason = "It was sought with slashes in its name, or from the bootstrap loader."
        else:
            return None
        return unknown(reason, _WATCH)

    def _failure(self) -> Answer | None:
        if not self._survey.failure:
            return None
        reason = f"{self.name} has no loader here: {self._survey.failure.message}"
        return unknown(reason, _SCAN)

    def _asked(self, error: LoggedError, stack: Stack) -> Answer:
        """For what the scan has not found: it does not follow reflection, nor read other code."""
        reading = error.reading
        if reading.kind in predictions.KINDS:
            return unknown(predictions.KINDS[reading.kind], _SAME_RUNTIME)
        is_of_a_module = facts.opening_option(reading.link.message) is not None
        is_beyond = reading.link.type in _BEYOND_A_SCAN and not is_of_a_module
        if is_beyond or error.is_of_generated_code or reading.is_of_a_second_definition:
            return unknown("That depends on what the code does as it runs.", _WATCH)
        if reading.kind is FindingKind.BAD_PROVIDER:
            return self._provider(error)
        name = reading.name or self._owner_of_field(error, stack)
        if not name:
            return unknown("The log does not say which class it is about.", _WATCH)
        files = self._read(name, stack.caller_class)
        self.source_of(name)
        self.source_of(stack.caller_class)
        if isinstance(files.result, Thrown):
            return self._unloaded(name, files.result, error, stack)
        loads = f"{name} loads in {self.name}, from {files.result.source or 'generated code'}"
        found = answers.finding(error, self.name, name, files.result.source)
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
            is_settled = is_of_a_module or reading.link.type == _CLOSED
            doubt = None if is_settled else self._not_linked(name, stack)
            return doubt or not_thrown(f"{loads}, and that code may use it.")
        if interface := facts.interface_not_implemented(reading.link.message):
            return self._implementation(found, interface, files, loads)
        if reading.link.type == _REFUSED:
            return self._verified(name, loads)
        if reading.kind is FindingKind.INCOMPATIBLE:
            doubt = self._not_linked(name, stack)
            return doubt or not_thrown(f"{loads}, and fits that code.")
        return not_thrown(f"{loads}.")

    def _unloaded(self, name: str, thrown: Thrown, error: LoggedError, stack: Stack) -> Answer:
        reading = error.reading
        found = answers.finding(error, self.name, name)
        if thrown.type == _NOT_FOUND and reading.kind is FindingKind.MISSING_CLASS:
            is_scanned = stack.is_direct and not self._is_unscanned(stack.caller_class)
            if is_scanned and reading.link.type != _NOT_FOUND:
                reason = f"{name} is missing, but no code of {self.name} refers to it."
                return unknown(reason, _SAME_FILES)
            holder, copies = self.source_of(name), self._read(name, stack.caller_class).copies
            asker = stack.caller_class if holder else self.name
            detail = f"It is in {copies[0][0]}, which {asker} cannot see." if copies else ""
            return replace(found, detail=detail, holder=holder)
        if thrown.type == _NOT_FOUND:
            return unknown(f"{self.name} has no class {name} at all.", _SAME_FILES)
        if thrown.type == reading.link.type and reading.kind is not FindingKind.MISSING_CLASS:
            return found
        # Loaders and the launcher say "not found" of a class whose supertype is missing.
        for fault in self._survey.faults if reading.kind is FindingKind.MISSING_CLASS else ():
            if fault.asked == name and (behind := self._finding_of(fault)):
                return behind
        reason = f"{name} fails in another way: {thrown.type}: {thrown.message}"
        return unknown(reason, _SCAN)

    def _member(
        self, found: Finding, files: ClassFiles, error: LoggedError, stack: Stack, loads: str
    ) -> Answer:
        link, subject = error.reading.link, f"{found.name}.{found.member}"
        wanted = members.parse(subject) or members.MemberName(found.name, found.member or "")
        used = [members.parse(f"{owner}.{each}") for owner, each in self._used_by(stack)]
        uses = [e for e in used if e and wanted.fits(e) and e.parameters == wanted.parameters]
        # A field of another type is another field, and a message may leave the type out.
        wanted = next((each for each in uses if each.owner == wanted.owner), wanted)
        lineage = list(map(classfiles.declarations, files.lineage))
        if doubt := answers.without_receiver(found.name, lineage, error.reading):
            return doubt
        member = members.find(wanted, lineage, with_code=link.type == _ABSTRACT)
        if member.is_there is None:
            return unknown(f"{loads}, and no file tells which members it has.", _WATCH)
        if member.is_there and not wanted.type:
            return unknown(f"{loads}, and has {member.name}, but perhaps of another type.", _WATCH)
        if member.is_there:
            is_enough = link.type == _ABSTRACT or ".NoSuch" in link.type
            doubt = None if is_enough else self._not_linked(found.name, stack)
            return doubt or not_thrown(f"{loads}, and has {member.name}.")
        if stack.is_direct and link.type != _ABSTRACT and not uses:
            reason = (
                f"{loads}, and lacks {member.name}. But {stack.caller_class} does not use that."
            )
            return unknown(reason, _SAME_FILES)
        return replace(found, member=str(wanted), detail=answers.overloads(member))

    def _implementation(self, found: Finding, name: str, files: ClassFiles, loads: str) -> Answer:
        """The verifier lets any object pass as an interface, so no scan finds this."""
        lineage = list(map(classfiles.declarations, files.lineage))
        if not all(lineage) or name in self._survey.copies:
            return unknown(f"{loads}. The files do not tell which {name} it has, if any.", _WATCH)
        if any(each and name in each.supertypes for each in lineage):
            return not_thrown(f"{loads}, and implements {name}.")
        return found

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
        return unknown(
            f"{loads}, and no other loader has a copy.",
            "If these are the files that ran, look for a loader that the application makes "
            "itself, or for objects that have outlived a redeployment. "
            "`wholoaded explain --pid` sees both.",
        )

    def _initializer(self, found: Finding, error: LoggedError, loads: str) -> Answer:
        if self._may_run:
            thrown = self._session.ask(found.name, self.name, "initialize")[0].error
            return found if thrown else not_thrown(f"{loads}, and its static initializer runs.")
        if error.reading.is_of_a_later_use:
            advice = "Look further back in the log for its first error, or run it with --start."
        else:
            advice = "That error is not one of class loading. --start runs the initializer."
        return unknown(f"{loads}. Its static initializer failed, and was not run here.", advice)

    def _provider(self, error: LoggedError) -> Answer:
        name, service = error.reading.name, error.reading.service
        if error.reading.is_of_a_constructor:
            return unknown(f"The constructor of {name} was not run here.", "See the error's cause.")
        if name in (None, service) or not self.source_of(service):
            return unknown(f"The log names no provider of a service of {self.name}.", _SAME_FILES)
        seen = self._session.ask(service, self.name, "service")
        for thrown in (each.error for each in seen if each.error):
            if thrown.type != "not-found":
                reason = f"The look-up of {service} fails in another way: {thrown.message}"
                return unknown(reason, _SCAN)
        if provider := next((each for each in seen if each.name == name), None):
            return not_thrown(f"The provider {name} loads in {self.name}, from {provider.source}.")
        return not_thrown(f"{service} is looked up without an error, and nothing lists {name}.")

    def _owner_of_field(self, error: LoggedError, stack: Stack) -> str | None:
        """Up to JDK 20, a NoSuchFieldError has only the name of the field."""
        field = f"{error.reading.member}: "
        owners = {owner for owner, each in self._used_by(stack) if each.startswith(field)}
        return owners.pop() if len(owners) == 1 else None

    def _verified(self, name: str, loads: str) -> Answer:
        """A scan has the JVM verify only the classes that it reaches."""
        linked = self._session.read(name, self.name, via="link").result
        if isinstance(linked, Thrown):
            return unknown(f"{loads}, and does not link: {linked.type}.", _WATCH)
        return not_thrown(f"{loads}, and the JVM verifies it.")

    def _not_linked(self, name: str, stack: Stack) -> Unconfirmed | None:
        """Only a scan tells whether code links, and it reads only the unit's own."""
        if not stack.is_direct:
            return unknown(f"The log does not say whose code could not use {name}.", _WATCH)
        user = stack.caller_class
        if self._is_unscanned(user):
            return unknown(f"The code of {user} was not linked in {self.name}.", _WATCH)
        for fault in self._survey.faults:
            if user in (fault.user, class_of(fault.user)) and fault.name == name:
                reason = f"{user} fails in another way: {fault.error}, for {fault.name}."
                return unknown(reason, _SCAN)
        return None

    def _is_unscanned(self, name: str) -> bool:
        source = self.source_of(name)
        own = self._survey.copies.get(name, ())
        is_hidden = any(each.source == source and each.node != self._survey.node for each in own)
        return is_hidden or not self.holds(name)

    def _used_by(self, stack: Stack) -> list[tuple[str, str]]:
        lineage = self._read(stack.caller_class, "").lineage if stack.caller else ()
        return classfiles.members_used(lineage[0]) if lineage else []

    def _own_source(self, name: str) -> str | None:
        source = self.source_of(name)
        return None if is_provided(source) else source

    def _read_afresh(self, name: str, user: str) -> ClassFiles:
        # The runtime's own code asks the unit's loader, and not its own.
        return self._session.read(name, self.name, user=user if self._own_source(user) else "")


def _is_of_jdk(loader: str) -> bool:
    return loader.startswith(("java.", "jdk.", "sun."))


def _is_same(fault: Fault, error: LoggedError) -> bool:
    reading = error.reading
    is_thrown = fault.error == reading.link.type
    if error.is_of_an_initializer:
        leading = (fault.user, *fault.path) if fault.reach >= Reach.NEEDED else (fault.user,)
        is_met = fault.reach >= Reach.UNUSED and f"{reading.name}.<clinit>" in leading
        return is_met and error.reading.is_of_a_later_use
    if reading.member:
        member = fault.member or ""
        is_named = reading.member in (member, member.partition(": ")[0])
        is_named |= is_thrown and member.startswith(f"{reading.member}(")
        is_its_lambda = (reading.name or "").startswith(f"{class_of(fault.user)}$$Lambda")
        is_the_receiver = fault.error == _ABSTRACT and (reading.names_no_receiver or is_its_lambda)
        return is_named and (is_the_receiver or reading.name in (None, fault.name))
    if fault.kind is reading.kind is FindingKind.SPLIT_TYPE and not reading.name:
        return f"L{fault.name.replace('.', '/')};" in reading.link.message
    if fault.kind is reading.kind and fault.kind in _TOLD_BY_NAME:
        return fault.name == reading.name
    is_named = reading.name in (None, fault.name, fault.asked)
    if fault.kind is FindingKind.UNLOADABLE and reading.name in fault.involved:
        is_named |= fault.name in facts.names_in(reading.link.message)  # With its supertype.
    return is_thrown and is_named and reading.kind not in _TOLD_BY_NAME
