"""Reads what a throwable of class loading says, in the words of HotSpot 8 to 25 or OpenJ9."""

import re
from dataclasses import dataclass

from wholoaded.archives import classfiles
from wholoaded.model import jvm_names
from wholoaded.model.findings import FindingKind
from wholoaded.model.traces import Chain, Link, method_of

_PARTS = {
    "NAME": f"(?P<name>{jvm_names.CLASS})",
    "QUALIFIED": f"(?P<name>{jvm_names.QUALIFIED_CLASS})",
    "MEMBER": f"(?P<member>{jvm_names.MEMBER})",
    "TYPE": f"(?P<type>{jvm_names.TYPE})",
    "PARAMETERS": r"(?P<parameters>\([^()]*\))",
    "AFTER_A_FIELD": r"(?: \(|(?: attempted)? from (?:class|method|a different) |$)",
    "DESCRIPTOR": f"(?P<descriptor>{jvm_names.DESCRIPTOR})",
}
_METHOD = (r"'{TYPE} {NAME}\.{MEMBER}{PARAMETERS}'", r"{NAME}\.{MEMBER}{DESCRIPTOR}")
_MEMBER = (*_METHOD, r"field {NAME}\.{MEMBER}{AFTER_A_FIELD}")
#: How OpenJ9's reader and verifier of class files name the class.
_REFUSED = r"\bclass={NAME}"
#: By the simple name of a throwable, its kind and the forms of its message. The first that fits
#: counts. A loader words its own ClassNotFoundException, but they all name the class first.
_FORMS = {
    "ClassNotFoundException": (
        FindingKind.MISSING_CLASS,
        (r"(?i)class '{NAME}'", r"^\[+L{NAME};", "{QUALIFIED}", "^{NAME}"),
    ),
    "NoClassDefFoundError": (
        FindingKind.MISSING_CLASS,
        (r"^\[*L{NAME};", "^{NAME}$", "^{QUALIFIED}"),
    ),
    "NoSuchMethodError": (
        FindingKind.MISSING_MEMBER,
        (
            r"^{NAME}: method '{TYPE} {MEMBER}{PARAMETERS}'",
            r"^{NAME}: method {MEMBER}{DESCRIPTOR}",
            *_METHOD,
        ),
    ),
    "NoSuchFieldError": (
        FindingKind.MISSING_MEMBER,
        (
            r"^Class {NAME} does not have member field '{TYPE} {MEMBER}'",
            r"^{NAME}\.{MEMBER}$",
            "^{MEMBER}$",
        ),
    ),
    "AbstractMethodError": (
        FindingKind.MISSING_MEMBER,
        (
            r"^Receiver class {NAME} .*? '(?:abstract )?{TYPE} {MEMBER}{PARAMETERS}'",
            r"^Receiver class {NAME} .*? {MEMBER}{DESCRIPTOR}",
            *_METHOD,
        ),
    ),
    "IncompatibleClassChangeError": (FindingKind.INCOMPATIBLE, ("{QUALIFIED}",)),
    "InstantiationError": (FindingKind.INCOMPATIBLE, ("^{NAME}$",)),
    "VerifyError": (
        FindingKind.INCOMPATIBLE,
        (_REFUSED, r"Location:\s+{NAME}\.", "class:? {QUALIFIED}"),
    ),
    "IllegalAccessError": (
        FindingKind.INACCESSIBLE,
        (
            r"access (?:its )?(?:abstract )?(?:super)?(?:class|interface) {NAME}",
            r"illegally accessing .*?\bclass {NAME}",
            "^{NAME} is not visible",
        ),
    ),
    "IllegalAccessException": (
        FindingKind.INACCESSIBLE,
        ("access (?:a member of )?(?:class|interface) {NAME}",),
    ),
    "InaccessibleObjectException": (
        FindingKind.INACCESSIBLE,
        (r"{NAME}\.[a-z_]\w*\(", r"{NAME}\(", r"{NAME}\.[\w$]+ accessible"),
    ),
    "UnsupportedClassVersionError": (
        FindingKind.UNSUPPORTED_VERSION,
        (_REFUSED, "(?:of class|not enabled for) {NAME}", "^{QUALIFIED}", r"^{NAME} (?:has|\(|:)"),
    ),
    "ClassFormatError": (FindingKind.UNLOADABLE, (_REFUSED, "class file {QUALIFIED}")),
    "ClassCircularityError": (FindingKind.UNLOADABLE, ("^{NAME}$",)),
    "UnsatisfiedLinkError": (FindingKind.UNLOADABLE, ()),
    "ExceptionInInitializerError": (FindingKind.UNLOADABLE, ()),
    "LinkageError": (FindingKind.UNLOADABLE, ('definition for (?:name: ")?{NAME}',)),
    "ServiceConfigurationError": (
        FindingKind.BAD_PROVIDER,
        (r"^\S+: (?:Provider )?{QUALIFIED} ", "^{NAME}:"),
    ),
}
#: The messages that make a throwable of another kind.
_EXCEPTIONS = (
    *(("IllegalAccessError", FindingKind.MISSING_MEMBER, each) for each in _MEMBER),
    *(
        ("IncompatibleClassChangeError", FindingKind.MISSING_MEMBER, f"^Expect.*? {each}")
        for each in _MEMBER
    ),
    ("IncompatibleClassChangeError", FindingKind.MISSING_MEMBER, r"methods: \S+\.{MEMBER} "),
    ("NoClassDefFoundError", FindingKind.UNLOADABLE, "^Could not initialize class {NAME}"),
    ("NoClassDefFoundError", FindingKind.UNLOADABLE, r"^{NAME} \(initialization failure"),
    ("NoClassDefFoundError", FindingKind.UNLOADABLE, r"^{NAME} \(wrong name"),
    ("LinkageError", FindingKind.SPLIT_TYPE, r"different Class objects for (?:the )?type {NAME}"),
    ("LinkageError", FindingKind.SPLIT_TYPE, r'different type with name "{NAME}'),
    ("LinkageError", FindingKind.SPLIT_TYPE, r"wants to load (?:\w+ )+{NAME}\. A different"),
    ("LinkageError", FindingKind.SPLIT_TYPE, "constraint violation: {NAME} not visible"),
    ("LinkageError", FindingKind.SPLIT_TYPE, "{DESCRIPTOR}.* different types for the method"),
)
_CAST = re.compile(
    r"^(?:class )?(\S+) (?:cannot be cast to|incompatible with) (?:class )?(\S+)"
    r"|^Cannot cast (?:class )?(\S+) to (?:class )?(\S+)"
)
#: Since JDK 11, a failed cast tells the loader of each class, unless they have the same.
_TWO_LOADERS = re.compile(r"unnamed module of loader .*; \S+ is in unnamed module")
#: JDK 8 gives this as the cause of the error for a provider that is not public.
_OF_A_SERVICE_LOADER = re.compile(r"Class java\.util\.ServiceLoader\S* can not access")
#: The simple name of each throwable that can be read.
THROWABLES = (*_FORMS, "ClassCastException")
_PACKAGES = {
    "InaccessibleObjectException": "java.lang.reflect",
    "ServiceConfigurationError": "java.util",
}
#: By its simple name, the whole name of each.
TYPES = {each: f"{_PACKAGES.get(each, 'java.lang')}.{each}" for each in THROWABLES}
#: So much of a message is read. A verifier's goes on with all the bytecode.
_LONGEST = 4000
#: Since JDK 17, a later use of a class tells in a cause's message why it was not initialized.
_RETOLD = re.compile(r"^Exception ([\w$.]+)(?:: (.*?))? \[in thread ", re.DOTALL)


