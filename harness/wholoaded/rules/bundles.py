"""The kinds that only bundles have. The family `osgi` finds them, and knows their causes."""

from wholoaded.model.findings import FindingKind
from wholoaded.rules.rule import Rule

UNRESOLVED = Rule(
    FindingKind.UNRESOLVED,
    "A bundle does not resolve",
    "Nothing that is installed meets a requirement of a bundle or a Karaf feature. The root "
    "cause comes first.",
    "Install what provides it in a version that fits, or change the requirement.",
)
BAD_DESCRIPTOR = Rule(
    FindingKind.BAD_DESCRIPTOR,
    "A descriptor cannot be read",
    "A component or Blueprint file of a bundle is absent or malformed.",
    "Correct that file, or take it out of the header that names it.",
)
SUBSTITUTED_PACKAGE = Rule(
    FindingKind.SUBSTITUTED_PACKAGE,
    "A bundle gets an older copy of its own package",
    "A bundle gets, or may get, another's older copy of its own package, which lacks classes.",
    "Remove the older bundle, or take the package out of the Import-Package.",
)
