"""Start a runtime, deploy something in it, and ask."""

from contextlib import AbstractContextManager, ExitStack
from pathlib import Path
from typing import Self

from wholoaded import deployments
from wholoaded.engine.engine import Engine
from wholoaded.engine.session import Session
from wholoaded.model.errors import InputError, StepError
from wholoaded.model.observation import Observation
from wholoaded.model.options import Options
from wholoaded.model.runtime import RuntimeInfo
from wholoaded.model.setup import BaseSetup, Jar, Revision
from wholoaded.model.steps import Step


class App:
    """One deployment, with loaders of its own. Close it, or use it in a `with` block.

    `Runtime.deploy` makes one. A life-cycle step that the runtime refuses raises StepError.
    """

    def __init__(self, deployed: AbstractContextManager[Session]) -> None:
        self._stack = ExitStack()
        self._updates = 0
        self._session = self._stack.enter_context(deployed)

    @property
    def runtime(self) -> RuntimeInfo:
        """The runtime as it was launched for this deployment."""
        return self._session.info

    @property
    def units(self) -> tuple[str, ...]:
        return self._session.units

    @property
    def notes(self) -> tuple[str, ...]:
        """What was ignored, skipped or unreadable."""
        return self._session.notes

    @property
    def unexamined(self) -> tuple[str, ...]:
        """Why something that the runtime would use is not deployed, so that answers may differ."""
        return self._session.coverage.skipped()

    def ask(self, name: str, unit: str | None = None, via: str = "load") -> list[Observation]:
        """Every answer of that unit, or of each unit in turn."""
        return self._session.ask(name, unit, via)

    def load(self, name: str, unit: str | None = None, via: str = "load") -> Observation:
        """Who defines this name for that unit. A miss is an answer too, with an `error`.

        `unit` may be left out where there is only one. Of several answers, this is the first.
        """
        return self.ask(name, unit or self._session.only_unit(), via)[0]

    def call(self, method: str, *arguments: str, unit: str | None = None) -> Observation:
        """Calls a public static `CLASS.METHOD`. A unit's name does for a ClassLoader parameter.

        What it returns is in `value`, or for an object or a class in `loader` and `source`.
        """
        if "." not in method:
            raise InputError(f"{method!r} names no class.", "Write CLASS.METHOD.")
        step = Step("call", method, unit or self._session.only_unit(), details={"args": arguments})
        return self._session.run(step)[0]

    def install(self, unit: str) -> None:
        """Installs a bundle or a webapp that was described with `install=False`."""
        self._do(Step("install", unit))

    def uninstall(self, unit: str) -> None:
        self._do(Step("uninstall", unit))

    def start(self, unit: str) -> None:
        self._do(Step("start", unit))

    def stop(self, unit: str) -> None:
        self._do(Step("stop", unit))

    def update(self, unit: str, to: Revision | Path | str) -> None:
        """Replaces a bundle with a Bundle or a jar. Importers keep the old until a `refresh`."""
        if isinstance(to, Revision):
            file, content = to.replacing(unit)
        elif Path(to).is_file():
            file, content = Path(to).name, Path(to).read_bytes()
        else:
            raise InputError(f"{to} is not a file.", "Give a Bundle, or the path of a jar.")
        self._updates += 1
        path = f"updates/{self._updates}/{file}"
        self._session.act(Step("write", path), {path: content})
        self._do(Step("update", unit, details={"to": path}))

    def refresh(self, unit: str = "*") -> None:
        """Rewires a bundle and all that depend on it, or by default all that await it."""
        self._do(Step("refresh", unit))

    def write(self, path: str, content: str | Jar) -> None:
        """Adds or replaces one of the deployed files. The originals are never touched."""
        self._do(Step("write", path, content=content))

    def reload(self, unit: str | None = None) -> None:
        """Has Tomcat give a webapp a new loader."""
        self._do(Step("reload", unit or self._session.only_unit()))

    def _do(self, step: Step) -> None:
        if error := self._session.run(step)[0].error:
            raise StepError(f"{step} threw {error.type}: {error.message}")

    def close(self) -> None:
        self._stack.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


class Runtime:
    """A real runtime, named as on the command line. Close it, or use it in a `with` block."""

    def __init__(self, name: str, options: Options | None = None) -> None:
        self._engine = Engine(name, options)

    @property
    def info(self) -> RuntimeInfo:
        return self._engine.info

    def deploy(self, *what: BaseSetup | Path | str) -> App:
        """Deploys one Setup, or a copy of the files at these paths."""
        engine = self._engine
        paths = [Path(each) for each in what if not isinstance(each, BaseSetup)]
        if len(what) == 1 and isinstance(what[0], BaseSetup):
            deployment = deployments.from_setup(what[0], engine.family)
        elif paths and len(paths) == len(what):
            deployment = engine.read(paths)
        else:
            raise InputError("deploy takes one Setup, or one or more paths.")
        return App(engine.deploy(deployment))

    def close(self) -> None:
        self._engine.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
