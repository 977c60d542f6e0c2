"""Files that would answer wrongly if they were read as plain jars."""

from collections.abc import Iterable, Iterator

from wholoaded.layouts.collector import FileCollector
from wholoaded.layouts.inputs import Input
from wholoaded.model.errors import InputError

_TAR = ("a tar archive", "Unpack it, and give the folder.")
#: By suffix: what it is, and what to do.
_PACKAGES = {
    ".ear": ("an enterprise archive", "Unpack it, and give its WARs."),
    **dict.fromkeys((".gz", ".tgz", ".tar"), _TAR),
}


def refuse(given: Input) -> None:
    if found := _recognise(given):
        raise InputError(f"{given.name} is {found[0]}, which is not supported yet.", found[1])


def among(jars: Iterable[Input], collector: FileCollector) -> Iterator[Input]:
    """The jars that can be read. One that cannot is reported, and does not stop the others."""
    for jar in jars:
        if collector.excludes(jar):
            continue
        if why := collector.why_foreign(jar):
            collector.cannot_examine(jar.name, why)
        elif found := _recognise(jar):
            collector.cannot_examine(jar.name, f"it is {found[0]}, which is not supported yet")
        else:
            yield jar


def _recognise(given: Input) -> tuple[str, str] | None:
    return None if given.is_dir() else _PACKAGES.get(given.path.suffix.lower())
