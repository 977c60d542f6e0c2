"""The sentence under which a fault is shown, together with others that have the same."""

from wholoaded.model.findings import FindingKind, Severity
from wholoaded.model.survey import package_of


def of(kind: FindingKind, severity: Severity, name: str, user: str, holder: str | None) -> str:
    """`user` is the source of the code that fails, and `holder` that of the class `name`."""
    match kind:
        case FindingKind.MISSING_MEMBER if holder == user:
            return f"{user} uses members that its own classes neither have nor inherit"
        case FindingKind.MISSING_MEMBER if holder:
            return f"{user} uses members that {holder} lacks"
        case FindingKind.MISSING_CLASS if severity is Severity.ERROR:
            return f"Classes of {package_of(name) or 'the default package'} are missing"
        case FindingKind.MISSING_CLASS:
            return f"{user} refers to missing classes"
        case FindingKind.SPLIT_TYPE if holder:
            return f"{user} means the classes of {holder}, and another loader's code its own"
        case FindingKind.SPLIT_TYPE:
            return f"{user} and another loader's code mean different classes by one name"
        case FindingKind.UNSUPPORTED_VERSION:
            return f"{user} needs classes that are built for a later JDK"
        case FindingKind.INACCESSIBLE:
            return f"{user} uses what {holder} keeps closed"
        case FindingKind.INCOMPATIBLE if holder and holder != user:
            return f"{user} was built for other classes than those of {holder}"
        case FindingKind.INCOMPATIBLE:
            return f"{user} has code that does not fit the classes that it gets"
        case FindingKind.WITHDRAWN:
            return f"{user} calls methods that this JDK no longer supports"
        case FindingKind.SPLIT_PACKAGE:
            return f"The jars of {name} cannot be used together"
        case FindingKind.BAD_PROVIDER:
            return f"{user} looks for a service whose provider cannot be used"
    return f"{user} needs classes that cannot be defined"
