"""What `scan --start --get` says of a WAR, held against what Tomcat really threw."""

import re
from collections.abc import Sequence
from pathlib import Path

from benchmarks import serving
from benchmarks.subjects import Outcome, Subject
from benchmarks.verdicts import Verdict
from wholoaded.analysis.scanning import scanner
from wholoaded.model.options import Options

_FAILURES = ("start-failed", "request-failed")


def verdict(subject: Subject, paths: Sequence[Path], outcome: Outcome) -> Verdict:
    """It names the culprit if a failure is led by a class that an error in the real log has."""
    options = Options(jvm_options=serving.PROPERTIES, timeout=1800, start=True, get=subject.get)
    findings = scanner.scan_files(paths, subject.runtime, options).findings
    errors = [each for each in findings if each.severity == "error"]
    failed = [each for each in errors if each.kind in _FAILURES]
    thrown = set(re.findall(r"[\w.$]+", " ".join(outcome.all_thrown).replace("/", ".")))
    thrown |= {each.rpartition(".")[0] for each in thrown}  # The class of a method.
    # Of a missing field, JDK 17 says only its name.
    is_named = any({each.name, (each.member or "?").partition(":")[0]} & thrown for each in failed)
    return Verdict(bool(errors), bool(failed), is_named)
