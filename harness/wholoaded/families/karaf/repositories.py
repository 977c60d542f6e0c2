"""Finds the file behind each address, so that Karaf has nothing to download."""

import os
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from urllib.parse import quote, unquote

from wholoaded.families.karaf import addresses, contents, home
from wholoaded.families.karaf.addresses import MavenAddress
from wholoaded.layouts.inputs import path_in
from wholoaded.model.deployment import Files
from wholoaded.model.errors import RunError
from wholoaded.provision import maven, releases
from wholoaded.provision.maven import versions

#: The folder of a deployment that is laid out as a Maven repository, for what was fetched.
FETCHED = "fetched"


class Repositories:
    """Looks in `folders`, and then fetches. A relative `file:` address starts at one of `homes`."""

    def __init__(
        self, files: Files, folders: Sequence[str], homes: Sequence[str], offline: bool
    ) -> None:
        #: With those that have been added.
        self.files = dict(files)
        #: Of those that have been added.
        self.names = {FETCHED: "mvn:"}
        #: By what Karaf's message would call it, why a file that may exist is not here.
        self.unfetched: dict[str, str] = {}
        self.folders = list(dict.fromkeys((*folders, FETCHED)))
        self._homes = homes
        self._offline = offline

    def locate(self, address: str, named_in: str = "") -> tuple[str, str | None]:
        """The address to give Karaf, and the path of its file, if there is one."""
        handlers, inner, instructions = addresses.split(address)
        path = None
        if artifact := addresses.in_maven(address):
            exact, path = self._from_maven(artifact)
            if exact != artifact or "!" in inner:
                inner = str(exact)
        elif not is_local(address):
            return self.barred(address), None
        elif not inner.startswith("mvn:"):
            path = self._from_disk(inner, named_in)
            inner = f"file:{quote(path)}" if path else inner
        return handlers + inner + instructions, path

    def barred(self, address: str) -> str:
        """An address of nothing, for one that would lead Karaf onto the network."""
        stand_in = f"not-fetched-{len(self.unfetched)}.jar"
        self.unfetched[stand_in] = (
            f"It needs {shown(address)}, and only mvn: and file: addresses are "
            "read. Download it, and name the file or its Maven coordinates."
        )
        return f"file:{stand_in}"

    def _from_maven(self, artifact: MavenAddress) -> tuple[MavenAddress, str | None]:
        try:
            if not artifact.is_exact:
                artifact = replace(artifact, version=self._newest(artifact))
            paths = [f"{each}/{artifact.path(artifact.version)}" for each in self.folders]
            found = next((each for each in paths if each in self.files), None)
            if not found and artifact.is_exact:
                found = paths[-1]
                self.files[found] = releases.download(artifact, artifact.version, self._offline)
            return artifact, found
        except maven.NotServedError:
            return artifact, None
        except RunError as error:  # Karaf may not need it, as when it is blacklisted.
            self.unfetched[f"{artifact.group}/{artifact.name}/"] = f"{error.cause} {error.hint}"
            return artifact, None

    def _newest(self, artifact: MavenAddress) -> str:
        """Of the first folder that has any, or else of all in Maven. With none, the range stays."""
        *own, fetched = (self._versions_in(each, artifact) for each in self.folders)
        if found := next(filter(None, (_newest_of(each, artifact) for each in own)), None):
            return found
        known = [*fetched, *maven.local_versions(artifact)]
        if not self._offline:
            with suppress(maven.NotServedError):
                known += maven.published(artifact)
        found = _newest_of(known, artifact)
        if not found and self._offline:
            raise RunError(f"{artifact} needs the list of versions.", "Run without --offline.")
        return found or artifact.version

    def _versions_in(self, folder: str, artifact: MavenAddress) -> list[str]:
        paths = contents.below(f"{folder}/{artifact.folder}", self.files)
        return [path.partition("/")[0] for path in paths if "/" in path]

    def _from_disk(self, address: str, named_in: str) -> str | None:
        """A relative path may also start beside the features file that names it."""
        inside = home.path_in(unquote(address))
        in_homes = (f"{each}/{inside}" for each in self._homes)
        if inside and (found := next((each for each in in_homes if each in self.files), None)):
            return found
        file = Path(path_in(address))
        if isinstance(source := self.files.get(named_in), Path):
            file = source.parent / file
        if not file.is_absolute() or not os.path.isfile(file):  # noqa: PTH113 (for any text)
            return None
        known = (path for path in self.names if self.files.get(path) == file)
        path = next(known, f"named-{len(self.names)}/{safe_name(file.name)}")
        self.files[path], self.names[path] = file, file.name
        return path


def _newest_of(offered: Sequence[str], artifact: MavenAddress) -> str | None:
    if artifact.version == "RELEASE":
        offered = [each for each in offered if not each.endswith("-SNAPSHOT")]
    return versions.newest(offered, artifact.ranges)


def is_local(address: str) -> bool:
    """Whether Karaf, with no remote repository, reads it without the network."""
    inner = addresses.split(address)[1]
    is_file = inner.startswith(("file:", "${karaf.")) and not re.search(r",\w+:|^file://\w", inner)
    return is_file or inner.startswith("mvn:")


def shown(address: str) -> str:
    """Without a login."""
    return re.sub(r"//[^/]*@", "//", address)


def safe_name(name: str) -> str:
    """A deployer names a bundle after its file, and reads some characters as syntax."""
    return re.sub(r"[^\w.-]", "_", name, flags=re.ASCII)
