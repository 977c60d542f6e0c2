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
    failed = [each.name for each in errors if each.kind in _FAILURES]
    thrown = set(re.findall(r"[\w.$]+", " ".join(outcome.all_thrown).replace("/", ".")))
    is_named = any(name in (each, each.rpartition(".")[0]) for name in failed for each in thrown)
    return Verdict(bool(errors), bool(failed), is_named)
