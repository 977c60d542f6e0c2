"""The keys of a case for OSGi."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from wholoaded.archives import manifests
from wholoaded.archives.building import Supplied, entries, fixture, placed, tree
from wholoaded.archives.manifests import MANIFEST
from wholoaded.families.osgi.deployment import BundleUnit, OsgiDeployment
from wholoaded.model.setup import BaseSetup, Jar


@dataclass(frozen=True, kw_only=True)
class Bundle(Jar):
    """An OSGi bundle. Its symbolic name is its key, unless its archive or `headers` give one."""

    install: bool = True
    packed: bool = True

    def replacing(self, unit: str) -> tuple[str, bytes]:
        """The name and the content of its jar, as the next revision of that bundle."""
        _, files = _bundle(unit.partition("@")[0], replace(self, packed=True))
        return files.popitem()


@dataclass(frozen=True, kw_only=True)
class OsgiSetup(BaseSetup):
    bundles: Mapping[str, Bundle] = field(default_factory=dict)
    framework_path: Mapping[str, Jar] = field(default_factory=dict)
    framework_on_class_path: bool = False
    resolve: bool = True


def build(setup: OsgiSetup) -> OsgiDeployment:
    units, files = [], tree(setup.framework_path)
    for name, bundle in setup.bundles.items():
        unit, own = _bundle(name, bundle)
        units.append(unit)
        files = own | files
    extends_framework = any(
        re.search(r"extension\s*:=|system\.bundle", _headers(name, each).get("Fragment-Host", ""))
        for name, each in setup.bundles.items()
    )
    return OsgiDeployment(
        files=files,
        bundles=tuple(units),
        framework_path=tuple(setup.framework_path),
        framework_on_class_path=setup.framework_on_class_path,
        resolve=setup.resolve,
        fresh_jvm=extends_framework,
    )


def _headers(name: str, bundle: Bundle) -> dict[str, str]:
    """A real jar gets the defaults only if it is no bundle, and `headers` are to make it one."""
    own = manifests.parse(fixture(bundle.fixture).get(MANIFEST, b"") if bundle.fixture else b"")
    is_named = bool(manifests.header(own, "Bundle-SymbolicName"))
    if isinstance(bundle.fixture, Supplied) and (is_named or not bundle.headers):
        return {**own, **bundle.headers}
    return {"Bundle-ManifestVersion": "2", "Bundle-SymbolicName": name, **own, **bundle.headers}


def _bundle(name: str, bundle: Bundle) -> tuple[BundleUnit, dict[str, bytes]]:
    path = f"{name}.jar" if bundle.packed else name
    content = entries(replace(bundle, headers=_headers(name, bundle)), path)
    unit = BundleUnit(name, name, path, bundle.install)
    return unit, placed(path, content, bundle, bundle.packed)
