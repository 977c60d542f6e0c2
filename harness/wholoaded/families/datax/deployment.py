"""The plugins of a DataX home."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from wholoaded.model.deployment import Deployment

#: The folder of a deployment that is the DataX home.
HOME = "datax"


@dataclass(frozen=True)
class PluginUnit:
    """`entry` is the class that its plugin.json or transformer.json names."""

    id: str
    path: str
    entry: str = ""


@dataclass(frozen=True)
class Abort:
    """Why a file would abort jobs, and what to do about it."""

    reason: str
    advice: str

    def __str__(self) -> str:
        return f"{self.reason} {self.advice}"


@dataclass(frozen=True, kw_only=True)
class DataxDeployment(Deployment):
    plugins: tuple[PluginUnit, ...] = ()
    #: Files that would abort jobs.
    aborts: Mapping[str, Abort] = field(default_factory=dict)

    @property
    def is_empty(self) -> bool:
        return not self.plugins

    def instructions(self) -> Iterator[str]:
        yield from super().instructions()
        if any(path.startswith(f"{HOME}/") for path in self.files):
            yield f"Copy the content of files/{HOME}/ into the DataX home."
