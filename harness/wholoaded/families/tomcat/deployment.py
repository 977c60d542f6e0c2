"""The webapps of one host, and the CATALINA_BASE that they share."""

from collections.abc import Iterator
from dataclasses import dataclass

from wholoaded.model.deployment import Deployment

#: The folder of a deployment that is CATALINA_BASE.
BASE = "base"


@dataclass(frozen=True)
class Pool:
    """A `Resource` with a JDBC driver. `where` is its file, and `tomcats` says whose pool it is."""

    name: str
    driver: str
    where: str
    tomcats: bool


@dataclass(frozen=True)
class WebappUnit:
    """`context` is its context file, and `override` that file's attribute of that name."""

    id: str
    path: str
    context: str
    override: bool = False
    install: bool = True
    #: Tomcat 10 and later convert it, and deploy it in place of another with its id.
    legacy: bool = False
    #: Why its host will not deploy it.
    refusal: str | None = None
    pools: tuple[Pool, ...] = ()


@dataclass(frozen=True, kw_only=True)
class TomcatDeployment(Deployment):
    webapps: tuple[WebappUnit, ...] = ()
    unpack_wars: bool = True
    #: Whether DriverManager looks for drivers before there is a webapp, as in a stock server.xml.
    finds_drivers_early: bool = True
    #: The paths in webapps whose originals are symbolic links.
    links: tuple[str, ...] = ()
    #: The JVM's options from setenv.sh.
    script_options: tuple[str, ...] = ()

    @property
    def is_empty(self) -> bool:
        return not self.webapps

    @property
    def has_own_base(self) -> bool:
        return bool(self.properties) or any(path.partition("/")[0] == BASE for path in self.files)

    def instructions(self) -> Iterator[str]:
        if self.properties:
            yield "Add case.properties to conf/catalina.properties."
        if any(path.startswith(f"{BASE}/") for path in self.files):
            yield f"Copy the content of files/{BASE}/ into CATALINA_BASE."
        for webapp in self.webapps:
            if webapp.install:
                yield f"Deploy files/{webapp.path} with the context file files/{webapp.context}."
        yield f"Set the Host's unpackWARs to {str(self.unpack_wars).lower()}."
