"""What a scan reports."""

from dataclasses import dataclass
from enum import StrEnum


class Severity(StrEnum):
    """How much a finding matters, worst first. Only an error fails a scan."""

    ERROR = "error"
    WARNING = "warning"
    INFO = "info"

    @property
    def rank(self) -> int:
        return _WORST_FIRST.index(self)


_WORST_FIRST = tuple(Severity)


class Effect(StrEnum):
    """What comes of a finding that no reference has to throw for. The gate rates each."""

    #: A deployment, a page or a part of the application will surely fail.
    FAILURE = "failure"
    #: Something that was meant to run does not.
    LOSS = "loss"
    #: It works, but by chance or at a cost.
    HAZARD = "hazard"
    HARMLESS = "harmless"


class FindingKind(StrEnum):
    """What is wrong. docs/reference/findings.md explains each."""

    START_FAILED = "start-failed"
    REQUEST_FAILED = "request-failed"
    UNRESOLVED = "unresolved"
    UNDEPLOYABLE = "undeployable"
    ABORTS_JOB = "aborts-job"
    MISSING_CLASS = "missing-class"
    MISSING_MEMBER = "missing-member"
    SPLIT_TYPE = "split-type"
    UNSUPPORTED_VERSION = "unsupported-version"
    UNLOADABLE = "unloadable"
    INACCESSIBLE = "inaccessible"
    INCOMPATIBLE = "incompatible"
    WITHDRAWN = "withdrawn"
    SPLIT_PACKAGE = "split-package"
    BAD_DESCRIPTOR = "bad-descriptor"
    BAD_PROVIDER = "bad-provider"
    NO_PROVIDER = "no-provider"
    RIVAL_PROVIDERS = "rival-providers"
    UNREAD_LIST = "unread-list"
    PASSED_OVER = "passed-over"
    MISSING_TAGLIB = "missing-taglib"
    IGNORED_ANNOTATION = "ignored-annotation"
    DRIVER = "driver"
    EXCLUSIVE_JARS = "exclusive-jars"
    OLD_BYTECODE_READER = "old-bytecode-reader"
    CONTEXT_LOADER = "context-loader"
    SUBSTITUTED_PACKAGE = "substituted-package"
    SHADOWED = "shadowed"
    ORDER_DEPENDENT = "order-dependent"
    DEFINED_TWICE = "defined-twice"
    STOPPED_LOADER = "stopped-loader"


class BaselineStatus(StrEnum):
    """How a finding stands to the baseline."""

    NEW = "new"
    KNOWN = "known"
    WAIVED = "waived"


@dataclass(frozen=True)
class Finding:
    """Findings with one `cause` are shown as one. `unit` is the JSON's `from`.

    `throws` is what the JVM will throw in `used_by`, and `evidence` why that code may run.
    """

    kind: FindingKind
    severity: Severity
    unit: str
    name: str
    cause: str
    detail: str = ""
    member: str | None = None
    throws: str | None = None
    used_by: str | None = None
    evidence: str | None = None
    sources: tuple[str, ...] = ()
    #: The name that `which` should be asked for, to show this.
    asked: str | None = None
    command: str | None = None
    #: Would break an upgrade if it were new, whatever its severity.
    breaking: bool = False
    #: The jars with unguarded code that has this fault, and that is not shown to run. That breaks
    #: an upgrade only if the code had what it needs before.
    dangles_in: tuple[str, ...] = ()
    baseline: BaselineStatus | None = None
    #: No branch of a library skips it, all the way from an entry class.
    is_sure: bool = False
    #: It was really thrown, and is not inferred from bytecode.
    seen: bool = False
    #: The words of the throwable behind it: as the scan met it, or else as it was seen.
    message: str = ""
    #: The classes that were seen to fail. If that was caught, it breaks only if they once loaded.
    failed_classes: tuple[str, ...] = ()
    #: The source of `used_by`, and that of the class `name`.
    user_source: str | None = None
    holder: str | None = None
    #: The classes that may be what does not fit: those in the JVM's message, and supertypes.
    involved: tuple[str, ...] = ()
    #: Of a request: it was refused for want of a login or a right.
    is_turned_away: bool = False
    #: The methods that lead to `used_by`, from an entry class or from the start of a stack.
    path: tuple[str, ...] = ()
    #: The application's own classes and pages that have this fault.
    affected: tuple[str, ...] = ()
    #: What to change, if its finder knows more than its kind's rule.
    advice: str = ""
    #: The JVM option that would let the code into a module.
    option: str | None = None

    @property
    def subject(self) -> str:
        return f"{self.name}.{self.member}" if self.member else self.name

    @property
    def key(self) -> tuple[str, str, str]:
        """The same for one fault, however it was found."""
        return self.unit, self.kind, self.subject

    @property
    def is_failed_run(self) -> bool:
        return self.kind in (FindingKind.START_FAILED, FindingKind.REQUEST_FAILED)

    @property
    def can_break(self) -> bool:
        may_be_lost = bool(self.dangles_in or self.failed_classes)
        return self.severity is Severity.ERROR or self.breaking or may_be_lost

    @property
    def use(self) -> str:
        """Where it would throw, and why that code may run."""
        if not self.used_by or not self.throws:
            return ""
        return f"{self.throws.rpartition('.')[2]} in {self.used_by} ({self.evidence})."
