"""A class file that this JDK does not take."""

from wholoaded.diagnosis.scene import Scene
from wholoaded.messages import facts
from wholoaded.model.findings import Finding, FindingKind
from wholoaded.model.problems import Cause, Edit
from wholoaded.rules.rule import Rule


def _too_new(finding: Finding, scene: Scene) -> Cause | None:
    built = facts.built_for(finding.message)
    if not built:
        return None
    (needed, is_preview, refused), jdk = built, scene.survey.jdk
    jar = scene.source_of(refused) or scene.source_of(finding.name)
    was = scene.was(jar) if jar else None
    without = " without preview features" if is_preview else ""
    if jar and scene.is_own(jar):
        other_way = f"compile it with --release {jdk}{without}"
    elif was:
        other_way = f"go back to {was}"
    else:
        name = scene.coordinates(jar).at("") if jar else "its jar"
        other_way = f"use a release of {name} that is built for Java {jdk}{without}"
    if not is_preview:
        lack, way = f"needs Java {needed}, and this is JDK {jdk}", f"Run on JDK {needed} or later"
    elif needed == jdk:
        lack = "uses preview features, which are not enabled"
        way = "Start the JVM with --enable-preview"
    else:
        lack = f"uses preview features of Java {needed}, and this is JDK {jdk}"
        way = f"Run on exactly JDK {needed} with --enable-preview"
    return Cause(
        f"{scene.called(jar) if jar else finding.name} {lack}",
        (jar,) if jar else (),
        f"{way}, or {other_way}.",
        edits=(Edit(jar, was),) if was else (),
    )


RULE = Rule(
    FindingKind.UNSUPPORTED_VERSION,
    "A class does not suit this JDK",
    "A class is built for a later Java, or uses preview features that are not enabled.",
    "Run on the JDK that it is built for, or use a build of it for this JDK.",
    wording=lambda it: f"{it.user} needs classes that are built for a later JDK",
    causes=(_too_new,),
)
