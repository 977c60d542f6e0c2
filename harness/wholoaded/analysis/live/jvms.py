"""A recording in the terms of a report: labels, units and sources."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from pathlib import Path

from wholoaded.analysis.live import labels, sources
from wholoaded.engine.naming import Naming, stable
from wholoaded.model.artifacts import jar_name
from wholoaded.model.recording import Defined, Error, Gap, Recording
from wholoaded.model.runs import Definitions
from wholoaded.model.runtime import LaunchProfile, RuntimeInfo

_THE_JDKS = ("bootstrap", "platform")


class RecordedJvm:
    """`root` is its `/`. `naming` is for one that we started, and `since` when another started."""

    def __init__(
        self,
        recording: Recording,
        naming: Naming | None = None,
        root: Path = Path("/"),
        since: float = 0,
    ) -> None:
        self.recording = recording
        self.labels = labels.of(recording)
        self.root = root
        self.since = since
        self.message: Callable[[str], str] = naming.message if naming else stable
        self.named: Callable[[str], str] = cache(naming.source if naming else _from_here)

    @property
    def program(self) -> str:
        """Without the time stamp that a test runner puts into the name of its jar."""
        return re.sub(r"[-_]?\d{8}[\d_]*", "", self.recording.jvm.program.rpartition("/")[2])

    @property
    def info(self) -> RuntimeInfo:
        jvm = self.recording.jvm
        launch = LaunchProfile("command" if jvm.from_start else "attach")
        return RuntimeInfo(self.program or "jvm", "jvm", jvm.jdk, jvm.jdk, launch, family="jvm")

    @property
    def gaps(self) -> list[str]:
        reasons = dict.fromkeys(each.reason for each in self.recording.all(Gap))
        return [f"The recording of {self.info.label} is partial: {each}." for each in reasons]

    def label(self, loader: int) -> str:
        return self.labels[loader].text if loader in self.labels else "custom:unknown"

    def unit(self, loader: int) -> str:
        return self.label(loader).split(":", 1)[-1]

    def at_work(self, error: Error) -> int:
        """The loader that an error belongs to. A host's code works for the context loader."""
        is_the_hosts = error.loader in self.recording.lineage(error.context)
        return error.context if is_the_hosts else error.loader

    def source(self, defined: Defined) -> str | None:
        return self.named(sources.place(defined.source)) if defined.source else None

    def nearest(self, name: str, loader: int) -> Defined | None:
        """The definition in that loader or above it, or else the only one."""
        found = {each.loader: each for each in self.recording.definitions.get(name, ())}
        above = (found[each] for each in self.recording.lineage(loader) if each in found)
        return next(above, next(iter(found.values())) if len(found) == 1 else None)

    def own_classes(self) -> Iterator[Defined]:
        """Those that are neither the JDK's nor, by the look of them, generated."""
        for loader, defined in self.recording.by_loader.items():
            if self.label(loader) not in _THE_JDKS:
                for each in defined:
                    if each.source and not each.source.startswith("jrt:") and "$$" not in each.name:
                        yield each


def runtimes(jvms: Iterable[RecordedJvm]) -> tuple[RuntimeInfo, ...]:
    """One for each program and JDK."""
    return tuple({(jvm.info.label, jvm.info.jdk): jvm.info for jvm in jvms}.values())


def definitions(jvms: Iterable[RecordedJvm]) -> Definitions:
    table: dict[str, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
    for jvm in jvms:
        for each in jvm.own_classes():
            table[jvm.label(each.loader)][jar_name(jvm.source(each) or "")].add(each.name)
    return {
        label: {jar: sorted(names) for jar, names in jars.items()} for label, jars in table.items()
    }


def _from_here(path: str) -> str:
    return path.removeprefix(f"{Path.cwd()}/")
