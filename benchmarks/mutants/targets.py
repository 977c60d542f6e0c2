"""The classes that are mutated, and the copy of each pinned runtime that has all its mutants."""

import os
import re
import shutil
import subprocess
import tempfile
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from benchmarks import inputs
from wholoaded import registry
from wholoaded.archives import zips
from wholoaded.provision import cache, installations, jdks

_ALL = ".*"
_DYNAMIC_IMPORTS = r"isAllowedDynamicImport.*|resolve\(.*String.*"
#: By runtime and class, a pattern for methods with their descriptors. Inner classes count too.
CLASSES = {
    "felix": {
        "org.apache.felix.framework.BundleWiringImpl": _ALL,
        "org.apache.felix.framework.StatefulResolver": _DYNAMIC_IMPORTS,
    },
    "equinox": {
        "org.eclipse.osgi.internal.loader.BundleLoader": _ALL,
        "org.eclipse.osgi.internal.loader.ModuleClassLoader": _ALL,
        "org.eclipse.osgi.internal.loader.classpath.ClasspathManager": _ALL,
    },
    "tomcat": {
        "org.apache.catalina.loader.WebappClassLoaderBase": _ALL,
        "org.apache.catalina.webresources.StandardRoot": _ALL,
        "org.apache.catalina.startup.ClassLoaderFactory": _ALL,
    },
}
_SWITCH = "mutants/Switch.class"
_SIGNATURE = re.compile(r"META-INF/[^/]+\.(SF|RSA|DSA|EC)")


@dataclass(frozen=True)
class Mutant:
    number: int
    #: `jump` negates a conditional jump. `result` negates a boolean result, or makes one null.
    kind: str
    type: str
    method: str
    line: int
    #: Its place among those of its kind on that line, from 1.
    ordinal: int
    #: It tests whether to log, or for a security manager, or lies behind such a test.
    is_aside: bool

    @property
    def file(self) -> str:
        return self.type.rpartition("/")[2].partition("$")[0]

    def __str__(self) -> str:
        return f"{self.file}:{self.line}.{self.ordinal} {self.method}"


@dataclass(frozen=True)
class Target:
    kind: str
    folder: Path

    @property
    def runtime(self) -> str:
        [copy] = (self.folder / "runtime").iterdir()
        return f"{self.kind}@{copy}"

    @cached_property
    def mutants(self) -> list[Mutant]:
        found, met = [], Counter[tuple[str, str, str]]()
        for number, row in enumerate((self.folder / "mutants").read_text().splitlines()):
            kind, name, method, line, aside = row.split("\t")
            met[place := (kind, name.partition("$")[0], line)] += 1
            found.append(Mutant(number, kind, name, method, int(line), met[place], bool(aside)))
        return found


def of(kind: str) -> Target:
    published = installations.install(registry.parse(kind)).files
    asm = [inputs.published("org.ow2.asm", each, "9.8") for each in ("asm", "asm-tree")]
    mutator = inputs.compiled("mutator", asm)

    def fill(folder: Path) -> None:
        copy = folder / "runtime" / published.name
        copy.parent.mkdir()
        (shutil.copytree if published.is_dir() else shutil.copyfile)(published, copy)
        # The first jar's loader is above the others'.
        jars = [copy / "bin/bootstrap.jar", copy / "lib/catalina.jar"] if copy.is_dir() else [copy]
        (folder / "mutants").write_bytes(_mutate(jars, CLASSES[kind], [mutator, *asm]))

    stamp = inputs.digest(str(each).encode() for each in (published, mutator, CLASSES[kind]))
    return Target(kind, cache.entry(f"benchmarks/mutants/{kind}-{stamp}", fill))


def _mutate(jars: list[Path], classes: dict[str, str], mutator: list[Path]) -> bytes:
    """Changes the jars in place, and gives the list of mutants."""
    contents = {jar: zips.unpack(jar) for jar in jars}
    chosen = {}
    for name, methods in classes.items():
        path = name.replace(".", "/")
        # A later jar's copy of the class is never loaded.
        jar = next(each for each in jars if f"{path}.class" in contents[each])
        for entry in sorted(contents[jar]):
            if re.fullmatch(rf"{path}(\$.*)?\.class", entry):
                chosen[jar, entry] = methods
    with tempfile.TemporaryDirectory() as scratch:
        files = {each: Path(scratch, str(number)) for number, each in enumerate(chosen)}
        for (jar, entry), file in files.items():
            file.write_bytes(contents[jar][entry])
        java = [str(jdks.default().java), "-cp", os.pathsep.join(map(str, mutator))]
        arguments = (word for each, file in files.items() for word in (str(file), chosen[each]))
        listed = subprocess.check_output([*java, "mutants.Mutator", *arguments])
        for (jar, entry), file in files.items():
            contents[jar][entry] = file.read_bytes()
    contents[jars[0]][_SWITCH] = (mutator[0] / _SWITCH).read_bytes()
    for jar, entries in contents.items():
        jar.write_bytes(zips.pack({k: v for k, v in entries.items() if not _SIGNATURE.match(k)}))
    return listed
