"""Launches a JVM with nothing in it but the deployment."""

from dataclasses import dataclass
from pathlib import Path

from wholoaded.families.jvm.deployment import JvmDeployment, LoaderUnit
from wholoaded.spi.host import PROBE_JARS, Host, Launch, system_properties


@dataclass(frozen=True)
class JvmPlan:
    loaders: tuple[LoaderUnit, ...]


class JvmHost(Host[JvmDeployment]):
    jar = PROBE_JARS / "jvm.jar"

    def shares_jvm(self, deployment: JvmDeployment) -> bool:
        return not deployment.properties

    def launch(self, deployment: JvmDeployment, files: Path, folder: Path) -> Launch:
        return Launch(options=system_properties(deployment))

    def plan(self, deployment: JvmDeployment, files: Path) -> JvmPlan:
        return JvmPlan(deployment.loaders)
