from collections.abc import Iterable, Iterator

from wholoaded.model.observation import Look, Member, Observation
from wholoaded.model.results import Report
from wholoaded.reports import words
from wholoaded.reports.terminal import paint


def lines(result: Report) -> Iterator[str]:
    for same in words.alike(result.observations):
        yield from observation(same[0])
        if len(same) > 1:
            yield from _field("also", [paint(words.also(same))])
        yield ""
    yield paint(words.asked_of(result))


def observation(seen: Observation) -> Iterator[str]:
    yield paint(words.question(seen), bold=True)
    if seen.error:
        thrown = f"{seen.error.type}: {seen.error.message}".rstrip(": ")
        yield from _field("error", [paint(thrown, "red")])
    elif seen.value is not None:
        yield from _field("value", [paint(seen.value)])
    else:
        yield from _field("loader", [paint(seen.loader or "none", "green")])
        chance = paint(" (by directory order)", "yellow") if seen.order_dependent else ""
        yield from _field("source", [paint(words.source(seen)) + chance])
        yield from _field("sha256", [seen.sha256] if seen.sha256 else [])
        yield from _field("member", _member(seen.member))
    if not seen.explanation:
        return
    yield from _field("rule", [paint(f"{seen.rule}: {seen.explanation.reason}")])
    yield from _field("search", map(_look, seen.explanation.search))
    for copy in seen.shadowed:
        twin = " (identical)" if copy.sha256 == seen.sha256 else ""
        label = "unseen" if seen.error else "lost"
        about = (paint(copy.why), *_member(copy.member))
        yield from _field(label, [paint(f"{copy.source}{twin}"), *(f"  {each}" for each in about)])
    if seen.explanation.advice:
        yield from _field("advice", [paint(seen.explanation.advice, "cyan")])


def _field(label: str, texts: Iterable[str]) -> Iterator[str]:
    for number, text in enumerate(texts):
        yield f"  {'' if number else label:8}{text}"


def _member(member: Member | None) -> list[str]:
    if not member:
        return []
    verdict = paint(words.member(member), "green" if member.is_there else "red")
    return [verdict, *(paint(f"  {each}") for each in member.signatures)]


def _look(look: Look) -> str:
    return paint(f"{look.loader} ({look.rule}): {look.outcome}")
