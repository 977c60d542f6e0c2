"""The JSON contract, which schema.json describes. Keys may be added; none is changed or removed.

Each key is written out here, so that renaming a field cannot change it.
"""

import json
from collections.abc import Iterable

from wholoaded.model.changes import Bisection, Change, ChangeKind, Judged
from wholoaded.model.disagreements import Disagreement
from wholoaded.model.findings import Finding
from wholoaded.model.fixes import Fix
from wholoaded.model.logs import Explained
from wholoaded.model.observation import Explanation, Member, Observation
from wholoaded.model.problems import Problem
from wholoaded.model.results import CaseResult, Report, StepResult
from wholoaded.model.runtime import LaunchProfile, RuntimeInfo
from wholoaded.model.topology import RecordedNode

SCHEMA = 1
Object = dict[str, object]


def render(result: Report) -> str:
    document: Object = {"schema": SCHEMA}
    if result.command in ("which", "scan", "explain", "fix"):
        document["runtime"] = _runtime(result.runtimes[0])
    else:
        document["runtimes"] = [_runtime(each) for each in result.runtimes]
    if result.command in ("scan", "watch", "diff", "explain", "fix"):
        document["problems"] = [_problem(each) for each in result.problems]
    if result.command == "which":
        document["observations"] = _observations(result.observations)
    if result.command == "fix":
        document["fixes"] = list(map(_fix, result.fixes))
        document["tried"] = list(map(_fix, result.tried))
    if result.command in ("scan", "watch", "fix"):
        document["scanned"] = result.scanned
        document["findings"] = [_finding(each) for each in result.findings]
    if result.command == "explain":
        document["findings"] = [_finding(each) for each in result.findings]
        document["logged"] = [_logged(each) for each in result.logged]
    if result.recorded_loaders:
        document["loaders"] = [_loader(each) for each in result.recorded_loaders]
        document["changes"] = [_change(each) for each in result.changes]
    if result.command == "check":
        document["results"] = [_case(each) for each in result.cases]
    if result.bisection:
        document |= _bisection(result.bisection)
    if result.command in ("diff", "bisect"):
        harmless = ChangeKind.HARMLESS
        document["compared"] = result.compared
        document["changes"] = [_change(c) for c in result.changes if c.kind is not harmless]
        document["harmless"] = [_change(c) for c in result.changes if c.kind is harmless]
    if explored := result.exploration:
        document["seed"] = explored.seed
        document["examples"] = explored.examples
        document["disagreements"] = [_disagreement(each) for each in explored.disagreements]
    document["notes"] = result.notes
    document["cut_off"] = result.cut_off
    return json.dumps(document, indent=2) + "\n"


def _runtime(info: RuntimeInfo) -> Object:
    return {
        "label": info.label,
        "kind": info.kind,
        "version": info.version,
        "jdk": info.jdk,
        "launch": _launch(info.launch),
        "host": info.host,
    }


def _launch(launch: LaunchProfile) -> Object:
    return {
        "launcher": launch.launcher,
        "jvm_options": launch.jvm_options,
        "properties": dict(launch.properties),
        "framework": launch.framework,
    }


def _observations(observations: Iterable[Observation]) -> list[Object]:
    return [_observation(each) for each in observations]


def _observation(seen: Observation) -> Object:
    written: Object = {
        "name": seen.name,
        "from": seen.unit,
        "via": seen.via,
        "loader": seen.loader,
        "source": seen.source,
        "sha256": seen.sha256,
        "error": seen.error and {"type": seen.error.type, "message": seen.error.message},
        "rule": seen.rule,
        "order_dependent": seen.order_dependent,
        "shadowed": [
            {"source": each.source, "sha256": each.sha256, "loader": each.loader, "why": each.why}
            | _member(each.member)
            for each in seen.shadowed
        ],
    }
    if seen.value is not None:
        written["value"] = seen.value
    if seen.explanation:
        written["explanation"] = _explanation(seen.explanation)
    if seen.service is not None:
        written["service"] = seen.service
    if seen.source_verified is not None:
        written["source_verified"] = seen.source_verified
    return written | _member(seen.member)


def _member(member: Member | None) -> Object:
    if not member:
        return {}
    return {
        "member": {"name": member.name, "present": member.is_there, "signatures": member.signatures}
    }


