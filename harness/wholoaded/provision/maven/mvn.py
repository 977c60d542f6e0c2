"""Downloads through the user's own Maven, which is started once and then kept running.

The other end is the extension in harness/probe/downloader, which defines the lines that cross.
Nothing that Maven prints is shown, since it quotes settings.xml with its passwords.
"""

import contextlib
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
import weakref
from collections.abc import Iterable, Iterator
from pathlib import Path
from queue import SimpleQueue

import click

from wholoaded.model.errors import RunError
from wholoaded.provision.maven.artifact import Artifact, checksum_beside
from wholoaded.provision.maven.source import refusal

_EXTENSION = Path(__file__).resolve().parents[2] / "java/probe/downloader.jar"
_POM = """<project xmlns="http://maven.apache.org/POM/4.0.0"><modelVersion>4.0.0</modelVersion>
<groupId>wholoaded</groupId><artifactId>downloads</artifactId><version>1</version>
<packaging>pom</packaging></project>"""
#: Maven would wait half an hour for a silent server. Its two transports each have a property.
_TIMEOUTS = ("-Dmaven.wagon.rto=60000", "-Daether.connector.requestTimeout=60000")
_SECONDS_TO_START = 120


class NotStartedError(RunError):
    """Maven ended before it took any request."""


class Mvn:
    """Any number of threads may ask at once. Maven ends when this is dropped, or Python ends."""

    def __init__(self, program: str, settings_file: Path) -> None:
        with tempfile.TemporaryDirectory(prefix="wholoaded-maven-") as project:
            self._process = _start(program, settings_file, Path(project))
            weakref.finalize(self, _end, self._process)
            patience = threading.Timer(_SECONDS_TO_START, _end, [self._process])
            patience.daemon = True
            patience.start()
            lines = self._process.stdout or ()
            is_ready = any(line == "wholoaded-ready\n" for line in lines)
            patience.cancel()
        if not is_ready:
            raise NotStartedError(f"{program} exited with status {self._process.wait()}")
        self._answers = _Answers(lines)

    def lists(self, artifact: Artifact) -> str:
        with self._ask(f"the versions of {artifact.name}", artifact.group, artifact.name) as files:
            return "".join(each.read_text("utf-8", "replace") for each in files)

    def download(self, artifact: Artifact, version: str, target: Path, quiet: bool) -> bytes | None:
        name = artifact.file(version)
        if not quiet:
            click.echo(f"Downloading {name} with mvn", err=True)
        request = (artifact.group, artifact.name, version, artifact.extension, artifact.classifier)
        with self._ask(name, *request) as [file]:
            shutil.copyfile(file, target)
            # A snapshot's checksum is beside its other copy, which has a time in its name.
            return next(filter(None, map(checksum_beside, file.parent.iterdir())), None)

    @contextlib.contextmanager
    def _ask(self, what: str, *request: str) -> Iterator[list[Path]]:
        with tempfile.TemporaryDirectory(prefix="wholoaded-maven-") as folder:
            answer = self._answers.expect(folder)
            if self._process.stdin:
                with contextlib.suppress(BrokenPipeError):  # The answer then says so.
                    os.write(self._process.stdin.fileno(), _line(folder, *request))
            if (fields := answer.get()) is None:
                raise RunError(f"mvn ended while it was getting {what}.", "Try again.")
            files = [Path(each[5:]) for each in fields if each.startswith("file ")]
            if not files:
                raise _failure(what, fields)
            yield files


class _Answers:
    """Hands each of Maven's answers to the thread that waits for it, and None once it has ended."""

    def __init__(self, lines: Iterable[str]) -> None:
        self._waiting: dict[str, SimpleQueue[list[str] | None]] = {}
        self._has_ended = False
        threading.Thread(target=self._read, args=[lines], daemon=True).start()

    def expect(self, folder: str) -> SimpleQueue[list[str] | None]:
        answer = self._waiting[folder] = SimpleQueue()
        if self._has_ended:
            answer.put(None)
        return answer

    def _read(self, lines: Iterable[str]) -> None:
        for line in lines:
            match line.rstrip("\t\n").split("\t"):
                case ["wholoaded-answer", folder, *fields] if folder in self._waiting:
                    self._waiting.pop(folder).put(fields)
        self._has_ended = True
        for answer in list(self._waiting.values()):
            answer.put(None)


def _start(program: str, settings_file: Path, project: Path) -> subprocess.Popen[str]:
    (project / "pom.xml").write_text(_POM)
    (project / ".mvn").mkdir()  # Or Maven would look for one in the folders above.
    command = [program, "--batch-mode", "--quiet", "--file", str(project / "pom.xml")]
    if settings_file.is_file() and not os.environ.get("MAVEN_ARGS"):
        command += ["--settings", str(settings_file)]  # Java does not go by $HOME.
    # The JVM takes the encoding of file names from the locale.
    locale = "en_US.UTF-8" if sys.platform == "darwin" else "C.UTF-8"
    try:
        return subprocess.Popen(
            [*command, f"-Dmaven.ext.class.path={_EXTENSION}", *_TIMEOUTS, "validate"],
            env=os.environ | {"LC_ALL": locale},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            encoding="utf-8",
            errors="replace",
            start_new_session=True,
        )
    except OSError as error:
        raise NotStartedError(f"{program} cannot be run: {error.strerror}") from error


def _end(process: subprocess.Popen[str]) -> None:
    if process.poll() is None:
        os.killpg(process.pid, signal.SIGKILL)
    process.wait()
    if process.stdin:
        process.stdin.close()


def _line(*fields: str) -> bytes:
    return ("\t".join(fields) + "\n").encode()


def _failure(what: str, fields: list[str]) -> RunError:
    """Each field is `failed REASON REPOSITORY`."""
    if not fields:
        return refusal(f"No repository of Maven's settings is for {what}.", 404)
    failures = [each.split(" ", 2)[1:] for each in fields]
    told = ", ".join(
        f"{repository} {'answered' if reason.isdecimal() else 'failed with'} {reason}"
        for reason, repository in failures
    )
    statuses = (int(reason) for reason, _ in failures if reason.isdecimal())
    return refusal(f"mvn could not get {what}: {told}.", *statuses)
