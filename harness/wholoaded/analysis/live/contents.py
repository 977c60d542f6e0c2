"""The class files behind the classes of a JVM that is not ours."""

from wholoaded.analysis.live import sources
from wholoaded.analysis.live.jvms import RecordedJvm
from wholoaded.archives import classfiles, members
from wholoaded.archives.classfiles import Declarations
from wholoaded.archives.members import Lineage
from wholoaded.model.recording import Defined

#: The JDK's classes cannot be read there. These have had the same few members in every release.
_OBJECT = "java.lang.Object"
_WITHOUT_MEMBERS = ("java.io.Serializable", "java.lang.Cloneable")
_OF_OBJECT = {"clone", "equals", "finalize", "getClass", "hashCode", "toString"}
_OF_OBJECT |= {"notify", "notifyAll", "wait"}


def verified(defined: Defined, jvm: RecordedJvm) -> tuple[str, bytes] | None:
    """The place and the file, if its bytes are there, or if that file is older than the JVM."""
    if not defined.source:
        return None
    copies = list(sources.copies(jvm.root, defined.source, defined.name).items())
    if defined.sha256:
        return next((each for each in copies if sources.sha256(each[1]) == defined.sha256), None)
    if len(copies) == 1 and sources.changed_at(jvm.root, defined.source, defined.name) < jvm.since:
        return copies[0]
    return None


def lineage(defined: Defined, member: str, jvm: RecordedJvm) -> Lineage:
    """As much of it as could have a member of that name."""

    def supertype(name: str) -> Declarations | None:
        if name in _WITHOUT_MEMBERS or (name == _OBJECT and member not in _OF_OBJECT):
            return Declarations(name, name != _OBJECT, (), {})
        return _declarations(jvm.nearest(name, defined.loader), jvm)

    return members.lineage_of(_declarations(defined, jvm), supertype)


def _declarations(defined: Defined | None, jvm: RecordedJvm) -> Declarations | None:
    found = verified(defined, jvm) if defined else None
    return classfiles.declarations(found[1]) if found else None