@dataclass(frozen=True)
class Reading:
    """What `link` says is wrong. `name` is None if it names no class."""

    link: Link
    kind: FindingKind
    name: str | None = None
    member: str | None = None

    @property
    def detail(self) -> str:
        """The throwable's own words, unless the name of what is missing says it all."""
        is_absence = self.kind in (FindingKind.MISSING_CLASS, FindingKind.MISSING_MEMBER)
        return "" if is_absence else str(self.link)

    @property
    def is_of_a_later_use(self) -> bool:
        """Of a class whose initializer has failed before. Only the first use tells why."""
        message = self.link.message
        return message.startswith("Could not initialize class") or "(initialization fail" in message

    @property
    def is_of_a_constructor(self) -> bool:
        """Of a provider that was found, and threw as it was made."""
        return "could not be instantiated" in self.link.message

    @property
    def is_of_a_second_definition(self) -> bool:
        return "duplicate" in self.link.message.split()

    @property
    def service(self) -> str:
        """Of a ServiceConfigurationError."""
        return self.link.message.partition(":")[0]

    @property
    def names_no_receiver(self) -> bool:
        """OpenJ9, known by its slashes, names the type that was called and not the object's."""
        is_of_openj9 = "/" in self.link.message.partition(".")[0]
        return is_of_openj9 and self.link.type == "java.lang.AbstractMethodError"


