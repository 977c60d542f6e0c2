"""Classes of one name in several loaders."""

from wholoaded.model.findings import FindingKind
from wholoaded.rules.common import copies
from wholoaded.rules.rule import Parties, Rule


def _wording(it: Parties) -> str:
    if it.holder:
        return f"{it.user} means the classes of {it.holder}, and another loader's code its own"
    return f"{it.user} and another loader's code mean different classes by one name"


SPLIT_TYPE = Rule(
    FindingKind.SPLIT_TYPE,
    "Two classes of one name meet",
    "Two loaders each define a class, so passing its objects between them ends in a "
    "LinkageError or a ClassCastException.",
    "Keep one copy of the class, in a loader that both sides can see.",
    wording=_wording,
    causes=(copies.cause,),
)
DEFINED_TWICE = Rule(
    FindingKind.DEFINED_TWICE,
    "A class is defined twice",
    "Several loaders of a running JVM have defined a class of one name.",
    "Keep one copy, if objects of these classes pass between them.",
)
