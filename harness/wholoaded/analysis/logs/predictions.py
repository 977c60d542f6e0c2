"""The finding of a scan that foresees an error of a log."""

from collections.abc import Sequence

from wholoaded.messages import Reading, foreseen
from wholoaded.model.findings import Finding, FindingKind

#: By kind, what is said of such an error if a scan has not found it.
KINDS = {
    FindingKind.WITHDRAWN: "A scan finds no call of that method that this JDK refuses.",
    FindingKind.SPLIT_PACKAGE: "A scan finds no seal or signer that splits that package.",
    FindingKind.DRIVER: "A scan finds no driver for that URL which DriverManager would miss.",
    FindingKind.OLD_BYTECODE_READER: "A scan finds no such reader that is too old for this JDK.",
    FindingKind.EXCLUSIVE_JARS: "A scan does not find that pair of jars in use.",
}


def among(scanned: Sequence[Finding], reading: Reading) -> Finding | None:
    """The finding that foresees it, for one of the `KINDS`."""
    same = (each for each in scanned if each.kind is reading.kind and _is_about(each, reading))
    return min(same, key=lambda each: each.severity.rank, default=None)


def _is_about(finding: Finding, reading: Reading) -> bool:
    if reading.kind is FindingKind.DRIVER:  # Nearly every driver is named after its URLs.
        return foreseen.subprotocol(reading.link).lower() in finding.name.lower()
    if reading.kind is FindingKind.WITHDRAWN:
        return finding.subject.startswith(f"{reading.name}.{reading.member}(")
    return reading.name in (None, finding.name)
