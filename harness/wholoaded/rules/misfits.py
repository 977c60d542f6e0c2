"""Code that was built for another release of a class than the one that it gets."""

from wholoaded.model.findings import FindingKind
from wholoaded.rules.common import copies, versions
from wholoaded.rules.rule import Parties, Rule

_ADVICE = (
    "Use releases of the jars that were built for each other. Or replace the jar with a whole "
    "copy, or build it again against the classes that it gets."
)


def _lacks(it: Parties) -> str:
    if it.holder == it.user:
        return f"{it.user} uses members that its own classes neither have nor inherit"
    return f"{it.user} uses members that {it.holder or it.name} lacks"


def _does_not_fit(it: Parties) -> str:
    if it.holder and it.holder != it.user:
        return f"{it.user} was built for other classes than those of {it.holder}"
    return f"{it.user} has code that does not fit the classes that it gets"


MISSING_MEMBER = Rule(
    FindingKind.MISSING_MEMBER,
    "A method or a field is missing",
    "A field or method is gone, is closed to its caller, has become or stopped being static, "
    "or has no code (AbstractMethodError).",
    _ADVICE,
    wording=_lacks,
    causes=(copies.cause, versions.cause),
)
INCOMPATIBLE = Rule(
    FindingKind.INCOMPATIBLE,
    "A class does not fit its use",
    "A class has become an interface, abstract, final or sealed, or code fails verification.",
    _ADVICE,
    wording=_does_not_fit,
    causes=(copies.cause, versions.cause),
)
WITHDRAWN = Rule(
    FindingKind.WITHDRAWN,
    "The JDK has withdrawn a method",
    "Code calls a method of the JDK that now only throws, as Thread.stop does.",
    "Use a release of the calling code that supports this JDK.",
    wording=lambda it: f"{it.user} calls methods that this JDK no longer supports",
    causes=(versions.cause,),
)
