"""The four pieces of work that are timed: their inputs, contestants and right answers."""

import io
import json
import math
import sys
import zipfile
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import click

from benchmarks import copies, inputs, measuring, rivals
from benchmarks.measuring import Measured
from wholoaded.archives import building, zips
from wholoaded.model.setup import Jar
from wholoaded.provision import cache

_OSGI_CASE = """\
title = "An imported package hides the bundle's own copy"
runtime = "osgi"
source = "OSGi Core R8, 3.9.4, step 3"
bundles.lib = { headers = { Export-Package = "p" }, classes = ["p.X"] }
bundles.app = { headers = { Import-Package = "p" }, classes = ["p.X", "p.Own"] }
steps = [
  { load = "p.X", from = "app", defined_by = "bundle:lib" },
  { load = "p.Own", from = "app", raises = "java.lang.ClassNotFoundException" },
]
"""
_TOMCAT_CASE = """\
title = "A webapp defines its own class"
runtime = "tomcat"
source = "Tomcat's Class Loader How-To"
webapps."/NAME".classes = ["p.X"]
steps = [{ load = "p.X", defined_by = "webapp:/NAME" }]
"""
_OSGI_ANSWERS = ["p.X bundle:lib", "p.Own java.lang.ClassNotFoundException"]


@dataclass(frozen=True)
class Race:
    """Every command runs in `folder`, and must give all `answers` and ask for that many `classes`.

    `wholoaded` holds only its arguments. The others are functions, since making their command
    lines takes a Gradle build.
    """

    work: str
    folder: Path
    answers: Sequence[str]
    wholoaded: Sequence[str]
    floor: Callable[[], list[str]]
    peers: Mapping[str, Callable[[], list[str]]]
    classes: int = 0

    def run_wholoaded(self) -> Measured:
        command = [sys.executable, "-m", "wholoaded", *self.wholoaded, "--format=json"]
        return self.run(command, lambda output: list(_answers(json.loads(output))))

    def run(
        self, command: Sequence[str], read: Callable[[str], list[str]] = str.splitlines
    ) -> Measured:
        run = measuring.measure(command, self.folder)
        problem = f"exited with status {run.status}" if run.status else self.fault(read(run.output))
        if problem:
            raise click.ClickException(f"{' '.join(command)}\n{run.output[-2000:]}\nIt {problem}.")
        return run

    def fault(self, given: Sequence[str]) -> str | None:
        if lacking := Counter(self.answers) - Counter(given):
            return f"did not answer {', '.join(lacking)}"
        asked = sum(int(each.split()[0]) for each in given if each.endswith(" classes"))
        return f"asked for {asked} of {self.classes} classes" if asked < self.classes else None


def cases(folder: Path, count: int = 200) -> Race:
    _write_bundles(folder)
    for number in range(count):
        (folder / f"{number}.toml").write_text(_OSGI_CASE)
    return Race(
        f"{count} cases on Felix",
        folder,
        _OSGI_ANSWERS * count,
        ["check", ".", "--on=felix"],
        partial(rivals.felix_floor, count, "p.X", "p.Own"),
        {"Pax Exam": partial(rivals.pax_exam, count)},
    )


def wars(folder: Path, count: int = 50) -> Race:
    names = [f"app{number}" for number in range(count)]
    for name in names:
        (folder / f"{name}.toml").write_text(_TOMCAT_CASE.replace("NAME", name))
        entries = building.entries(Jar(classes=["p.X"]), name, "WEB-INF/classes/")
        (folder / f"{name}.war").write_bytes(zips.pack(entries))
    return Race(
        f"{count} WARs",
        folder,
        [f"p.X webapp:/{name}" for name in names],
        ["check", ".", "--on=tomcat"],
        partial(rivals.tomcat_floor, "Webapps", *names),
        {
            "Arquillian, in the container": partial(
                rivals.arquillian, "InContainerTest", names, folder
            ),
            "Arquillian, as a client": partial(rivals.arquillian, "ClientTest", names, folder),
        },
    )


def which(folder: Path, count: int = 1) -> Race:
    """It has one size, whatever the count."""
    _write_bundles(folder)
    return Race(
        "One `which`",
        folder,
        _OSGI_ANSWERS[:1],
        ["which", "p.X", "--in=lib.jar", "--in=app.jar", "--from=app", "--on=felix"],
        partial(rivals.felix_floor, 1, "p.X"),
        {},
    )


def scan(folder: Path, count: int = 25_000) -> Race:
    """The WAR holds as many whole sets of hawtio's jars as it takes to have that many classes."""
    hawtio = inputs.hawtio("4.2.0")
    sets = math.ceil(count / len(_classes(zips.unpack(hawtio))))
    webapp = cache.entry(f"benchmarks/hawtio-{sets}", partial(copies.of_webapp, hawtio, sets))
    entries = {f"WEB-INF/lib/{jar.name}": jar.read_bytes() for jar in webapp.rglob("*.jar")}
    entries |= building.tree({"WEB-INF/lib/orphan.jar": Jar(classes=["p.X extends q.Absent"])})
    (folder / "large.war").write_bytes(zips.pack(dict(sorted(entries.items()))))
    total = len(_classes(entries))
    return Race(
        f"`scan` of {total:,} classes",
        folder,
        ["missing q.Absent"],
        ["scan", "large.war", "--on=tomcat", "--timeout=1800"],
        partial(rivals.tomcat_floor, "EveryClass", "large"),
        {},
        classes=total,
    )


RACES: Mapping[str, Callable[..., Race]] = {
    each.__name__: each for each in (cases, wars, which, scan)
}


def _write_bundles(folder: Path) -> None:
    for name, header, classes in (("lib", "Export", ["p.X"]), ("app", "Import", ["p.X", "p.Own"])):
        headers = {
            "Bundle-ManifestVersion": "2",
            "Bundle-SymbolicName": name,
            f"{header}-Package": "p",
        }
        entries = building.entries(Jar(headers=headers, classes=classes), name)
        (folder / f"{name}.jar").write_bytes(zips.pack(entries))


def _classes(war: Mapping[str, bytes]) -> set[str]:
    """Those of its jars. A hyphen marks package-info, module-info and META-INF/versions."""
    jars = (zipfile.ZipFile(io.BytesIO(war[name])) for name in war if name.endswith(".jar"))
    entries = (entry for jar in jars for entry in jar.namelist())
    return {entry for entry in entries if entry.endswith(".class") and "-" not in entry}


def _answers(report: Any) -> Iterator[str]:
    """wholoaded's report, in the words that the other contestants print."""
    steps = [step for result in report.get("results", []) for step in result["steps"]]
    for seen in (each for part in [report, *steps] for each in part.get("observations", [])):
        yield f"{seen['name']} {(seen['loader'] or seen['error']['type']).partition('@')[0]}"
    for total in report.get("scanned", {}).values():
        yield f"{total} classes"
    for finding in report.get("findings", []):
        if finding["kind"] == "missing-class":
            yield f"missing {finding['name']}"
