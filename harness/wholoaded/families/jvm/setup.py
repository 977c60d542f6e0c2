"""The keys of a case for the plain JVM."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from wholoaded.archives.building import tree
from wholoaded.families.jvm.deployment import JvmDeployment, LoaderUnit
from wholoaded.model.setup import BaseSetup, Jar


@dataclass(frozen=True, kw_only=True)
class Loader(Jar):
    """A URLClassLoader over its own jar, and then over the deployment's files in `path`."""

    parent: str = "app"
    child_first: bool = False
    path: Sequence[str] = ()


@dataclass(frozen=True, kw_only=True)
class JvmSetup(BaseSetup):
    loaders: Mapping[str, Loader] = field(default_factory=dict)


def build(setup: JvmSetup) -> JvmDeployment:
    return JvmDeployment(
        files=tree({f"{name}.jar": loader for name, loader in setup.loaders.items()}),
        loaders=tuple(
            LoaderUnit(name, (f"{name}.jar", *loader.path), loader.parent, loader.child_first)
            for name, loader in setup.loaders.items()
        ),
    )
