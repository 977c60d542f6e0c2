"""Launches Tomcat through its own Bootstrap, with a CATALINA_BASE made for the run."""

import re
from dataclasses import dataclass, replace
from pathlib import Path

from wholoaded.families.tomcat.configuration import Configuration
from wholoaded.families.tomcat.deployment import BASE, TomcatDeployment, WebappUnit
from wholoaded.families.tomcat.releases import RELEASE_JARS
from wholoaded.model.deployment import Files
from wholoaded.model.runtime import RuntimeInfo
from wholoaded.model.versions import within
from wholoaded.provision.installations import Installation
from wholoaded.spi.host import PROBE_JARS, Host, Launch

#: The oldest JDK that takes each of these options.
_OLDEST_JDK = dict.fromkeys(
    ("--add-opens", "--add-exports", "--add-modules", "--illegal-access"), 9
)
_OLDEST_JDK |= {"--enable-preview": 11, "--enable-native-access": 17}
#: These keep Tomcat from running a patch of its own classes, or an XML parser in lib/.
_INERT = (
    f"-Dwholoaded.stock={RELEASE_JARS}",
    *(
        f"-Djavax.xml.parsers.{name}=com.sun.org.apache.xerces.internal.jaxp.{name}Impl"
        for name in ("SAXParserFactory", "DocumentBuilderFactory")
    ),
)


@dataclass(frozen=True)
class TomcatPlan:
    webapps: tuple[WebappUnit, ...]
    unpack_wars: bool
    ee: str
    finds_drivers_early: bool
    links: tuple[str, ...]


class TomcatHost(Host[TomcatDeployment]):
    jar = PROBE_JARS / "tomcat.jar"

    def __init__(self, installation: Installation) -> None:
        # The harness reads the home at one path, and the JVM in an image sees it at another.
        readable = installation.files
        self._home = installation.image.home if installation.image else readable
        self._ee = "javax" if within(installation.version, "<10") else "jakarta"
        self._configuration = Configuration(readable, self._home)
        self._options = _script_options(readable)
        self._jdk = installation.jdk.release
        self._linked = _linked_jars(readable)
        self.notes = self._configuration.notes

    def shares_jvm(self, deployment: TomcatDeployment) -> bool:
        return not deployment.has_own_base

    def configuration(self, deployment: TomcatDeployment) -> Files:
        return self._configuration.files(deployment)

    def launch(self, deployment: TomcatDeployment, files: Path, folder: Path) -> Launch:
        base, options = folder / BASE, (*self._options, *deployment.script_options)
        if deployment.start:
            # JULI instantiates the handlers that a webapp's logging.properties names.
            options += ("-Djava.util.logging.manager=org.apache.juli.ClassLoaderLogManager",)
        is_inert = deployment.user_files and not deployment.start
        # Looking for JDBC drivers initializes them.
        finds_drivers = deployment.finds_drivers_early and not is_inert
        return Launch(
            options=tuple(each for each in options if _takes(self._jdk, each)),
            placement=(
                f"-Dcatalina.home={self._home}",
                f"-Dcatalina.base={base}",
                f"-Djava.util.logging.config.file={base}/conf/logging.properties",
                f"-Dwholoaded.drivers={str(finds_drivers).lower()}",
                *(_INERT if is_inert else ()),
            ),
            class_path=(
                *(files / each for each in deployment.class_path),  # As catalina.sh has them.
                self._home / "bin/bootstrap.jar",
                self._home / "bin/tomcat-juli.jar",
            ),
            main=("org.apache.catalina.startup.Bootstrap", "start"),
        )

    def plan(self, deployment: TomcatDeployment, files: Path) -> TomcatPlan:
        return TomcatPlan(
            deployment.webapps,
            deployment.unpack_wars,
            self._ee,
            deployment.finds_drivers_early,
            deployment.links,
        )

    def own_files(self, files: Path) -> dict[Path, str]:
        return self._linked | {self._home: "runtime:", files / ".work": "runtime:/work"}

    def describe(self, info: RuntimeInfo, files: Path) -> RuntimeInfo:
        return replace(info, ee=self._ee)


def _linked_jars(home: Path) -> dict[Path, str]:
    """A packager's home is made of links to jars elsewhere."""
    jars = (*home.glob("bin/*.jar"), *home.glob("lib/*.jar"))
    return {
        jar.resolve(): f"runtime:/{jar.parent.name}/{jar.name}"
        for jar in jars
        if jar.resolve() != jar
    }


def _script_options(home: Path) -> tuple[str, ...]:
    """The fixed options of this release's catalina.sh, or else of its catalina.bat."""
    scripts = (home / f"bin/catalina{each}" for each in (".sh", ".bat"))
    text = next((each.read_text("utf-8", "replace") for each in scripts if each.exists()), "")
    setting = r'^\s*(?:\w+="\$\w+|set "\w+=%\w+%) (-D[\w.]+=[\w.]+|--[\w=./-]+)"'
    return tuple(re.findall(setting, text, re.MULTILINE))


def _takes(jdk_release: int, option: str) -> bool:
    return jdk_release >= _OLDEST_JDK.get(option.partition("=")[0], 0)
