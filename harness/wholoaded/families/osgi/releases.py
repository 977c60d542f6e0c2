"""Where the frameworks come from: a published release, or a local jar."""

from functools import partial
from pathlib import Path

from wholoaded.archives import manifests, zips
from wholoaded.archives.manifests import MANIFEST
from wholoaded.model.errors import InputError
from wholoaded.model.versions import numbers
from wholoaded.provision.kinds import Product
from wholoaded.provision.maven import Artifact

_FELIX = Artifact("org.apache.felix", "org.apache.felix.framework")
_EQUINOX = Artifact("org.eclipse.platform", "org.eclipse.osgi")


def _version_at(kind: str, artifact: Artifact, jar: Path) -> str:
    """Each framework's factory is in the package that its artifact is named after."""
    factory = zips.read(jar, "META-INF/services/org.osgi.framework.launch.FrameworkFactory")
    if artifact.name.encode() not in (factory or b""):
        raise InputError(f"{jar} is not the {kind} framework.", f"Give its {artifact.name} jar.")
    version = manifests.parse(zips.read(jar, MANIFEST) or b"").get("Bundle-Version", "0")
    return ".".join(map(str, numbers(version)[:3]))


FELIX = Product(
    name="felix",
    artifact=_FELIX,
    pinned="7.0.5",
    supported=">=5.6",
    version_at=partial(_version_at, "felix", _FELIX),
)
EQUINOX = Product(
    name="equinox",
    artifact=_EQUINOX,
    pinned="3.24.300",
    supported=">=3.13",
    version_at=partial(_version_at, "equinox", _EQUINOX),
)
