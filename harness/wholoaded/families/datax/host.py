"""Launches a DataX-style host: the deployment's own, a real home's, or the shipped one."""

from dataclasses import dataclass, replace
from pathlib import Path

from wholoaded.archives.building import FIXTURES
from wholoaded.families.datax.deployment import HOME, DataxDeployment, PluginUnit
from wholoaded.families.datax.layout import jar_loader
from wholoaded.model.deployment import Files
from wholoaded.model.errors import InputError
from wholoaded.model.runtime import RuntimeInfo
from wholoaded.spi.host import PROBE_JARS, Host, Launch, system_properties

_FIXTURE = FIXTURES / "datax-host.jar"


def version_at(home: Path) -> str:
    """DataX has no release numbers."""
    if not jar_loader(_jars(home)):
        raise InputError(
            f"{home} is not a DataX home: no jar in its lib/ holds the JarLoader.",
            "Write plain `datax` to use the shipped host.",
        )
    return "home"


@dataclass(frozen=True)
class DataxPlan:
    plugins: tuple[PluginUnit, ...]
    home: str
    jar_loader: str | None


class DataxHost(Host[DataxDeployment]):
    """No JVM is shared: lib/ is the class path, and the host keeps its loaders in static fields."""

    jar = PROBE_JARS / "datax.jar"

    def __init__(self, home: Path | None) -> None:
        self._home = home

    def configuration(self, deployment: DataxDeployment) -> Files:
        """A real home's conf/, for the jobs of a case."""
        if not self._home or deployment.user_files:
            return {}
        files = (each for each in (self._home / "conf").rglob("*") if each.is_file())
        return {f"{HOME}/{each.relative_to(self._home).as_posix()}": each for each in files}

    def launch(self, deployment: DataxDeployment, files: Path, folder: Path) -> Launch:
        return Launch(options=system_properties(deployment), class_path=self._class_path(files))

    def plan(self, deployment: DataxDeployment, files: Path) -> DataxPlan:
        return DataxPlan(deployment.plugins, HOME, jar_loader(self._class_path(files)))

    def own_files(self, files: Path) -> dict[Path, str]:
        jars = _jars(self._home) if self._home else (_FIXTURE,)
        return {jar.resolve(): f"runtime:/lib/{jar.name}" for jar in jars}

    def describe(self, info: RuntimeInfo, files: Path) -> RuntimeInfo:
        host = "fixture" if _FIXTURE in self._class_path(files) else "home"
        return replace(info, version=host, host=host)

    def _class_path(self, files: Path) -> tuple[Path, ...]:
        own = _jars(files / HOME)
        if self._home:
            return (*_jars(self._home), *own)
        return own if jar_loader(own) else (*own, _FIXTURE)


def _jars(home: Path) -> tuple[Path, ...]:
    """`lib/*` as the java launcher expands it: unsorted, hidden files included."""
    listed = (home / "lib").iterdir() if (home / "lib").is_dir() else ()
    return tuple(each for each in listed if each.name.endswith((".jar", ".JAR")))
