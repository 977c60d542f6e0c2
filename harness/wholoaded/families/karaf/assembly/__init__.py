"""Puts together the Karaf that boots: a home, the user's part, and all that its features name."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from wholoaded.families.karaf import addresses, contents, home, ownership
from wholoaded.families.karaf.assembly import configuration, disarming
from wholoaded.families.karaf.assembly.catalogue import Catalogue, Step, Supply
from wholoaded.families.karaf.assembly.sites import Site
from wholoaded.families.karaf.deployment import HOME, KarafDeployment
from wholoaded.families.karaf.repositories import Repositories
from wholoaded.families.osgi.deployment import BundleUnit
from wholoaded.layouts import settings
from wholoaded.model.deployment import Files
from wholoaded.model.errors import InputError

#: The files in which a distribution puts other bundles in the place of a feature's.
_OVERRIDES = {
    "etc/overrides.properties": re.compile(r"^[ \t]*([^#;\s]+)", re.MULTILINE),
    "etc/org.apache.karaf.features.xml": re.compile(
        r'(?:replacement="|bundle[^<>]*>\s*)(\w+:[^"<\s]+)'
    ),
}
_NOT_TO_FETCH = re.compile(r"<!--.*?-->|<(blacklisted\w+)>.*?</\1>", re.DOTALL)


@dataclass(frozen=True)
class Loose:
    path: str
    is_bundle: bool


@dataclass(frozen=True)
class KarafPlan:
    """The probe takes `early`, `boot`, `bundles`, `deployed` and `for_deployers` in that order."""

    early: list[Loose]
    boot: list[Step]
    bundles: tuple[BundleUnit, ...]
    deployed: list[Step]
    for_deployers: list[Loose]
    resolve: bool
    is_distribution: bool
    supplies: dict[str, Supply]
    unfetched: dict[str, str]
    notes: list[str]


@dataclass(frozen=True)
class Assembly:
    """`folder` is that of the home, and `names` say what sources call the files that were added."""

    folder: str
    version: str
    names: dict[str, str]
    plan: KarafPlan


def assemble(deployment: KarafDeployment, site: Site, offline: bool) -> tuple[Assembly, Files]:
    """Also gives the files to add to the deployment's, or to put in their place."""
    files = {**deployment.files, **site.placed()}
    folders = (f"{site.folder}/system", f"{HOME}/system", *deployment.repositories)
    repositories = Repositories(files, folders, (site.folder, HOME), offline)
    names = {**deployment.names, **site.names}
    catalogue = Catalogue(repositories, names, site.release_for_all)
    _require_startup_bundles(site, catalogue)
    early = [catalogue.supply(each, is_karafs=False) for each in site.further_startup]
    boot = catalogue.boot(site.features_files, site.boot_features)
    deployed = [step for each in deployment.features_files for step in catalogue.deploy(each)]
    catalogue.gather()
    changed = dict(_overrides(site, catalogue))
    changed |= configuration.files(site, deployment, repositories.folders)
    supplies = catalogue.supplies
    files = repositories.files | catalogue.changed_files()
    files |= {f"{site.folder}/{path}": content for path, content in changed.items()}
    names |= repositories.names
    notes = [*site.notes, *catalogue.notes]
    if deployment.user_files and not deployment.start:
        users = [each.path for each in supplies.values() if each.path and not each.is_karafs]
        users += (*deployment.early, *(each.path for each in deployment.bundles))
        users += (f"{site.folder}/{each}" for each in site.users_libraries())
        for path in disarming.disarm(users, files):
            name = contents.name_of(path, names)
            notes.append(f"Did not run the activator of {name}; --start would.")
    plan = KarafPlan(
        early=[Loose(each, True) for each in (*filter(None, early), *deployment.early)],
        boot=boot,
        bundles=deployment.bundles,
        deployed=deployed,
        for_deployers=[Loose(each, False) for each in deployment.for_deployers],
        resolve=deployment.resolve,
        is_distribution=deployment.has_home,
        supplies=supplies,
        unfetched=repositories.unfetched,
        notes=notes,
    )
    own_names = site.names | repositories.names | dict(_runtimes_names(site, supplies))
    added = {path: each for path, each in files.items() if deployment.files.get(path) is not each}
    return Assembly(site.folder, site.home.version, own_names, plan), added


def _require_startup_bundles(site: Site, catalogue: Catalogue) -> None:
    """The launcher takes these from system/ alone."""
    for address in site.home.properties(home.STARTUP):
        artifact = addresses.in_maven(address)
        path = f"system/{artifact.path(artifact.version) if artifact else address}"
        if path not in site.home.files and not re.match("(reference:)?file:", address):
            raise InputError(
                f"{site.home.name}/{home.STARTUP} lists {address}, which is not in system/.",
                "Put it there, or take that line out.",
            )
        catalogue.supply(address if artifact else f"file:{path}", is_karafs=False)


def _overrides(site: Site, catalogue: Catalogue) -> Iterator[tuple[str, bytes]]:
    versions = site.home.properties("etc/versions.properties")
    for path, pattern in _OVERRIDES.items():
        text = settings.expand(site.home.text(path), versions)
        for written in pattern.findall(_NOT_TO_FETCH.sub("", text)):
            text = text.replace(written, catalogue.given_as(written))
        if text:
            yield path, text.encode("latin-1")


def _runtimes_names(site: Site, supplies: dict[str, Supply]) -> Iterator[tuple[str, str]]:
    """Karaf's own files are the runtime's, wherever they came from."""
    yield f"{site.folder}/data", "runtime:/data"
    for path in site.home.files:
        if home.OWN_LIBRARY.fullmatch(path) or ownership.is_framework(path):
            yield f"{site.folder}/{path}", f"runtime:/{path}"
    for address, supply in supplies.items():
        if supply.is_karafs and supply.path and (artifact := addresses.in_maven(address)):
            yield supply.path, f"runtime:/system/{artifact.path(artifact.version)}"
