"""What loads differently from the run that a baseline was saved of."""

from collections import defaultdict
from collections.abc import Iterator

from wholoaded.model.artifacts import artifact
from wholoaded.model.changes import Change, ChangeKind
from wholoaded.model.observation import Observation
from wholoaded.model.runs import Definitions
from wholoaded.model.units import bare

#: A loader's label and a jar's name.
_Place = tuple[str, str]


def since(old: Definitions, new: Definitions) -> Iterator[Change]:
    """Which classes a run needs varies, so a class that only one has loaded is no change."""
    before, after = _places(old), _places(new)
    for name in sorted(before.keys() & after.keys()):
        left, came = _without(before[name], after[name]), _without(after[name], before[name])
        for was, now in zip(left, came, strict=False):
            yield _moved(name, was, now)
    artifacts = {artifact(jar) for jars in new.values() for jar in jars}
    for label, jars in sorted(old.items()):
        for jar, names in sorted(jars.items()):
            if artifact(jar) not in artifacts and after.keys().isdisjoint(names):
                cause = "Nothing is loaded from these jars any more"
                yield Change(ChangeKind.REMOVED, _unit(label), jar, None, None, cause)


def _places(definitions: Definitions) -> dict[str, list[_Place]]:
    places = defaultdict(list)
    for label, jars in sorted(definitions.items()):
        for jar, names in sorted(jars.items()):
            for name in names:
                places[name].append((label, jar))
    return places


def _without(places: list[_Place], others: list[_Place]) -> list[_Place]:
    """A loader is the same regardless of its unit's version."""
    same = {(bare(label), jar) for label, jar in others}
    return [(label, jar) for label, jar in places if (bare(label), jar) not in same]


def _moved(name: str, was: _Place, now: _Place) -> Change:
    old, new = (Observation(name, _unit(label), "loaded", label, jar) for label, jar in (was, now))
    same_loader = bare(was[0]) == bare(now[0])
    before, after = (jar if same_loader else f"{jar} ({label})" for label, jar in (was, now))
    cause = f"Classes move from {before} to {after}"
    return Change(ChangeKind.MOVED, new.unit, name, old, new, cause)


def _unit(label: str) -> str:
    return label.split(":", 1)[-1]
