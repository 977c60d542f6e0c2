"""A copy of ASM that refuses the class files of this JDK, or those of the application."""

import re
from collections.abc import Iterator
from dataclasses import replace

from wholoaded import gate
from wholoaded.archives import classfiles
from wholoaded.archives.contents import class_files
from wholoaded.diagnosis.scene import Scene
from wholoaded.knowledge.bytecode import READERS, REFUSAL, Reader
from wholoaded.model.artifacts import jar_of
from wholoaded.model.deployment import Deployment
from wholoaded.model.findings import Effect, Finding, FindingKind
from wholoaded.model.problems import Cause
from wholoaded.model.survey import Defined, UnitSurvey, package_of
from wholoaded.rules.rule import Rule

_VERSION = re.compile(r"V(?:1_)?(\d+): int")


def _check(scene: Scene, deployment: Deployment) -> Iterator[Finding]:
    """Only info, unless the library is known to read classes that are too new for it."""
    unit, survey = scene.unit, scene.survey
    for name in (each for each in unit.held if each.endswith(".ClassReader")):
        found = unit.classes.get(name)
        if not isinstance(found, Defined):
            continue
        newest = _newest_release(name, found.source, deployment)
        if newest is None or newest >= survey.jdk:
            continue
        jar = jar_of(found.source)
        finding = Finding(
            FindingKind.OLD_BYTECODE_READER,
            gate.severity(Effect.HARMLESS),
            unit.unit,
            name,
            f"{jar} cannot read the class files of Java {survey.jdk}",
            f"It reads those of Java {newest} and earlier.",
            throws="java.lang.IllegalArgumentException",
            sources=(jar,),
        )
        known = _known(name, unit)
        yield _as_used(finding, known, newest, scene, deployment) if known else finding


def _cause(finding: Finding, scene: Scene) -> Cause:
    (jar,) = finding.sources
    known = _known(finding.name, scene.unit)
    is_own = known and known.reads == "own"
    what = "the application's classes" if is_own else f"the classes of Java {scene.survey.jdk}"
    instead = "compile for an earlier Java, with --release" if is_own else "stay on an earlier JDK"
    return Cause(
        f"{scene.called(jar)} is too old to read {what}",
        (jar,),
        f"Use a later release of {scene.coordinates(jar).at('')}, or {instead}.",
    )


def _newest_release(reader: str, source: str, deployment: Deployment) -> int | None:
    """By the constants of its Opcodes. None if it is no ClassReader of ASM, or has no check."""
    found = list(class_files(deployment, source, [reader, f"{package_of(reader)}.Opcodes"]))
    if len(found) < 2 or REFUSAL.encode() not in found[0]:
        return None
    declared = classfiles.declarations(found[1])
    versions = map(_VERSION.fullmatch, declared.members if declared else ())
    return max((int(each[1]) for each in versions if each), default=None)


def _known(name: str, unit: UnitSurvey) -> Reader | None:
    named = (each for each in READERS if each.reader == name)
    return next((each for each in named if not each.beside or each.beside in unit.held), None)


def _as_used(
    finding: Finding, known: Reader, newest: int, scene: Scene, deployment: Deployment
) -> Finding:
    own, jdk = _own_class_files(scene.unit, deployment), scene.survey.jdk
    limit = newest + known.spare
    if known.reads == "own":
        own = [each for each in own if classfiles.release(each) > limit]
    release = jdk if known.reads == "jdk" else max(map(classfiles.release, own), default=0)
    if release <= limit:
        return finding
    names = [each.replace(".", "/").encode() for each in known.used_through]
    whose = "the JDK's" if known.reads == "jdk" else "the application's"
    row = Effect.LOSS if any(name in each for each in own for name in names) else Effect.HAZARD
    return replace(
        finding,
        severity=gate.severity(row),
        cause=f"{finding.sources[0]} cannot read the class files of Java {release}",
        detail=f"{finding.detail} It is given {whose}, which are of Java {release}, {known.when}.",
        breaking=gate.breaks(row),
    )


def _own_class_files(unit: UnitSurvey, deployment: Deployment) -> list[bytes]:
    found: list[bytes] = []
    for source in unit.own_code:
        classes = unit.classes.items()
        names = [name for name, c in classes if isinstance(c, Defined) and c.source == source]
        found += class_files(deployment, source, names)
    return found


RULE = Rule(
    FindingKind.OLD_BYTECODE_READER,
    "A library cannot read new class files",
    "A library's copy of ASM refuses the class files of this JDK or of the application.",
    "Use a later release of the library.",
    check=_check,
    causes=(_cause,),
)
