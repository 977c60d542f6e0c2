"""Downloads from one repository over HTTP, without Maven."""

import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click

from wholoaded.model.errors import InputError, RunError
from wholoaded.provision.maven.artifact import Artifact
from wholoaded.provision.maven.source import (
    HINT,
    BusyError,
    NotServedError,
    UnreachableError,
    refusal,
)

if TYPE_CHECKING:
    import requests


class Direct:
    """Without an address, from the central repository."""

    def __init__(self, address: str | None, login: tuple[str, str] | None = None) -> None:
        self._address = address
        self._login = login

    def lists(self, artifact: Artifact) -> str:
        with self._get(f"{artifact.folder}/maven-metadata.xml") as response:
            return response.text

    def download(self, artifact: Artifact, version: str, target: Path, quiet: bool) -> bytes | None:
        path = artifact.path(version)
        with self._get(path) as response, target.open("wb") as file:
            bar = click.progressbar(
                length=int(response.headers.get("Content-Length", 0)),
                label=f"Downloading {artifact.file(version)}",
                file=sys.stderr,
                hidden=quiet,
            )
            with bar as progress:
                for chunk in response.iter_content(1 << 16):
                    progress.update(file.write(chunk))
        try:
            with self._get(f"{path}.sha1") as response:
                return response.content
        except NotServedError:
            return None

    @contextmanager
    def _get(self, path: str) -> Iterator["requests.Response"]:
        import requests

        address = self._address or _central()
        url = f"{address.rstrip('/')}/{path}"
        shown = re.sub(r"//.*@", "//", url)
        if not re.match(r"(?i)https?://[^/]", address):
            raise InputError(
                f"Cannot download from {shown}.",
                "Write the repository as https://HOST/PATH, in WHOLOADED_MAVEN_REPOSITORY or as "
                "the mirror in ~/.m2/settings.xml.",
            )
        auth = requests.auth.HTTPBasicAuth(*map(str.encode, self._login)) if self._login else None
        try:
            with requests.get(url, auth=auth, stream=True, timeout=(15, 60)) as response:
                if not response.ok:
                    raise _refusal(response, shown)
                yield response
        except requests.RequestException as error:
            raise _trouble(error, shown) from None  # Its text may hold the login.


def _central() -> str:
    from jgo.constants import MAVEN_CENTRAL_URL

    return MAVEN_CENTRAL_URL


def _refusal(response: "requests.Response", shown: str) -> RunError:
    status, wait = response.status_code, response.headers.get("Retry-After", "")
    error = refusal(f"The repository answered {status} for {shown}.", status)
    if isinstance(error, BusyError) and wait.isdecimal():
        error.retry_after = int(wait)
    return error


def _trouble(error: Exception, shown: str) -> RunError:
    from requests import exceptions

    start = f"Could not get {shown}"
    match error:
        case exceptions.SSLError():
            hint = "Name your company's CA file in REQUESTS_CA_BUNDLE."
            return UnreachableError(f"{start}: no trusted connection.", hint)
        case exceptions.ConnectionError():
            hint = f"{HINT} --offline uses only the cache."
            return UnreachableError(f"{start}: no connection.", hint)
        case exceptions.ChunkedEncodingError():
            return RunError(f"{start}: the download was cut off.", HINT)
    return RunError(f"{start}: {type(error).__name__}.", HINT)
