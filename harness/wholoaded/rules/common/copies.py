"""Causes in which one jar's classes hide another's."""

from collections.abc import Sequence

from wholoaded.diagnosis.scene import Scene
from wholoaded.model.artifacts import jar_of
from wholoaded.model.findings import Finding, FindingKind
from wholoaded.model.observation import is_provided
from wholoaded.model.problems import Cause, Edit
from wholoaded.model.survey import Defined
from wholoaded.model.topology import Copy
from wholoaded.model.versions import numbers

_DUPLICATES = (FindingKind.SHADOWED, FindingKind.ORDER_DEPENDENT, FindingKind.SPLIT_TYPE)
LEAVE_OUT = "in Maven with the scope `provided`, in Gradle with `compileOnly`"


def cause(finding: Finding, scene: Scene) -> Cause | None:
    copies = _winner_first(finding.name, scene)
    is_mismatch = finding.kind not in _DUPLICATES
    if is_mismatch and not copies:
        copies = _of_a_torn_jar(finding, scene)
    if not copies:
        return None
    winner, *losers = copies
    own = [each for each in copies if not is_provided(each.source)]
    if len(own) == 1 and (is_provided(winner.source) or not is_mismatch):
        provided = next(each for each in copies if each not in own)
        return _carried(jar_of(own[0].source), provided.source, scene)
    if len(own) < 2:
        return None
    beside = [each for each in losers if each.node == winner.node]
    if beside:
        return _in_one_loader(finding, [winner, *beside], scene)
    first, second = (jar_of(each.source) for each in own[:2])
    if winner.node != scene.unit.node:
        return _hides_from_above(first, second, scene)
    return None if is_mismatch else _hides_from_below(first, second, scene)


def _winner_first(name: str, scene: Scene) -> list[Copy]:
    """One copy for each jar, if there are several."""
    won = scene.unit.classes.get(name)
    if not isinstance(won, Defined):
        return []
    copies = {jar_of(each.source): each for each in scene.unit.copies.get(name, ())}
    winner = copies.pop(jar_of(won.source), None)
    return [winner, *(copies[each] for each in sorted(copies))] if winner and copies else []


def _of_a_torn_jar(finding: Finding, scene: Scene) -> list[Copy]:
    """A jar's classes no longer fit each other when some of them come from another's version."""
    holder = scene.source_of(finding.name)
    is_within = holder == jar_of(finding.user_source or "")
    return scene.once(_torn_jars).get(holder, []) if holder and is_within else []


def _torn_jars(scene: Scene) -> dict[str, list[Copy]]:
    torn: dict[str, list[Copy]] = {}
    for name in sorted(scene.unit.copies):
        copies = _winner_first(name, scene)
        for loser in (each for each in copies[1:] if each.sha256 != copies[0].sha256):
            torn.setdefault(jar_of(loser.source), copies)
    return torn


def _carried(jar: str, provided: str, scene: Scene) -> Cause:
    if provided.startswith("jrt:"):
        advice = f"Remove {scene.called(jar)}. The JDK's classes are the ones that are used."
    else:
        advice = f"Leave {scene.coordinates(jar)} out of the archive: {LEAVE_OUT}."
    title = f"{scene.called(jar)} has classes that {scene.called(provided)} supplies itself"
    return Cause(title, (jar,), advice, ("carried", jar), edits=(Edit(remove=jar),))


def _in_one_loader(finding: Finding, copies: Sequence[Copy], scene: Scene) -> Cause:
    """Says the same whichever wins, since the order of a folder may decide that."""
    sources = sorted(jar_of(each.source) for each in copies)
    names = " and ".join(map(scene.called, sources))
    if finding.kind not in _DUPLICATES:
        spare = [jar_of(finding.holder or "")] if finding.name in scene.unit.copies else []
        spare = [each for each in spare if each in sources] or [jar_of(copies[0].source)]
    elif len({scene.coordinates(each).name for each in sources}) == 1:
        spare = sorted(sources, key=lambda each: numbers(scene.coordinates(each).version))[:-1]
    else:
        spare = []
    if spare:
        advice = f"Remove {' and '.join(str(scene.coordinates(each)) for each in spare)}."
    else:
        advice = "Keep one of them, and exclude the rest from the dependency that brings them."
    return Cause(
        f"{names} have different copies of the same classes",
        tuple(spare or sources),
        advice,
        ("copies", *sources),
        edits=tuple(Edit(remove=each) for each in dict.fromkeys((*spare, *sources))),
    )


def _hides_from_above(winner: str, loser: str, scene: Scene) -> Cause:
    wanted = scene.coordinates(loser)
    replacement = (Edit(winner, wanted),) if wanted.is_whole else ()
    return Cause(
        f"{scene.called(winner)} hides the classes of {scene.called(loser)}",
        (winner,),
        f"Remove {winner}. If other code needs it there, replace it with {wanted}.",
        ("hides", winner),
        details=(f"Its loader is asked first, so {scene.unit.unit} does not get {loser}.",),
        edits=(Edit(remove=winner), *replacement),
    )


def _hides_from_below(winner: str, loser: str, scene: Scene) -> Cause:
    return Cause(
        f"{scene.unit.unit} has its own copy of the classes in {loser}",
        (winner, loser),
        f"If their objects pass between the two, leave {scene.coordinates(winner)} out: "
        f"{LEAVE_OUT}.",
        ("copies", winner, loser),
        edits=(Edit(remove=winner),),
    )
