"""Says why a runtime answered as it did, from its real loaders and wires.

The documented search order is walked over the real topology. That never supplies an answer: where
it would have given another one, the rule is `unexplained` and the explanation says so.
"""

from collections.abc import Sequence
from dataclasses import replace

from wholoaded.model.observation import Explanation, Look, Observation, Shadowed
from wholoaded.model.topology import Copy
from wholoaded.reasons import rules
from wholoaded.reasons.losses import loss
from wholoaded.reasons.search import Loss, Place, Search, Verdict

UNEXPLAINED = "unexplained"
#: With these, the copies of the name and the places where they would be sought tell nothing.
_NO_SEARCH = ("not-a-class-name", "no-provider", "bad-provider")


def explain(search: Search) -> Observation:
    """The observation that the search is for, with its rule, the copies that lost, and advice."""
    answer, topology, seen = search.answer, search.topology, search.seen
    winner = next(
        (c for c in answer.copies if (c.node, c.source) == (answer.definer, seen.source)), None
    )
    if seen.error and not seen.is_miss and search.first:
        winner = search.first.copies[0]  # It was found, and could not be made into a class.
    rivals = topology.rivals(winner, answer.copies) if winner else []
    losses = {
        copy: loss(copy, winner, rivals, search)
        for copy in answer.copies
        if copy is not winner and (not winner or search.could_have_won(copy))
    }
    rule, reason, advice = _verdict(search, winner, rivals, list(losses.values()))
    if rule in _NO_SEARCH:
        return replace(seen, rule=rule, explanation=Explanation(reason, (), advice))
    if rivals and not seen.error:
        advice = "Remove all but one of these jars. Copying the folder can change the winner."
    return replace(
        seen,
        rule=rule,
        order_dependent=bool(rivals),
        shadowed=tuple(
            Shadowed(copy.source, copy.sha256, topology.nodes[copy.node].label, lost.why)
            for copy, lost in losses.items()
        ),
        explanation=Explanation(reason, _looks(search.places, winner), advice),
    )


def _verdict(
    search: Search, winner: Copy | None, rivals: Sequence[Copy], losses: Sequence[Loss]
) -> Verdict:
    answer, seen, first = search.answer, search.seen, search.first
    if verdict := search.without_searching():
        return verdict
    if seen.error and winner:
        return Verdict("cannot-define", *rules.cannot_define(winner.source, seen.error))
    if seen.error and not first:
        nearest = min(losses, key=lambda each: each.distance, default=None)
        if nearest is None:
            return search.verdict("nowhere", search.where_to_get())
        reason = f"The nearest copy cannot be seen: {nearest.why}."
        return Verdict(nearest.rule, reason, nearest.advice)
    place = next((each for each in search.places if winner in each.copies), None)
    every_match = seen.via.endswith("resources")
    if place and (every_match or (place is first and place.copies[0] in (winner, *rivals))):
        differing = any(copy.sha256 != seen.sha256 for copy in answer.copies)
        advice = next((each.advice for each in losses if each.advice), "") if differing else ""
        return search.verdict(place.rule, advice)
    if answer.in_module and seen.loader == "app" and not first:
        return search.verdict("module-package")
    if answer.known and not seen.error:
        return search.verdict("already-loaded")
    if verdict := search.known_departure():
        return verdict
    predicted = f"give the copy in {first.copies[0].source}" if first else "find nothing"
    reason = f"The documented search order would {predicted}. The runtime did not."
    return Verdict(UNEXPLAINED, reason)


def _looks(places: Sequence[Place], winner: Copy | None) -> tuple[Look, ...]:
    looks, reached = [], True
    for place in places:
        if winner in place.copies:
            outcome, reached = "found", False
        elif reached:
            outcome = "passed over" if place.copies else "not there"
        else:
            outcome = "not reached, has a copy" if place.copies else "not reached"
        looks.append(Look(place.rule, place.node.label, outcome))
    return tuple(looks)
