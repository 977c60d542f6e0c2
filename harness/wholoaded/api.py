"""Start a runtime, deploy something in it, and ask."""

from contextlib import ExitStack
from pathlib import Path
from typing import Self

from wholoaded import deployments
from wholoaded.archives import building
from wholoaded.engine.engine import Engine
from wholoaded.model.arguments import checked
from wholoaded.model.deployment import Deployment
from wholoaded.model.errors import InputError, StepError
from wholoaded.model.observation import Observation
from wholoaded.model.options import Options
from wholoaded.model.runtime import RuntimeInfo
from wholoaded.model.setup import BaseSetup, Jar, Revision
from wholoaded.model.steps import Step
from wholoaded.provision import archives


class App:
    """One deployment, with loaders of its own. Close it, or use it in a `with` block.

    `Runtime.deploy` makes one. A life-cycle step that the runtime refuses raises StepError.
    """

    def __init__(self, engine: Engine, deployment: Deployment) -> None:
        self._engine = engine
        #: What is deployed, with all that has been written since.
        self._files = dict(deployment.files)
        self._stack = ExitStack()
        self._updates = 0
        self._session = self._stack.enter_context(engine.deploy(deployment))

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

    @checked
    def ask(self, name: str, unit: str | None = None, via: str = "load") -> list[Observation]:
        """Every answer of that unit, or of each unit in turn."""
        return self._session.ask(name, unit, via)

    @checked
    def load(self, name: str, unit: str | None = None, via: str = "load") -> Observation:
        """Who defines this name for that unit. A miss is an answer too, with an `error`.

        `unit` may be left out where there is only one. Of several answers, this is the first.
        """
        return self.ask(name, unit or self._session.only_unit(), via)[0]

    @checked
    def call(self, method: str, *arguments: str | float, unit: str | None = None) -> Observation:
        """Calls a public static `CLASS.METHOD`. A unit's name does for a ClassLoader parameter.

        What it returns is in `value`, or for an object or a class in `loader` and `source`.
        """
        if "." not in method:
            raise InputError(f"{method!r} names no class.", "Write CLASS.METHOD.")
        details = {"args": tuple(map(str, arguments))}
        step = Step("call", method, unit or self._session.only_unit(), details=details)
        return self._session.run(step)[0]

    @checked
    def install(self, unit: str | Path) -> str:
        """Installs a unit that was described with `install=False`, and gives its name.

        Given the path or the coordinates of a jar, it installs that bundle without resolving it.
        """
        if isinstance(unit, str):
            try:
                self._do(Step("install", unit))
                return unit
            except InputError:
                if not archives.is_named_by(unit):
                    raise
        self._require("resolve", "install a file", "Deploy it, or describe it with install=False.")
        archive = archives.read(unit, Path(), self._engine.options.offline)
        is_taken = any(each.partition("/")[0] == archive for each in self._files)
        path = self._new_path(archive) if is_taken else str(archive)
        self._write({path: archive.original or b""})
        return self._do(Step("install-file", path), f"install {unit}")

    @checked
    def resolve(self, unit: str = "*") -> bool:
        """Whether the framework can resolve a bundle, or by default all that are installed."""
        self._require("resolve", "resolve a unit", "Only an OSGi framework does.")
        return self._do(Step("resolve", unit)) == "true"

    @checked
    def state(self, unit: str | None = None) -> str:
        """A bundle's or a webapp's, as its runtime calls it: INSTALLED, RESOLVED, STARTED..."""
        self._require("state", "give a unit's state", "Its units have no life cycle.")
        return self._do(Step("state", unit or self._session.only_unit()))

    @checked
    def wires(self, unit: str | None = None) -> dict[str, str]:
        """The loader that a bundle is wired to for each package and each required `bundle:NAME`.

        One that is not resolved has none, and asking does not resolve it.
        """
        self._require("resolve", "give a unit's wires", "Only OSGi bundles have them.")
        node = self._session.node(unit or self._session.only_unit())
        return (node and node.wired_to(self._session.topology())) or {}

    @checked
    def uninstall(self, unit: str) -> None:
        self._do(Step("uninstall", unit))

    @checked
    def start(self, unit: str) -> None:
        self._do(Step("start", unit))

    @checked
    def stop(self, unit: str) -> None:
        self._do(Step("stop", unit))

    @checked
    def update(self, unit: str, to: Revision | Path | str) -> None:
        """Replaces a bundle with a Bundle or a jar. Importers keep the old until a `refresh`."""
        if isinstance(to, Revision):
            file, content = self._engine.supplier().supply(to, self._files).replacing(unit)
        elif (jar := archives.local(Path(to), self._engine.options.offline)).is_file():
            file, content = jar.name, jar.read_bytes()
        else:
            raise InputError(f"{to} is not a file.", "Give a Bundle, or the path of a jar.")
        path = self._new_path(file)
        self._write({path: content})
        self._do(Step("update", unit, details={"to": path}))

    @checked
    def refresh(self, unit: str = "*") -> None:
        """Rewires a bundle and all that depend on it, or by default all that await it."""
        self._do(Step("refresh", unit))

    @checked
    def write(self, path: str, content: str | bytes | Jar) -> None:
        """Adds or replaces one of the deployed files. The originals are never touched."""
        self._write(building.tree({path: self._engine.supplier().supply(content, self._files)}))

    @checked
    def reload(self, unit: str | None = None) -> None:
        """Has Tomcat give a webapp a new loader."""
        self._do(Step("reload", unit or self._session.only_unit()))

    def _require(self, verb: str, what: str, hint: str) -> None:
        if all(each.name != verb for each in self._engine.family.verbs):
            raise InputError(f"{self.runtime.label} cannot {what}.", hint)

    def _new_path(self, file: str) -> str:
        self._updates += 1
        return f"updates/{self._updates}/{file}"

    def _write(self, files: dict[str, bytes]) -> None:
        step = Step("write", next(iter(files)))
        _value(self._session.act(step, files), str(step))
        self._files |= files

    def _do(self, step: Step, called: str = "") -> str:
        return _value(self._session.run(step), called or str(step))

    def close(self) -> None:
        self._stack.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


class Runtime:
    """A real runtime, named as on the command line. Close it, or use it in a `with` block."""

    @checked
    def __init__(self, name: str, options: Options | None = None) -> None:
        self._engine = Engine(name, options)

    @property
    def info(self) -> RuntimeInfo:
        return self._engine.info

    @checked
    def deploy(self, *what: BaseSetup | Path | str) -> App:
        """Deploys one Setup, or a copy of the files at these paths."""
        engine = self._engine
        paths = [Path(each) for each in what if not isinstance(each, BaseSetup)]
        if len(what) == 1 and isinstance(what[0], BaseSetup):
            deployment = deployments.from_setup(engine.supplier().supply(what[0]), engine.family)
        elif paths and len(paths) == len(what):
            deployment = engine.read(paths)
        else:
            raise InputError("deploy takes one Setup, or one or more paths.")
        return App(engine, deployment)

    def close(self) -> None:
        self._engine.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def _value(answers: list[Observation], step: str) -> str:
    if error := answers[0].error:
        raise StepError(f"{step} threw {error.type}: {error.message}")
    return answers[0].value or ""
