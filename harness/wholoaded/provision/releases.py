"""Published releases: which there are, and their files in the cache."""

import contextlib
import os
import re
import shutil
from pathlib import Path

from wholoaded.archives import zips
from wholoaded.archives.manifests import MANIFEST
from wholoaded.model.errors import InputError, RunError
from wholoaded.model.versions import numbers, within
from wholoaded.provision import cache, maven
from wholoaded.provision.kinds import Product
from wholoaded.provision.maven import Artifact, NotServedError

#: In the name of an entry, this stands between a version and the hash of one build of it.
_BUILD = "~"


def known(product: Product, offline: bool = False) -> list[str]:
    """The final releases in the repository's list or in the cache, oldest first."""
    saved = cache.root() / product.name / ".published"
    if offline:
        listed = saved.read_text().split() if saved.is_file() else []
    else:
        listed = maven.published(product.artifact)
        with contextlib.suppress(OSError):  # Only --offline needs the copy.
            saved.parent.mkdir(parents=True, exist_ok=True)
            partial = saved.with_suffix(f".{os.getpid()}")
            partial.write_text("\n".join(listed))
            partial.replace(saved)
    versions = {*listed, *cached(product)}
    return sorted((each for each in versions if re.fullmatch(r"[\d.]+", each)), key=numbers)


def choose(product: Product, wanted: str | None, offline: bool) -> str:
    """The pinned version, a whole version as it is, or the newest that starts with a prefix."""
    if wanted is None:
        return product.pinned
    if len(numbers(wanted)) >= 3:
        return wanted
    releases = known(product, offline)
    is_prefix = re.fullmatch(r"\d+(\.\d+)?", wanted)
    if is_prefix and (matches := [each for each in releases if within(each, wanted)]):
        return matches[-1]
    if offline and is_prefix:
        raise RunError(
            f"No {product.name}@{wanted} is in the cache.", "Run once without --offline."
        )
    raise _unknown(product, wanted, releases)


def cached(product: Product) -> list[str]:
    """The versions in the cache, be they published or a local repository's."""
    return list({each.partition(_BUILD)[0] for each in cache.names(product.name)})


def is_at_hand(product: Product, version: str) -> bool:
    """Whether that release can be had offline."""
    return version in cache.names(product.name) or bool(maven.local(product.artifact, version))


def fetch(product: Product, version: str, offline: bool) -> Path:
    """The release's jar, or the home of a distribution, in the cache."""
    artifact, distribution = product.artifact, product.distribution
    file = f"{artifact.name}.{artifact.extension}"
    jar = distribution.main_jar if distribution else file
    name = f"{product.name}/{version}"
    is_snapshot = version.endswith("-SNAPSHOT")
    build = download(artifact, version, offline) if is_snapshot else maven.local(artifact, version)
    if build:
        name += _BUILD + cache.sha256(build)  # The next build may have the same version.

    def fill(folder: Path) -> None:
        if build:
            shutil.copyfile(build, folder / file)
        else:
            maven.download(artifact, version, folder / file, offline)
        if (distribution and not distribution.unpack(folder / file)) or _is_damaged(folder / jar):
            raise RunError(
                f"{artifact.file(version)} is damaged.",
                "If it came from your local Maven repository, delete it there.",
            )

    try:
        folder = cache.entry(name, fill)
    except NotServedError as refusal:
        with contextlib.suppress(RunError):
            if version not in (releases := known(product)):
                raise _unknown(product, version, releases) from refusal
        raise
    if _is_damaged(folder / jar):  # The cache could not check it.
        raise RunError(f"The cache's {product.name}@{version} is damaged.", f"Delete {folder}.")
    return folder if distribution else folder / file


def download(
    artifact: Artifact,
    version: str,
    offline: bool = False,
    quiet: bool = False,
    patience: float | None = None,
) -> Path:
    """Any one file of the Maven repository, the local one first. A snapshot is the newest build."""
    file, is_snapshot = artifact.file(version), version.endswith("-SNAPSHOT")
    if build := maven.local(artifact, version):
        return build  # Not by way of the cache, since `mvn install` may replace it.

    def fill(folder: Path) -> None:
        maven.download(artifact, version, folder / file, offline, quiet, patience)

    name = f"artifacts/{artifact.group}/{file}"
    return (cache.renew if is_snapshot and not offline else cache.entry)(name, fill) / file


def _is_damaged(jar: Path) -> bool:
    return zips.read(jar, MANIFEST) is None


def _unknown(product: Product, wanted: str, releases: list[str]) -> InputError:
    supported = [each for each in releases if within(each, product.supported)]
    return InputError(
        f"There is no {product.name}@{wanted}.", f"Known versions: {', '.join(supported)}."
    )
