"""Makes a case smaller for as long as its last step still shows a disagreement.

Each try costs a deployment on every runtime, so whole traits are left out first, and then pieces.
"""

from wholoaded.analysis.exploring.comparison import Comparison
from wholoaded.analysis.exploring.pieces import Piece
from wholoaded.spi.explorer import Document


def to_traits(case: Document, comparison: Comparison) -> Document:
    """Without each trait that the disagreement does not need."""
    pieces = comparison.pieces
    for trait in sorted(pieces.traits_of(case), key=lambda it: (it != "earlier question", it)):
        case = _less(case, [each for each in pieces.of(case) if trait in each.traits], comparison)
    return case


def to_minimum(case: Document, comparison: Comparison) -> Document:
    """Without any piece that the disagreement does not need."""
    pieces = comparison.pieces
    asked = case["steps"][-1].get("load", "").removesuffix(".class").replace("/", ".")
    unasked = [each for each in pieces.of(case) if each.is_class and each.path[-1] != asked]
    case = _less(case, unasked, comparison)
    before = None
    while case != before:
        before, position = case, 0
        while left := pieces.of(case)[position:]:
            smaller = _less(case, left[:1], comparison)
            if smaller is case:
                position += 1
            case = smaller
    return case


def _less(case: Document, unwanted: list[Piece], comparison: Comparison) -> Document:
    """A new trait, such as an entry whose jar is gone, would lead to another disagreement."""
    pieces = comparison.pieces
    smaller = pieces.without(case, unwanted)
    gains_no_trait = pieces.traits_of(smaller) <= pieces.traits_of(case)
    return smaller if unwanted and gains_no_trait and comparison.at_end(smaller) else case
