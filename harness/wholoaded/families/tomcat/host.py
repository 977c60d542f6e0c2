"""Launches Tomcat through its own Bootstrap, with a CATALINA_BASE made for the run."""

import re
from dataclasses import dataclass, replace
from pathlib import Path

from wholoaded.families.tomcat.configuration import Configuration
from wholoaded.families.tomcat.deployment import BASE, TomcatDeployment, WebappUnit
from wholoaded.model.deployment import Files
from wholoaded.model.runtime import RuntimeInfo
from wholoaded.model.versions import within
from wholoaded.provision.installations import Installation
from wholoaded.spi.host import PROBE_JARS, Host, Launch

#: The oldest JDK that takes each of these options.
_OLDEST_JDK = {"--add-opens": 9, "--enable-native-access": 17}


@dataclass(frozen=True)
class TomcatPlan:
    webapps: tuple[WebappUnit, ...]
    unpack_wars: bool
    ee: str


class TomcatHost(Host[TomcatDeployment]):
    jar = PROBE_JARS / "tomcat.jar"

    def __init__(self, installation: Installation) -> None:
        # The harness reads the home at one path, and the JVM in an image sees it at another.
        readable = installation.files
        self._home = installation.image.home if installation.image else readable
        self._ee = "javax" if within(installation.version, "<10") else "jakarta"
        self._configuration = Configuration(readable, self._home)
        self._options = _script_options(readable, installation.jdk.release)
        self._linked = _linked_jars(readable)
        self.notes = self._configuration.notes

    def shares_jvm(self, deployment: TomcatDeployment) -> bool:
        return not deployment.has_own_base

    def configuration(self, deployment: TomcatDeployment) -> Files:
        return self._configuration.files(deployment)

    def launch(self, deployment: TomcatDeployment, files: Path, folder: Path) -> Launch:
        base, options = folder / BASE, self._options
        if deployment.start:
            # JULI instantiates the handlers that a webapp's logging.properties names.
            options += ("-Djava.util.logging.manager=org.apache.juli.ClassLoaderLogManager",)
        return Launch(
            options=options,
            placement=(
                f"-Dcatalina.home={self._home}",
                f"-Dcatalina.base={base}",
                f"-Djava.util.logging.config.file={base}/conf/logging.properties",
            ),
            class_path=(self._home / "bin/bootstrap.jar", self._home / "bin/tomcat-juli.jar"),
            main=("org.apache.catalina.startup.Bootstrap", "start"),
        )

    def plan(self, deployment: TomcatDeployment, files: Path) -> TomcatPlan:
        return TomcatPlan(deployment.webapps, deployment.unpack_wars, self._ee)

    def own_files(self, files: Path) -> dict[Path, str]:
        return self._linked | {self._home: "runtime:", files / ".work": "runtime:/work"}

    def describe(self, info: RuntimeInfo, files: Path) -> RuntimeInfo:
        return replace(info, ee=self._ee)


def _linked_jars(home: Path) -> dict[Path, str]:
    """A packager's home is made of links to jars elsewhere."""
    jars = (*home.glob("bin/*.jar"), *home.glob("lib/*.jar"))
    return {
        jar.resolve(): f"runtime:/{jar.relative_to(home)}" for jar in jars if jar.resolve() != jar
    }


def _script_options(home: Path, jdk_release: int) -> tuple[str, ...]:
    """The fixed options of this release's catalina.sh."""
    script = home / "bin/catalina.sh"
    text = script.read_text(errors="replace") if script.exists() else ""
    options = re.findall(r'^\s*\w+="\$\w+ (-D[\w.]+=[\w.]+|--[\w=./-]+)"', text, re.MULTILINE)
    return tuple(
        each for each in options if jdk_release >= _OLDEST_JDK.get(each.partition("=")[0], 0)
    )
