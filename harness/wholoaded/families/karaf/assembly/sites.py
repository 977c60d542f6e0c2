"""The home that boots: the user's own, or a release with their part laid over it."""

import re
from dataclasses import dataclass, field

from wholoaded.families.karaf import contents, home, ownership
from wholoaded.families.karaf.deployment import HOME, KarafDeployment
from wholoaded.families.karaf.home import Home
from wholoaded.layouts import settings
from wholoaded.model.deployment import Files

_RELEASE = "release"
#: The files of a release that are there for a user to fill.
_CUSTOM = re.compile(r"etc/(custom\.properties|org\.apache\.karaf\.features\.xml)")


@dataclass(frozen=True, kw_only=True)
class Site:
    """`folder` is the home's place in the copy. The addresses are as etc/ has them."""

    home: Home
    folder: str
    features_files: list[str]
    boot_features: str
    names: dict[str, str] = field(default_factory=dict)
    notes: tuple[str, ...] = ()
    #: The rest is for a distribution that is carried onto another release.
    release_for_all: str | None = None
    further_startup: tuple[str, ...] = ()
    properties: dict[str, str] = field(default_factory=dict)

    def placed(self) -> Files:
        return {f"{self.folder}/{path}": content for path, content in self.home.files.items()}

    def users_libraries(self) -> list[str]:
        jars = self.home.jars("lib(/[^/]+)?")
        return [each for each in jars if not home.OWN_LIBRARY.fullmatch(each)]


def of_distribution(deployment: KarafDeployment) -> Site:
    own = _users_home(deployment)
    return Site(home=own, folder=HOME, features_files=_files(own), boot_features=_boot(own))


def on_release(deployment: KarafDeployment, release: Home) -> Site:
    own = _users_home(deployment)
    laid = [each for each in own.files if not each.startswith("deploy/")]
    if deployment.has_home:
        laid = [each for each in laid if _is_users(each, release)]
    stock = {path: each for path, each in release.files.items() if not home.is_replaced(path)}
    merged = Home(stock | {path: own.files[path] for path in laid}, release.name)
    names = {_RELEASE: "runtime:"}
    for path in laid:
        names[f"{_RELEASE}/{path}"] = contents.name_of(f"{HOME}/{path}", deployment.names)
    if deployment.has_home:
        return _carried(own, merged, names)
    chosen = deployment.boot_features
    boot = _boot(merged) if chosen is None else ",".join(chosen)
    files = _files(merged)
    return Site(home=merged, folder=_RELEASE, features_files=files, boot_features=boot, names=names)


def _carried(own: Home, merged: Home, names: dict[str, str]) -> Site:
    startup = own.properties(home.STARTUP)
    framework = own.properties(home.CONFIG).get("karaf.framework", "felix")
    note = (
        f"Carried onto Karaf {merged.version} from {own.name}: its boot features, deploy/, its own "
        "bundles and jars, etc/custom.properties, and the files that it has added to etc/. Left "
        "behind: any change to the release's other files, such as etc/config.properties."
    )
    is_chosen = "karaf.framework" in own.properties(home.CUSTOM)
    return Site(
        home=merged,
        folder=_RELEASE,
        features_files=_files(own),
        boot_features=_boot(own),
        names=names,
        notes=(note,),
        release_for_all=merged.version,
        further_startup=tuple(each for each in startup if not ownership.is_of_karaf(each)),
        properties={} if is_chosen else {"karaf.framework": framework},
    )


def _is_users(path: str, release: Home) -> bool:
    if path.startswith("lib/"):
        return path.endswith(".jar") and not home.OWN_LIBRARY.fullmatch(path)
    is_added = path not in release.files and not path.startswith(("bin/", "system/"))
    return is_added or bool(_CUSTOM.fullmatch(path))


def _users_home(deployment: KarafDeployment) -> Home:
    return Home(contents.below(HOME, deployment.files), deployment.names.get(HOME, HOME))


def _files(karaf: Home) -> list[str]:
    listed = _setting(karaf, "featuresRepositories").split(",")
    return [each.strip() for each in listed if each.strip()]


def _boot(karaf: Home) -> str:
    return _setting(karaf, "featuresBoot")


def _setting(karaf: Home, key: str) -> str:
    variables = {"karaf.version": karaf.version}
    for path in (home.CONFIG, home.CUSTOM, "etc/system.properties", home.FEATURES):
        variables |= karaf.properties(path)
    return settings.expand(karaf.properties(home.FEATURES).get(key, ""), variables)
