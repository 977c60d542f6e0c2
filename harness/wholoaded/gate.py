"""The one table that says how much a fault matters. tools/reference.py puts it in the manual."""

from enum import Enum, auto
from typing import NamedTuple

from wholoaded.model.findings import Effect, Severity
from wholoaded.model.survey import Reach


class Tie(Enum):
    """How firmly some code is tied to the class or the member that fails it."""

    #: The code is the application's own.
    OWN = auto()
    #: What it needs is here in a form that does not fit, or its jar says that it requires it.
    REQUIRED = auto()
    #: The JDK refuses it. Libraries often try such things behind a setting or a test.
    REFUSED = auto()
    UNKNOWN = auto()
    OPTIONAL = auto()


class IfNew(Enum):
    """Whether a fault fails a diff, or a scan with a baseline, if the old side lacks it."""

    BREAKS = auto()
    #: Only if the old side had what that jar now lacks.
    BREAKS_IF_LOST = auto()
    NOTHING = auto()


class Verdict(NamedTuple):
    severity: Severity
    if_new: IfNew


_ERROR = Verdict(Severity.ERROR, IfNew.BREAKS)
_WARNING = Verdict(Severity.WARNING, IfNew.BREAKS)
_IF_LOST = Verdict(Severity.INFO, IfNew.BREAKS_IF_LOST)
_NOTHING = Verdict(Severity.INFO, IfNew.NOTHING)

_COLUMNS = (Tie.OWN, Tie.REQUIRED, Tie.REFUSED, Tie.UNKNOWN, Tie.OPTIONAL)
_TABLE = {
    Reach.SURE: (_ERROR, _ERROR, _ERROR, _ERROR, _ERROR),
    Reach.NEEDED: (_ERROR, _ERROR, _ERROR, _WARNING, _IF_LOST),
    Reach.REACHED: (_ERROR, _ERROR, _NOTHING, _IF_LOST, _IF_LOST),
    Reach.NAMED: (_ERROR, _ERROR, _IF_LOST, _IF_LOST, _IF_LOST),
    Reach.IN_USE: (_WARNING, _WARNING, _NOTHING, _IF_LOST, _NOTHING),
    Reach.UNUSED: (_IF_LOST, _IF_LOST, _NOTHING, _IF_LOST, _NOTHING),
    Reach.GUARDED: (_NOTHING, _NOTHING, _NOTHING, _NOTHING, _NOTHING),
}


def verdict(reach: Reach, tie: Tie) -> Verdict:
    return _TABLE[reach][_COLUMNS.index(tie)]


class Seen(Enum):
    """What became of an error in a real run. That outranks the table."""

    #: It ended a start or a request.
    FATAL = auto()
    #: It ended a test, a job, a thread or the program.
    UNCAUGHT = auto()
    #: The user has brought it in a log, and the files would throw it.
    LOGGED = auto()
    #: The code went on without something that is there, and does not work.
    CAUGHT = auto()
    #: The code only asked whether a class is there or may be used, or it did get the class.
    HARMLESS = auto()


_ROWS: dict[Seen | Effect, Verdict] = {
    Seen.FATAL: _ERROR,
    Seen.UNCAUGHT: _ERROR,
    Seen.LOGGED: _ERROR,
    Seen.CAUGHT: Verdict(Severity.WARNING, IfNew.BREAKS_IF_LOST),
    Seen.HARMLESS: _NOTHING,
    Effect.FAILURE: _ERROR,
    Effect.LOSS: _WARNING,
    Effect.HAZARD: Verdict(Severity.WARNING, IfNew.NOTHING),
    Effect.HARMLESS: _NOTHING,
}


def of(row: Seen | Effect) -> Verdict:
    return _ROWS[row]


def severity(row: Seen | Effect) -> Severity:
    return _ROWS[row].severity


def breaks(row: Seen | Effect) -> bool:
    return _ROWS[row].if_new is IfNew.BREAKS
