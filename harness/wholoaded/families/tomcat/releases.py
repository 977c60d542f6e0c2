"""Where a Tomcat comes from: a published release, a local home, or an image."""

import re
import tarfile
import zlib
from collections.abc import Mapping
from pathlib import Path

from wholoaded.archives import zips
from wholoaded.model.errors import InputError
from wholoaded.provision.kinds import Distribution, ImageLayout, Product
from wholoaded.provision.maven import Artifact

#: The release for webapps that are built for javax.servlet.
LAST_WITH_JAVAX = "9.0.98"
_CATALINA = "lib/catalina.jar"
#: The other jars in lib/ that a case's Java is compiled against, if they are in an image.
_APIS = (
    *(f"{each}-api" for each in ("annotations", "el", "jsp", "servlet", "websocket")),
    *(f"tomcat-{each}" for each in ("api", "coyote", "util", "util-scan")),
)
#: The names of a release's own jars, as a pattern for both Python and Java.
RELEASE_JARS = (
    r"(bootstrap|catalina(-(ant|ha|ssi|storeconfig|tribes))?|jasper(-el)?|ecj-[\d.]+"
    r"|(annotations|el|jaspic|jsp|servlet|websocket|websocket-client)-api"
    r"|tomcat-(api|coyote|coyote-ffm|dbcp|i18n-[\w-]+|jdbc|jni|juli|util|util-scan|websocket)"
    r"|jakartaee-migration-[\w.-]+)\.jar"
)


def _version_at(home: Path) -> str:
    about = zips.read(home / _CATALINA, "org/apache/catalina/util/ServerInfo.properties")
    found = re.search(rb"server\.number=(\d+\.\d+\.\d+)", about or b"")
    if not found or not (home / "bin/bootstrap.jar").is_file():
        raise InputError(
            f"{home} is not a Tomcat home.",
            "Give the folder that holds bin/bootstrap.jar and lib/catalina.jar.",
        )
    return found[1].decode()


def _unpack(archive: Path) -> bool:
    home = archive.parent
    try:
        with tarfile.open(archive) as tar:
            for member in tar:
                wanted = re.fullmatch(r"[^/]+/((?:bin|conf|lib)/\w[\w.-]*)", member.name)
                if wanted and (content := tar.extractfile(member)):
                    (home / wanted[1]).parent.mkdir(exist_ok=True)
                    (home / wanted[1]).write_bytes(content.read())
    except (tarfile.TarError, zlib.error, EOFError):
        return False
    archive.unlink()
    return True


def _ignored(variables: Mapping[str, str]) -> list[str]:
    ignored = [key for key in ("CATALINA_OPTS", "JAVA_OPTS") if variables.get(key)]
    home = variables["CATALINA_HOME"]
    if Path(variables.get("CATALINA_BASE") or home) != Path(home):
        ignored.append("CATALINA_BASE")
    return ignored


TOMCAT = Product(
    name="tomcat",
    artifact=Artifact("org.apache.tomcat", "tomcat", "tar.gz"),
    pinned="10.1.59",
    supported=">=8.5",
    series_length=2,
    distribution=Distribution(_unpack, _CATALINA),
    version_at=_version_at,
    oldest_jdks={">=11": 17, ">=10.1": 11},  # From Tomcat's documentation.
    image=ImageLayout(
        home_variable="CATALINA_HOME",
        files=(
            "bin/bootstrap.jar",
            "bin/catalina.sh",
            "bin/setenv.sh",
            "conf/catalina.properties",
            "conf/context.xml",
            "conf/web.xml",
            _CATALINA,
            "bin/tomcat-juli.jar",
            *(f"lib/{each}.jar" for each in _APIS),
        ),
        ignored=_ignored,
        hint=(
            "Use the official Tomcat image, "
            "or one that sets CATALINA_HOME and JAVA_HOME as it does."
        ),
    ),
)
