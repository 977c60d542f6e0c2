"""What changes for a user's files between two runtimes, or two sets of files."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace

from wholoaded.analysis.changes import WHAT_RUNS, classify
from wholoaded.analysis.scanning import accepting, gaps, scanner
from wholoaded.analysis.scanning.application import Application, Question, agree, observation
from wholoaded.analysis.scanning.baselines import Baseline
from wholoaded.diagnosis.scene import Scene, Scenes
from wholoaded.engine.engine import Engine
from wholoaded.messages import facts
from wholoaded.model.changes import EXAMPLES, Change, ChangeKind, some
from wholoaded.model.findings import Finding, FindingKind, Severity
from wholoaded.model.observation import Observation
from wholoaded.model.options import Options
from wholoaded.model.problems import Problem
from wholoaded.model.results import Report
from wholoaded.model.survey import Defined, LoadResult, Survey
from wholoaded.model.units import pair
from wholoaded.projects.project import Source
from wholoaded.rules import duplicates


@dataclass(frozen=True)
class _Side:
    application: Application
    survey: Survey
    findings: list[Finding]

    @classmethod
    def of(cls, application: Application, threads: int) -> "_Side":
        survey = application.survey(threads)
        return cls(application, survey, scanner.findings(application, survey))

    def new_since(self, other: "_Side") -> list[Finding]:
        return Baseline.of(other.survey, other.findings).new_among(self.survey, self.findings)

    def accepts(self, finding: Finding) -> bool:
        return any(each.covers(finding) for each in self.application.engine.options.accept)

    def warnings_since(self, other: "_Side") -> list[Finding]:
        return Baseline.of(other.survey, other.findings).new_warnings(self.survey, self.findings)

    def newly_by_chance(self, other: "_Side") -> list[Finding]:
        """The winners that directory order now picks."""
        had = {each.name for each in other.findings if each.kind is FindingKind.ORDER_DEPENDENT}
        picked = (each for each in self.findings if each.kind is FindingKind.ORDER_DEPENDENT)
        return [each for each in picked if each.name not in had]


@dataclass(frozen=True)
class _Suspect:
    """A change, and what to ask each side in fresh loaders before it is believed."""

    change: Change
    questions: tuple[Question | None, Question | None]


def diff_files(
    old_paths: Sequence[Source],
    new_paths: Sequence[Source],
    old_runtime: str,
    new_runtime: str,
    options: Options,
    threads: int = 1,
) -> Report:
    with ExitStack() as stack:
        old = new = stack.enter_context(Engine(old_runtime, options))
        if new_runtime != old_runtime:
            new = stack.enter_context(Engine(new_runtime, options))
        before, after = Application(old, old_paths), Application(new, new_paths)
        if old is new:
            gaps.require_other_files(old_paths, new_paths)
        return diff(before, after, threads)


def diff(before: Application, after: Application, threads: int = 1) -> Report:
    old, new = _Side.of(before, threads), _Side.of(after, threads)
    old_units = pair(old.survey.by_name, new.survey.by_name)
    gaps.require_common_unit(old.survey, new.survey, old_units)
    new_units = {was: unit for unit, was in old_units.items()}
    new_faults = new.new_since(old)
    broken = [each for each in new_faults if not new.accepts(each)]
    suspects = [
        *(_found(ChangeKind.BREAKS, f, old_units.get(f.unit), f.unit, new) for f in broken),
        *(
            _found(ChangeKind.ORDER_DEPENDENT, f, old_units[f.unit], f.unit, new)
            for f in new.newly_by_chance(old)
            if f.unit in old_units
        ),
        *(
            _found(ChangeKind.FIXED, f, f.unit, new_units[f.unit], old)
            for f in old.new_since(new)
            if f.unit in new_units
        ),
    ]
    covered = {each.questions[1] for each in suspects}
    suspects += [each for each in _answers(old, new, old_units) if each.questions[1] not in covered]
    notes = [*old.survey.notes, *new.survey.notes]
    notes += accepting.stale(after.engine.options.accept, [*new.findings, *new_faults])
    if accepted := [each.subject for each in new_faults if each not in broken]:
        notes.append(f"These would break it, and are accepted: {some(accepted)}.")
    notes += [
        f"{unit} is on the new side only." for unit in new.survey.by_name if unit not in old_units
    ]
    is_one_runtime = replace(old.survey.runtime, label="") == replace(new.survey.runtime, label="")
    if is_one_runtime and gaps.are_copies(before.deployment, after.deployment):
        notes.append("Both sides have the same runtime and the same bytes, so nothing can differ.")
    if errors := sum(each.severity is Severity.ERROR for each in old.findings):
        notes.append(f"The old side has errors of its own ({errors}); `wholoaded scan` lists them.")
    classes = sum(len(each.classes) for each in new.survey.units)
    changes = list(_confirmed(suspects, old, new))
    report = Report(
        "diff",
        (old.survey.runtime, new.survey.runtime),
        tuple(dict.fromkeys(notes)),
        changes=(*_with_consequences(changes), *gaps.removed(old.survey, new.survey, new_units)),
        problems=_problems(broken, changes, old, new, old_units),
        subjects=(after.name,) if before.paths == after.paths else (before.name, after.name),
        compared=f"{classes:,} classes",
        cut_off=(
            *dict.fromkeys((*old.survey.cut_off, *new.survey.cut_off)),
            *gaps.not_compared(old.survey, new.survey, old_units),
            *(() if new_faults else gaps.failed_on_both_sides(new.findings)),
        ),
    )
    return scanner.with_limits(report, after)


def _problems(
    broken: Sequence[Finding],
    changes: Sequence[Change],
    old: _Side,
    new: _Side,
    old_units: Mapping[str, str],
) -> tuple[Problem, ...]:
    """Of the breaks that were confirmed, and of the warnings that the new side adds."""
    breaks = {(each.unit, each.name) for each in changes if each.kind is ChangeKind.BREAKS}
    worst_first = sorted(broken, key=lambda each: each.severity.rank)
    confirmed = dict.fromkeys(each for each in worst_first if (each.unit, each.name) in breaks)
    errors = [replace(each, severity=Severity.ERROR) for each in confirmed]
    warnings = [
        each for each in new.warnings_since(old) if each not in confirmed and not new.accepts(each)
    ]
    found = scanner.with_commands([*errors, *warnings], new.application)
    before = {unit: Scene(old.survey, old.survey.by_name[was]) for unit, was in old_units.items()}
    return new.application.problems(Scenes(found, new.survey, before))


def _found(
    kind: ChangeKind, finding: Finding, old_unit: str | None, new_unit: str, side: _Side
) -> _Suspect:
    """A finding that only `side` has."""
    asked, lacking = finding.asked, finding.member and f"The member is {finding.member}."
    cause = f"No longer true: {finding.cause}" if kind is ChangeKind.FIXED else finding.cause
    if kind is ChangeKind.FIXED and finding.is_turned_away:
        cause = f"{finding.name} was turned away, and now is not"
        detail = f"{finding.cause} before. See that whatever guarded it still runs."
        change = Change(ChangeKind.MOVED, new_unit, finding.name, None, None, cause, detail)
        return _Suspect(change, (None, None))
    change = Change(
        kind,
        new_unit,
        finding.name,
        None,
        None,
        cause,
        " ".join(filter(None, (lacking, finding.use, finding.detail))),
        side.application.which(asked, finding.unit) if asked else None,
    )
    before, after = ((unit, asked) if unit and asked else None for unit in (old_unit, new_unit))
    return _Suspect(change, (before, after))


def _answers(old: _Side, new: _Side, old_units: Mapping[str, str]) -> Iterator[_Suspect]:
    """The classes that both sides were asked for, and that they answered differently."""
    for unit in (each for each in new.survey.units if each.unit in old_units):
        was = old.survey.by_name[old_units[unit.unit]]
        for name in sorted(unit.classes.keys() & was.classes.keys()):
            if _is_unchanged(was.classes[name], unit.classes[name], old_units):
                continue
            before = observation((was.unit, name), was.classes[name])
            after = observation((unit.unit, name), unit.classes[name])
            if duplicates.is_by_chance(name, was, old.survey) and duplicates.is_by_chance(
                name, unit, new.survey
            ):
                before = replace(before, order_dependent=True)
                after = replace(after, order_dependent=True)
            same_loader = _is_same_loader(before.loader, after.loader, old_units)
            one = replace(before, sha256=_checksum(was.classes[name]))
            other = replace(after, sha256=_checksum(unit.classes[name]))
            comparable = replace(one, loader=after.loader) if same_loader else one
            if kind := classify(comparable, other, WHAT_RUNS):
                cause = _cause(kind, one, other, same_loader)
                command = new.application.which(name, unit.unit)
                change = Change(kind, unit.unit, name, before, after, cause, command=command)
                yield _Suspect(change, ((was.unit, name), (unit.unit, name)))


def _is_unchanged(old: LoadResult, new: LoadResult, old_units: Mapping[str, str]) -> bool:
    """A quick test, for the many classes that need no closer look."""
    if isinstance(old, Defined) and isinstance(new, Defined):
        return old.checksum == new.checksum and _is_same_loader(old.loader, new.loader, old_units)
    return old == new


def _checksum(result: LoadResult) -> str | None:
    """It stands in for the hash, which most classes of a large unit lack."""
    return str(result.checksum) if isinstance(result, Defined) else None


def _is_same_loader(old: str | None, new: str | None, old_units: Mapping[str, str]) -> bool:
    """A unit's loader is named after it, and so changes its name with the unit's version."""
    prefix, _, unit = (new or "").partition(":")
    return old in (new, f"{prefix}:{old_units.get(unit)}")


def _cause(kind: ChangeKind, old: Observation, new: Observation, same_loader: bool) -> str:
    if old.order_dependent:
        return "Directory order picks the winner on both sides"
    if new.error:
        return "No longer loads, but nothing new fails in unguarded code"
    if old.error:
        return "Loads now"
    if kind is ChangeKind.HARMLESS:
        return "Changes with the runtime or the JDK"
    before, after = (
        (each.source or "") + ("" if same_loader else f" ({each.loader})") for each in (old, new)
    )
    what = "The same bytes move" if old.sha256 == new.sha256 else "Classes move"
    return f"{what} from {before} to {after}" if before != after else f"{after} changed"


def _confirmed(suspects: Sequence[_Suspect], old: _Side, new: _Side) -> Iterator[Change]:
    """Asks again, and explains the answers that a report shows."""
    serious = [each for each in suspects if each.change.kind is not ChangeKind.HARMLESS]
    met: Counter[str] = Counter()
    shown: set[Question] = set()
    for each in serious:
        met[each.change.cause] += 1
        if (
            each.change.kind in (ChangeKind.BREAKS, ChangeKind.FIXED)
            or met[each.change.cause] <= EXAMPLES
        ):
            shown.update(filter(None, each.questions))
    again = [
        side.application.afresh((q for each in serious if (q := each.questions[number])), shown)
        for number, side in enumerate((old, new))
    ]
    for each in serious:
        seen: list[Observation | None] = []
        holds = True
        for question, side, answers in zip(each.questions, (old, new), again, strict=True):
            seen.append(answers[question] if question else None)
            holds &= not question or agree(side.survey.answer(*question), answers[question])
        change = _blaming_the_lost_jar(replace(each.change, old=seen[0], new=seen[1]))
        if change.kind is ChangeKind.FIXED and change.new and change.new.error:
            continue  # The fault is only hidden, by a worse one or because nothing refers to it.
        cause = f"In {change.unit}, what loads depends on what was loaded before"
        yield change if holds else replace(change, kind=ChangeKind.ORDER_DEPENDENT, cause=cause)
    yield from (each.change for each in suspects if each.change.kind is ChangeKind.HARMLESS)


def _blaming_the_lost_jar(change: Change) -> Change:
    """With an old side, the cause of a missing class is the jar that no longer supplies it."""
    old, new = change.old, change.new
    if old and new and old.name == change.name and old.source and new.is_miss:
        return replace(change, cause=f"Classes that came from {old.source} are missing")
    return change


def _with_consequences(changes: Sequence[Change]) -> Iterator[Change]:
    """A class that fails because its supertype broke has broken too, for the same cause."""
    roots = {(each.unit, each.name): each for each in changes if each.kind is ChangeKind.BREAKS}
    for each in changes:
        error = each.new.error if each.kind is ChangeKind.HARMLESS and each.new else None
        named = facts.names_in(error.message) if error else ()
        root = next(filter(None, (roots.get((each.unit, name)) for name in named)), None)
        if root:
            yield replace(
                each, kind=ChangeKind.BREAKS, cause=root.cause, detail=f"It needs {root.name}."
            )
        else:
            yield each
