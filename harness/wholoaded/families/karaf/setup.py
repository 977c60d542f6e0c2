"""The keys of a case for Karaf."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from wholoaded.archives.building import tree
from wholoaded.families.karaf import addresses
from wholoaded.families.karaf.deployment import HOME, KarafDeployment
from wholoaded.families.karaf.layout.deployables import Deployables
from wholoaded.families.osgi import setup as osgi
from wholoaded.layouts.collector import FileCollector
from wholoaded.model.errors import InputError, require_list

_FEATURES = "features.xml"
_REPOSITORY = "repository"


@dataclass(frozen=True, kw_only=True)
class KarafSetup(osgi.OsgiSetup):
    """`features` is the text of a features file to deploy.

    `repository` has the bundles that it may name, by GROUP/NAME/VERSION. `boot_features` take the
    place of the release's own. The `files` under `karaf/` are laid over the release.
    """

    features: str = ""
    repository: Mapping[str, osgi.Bundle] = field(default_factory=dict)
    boot_features: Sequence[str] | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        require_list("boot_features", self.boot_features)


def build(setup: KarafSetup) -> KarafDeployment:
    if setup.framework_path or setup.framework_on_class_path:
        raise InputError(
            "Karaf loads its framework by itself.", f"Put the jar into the files, in {HOME}/lib/."
        )
    plain = osgi.build(setup)
    collector = FileCollector(setup.start, files={**plain.files, **tree(setup.files)})
    boot = None if setup.boot_features is None else tuple(setup.boot_features)
    start = KarafDeployment(bundles=plain.bundles, resolve=plain.resolve, boot_features=boot)
    found = Deployables(collector, start)
    if setup.repository:
        found.add_repository(_REPOSITORY)
        collector.files |= dict(_artifact(*each) for each in setup.repository.items())
    if setup.features:
        collector.files[_FEATURES] = setup.features.strip().encode()
        found.add(_FEATURES)
    found.add_folder(f"{HOME}/deploy")
    return replace(found.deployment, files=collector.files, names=collector.names)


def _artifact(coordinates: str, bundle: osgi.Bundle) -> tuple[str, bytes]:
    """Its symbolic name and its version are those of the artifact, unless `headers` give others."""
    artifact = addresses.in_maven(f"mvn:{coordinates}")
    if not artifact or not artifact.is_exact:
        raise InputError(f"{coordinates!r} names no artifact.", "Write GROUP/NAME/VERSION.")
    headers = {"Bundle-Version": artifact.version.replace("-", "."), **bundle.headers}
    _, content = replace(bundle, headers=headers).replacing(artifact.name)
    return f"{_REPOSITORY}/{artifact.path(artifact.version)}", content
