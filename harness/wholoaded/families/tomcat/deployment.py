"""The webapps of one host, and the CATALINA_BASE that they share."""

from collections.abc import Iterator
from dataclasses import dataclass

from wholoaded.model.deployment import Deployment

#: The folder of a deployment that is CATALINA_BASE.
BASE = "base"


@dataclass(frozen=True)
class WebappUnit:
    """`context` is its context file, and `override` that file's attribute of that name."""

    id: str
    path: str
    context: str
    override: bool = False
    install: bool = True


@dataclass(frozen=True, kw_only=True)
class TomcatDeployment(Deployment):
    webapps: tuple[WebappUnit, ...] = ()
    unpack_wars: bool = True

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
