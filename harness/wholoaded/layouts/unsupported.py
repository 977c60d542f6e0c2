"""Layouts whose own launcher builds the loaders. Read as plain files, they would answer wrongly."""

from collections.abc import Iterable, Iterator

from wholoaded.layouts.collector import FileCollector
from wholoaded.layouts.inputs import Input
from wholoaded.model.errors import InputError

_KARAF = (
    "a Karaf distribution",
    "Give the bundles that you want to ask, such as those in its system/ folder.",
)
_BOOT = (
    "an executable Spring Boot jar",
    "Give its unpacked BOOT-INF/classes and BOOT-INF/lib with --on jvm, or build it as a WAR.",
)
_PACKAGES = {
    ".kar": ("a Karaf archive", "Unpack it, and give its repository/ folder."),
    ".ear": ("an enterprise archive", "Unpack it, and give its WARs."),
}


def refuse(given: Input) -> None:
    if found := _recognise(given):
        raise InputError(f"{given.name} is {found[0]}, which is not supported yet.", found[1])


def among(jars: Iterable[Input], collector: FileCollector) -> Iterator[Input]:
    """The jars that can be read. One that cannot is reported, and does not stop the others."""
    for jar in jars:
        if collector.excludes(jar):
            continue
        if found := _recognise(jar):
            collector.cannot_examine(jar.name, f"it is {found[0]}, which is not supported yet")
        else:
            yield jar


def _recognise(given: Input) -> tuple[str, str] | None:
    if given.is_dir():
        signs = ("bin/karaf", "etc/startup.properties", "etc/org.apache.karaf.features.cfg")
        configured = (given / "etc/config.properties").is_file() and (given / "system").is_dir()
        if configured or any((given / sign).is_file() for sign in signs):
            return _KARAF
        return _BOOT if (given / "BOOT-INF").is_dir() else None
    suffix = given.path.suffix.lower()
    if suffix == ".war":
        return None
    launcher = given.header("Main-Class").startswith("org.springframework.boot.loader.")
    if launcher or given.header("Spring-Boot-Classes"):
        return _BOOT
    if suffix in (".gz", ".tgz", ".tar"):
        return "a tar archive", "Unpack it, and give the folder."
    return _PACKAGES.get(suffix)
