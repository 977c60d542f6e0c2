"""A class that is there, and that the JVM refuses."""

from wholoaded.model.findings import FindingKind
from wholoaded.rules.common import copies, versions
from wholoaded.rules.rule import Rule

UNLOADABLE = Rule(
    FindingKind.UNLOADABLE,
    "A class cannot be loaded",
    "A class file is damaged or misplaced, or the class fails as it is initialized.",
    "Mend what the error names. If a class is damaged, replace its jar.",
    wording=lambda it: f"{it.user} needs classes that cannot be defined",
    causes=(copies.cause, versions.of_a_supertype),
)
SPLIT_PACKAGE = Rule(
    FindingKind.SPLIT_PACKAGE,
    "A package is split between jars",
    "The jars of one package have different signers, or one of them seals it.",
    "Take the whole package from one jar, or from jars of one signer.",
    wording=lambda it: f"The jars of {it.name} cannot be used together",
)
