"""How much a fault matters. Healthy applications are full of references that never run."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from wholoaded import knowledge
from wholoaded.diagnosis.declarations import Declaration, Declarations
from wholoaded.model.findings import FindingKind, Severity
from wholoaded.model.observation import is_provided
from wholoaded.model.survey import Defined, Evidence, Fault, Survey, UnitSurvey, package_of
from wholoaded.spi.scan_rules import ScanRules


@dataclass(frozen=True)
class Thresholds:
    """The least evidence for a warning, for a break if the fault is new, and for an error."""

    warning: Evidence
    breaks: Evidence
    error: Evidence


_OPTIONAL = Thresholds(
    Evidence.REACHABLE, Evidence.REACHABLE_IN_OWN_CODE, Evidence.REACHABLE_IN_OWN_CODE
)
_UNDECLARED = Thresholds(Evidence.REACHABLE, Evidence.LIKELY, Evidence.REACHABLE_IN_OWN_CODE)
_REQUIRED = Thresholds(Evidence.IN_USE, Evidence.IN_USE, Evidence.NEEDED_IN_USE)
_REMOVED_API = Thresholds(Evidence.IN_USE, Evidence.IN_USE, Evidence.REACHABLE)
_BETWEEN_LIBRARIES = Thresholds(Evidence.UNGUARDED, Evidence.IN_USE, Evidence.IN_USE)
_MISMATCH = Thresholds(Evidence.UNGUARDED, Evidence.REACHABLE, Evidence.REACHABLE)
#: Libraries try the JDK's insides behind tests of its version, which look like any other branch.
_JDK_INSIDES = Thresholds(Evidence.REACHABLE, Evidence.LIKELY, Evidence.LIKELY)
_INTERNAL_PACKAGES = ("sun.", "jdk.internal.")
#: A jar that lacks more of its required dependencies has been taken without them on purpose.
_MOST_LOST_BY_MISTAKE = 3


@dataclass(frozen=True)
class Rating:
    """`is_used` becomes a Finding's `breaking`, and `dangles` goes into its `dangles_in`."""

    severity: Severity
    is_used: bool = False
    dangles: bool = False
    reason: str = ""


class Rater:
    def __init__(self, unit: UnitSurvey, survey: Survey, rules: ScanRules[Any]) -> None:
        self._unit = unit
        self._survey = survey
        self._rules = rules
        self._declarations = Declarations(unit)
        #: The jar of each class that is there, and does not load.
        self._holders = {f.user: f.user_source for f in unit.faults if f.user == f.asked}

    def rate(self, fault: Fault) -> Rating:
        if fault.evidence < Evidence.UNGUARDED:
            return Rating(Severity.INFO)
        if fault.error == "java.lang.ClassCastException":
            return Rating(Severity.WARNING)  # The object may well be of the unit's own class.
        if fault.kind is FindingKind.MISSING_CLASS:
            return self._missing_class(fault)
        return self._mismatch(fault)

    def _missing_class(self, fault: Fault) -> Rating:
        if self._rules.is_optional(fault.name, self._unit, self._survey):
            return _rating(fault, _OPTIONAL, can_dangle=False)
        declared = self._declared(fault)
        if (declared and not declared.is_required) or knowledge.is_of_another_platform(fault.name):
            return _rating(fault, _OPTIONAL)
        if removed := knowledge.removed_api(fault.name, self._survey.jdk):
            return _rating(fault, _REMOVED_API, f"JDK {removed.release} dropped {removed.what}.")
        if declared:
            is_cut_down = len(self._unmet[fault.user_source]) > _MOST_LOST_BY_MISTAKE
            return _rating(fault, _UNDECLARED if is_cut_down else _REQUIRED, declared.text)
        return _rating(fault, _UNDECLARED)

    def _mismatch(self, fault: Fault) -> Rating:
        winner = self._unit.classes.get(fault.name)
        source = winner.source if isinstance(winner, Defined) else fault.user_source
        if fault.kind in (FindingKind.INACCESSIBLE, FindingKind.WITHDRAWN) and is_provided(source):
            return _rating(fault, _JDK_INSIDES)
        if is_provided(source) and fault.name.startswith(_INTERNAL_PACKAGES):
            return _rating(fault, _OPTIONAL)  # A library has code for each release's form of them.
        listed = self._declarations.about_jar(fault.user_source, fault.lacking or source)
        reason = f"It was built against {listed}." if listed and listed.version else ""
        if source == fault.user_source or is_provided(source) or (listed and listed.optional):
            return _rating(fault, _MISMATCH, reason)
        return _rating(fault, _BETWEEN_LIBRARIES, reason)

    @cached_property
    def _unmet(self) -> dict[str, set[Declaration]]:
        """By jar, what it requires and misses classes of."""
        unmet = defaultdict(set)
        for fault in self._unit.faults:
            declared = self._declared(fault) if fault.kind is FindingKind.MISSING_CLASS else None
            if declared and declared.is_required:
                unmet[fault.user_source].add(declared)
        return unmet

    def _declared(self, fault: Fault) -> Declaration | None:
        """What the user's jar says, or else the jar of the subclass through which it is needed."""
        package = package_of(fault.name)
        own = self._declarations.about_package(fault.user_source, package)
        holder = self._holders.get(fault.asked or "", fault.user_source)
        return own or self._declarations.about_package(holder, package)


def _rating(fault: Fault, least: Thresholds, reason: str = "", can_dangle: bool = True) -> Rating:
    if fault.evidence >= least.error:
        severity = Severity.ERROR
    elif fault.evidence >= least.warning:
        severity = Severity.WARNING
    else:
        severity = Severity.INFO
    is_used = fault.evidence >= least.breaks
    return Rating(severity, is_used, can_dangle and not is_used, reason)
