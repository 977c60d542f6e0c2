"""A distribution, KARs, features files and loose bundles."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from wholoaded.families.karaf import contents, features
from wholoaded.families.karaf.deployment import HOME, KarafDeployment
from wholoaded.families.karaf.layout import deployables, distribution
from wholoaded.families.karaf.layout.deployables import Deployables
from wholoaded.families.karaf.ownership import is_of_karaf
from wholoaded.families.karaf.repositories import FETCHED, Repositories, safe_name
from wholoaded.families.osgi.layout import is_framework
from wholoaded.layouts.collector import FileCollector
from wholoaded.layouts.folders import Contents
from wholoaded.layouts.inputs import Input
from wholoaded.model.deployment import bytes_of
from wholoaded.model.errors import InputError


def read(inputs: Sequence[Input], collector: FileCollector) -> KarafDeployment:
    homes = [each for each in inputs if distribution.is_distribution(each)]
    if len(homes) > 1:
        raise InputError(
            f"{homes[0].name} and {homes[1].name} are both Karaf distributions.",
            "Give one at a time, or compare them with `wholoaded diff`.",
        )
    found = Deployables(collector)
    for given in homes:
        distribution.read(given, found)
    loose = (each for given in inputs if given not in homes for each in _loose(given, collector))
    for each in {each.path.resolve(): each for each in loose}.values():
        path = f"input-{len(collector.names)}/{safe_name(each.path.name)}"
        collector.names[path] = each.name
        if deployables.is_features_file(each):
            collector.files[path] = each.path  # The collector would take it for a damaged jar.
        else:
            collector.add(each, path)
        found.add(path)
    deployment = replace(found.deployment, has_home=bool(homes))
    _fetch_bundles(deployment, collector)
    return deployment


def _loose(given: Input, collector: FileCollector) -> Iterator[Input]:
    """A folder is taken as deploy/ would be, but its jars may lie at any depth."""
    found = Contents(given, collector)
    for folder in found.class_folders:
        collector.cannot_examine(folder.name, "its classes are in no bundle")
    for jar in found.jars:
        if is_framework(jar):
            collector.skip(jar.name, "it is a framework, and Karaf brings its own")
        elif not jar.exists():
            collector.cannot_examine(jar.name, "it is a link to nothing")
        else:
            yield jar
    files = filter(deployables.is_features_file, given.children())
    yield from (each for each in files if not collector.excludes(each))


def _fetch_bundles(deployment: KarafDeployment, collector: FileCollector) -> None:
    """The host would fetch them too. Among the deployment's files, `fix` can change them."""
    folders = (f"{HOME}/system", *deployment.repositories)
    repositories = Repositories(collector.files, folders, (), collector.options.offline)
    for unit in (each for each in deployment.features_files if each.install):
        name = contents.name_of(unit.path, collector.names)
        file = features.FeaturesFile(bytes_of(collector.files[unit.path]), unit.path, name)
        for feature in (each for each in file.features() if each.is_automatic):
            for address in map(features.text, feature.all("bundle")):
                if "mvn:" in address and not is_of_karaf(address):
                    repositories.locate(address)
    if fetched := contents.below(FETCHED, repositories.files):
        collector.files |= {f"{FETCHED}/{path}": each for path, each in fetched.items()}
        collector.names[FETCHED] = repositories.names[FETCHED]
