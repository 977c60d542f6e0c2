"""What files or a process have to say to one error of a log."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from wholoaded import gate, rules
from wholoaded.analysis.logs.errors import AS_PRINTED, LoggedError, Stack, class_of
from wholoaded.archives.members import Lineage
from wholoaded.engine.naming import stable
from wholoaded.gate import Seen
from wholoaded.messages import Reading
from wholoaded.model.findings import Finding, FindingKind
from wholoaded.model.logs import Verdict
from wholoaded.model.observation import Member


@dataclass(frozen=True)
class Unconfirmed:
    """`reason` says what was found instead, and `advice` what to check next."""

    verdict: Verdict
    reason: str
    advice: str = ""


Answer = Finding | Unconfirmed


def not_thrown(reason: str) -> Unconfirmed:
    """Only for an error that was read whole, once its very look-up was repeated and succeeded."""
    return Unconfirmed(Verdict.NOT_THROWN, reason)


def unknown(reason: str, advice: str) -> Unconfirmed:
    return Unconfirmed(Verdict.UNKNOWN, reason, advice)


def doubted(error: LoggedError) -> Unconfirmed | None:
    return unknown(error.doubt, AS_PRINTED) if error.doubt else None


def without_receiver(name: str, lineage: Lineage, reading: Reading) -> Unconfirmed | None:
    """That an interface has no code for a method is no fault."""
    is_interface = lineage and lineage[0] and lineage[0].is_interface
    is_abstract = reading.link.type == "java.lang.AbstractMethodError"
    if (is_abstract and is_interface) or reading.names_no_receiver:
        reason = f"The log does not say which subtype of {name} lacks that method."
        return unknown(reason, "`wholoaded scan` looks for such classes.")
    return None


def finding(error: LoggedError, unit: str, name: str, holder: str | None = None) -> Finding:
    """The error in the log's own terms. `holder` is the source of the class `name`."""
    reading, severity = error.reading, gate.severity(Seen.LOGGED)
    found = Finding(reading.kind, severity, unit, name, "", stable(reading.detail))
    return replace(found, member=reading.member, asked=name, holder=holder)


def as_seen(
    found: Finding, error: LoggedError, stack: Stack, source_of: Callable[[str], str | None]
) -> Finding:
    """With what the log knows better. `source_of` knows the classes of the user's files."""
    user = found.user_source or source_of(stack.caller_class)
    path = tuple(each for each in reversed(stack.methods) if source_of(class_of(each)))
    severity = gate.severity(Seen.LOGGED)
    cause = rules.sentence(found.kind, severity, found.name, user or "The runtime", found.holder)
    return replace(
        found,
        severity=severity,
        cause=found.cause if found.sources or found.kind is FindingKind.DRIVER else cause,
        throws=error.reading.link.type,
        used_by=stack.caller or found.used_by,
        evidence="seen in the log",
        seen=True,
        message=found.message or stable(error.reading.link.message),
        user_source=user,
        path=path if stack.caller else found.path,
    )


def overloads(member: Member) -> str:
    return f"It has {' and '.join(member.signatures)}." if member.signatures else ""
