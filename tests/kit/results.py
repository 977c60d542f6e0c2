"""A Report of each command, with a given text wherever a user's own could stand."""

from dataclasses import replace

from wholoaded.families.osgi.wiring import BUNDLE, BundleNode
from wholoaded.model.cases import CaseInfo, Level
from wholoaded.model.changes import (
    Bisection,
    Change,
    ChangeKind,
    Judged,
    Meets,
    Trial,
    TrialVerdict,
)
from wholoaded.model.disagreements import Disagreement, Exploration, Side
from wholoaded.model.findings import Finding, FindingKind, Severity
from wholoaded.model.fixes import Fix
from wholoaded.model.logs import Explained, Verdict
from wholoaded.model.observation import Explanation, Look, Observation, Shadowed, Thrown
from wholoaded.model.problems import Culprit, Location, Problem
from wholoaded.model.results import CaseResult, Outcome, Report, StepResult
from wholoaded.model.runtime import LaunchProfile, RuntimeInfo
from wholoaded.model.topology import UNKNOWN, RecordedNode, Topology

MARKUP = "1. </script></pre>'\"><img src=x> &amp; ``` *a* _b_ [c](d) ~~e~~ | `f` \\ 类]]>"


def holding(text):
    launch = LaunchProfile("java", (text,), {text: text})
    runtime = RuntimeInfo(f"felix@{text}", "felix", "7.0.5", "17", launch, family="osgi")
    why = Explanation(text, (Look(text, text, text),), text)
    found = Observation(text, text, "load", text, text, "aa", rule=text, explanation=why)
    missed = replace(found, error=Thrown(text, text), shadowed=(Shadowed(text, "bb", text, text),))
    case = CaseInfo(text, text, Level.REQUIRED, text, text)
    failed = CaseResult(
        case, runtime, Outcome.FAIL, (StepResult(text, (missed,), text, Outcome.FAIL, text),)
    )
    change = Change(ChangeKind.BREAKS, text, text, found, missed, text, text, text)
    judged = (
        Judged(text, Outcome.PASS, "", (found,)),
        Judged(text, Outcome.KNOWN, text, (missed,), is_met=False),
    )
    of_case = replace(change, kind=ChangeKind.MOVED, case=case, judged=judged, meets=Meets.OLD)
    changes = change, of_case
    trials = (Trial(text, TrialVerdict.SKIPPED, text),)
    error = Finding(
        FindingKind.MISSING_CLASS, Severity.ERROR, text, text, text, text, text, command=text
    )
    error = replace(error, path=(text, text))
    found_by_scan = error, replace(error, severity=Severity.WARNING)
    culprits = (Culprit(text, text),)
    problem = Problem(text, Severity.ERROR, culprits, text, found_by_scan, (text,), (text,))
    problem = replace(problem, location=Location(text, 1))
    sides = Side(text, (found,)), Side(text, (missed,))
    new = Disagreement(text, None, (text,), 1, text, sides, text, text)
    disagreements = new, new, replace(new, cause=f"{text}.", known=text)
    sections = {
        "check": {"cases": (failed,)},
        "which": {"observations": (found, missed)},
        "diff": {"changes": changes, "compared": text},
        "bisect": {"changes": changes, "bisection": Bisection(text, text, (text,), trials)},
        "explore": {"exploration": Exploration(1, 3, disagreements)},
        "scan": {
            "findings": (*found_by_scan, replace(error, severity=Severity.INFO)),
            "problems": (problem,),
            "subjects": (text,),
            "scanned": {text: 1},
            "topology": Topology({1: BundleNode(id=1, label=f"bundle:{text}", order=BUNDLE)}),
        },
    }
    loader = RecordedNode(id=1, label=text, order=UNKNOWN, program=text, type=text, classes=1)
    sections["watch"] = sections["scan"] | {"changes": changes, "topology": Topology({1: loader})}
    fix = Fix((text,), (text,), text, text, verified=False, patch=text)
    sections["fix"] = sections["scan"] | {"fixes": (fix,), "tried": (fix,)}
    logged = Explained("p.AnError", text, text, 1, 2, Verdict.NOT_THROWN, (text,), text)
    sections["explain"] = sections["scan"] | {"scanned": {}, "logged": (logged,)}
    return {
        command: Report(command, (runtime,), (text,), cut_off=(text,), **own)
        for command, own in sections.items()
    }
