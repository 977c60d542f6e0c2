"""The files in conf/ of the CATALINA_BASE that a JVM runs with."""

from collections.abc import Mapping
from pathlib import Path
from xml.etree import ElementTree

from wholoaded.families.tomcat.deployment import BASE, TomcatDeployment
from wholoaded.families.tomcat.layout import contexts
from wholoaded.model.deployment import bytes_of
from wholoaded.model.errors import InputError

#: The stock listeners that bear on class loading. No port, no deployer, no background thread.
_SERVER = b"""\
<Server port="-1">
  <Listener className="org.apache.catalina.core.JreMemoryLeakPreventionListener"
            driverManagerProtection="${wholoaded.drivers}"/>
  <Listener className="org.apache.catalina.core.ThreadLocalLeakPreventionListener"/>
  <Service name="Catalina">
    <Engine name="Catalina" defaultHost="localhost" backgroundProcessorDelay="-1">
      <Host name="localhost" autoDeploy="false" deployOnStartup="false"/>
    </Engine>
  </Service>
</Server>
"""
_LOGGING = b"handlers = java.util.logging.ConsoleHandler\n.level = WARNING\n"
_LOADER_KEYS = ("common.loader", "server.loader", "shared.loader")
_LOADERS = (
    b"common.loader=${catalina.base}/lib,${catalina.base}/lib/*.jar,"
    b"${catalina.home}/lib,${catalina.home}/lib/*.jar\n"
)


class Configuration:
    """Takes from the home what a deployment does not bring. Messages call the home `shown`."""

    def __init__(self, home: Path, shown: Path) -> None:
        self._home, self._shown = home, shown
        context = contexts.parse(
            self._stock("context.xml", b"<Context/>"), f"{shown}/conf/context.xml"
        )
        removed = [each for each in contexts.disarm(context) if each != "<WatchedResource>"]
        self._context = ElementTree.tostring(context)
        ignored = [x for x in ("bin/setenv.sh", "bin/setenv.bat") if (home / x).exists()]
        ignored += [f"{each} in conf/context.xml" for each in removed]
        #: What the home holds that might change an answer, and is not used.
        self.notes = (f"Ignored in {shown}: {', '.join(ignored)}.",) if ignored else ()

    def files(self, deployment: TomcatDeployment) -> dict[str, bytes]:
        def own(name: str) -> bytes | None:
            content = deployment.files.get(f"{BASE}/conf/{name}")
            return None if content is None else bytes_of(content)

        properties = own("catalina.properties")
        files = {
            "server.xml": _SERVER,
            "logging.properties": _LOGGING,
            "catalina.properties": self._properties(properties, deployment),
        }
        if properties is None and own("context.xml") is None:
            files["context.xml"] = self._context
        if own("web.xml") is None:
            files["web.xml"] = self._stock("web.xml", b"<web-app/>")
        return {f"{BASE}/conf/{name}": content for name, content in files.items()}

    def _properties(self, own: bytes | None, deployment: TomcatDeployment) -> bytes:
        """Tomcat gets the text as it was written, followed by the entries that override it."""
        import javaproperties

        settings = deployment.properties
        if own is not None:
            text, added = own, dict(settings)
            if deployment.user_files:  # The layout has pointed these at copies.
                added = {key: value for key, value in added.items() if key not in _LOADER_KEYS}
        else:
            text = self._stock("catalina.properties", _LOADERS)
            try:
                added = {**_reaching_home(javaproperties.loads(text)), **settings}
            except javaproperties.InvalidUEscapeError as error:
                cause = f"Cannot read {self._shown}/conf/catalina.properties: {error}."
                raise InputError(cause, "Write a backslash twice.") from error
        return text + b"\n\n" + javaproperties.dumps(added, timestamp=False).encode()

    def _stock(self, name: str, otherwise: bytes) -> bytes:
        file = self._home / "conf" / name
        return file.read_bytes() if file.exists() else otherwise


def _reaching_home(properties: Mapping[str, str]) -> dict[str, str]:
    """A home is usually its own base, so its loaders must find there what they seek in the base."""
    changed = {}
    for key in _LOADER_KEYS:
        given = [each.strip() for each in properties.get(key, "").split(",")]
        path = []
        for entry in given:
            twin = entry.replace("${catalina.base}", "${catalina.home}")
            path += [entry] if twin in given else [entry, twin]
        if path != given:
            changed[key] = ",".join(path)
    return changed
