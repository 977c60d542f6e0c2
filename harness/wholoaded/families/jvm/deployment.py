"""A class path, and a tree of loaders below it."""

from collections.abc import Iterator
from dataclasses import dataclass

from wholoaded.model.deployment import Deployment


@dataclass(frozen=True)
class LoaderUnit:
    id: str
    path: tuple[str, ...]
    parent: str = "app"
    child_first: bool = False


@dataclass(frozen=True, kw_only=True)
class JvmDeployment(Deployment):
    loaders: tuple[LoaderUnit, ...] = ()

    def instructions(self) -> Iterator[str]:
        yield from super().instructions()
        for loader in self.loaders:
            kind = "child-first URLClassLoader" if loader.child_first else "URLClassLoader"
            path = ", ".join(f"files/{each}" for each in loader.path)
            yield f"Make {loader.id}, a {kind} below {loader.parent}, over {path}."
