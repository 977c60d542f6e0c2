"""The kinds that only webapps have. The family `tomcat` finds them, and knows their causes."""

from wholoaded.model.findings import FindingKind
from wholoaded.rules.rule import Rule

MISSING_TAGLIB = Rule(
    FindingKind.MISSING_TAGLIB,
    "A tag library is missing",
    "A JSP uses a tag library that the webapp lacks.",
    "Add the library to WEB-INF/lib, or use the URI that its version has.",
)
IGNORED_ANNOTATION = Rule(
    FindingKind.IGNORED_ANNOTATION,
    "The server ignores an annotation",
    "An annotation or an initializer is of javax where Tomcat looks for jakarta, or the reverse.",
    "Convert that code, or run it on a server of its own namespace.",
)
DRIVER = Rule(
    FindingKind.DRIVER,
    "A JDBC driver is misplaced",
    "DriverManager will not find a driver in the WAR; or a pool's driver is missing, or is "
    "both in lib/ and in the WAR.",
    "Keep one copy of the driver, where the code that connects can see it.",
)
