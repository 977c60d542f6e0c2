"""Runs the Maven or the Gradle of a project's copy, without its tests."""

import os
import shutil
from collections.abc import Callable, Sequence
from pathlib import Path

import msgspec

from wholoaded import system
from wholoaded.builds import copies
from wholoaded.engine.processes import Process
from wholoaded.model.errors import RunError
from wholoaded.model.progress import doing
from wholoaded.projects import modules
from wholoaded.projects.outputs import Built
from wholoaded.projects.project import ClassPaths, Resolved
from wholoaded.projects.texts import Texts

_LAST_LINES = 25


class Tool:
    """`folder` lies in `copy`, which is a copy of `original`."""

    program: str
    wrapper: str

    def __init__(self, folder: Path, copy: Path, original: Path, name: str, offline: bool) -> None:
        self._folder = folder
        self._copy = copy
        self._original = original
        self._name = name
        self._offline = ["--offline"] if offline else []

    @staticmethod
    def of(folder: Path, copy: Path, original: Path, name: str, offline: bool) -> "Tool":
        """Of a project that has both, the one with a wrapper, or else Maven."""
        maven, gradle = (each(folder, copy, original, name, offline) for each in (_Maven, _Gradle))
        prefers_gradle = modules.is_gradle(folder) and gradle._wrapper() and not maven._wrapper()
        return maven if modules.is_maven(folder) and not prefers_gradle else gradle

    def build(self) -> None:
        """Raises RunError if it fails."""
        raise NotImplementedError

    def resolver(self, built: Built) -> Callable[[Texts], ClassPaths] | None:
        return None

    def _run(self, words: Sequence[str], folder: Path, **variables: str) -> None:
        process = Process(
            [*self._launcher(), *self._offline, *words], folder, os.environ | variables
        )
        try:
            status = process.wait()
        finally:
            process.close()  # With any daemon that it has started.
        if status:
            raise self._failure(process.log(), words)

    def _wrapper(self) -> Path | None:
        above = (self._folder, *self._folder.parents)
        files = (each / self.wrapper for each in above if each.is_relative_to(self._copy))
        return next(filter(Path.is_file, files), None)

    def _launcher(self) -> list[str]:
        if wrapper := self._wrapper():
            return [str(wrapper)] if os.access(wrapper, os.X_OK) else ["sh", str(wrapper)]
        if program := shutil.which(self.program):
            return [program]
        raise RunError(
            f"{self._name} has no {self.wrapper}, and there is no {self.program} on the PATH.",
            f"Install {self.program}, or build the project yourself and give what it built.",
        )

    def _failure(self, log: str, words: Sequence[str]) -> RunError:
        told = log.replace(str(self._copy), str(self._original)).splitlines()
        last = [each for each in told if each.strip() not in ("", "[ERROR]")][-_LAST_LINES:]
        return RunError(
            "\n".join((f"{self.program} failed on {self._name}:", *(f"  {x}" for x in last))),
            f"Mend the build. `{self.program} {words[0]}` should show the same.",
        )


class _Maven(Tool):
    program, wrapper = "mvn", system.MAVEN_WRAPPER

    def build(self) -> None:
        doing(f"Building {self._name} with Maven")
        root = modules.root_of(self._folder)
        words = ["package", "--batch-mode", "--quiet"]
        if root != self._folder:
            part = (each.relative_to(root).as_posix() for each in modules.of(self._folder))
            words += ["--projects", ",".join(part), "--also-make"]
        try:
            self._run([*words, "-Dmaven.test.skip=true"], root)
        except RunError as error:
            if ":jar:tests:" not in error.cause:
                raise
            # One module needs the test classes of another, so those must at least be compiled.
            self._run([*words, "-DskipTests"], root)


class _Gradle(Tool):
    program, wrapper = "gradle", system.GRADLE_WRAPPER
    _class_paths: ClassPaths

    def build(self) -> None:
        doing(f"Building {self._name} with Gradle")
        self._class_paths = self._ask("assemble")

    def resolver(self, built: Built) -> Callable[[Texts], ClassPaths]:
        def resolve(texts: Texts) -> ClassPaths:
            found = self._class_paths
            if texts.edited:
                doing(f"Asking Gradle for the class path of {self._name}")
                with copies.changed(texts):
                    found = self._ask()
            return {built.modules[each]: found.get(built.modules[each], ()) for each in built.own}

        return resolve

    def _ask(self, *tasks: str) -> ClassPaths:
        answers = self._copy.parent.with_name("class-paths")
        shutil.rmtree(answers, ignore_errors=True)
        answers.mkdir()
        words = [*tasks, "wholoadedClassPath", "--no-daemon", "--quiet", "--console=plain"]
        words += ["--init-script", str(Path(__file__).with_name("class-paths.gradle"))]
        words += ["-Dorg.gradle.configuration-cache=false"]
        self._run(words, self._folder, WHOLOADED_CLASS_PATHS=str(answers))
        decoder = msgspec.json.Decoder(tuple[Path, list[Resolved]], dec_hook=lambda _, x: Path(x))
        return dict(decoder.decode(each.read_bytes()) for each in answers.iterdir())
