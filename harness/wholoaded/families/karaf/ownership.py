"""Which bundles are Karaf's own, and when each may start."""

import re
from enum import StrEnum

from wholoaded.families.karaf import addresses

#: The container itself, and the libraries that it boots with. None opens a port.
_CONTAINER = re.compile(
    r"""org\.apache\.karaf(\.(bundle | config | deployer | diagnostic | features | instance | jaas
          | kar | log | package | scr | service | services | shell | system))?/.*
      | org\.apache\.felix/org\.apache\.felix\.(cm\.json | configadmin.* | configurator | converter
          | coordinator | fileinstall | metatype | scr)
      | org\.apache\.aries\.(blueprint | proxy)/.*
      | org\.ops4j\.pax\.(logging | url)/.*
      | org\.osgi/org\.osgi\.util\.(function | promise)
      | org\.fusesource\.jansi/jansi
      | org\.apache\.sling/org\.apache\.sling\.commons\.johnzon""",
    re.VERBOSE,
)
#: The ssh server and the JMX server.
_SERVERS = re.compile(r".*/org\.apache\.karaf\.(shell\.ssh|management\.server)")


class Starts(StrEnum):
    ALWAYS = "always"
    #: With `--start`, when Karaf starts it.
    WITH_START = "with-start"
    #: With `--start`, once all is installed, so that a failure is seen.
    LAST = "last"
    NEVER = "never"


def is_of_karaf(address: str) -> bool:
    """Whether it is part of the container, whoever lists it."""
    return starts(address, is_karafs=False) is not Starts.LAST


def is_karafs_features_file(address: str) -> bool:
    artifact = addresses.in_maven(address)
    return artifact is not None and artifact.group == "org.apache.karaf.features"


def is_framework(path: str) -> bool:
    """For a path from the home."""
    return bool(re.match(r"system/.*/org\.(apache\.felix\.framework|eclipse\.osgi)/", path))


def starts(address: str, is_karafs: bool) -> Starts:
    """`is_karafs` says that only Karaf's own features list it, as they do Jetty."""
    artifact = addresses.in_maven(address)
    name = f"{artifact.group}/{artifact.name}" if artifact else ""
    if _SERVERS.fullmatch(name):
        return Starts.NEVER
    if _CONTAINER.fullmatch(name):
        return Starts.ALWAYS
    return Starts.WITH_START if is_karafs else Starts.LAST
