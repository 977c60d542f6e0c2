"""Throwables that are not of class loading, and that a scan can foresee all the same."""

import re
from dataclasses import replace

from wholoaded.archives import classfiles
from wholoaded.knowledge import bytecode, rivals
from wholoaded.messages import Reading
from wholoaded.model.findings import FindingKind
from wholoaded.model.jvm_names import CLASS, MEMBER
from wholoaded.model.survey import package_of
from wholoaded.model.traces import Chain, Link

_NO_DRIVER = "No suitable driver"
#: A log that has such an error has one of these.
TELLTALES = (
    "UnsupportedOperationException",
    "SecurityException",
    "NoSuchMethodException",
    "NoSuchFieldException",
    _NO_DRIVER,
    bytecode.REFUSAL,
    *(each.says for each in rivals.PAIRS if each.says),
)
_SIGNED = re.compile(rf'class "({CLASS})"\'s signer information does not match')
_SEALED = re.compile(r"[Ss]ealing violation.*?package ([\w.$]*\w)")
_METHOD = re.compile(rf"({CLASS})\.({MEMBER})\(([^()]*)\)")
_URL = re.compile(r"jdbc:(\w+)")


def read(chain: Chain) -> Reading | None:
    """The innermost such throwable."""
    return next(filter(None, map(_read, reversed(chain))), None)


def subprotocol(link: Link) -> str:
    """That of the URL for which no driver was found, or none."""
    url = _URL.search(link.message)
    return url[1] if url else ""


def _read(link: Link) -> Reading | None:
    match link.type.removeprefix("java.lang."):
        case "UnsupportedOperationException":
            return _withdrawn(link)
        case "SecurityException":
            return _split_package(link)
        case "NoSuchMethodException":
            return _method(link)
        case "NoSuchFieldException" if re.fullmatch(r"[\w$]+", link.message):
            return Reading(link, FindingKind.MISSING_MEMBER, None, link.message)
        case "java.sql.SQLException" if link.message.startswith(_NO_DRIVER):
            url = _URL.search(link.message)  # The rest of it may hold a password.
            message = f"{_NO_DRIVER} found for {url[0]}" if url else _NO_DRIVER
            return Reading(replace(link, message=message), FindingKind.DRIVER)
        case "IllegalArgumentException" if bytecode.REFUSAL in link.message:
            owners = map(package_of, link.frames[:1])
            reader = next((each for each in owners if each.endswith(".ClassReader")), None)
            return Reading(link, FindingKind.OLD_BYTECODE_READER, reader)
    pair = next((each for each in rivals.PAIRS if each.says and each.says in link.message), None)
    return Reading(link, FindingKind.EXCLUSIVE_JARS, pair.other) if pair else None


def _withdrawn(link: Link) -> Reading | None:
    """A method of the JDK threw it by itself. Collections do that for other reasons."""
    owner, _, method = (link.frames[0] if link.frames else "").rpartition(".")
    is_of_the_jdk = owner.startswith(("java.", "javax.", "jdk.", "sun.", "com.sun."))
    if not is_of_the_jdk or package_of(owner) == "java.util":
        return None
    return Reading(link, FindingKind.WITHDRAWN, owner, method)


def _split_package(link: Link) -> Reading | None:
    if signed := _SIGNED.search(link.message):
        return Reading(link, FindingKind.SPLIT_PACKAGE, package_of(signed[1]))
    if "ealing violation" in link.message:
        sealed = _SEALED.search(link.message)
        return Reading(link, FindingKind.SPLIT_PACKAGE, sealed[1] if sealed else None)
    return None


def _method(link: Link) -> Reading | None:
    """Reflection writes an array as a descriptor does, and leaves out what is returned."""
    found = _METHOD.fullmatch(link.message)
    if not found:
        return None
    parameters = (
        classfiles.readable("", each).removeprefix(": ") if each.startswith("[") else each
        for each in found[3].replace(",", " ").split()
    )
    member = f"{found[2]}({', '.join(parameters)})"
    return Reading(link, FindingKind.MISSING_MEMBER, found[1], member)
