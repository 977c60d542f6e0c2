"""What `fix` makes of a broken WAR, held against what Tomcat then does with the fixed one."""

import tempfile
from collections.abc import Sequence
from pathlib import Path

from benchmarks import serving
from benchmarks.inputs import published
from benchmarks.subjects import Subject
from benchmarks.verdicts import Verdict
from wholoaded.analysis.fixing import search
from wholoaded.archives import zips
from wholoaded.model.fixes import Attempt
from wholoaded.model.options import Options


def verdict(subject: Subject, war: Path, start: bool) -> tuple[Verdict, str]:
    """Whether it is flagged, gets a verified fix, and then really answers; and the fix."""
    get = subject.get if start else ()
    options = Options(jvm_options=serving.PROPERTIES, timeout=1800, start=start, get=get)
    report = search.fix_files([war], subject.runtime, options, threads=2)
    assert report.repair
    fix, tries = report.repair.best, f"tries: {len(report.repair.attempts)}"
    if not fix or not fix.verified:
        return Verdict(report.exit_status == 1, False, False), tries
    with tempfile.TemporaryDirectory() as folder:
        works = subject.run(_fixed(war, fix, Path(folder))).works
    return Verdict(True, True, works), f"{tries}; {', '.join([*fix.removed, *fix.added])}"


def _fixed(war: Path, fix: Attempt, folder: Path) -> Sequence[Path]:
    """As a user would follow it, from the coordinates alone."""
    entries = zips.unpack(war)
    lib = "WEB-INF/lib" if war.suffix == ".war" else "BOOT-INF/lib"
    for each in fix.removed:
        del entries[f"{lib}/{'-'.join(each.split(':')[1:])}.jar"]
    for each in fix.added:
        jar = published(*each.split(":"))
        entries[f"{lib}/{jar.name}"] = jar.read_bytes()
    (folder / war.name).write_bytes(zips.pack(entries))
    return [folder / war.name]
