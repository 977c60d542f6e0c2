"""What the files of a Karaf distribution say of how it boots."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from wholoaded.families.karaf import contents
from wholoaded.layouts import settings
from wholoaded.model.deployment import Files, bytes_of
from wholoaded.model.errors import InputError

CONFIG = "etc/config.properties"
CUSTOM = "etc/custom.properties"
STARTUP = "etc/startup.properties"
FEATURES = "etc/org.apache.karaf.features.cfg"
LAUNCHER = re.compile(r"lib/boot/org\.apache\.karaf\.main[^/]*\.jar")
#: The jars that a release has in lib/.
OWN_LIBRARY = re.compile(
    r"lib/((boot|endorsed)/(org\.apache\.karaf\.|osgi\.core-)"
    r"|jdk9plus/(istack-|jakarta\.|javax\.|jaxb-|txw2-|org\.apache\.servicemix\.specs\.))[^/]*"
)
#: The configurations that name ports, hosts or folders. The copy gets ours in their place.
REPLACED = re.compile(
    r"(org\.ops4j\.pax\.(logging|url\.mvn|web)|org\.apache\.felix\.(http|fileinstall))([-~].*)?"
)
_MODULE_OPTION = re.compile(r"^\s*(--(?:add-\w+|patch-module))[= ](\S+)", re.MULTILINE)


@dataclass(frozen=True)
class Home:
    """`files` are by their paths from the home, and messages call the home `name`."""

    files: Files
    name: str

    def require_whole(self) -> None:
        needed = {
            "its launcher, lib/boot/org.apache.karaf.main-VERSION.jar": self.version,
            "its start script, bin/karaf": self._script(),
            CONFIG: CONFIG in self.files,
            STARTUP: STARTUP in self.files,
        }
        for what in (what for what, found in needed.items() if not found):
            raise InputError(
                f"{self.name} is no whole Karaf: it lacks {what}, or that is damaged.",
                "Unpack or build the distribution again. It must be Karaf 4.3 or later.",
            )

    @property
    def version(self) -> str:
        """Empty without a sound launcher."""
        launchers = (self.files[each] for each in self.files if LAUNCHER.fullmatch(each))
        return next((contents.header(each, "Bundle-Version") for each in launchers), "")

    def text(self, path: str) -> str:
        """As Java reads a properties file. Empty if there is none."""
        content = bytes_of(self.files.get(path, b""))
        return content.removeprefix(b"\xef\xbb\xbf").decode("latin-1")

    def properties(self, path: str) -> dict[str, str]:
        content = bytes_of(self.files.get(path, b""))
        found = settings.parse_properties(content, f"{self.name}/{path}")
        return {key: value.strip() for key, value in found.items()}

    def jars(self, folder: str) -> list[str]:
        return sorted(each for each in self.files if re.fullmatch(rf"{folder}/[^/]+\.jar", each))

    def module_options(self, place: str) -> Iterator[str]:
        """What the start script gives JDK 9 and later, for a home at that place."""
        for option, value in _MODULE_OPTION.findall(self._script()):
            yield f"{option}=" + value.replace('"', "").replace("${KARAF_HOME}", place)

    def _script(self) -> str:
        """A product that is built on Karaf may have renamed it."""
        scripts = (each for each in ("bin/karaf", *self.files) if re.fullmatch(r"bin/[\w-]+", each))
        return next((each for each in map(self.text, scripts) if "karaf.main.Main" in each), "")


def is_replaced(path: str) -> bool:
    found = re.fullmatch(r"etc/(.+)\.(cfg|config|json)", path)
    return bool(found and REPLACED.fullmatch(found[1]))


def is_wanted(path: str) -> bool:
    """Not the state of an earlier run, nor the examples."""
    return path.partition("/")[0] not in ("data", "instances", "examples", "demos", "lock")


def path_in(written: str) -> str | None:
    """The path from the home that a configuration means. None if it is elsewhere."""
    path = re.sub(r"^file:(//(?=\$))?", "", written)
    path = re.sub(r"^\$\{karaf\.etc(\.uri)?}/?", "etc/", path)
    path = re.sub(r"^(\$\{karaf\.(home|base)(\.uri)?}/?|\./)", "", path)
    is_elsewhere = path.startswith("/") or "$" in path or ":" in path or ".." in path.split("/")
    return None if is_elsewhere else path