def _logged(error: Explained) -> Object:
    return {
        "type": error.type,
        "message": error.message,
        "caller": error.caller,
        "line": error.line,
        "count": error.count,
        "verdict": error.verdict,
        "reasons": error.reasons,
        "advice": error.advice,
    }


def _explanation(explanation: Explanation) -> Object:
    return {
        "reason": explanation.reason,
        "search": [
            {"rule": look.rule, "loader": look.loader, "outcome": look.outcome}
            for look in explanation.search
        ],
        "advice": explanation.advice,
    }


def _problem(problem: Problem) -> Object:
    at = problem.location
    return {
        "title": problem.title,
        "severity": problem.severity,
        "culprits": [
            {"source": each.source, "coordinates": each.coordinates, "chain": each.chain}
            for each in problem.culprits
        ],
        "advice": problem.advice,
        "details": problem.details,
        "units": problem.units,
        "names": list(dict.fromkeys(each.subject for each in problem.findings)),
        "path": problem.path,
        "affected": problem.affected,
        "seen": any(each.seen for each in problem.findings),
        "location": at and {"file": at.file, "line": at.line},
    }


def _fix(fix: Fix) -> Object:
    return {
        "remove": fix.removed,
        "add": fix.added,
        "verified": fix.verified,
        "outcome": fix.outcome,
        "summary": fix.summary,
        "started": fix.started,
        "goes_back": fix.goes_back,
        "patch": fix.patch or None,
        "applied": fix.applied,
    }


def _finding(finding: Finding) -> Object:
    return {
        "kind": finding.kind,
        "severity": finding.severity,
        "from": finding.unit,
        "name": finding.name,
        "cause": finding.cause,
        "detail": finding.detail,
        "member": finding.member,
        "throws": finding.throws,
        "used_by": finding.used_by,
        "evidence": finding.evidence,
        "sources": finding.sources,
        "command": finding.command,
        "baseline": finding.baseline,
        "seen": finding.seen,
    }


def _loader(node: RecordedNode) -> Object:
    return {
        "id": node.id,
        "parent": node.parent,
        "label": node.label,
        "program": node.program,
        "type": node.type,
        "classes": node.classes,
        "stopped": node.stopped,
        "sources": [each.source for each in node.roots],
    }


def _change(change: Change) -> Object:
    written: Object = {
        "kind": change.kind,
        "from": change.unit,
        "name": change.name,
        "old": change.old and _observation(change.old),
        "new": change.new and _observation(change.new),
        "cause": change.cause,
        "detail": change.detail,
        "command": change.command,
        "case": change.case and change.case.id,
    }
    if change.judged:
        old, new = map(_judged, change.judged)
        written |= {"meets": change.meets, "judged": {"old": old, "new": new}}
    return written


def _judged(side: Judged) -> Object:
    return {
        "observations": _observations(side.observations),
        "expected": side.expected,
        "met": side.is_met,
        "verdict": side.verdict,
        "remark": side.remark,
    }


def _bisection(bisection: Bisection) -> Object:
    return {
        "last_same": bisection.last_same,
        "first_changed": bisection.first_changed,
        "suspects": bisection.suspects,
        "trials": [
            {"runtime": each.runtime, "verdict": each.verdict, "reason": each.reason}
            for each in bisection.trials
        ],
    }


def _disagreement(found: Disagreement) -> Object:
    return {
        "cause": found.cause,
        "known": found.known,
        "traits": found.traits,
        "examples": found.examples,
        "step": found.step,
        "sides": [
            {"name": side.name, "observations": _observations(side.observations)}
            for side in found.sides
        ],
        "file": found.file,
        "command": found.command,
    }


def _case(result: CaseResult) -> Object:
    return {
        "case": result.case.id,
        "runtime": result.runtime.label,
        "outcome": result.outcome,
        "title": result.case.title,
        "level": result.case.level,
        "source": result.case.source,
        "message": result.message,
        "launch": _launch(result.runtime.launch),
        "steps": [_step(each) for each in result.steps],
    }


def _step(step: StepResult) -> Object:
    return {
        "step": step.step,
        "observations": _observations(step.observations),
        "expected": step.expected,
        "verdict": step.verdict,
        "remark": step.remark,
    }
