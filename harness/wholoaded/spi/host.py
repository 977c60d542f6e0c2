"""How a family's runtimes are launched. The other half of a Host is in its jar of the probe."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from pathlib import Path
from typing import Generic

from wholoaded.model.deployment import D, Deployment, Files
from wholoaded.model.runtime import RuntimeInfo

#: Holds agent.jar and core.jar, which a host jar is compiled against, and the shipped host jars.
PROBE_JARS = Path(__file__).resolve().parent.parent / "java" / "probe"
RECORDER = PROBE_JARS / "recorder.jar"


@dataclass(frozen=True)
class Launch:
    """What a runtime needs of its JVM. Deployments with equal launches may share one.

    `options` bear on answers and are reported; `placement` only says where files are. A runtime
    with a `main` class starts through it, as a plain process.
    """

    options: tuple[str, ...] = ()
    placement: tuple[str, ...] = ()
    class_path: tuple[Path, ...] = ()
    main: tuple[str, ...] = ()
    framework: str | None = None
    #: Set by the engine: the JVM must be kept from running code that it would find by itself.
    guarded: bool = False
    #: Set by the engine: the folder that the recorder is to write to.
    recording: Path | None = None


class Host(ABC, Generic[D]):
    """One installed runtime. `files` is the folder that a deployment has been copied to."""

    #: The jar with this family's HostProvider.
    jar: Path
    #: What was ignored of the runtime's own configuration.
    notes: tuple[str, ...] = ()

    @abstractmethod
    def launch(self, deployment: D, files: Path, folder: Path) -> Launch:
        """`folder` is where the JVM will run. It is `files` unless the JVM is shared."""

    @abstractmethod
    def plan(self, deployment: D, files: Path) -> object:
        """A dataclass. The host in the probe gets its fields as `plan.details`."""

    def shares_jvm(self, deployment: D) -> bool:
        """Whether the deployment leaves nothing behind in its JVM."""
        return False

    def configuration(self, deployment: D) -> Files:
        """What the runtime needs in the JVM's folder. A shared JVM's is that for no deployment."""
        return {}

    def own_files(self, files: Path) -> dict[Path, str]:
        """The runtime's own files, and what a source calls them: `runtime:/...`."""
        return {}

    def describe(self, info: RuntimeInfo, files: Path) -> RuntimeInfo:
        """Adds what only this family can tell of the runtime."""
        return info


def system_properties(deployment: Deployment) -> tuple[str, ...]:
    """The deployment's properties as options of the JVM."""
    return tuple(f"-D{key}={value}" for key, value in deployment.properties.items())