def root_of(chain: Chain) -> Reading | None:
    """The innermost throwable of class loading. None if there is none."""
    chain = tuple(map(_as_first_thrown, chain))
    telling = (each for each in chain if not _OF_A_SERVICE_LOADER.match(each.message))
    found = [reading for reading in map(read, telling) if reading]
    if not found:
        return None
    root = found[-1]
    if root.link.type.endswith(".ExceptionInInitializerError"):
        frames = (method_of(frame) for link in reversed(chain) for frame in link.frames)
        initializer = next((each for each in frames if each.endswith(".<clinit>")), "")
        return Reading(chain[-1], root.kind, initializer.removesuffix(".<clinit>") or None)
    # The JVM wraps a loader's exception in the error that the code gets.
    return next(each for each in found if (each.kind, each.name) == (root.kind, root.name))


def read(link: Link) -> Reading | None:
    simple_name = link.type.rpartition(".")[2]
    if cast := cast_between(link):
        return Reading(link, FindingKind.SPLIT_TYPE, cast[1]) if cast[0] == cast[1] else None
    if simple_name not in _FORMS:
        return None
    kind, forms = _FORMS[simple_name]
    others = [(other, form) for name, other, form in _EXCEPTIONS if name == simple_name]
    for meant, form in (*others, *((kind, each) for each in forms)):
        if found := re.search(form.format_map(_PARTS), link.message[:_LONGEST]):
            parts = found.groupdict()
            name = parts.get("name") or _only_class(parts.get("descriptor", ""))
            return Reading(link, meant, name and name.replace("/", "."), _member(parts))
    return Reading(link, kind)


def cast_between(link: Link) -> tuple[str, str] | None:
    """The class of the object and the one that was wanted, if this is a failed cast."""
    found = _CAST.search(link.message) if link.type == "java.lang.ClassCastException" else None
    return (found[1] or found[3], found[2] or found[4]) if found else None


def cast_across_loaders(link: Link) -> Reading | None:
    cast = cast_between(link)
    is_across = cast and _TWO_LOADERS.search(link.message)
    return Reading(link, FindingKind.SPLIT_TYPE, cast[1]) if cast and is_across else None


def is_a_cut_cast(link: Link) -> bool:
    """Whether it could have been one between two classes of one name."""
    if cast := cast_between(link):
        return cast[0].startswith(cast[1].rstrip(".…"))
    return link.type == "java.lang.ClassCastException" and " cannot be" in link.message


def _only_class(descriptor: str) -> str | None:
    """OpenJ9 does not say over which type of a method two loaders differ. It is not the JDK's."""
    names = {each for each in re.findall("L([^;]+);", descriptor) if not each.startswith("java/")}
    return names.pop() if len(names) == 1 else None


def _member(parts: dict[str, str]) -> str | None:
    """As a scan writes it."""
    if "member" not in parts:
        return None
    if "descriptor" in parts:
        return classfiles.readable(parts["member"], parts["descriptor"])
    if "type" in parts:
        parameters = re.sub(", *", ", ", parts.get("parameters", ""))
        return f"{parts['member']}{parameters}: {parts['type']}"
    return parts["member"]


def _as_first_thrown(link: Link) -> Link:
    retold = _RETOLD.match(link.message) if link.type.endswith("InitializerError") else None
    first = Link(retold[1], retold[2] or "", link.frames) if retold else link
    return first if read(first) else link
