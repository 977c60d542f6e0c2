"""Launches a JVM with PF4J and the application on its class path."""

from dataclasses import dataclass
from pathlib import Path

from wholoaded import Options
from wholoaded.spi import Host, Installation, Launch, read_entry, system_properties
from wholoaded_pf4j import releases
from wholoaded_pf4j.deployment import Pf4jDeployment


@dataclass(frozen=True)
class Pf4jPlan:
    """What Pf4jHost.java gets as `plan.details`."""

    roots: tuple[str, ...]
    single_plugins: tuple[str, ...]
    modified: dict[str, int]


class Pf4jHost(Host[Pf4jDeployment]):
    jar = Path(__file__).with_name("host.jar")

    def __init__(self, installation: Installation, options: Options) -> None:
        self._pf4j = installation.files
        self._semver = releases.semver(installation.version, options.offline)
        self._slf4j = releases.slf4j(installation.version, options.offline)

    def shares_jvm(self, deployment: Pf4jDeployment) -> bool:
        return not deployment.properties and not deployment.start

    def launch(self, deployment: Pf4jDeployment, files: Path, folder: Path) -> Launch:
        class_path = [self._pf4j, self._semver]
        # These come before the application's jars, so ours would hide its own SLF4J.
        application = (files / each for each in deployment.class_path)
        if not any(read_entry(jar, "org/slf4j/LoggerFactory.class") for jar in application):
            class_path.append(self._slf4j)
        return Launch(options=system_properties(deployment), class_path=tuple(class_path))

    def plan(self, deployment: Pf4jDeployment, files: Path) -> Pf4jPlan:
        return Pf4jPlan(deployment.roots, deployment.single_plugins, dict(deployment.modified))

    def own_files(self, files: Path) -> dict[Path, str]:
        jars = (self._pf4j, self._semver, self._slf4j)
        return {jar.resolve(): f"runtime:/{jar.name}" for jar in jars}
