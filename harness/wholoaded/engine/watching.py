"""Runs a user's command with the recorder in every JVM that it starts."""

import contextlib
import os
import shutil
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from wholoaded import system
from wholoaded.archives import zips
from wholoaded.engine import recordings
from wholoaded.engine.scratch import require_room
from wholoaded.engine.survivors import Survivors
from wholoaded.model.errors import InputError, RunError
from wholoaded.model.recording import Recording
from wholoaded.spi.host import RECORDER

#: A terminal sends these to the command by itself.
_FROM_KEYS = (signal.SIGINT, system.DUMP_KEY)
#: In seconds, for a JVM to shut down: after a signal, and after its command has ended.
_GRACE, _SHORT_GRACE = 10, 3


@dataclass(frozen=True)
class Watched:
    status: int
    #: The signal that ended the run from outside, after which the `status` tells nothing.
    stopped_by: signal.Signals | None
    recordings: list[Recording]
    #: Whether a process of the command has outlived it.
    runs_on: bool


def set_up(folder: Path) -> str:
    """Copies the recorder there, and returns the JVM's option for recording into it."""
    folder.mkdir(0o700, parents=True, exist_ok=True)
    jar = folder.resolve() / RECORDER.name
    if jar.exists() and zips.read(jar, "wholoaded/recorder/Start.class") is None:
        raise InputError(f"{jar} is there already, and is not ours.", "Name another folder.")
    # A JVM may be running on the old file, so that is not written over.
    Path(shutil.copyfile(RECORDER, jar.with_name(f".{jar.name}.{os.getpid()}"))).replace(jar)
    return _agent_option(jar, jar.parent)


def _agent_option(jar: Path, folder: Path) -> str:
    if "=" in str(jar):
        raise RunError(f"Java cannot take the agent {jar}, because of the '='.", "Move its folder.")
    return f"-javaagent:{jar}={folder}"


def watch(command: Sequence[str], output_to_stderr: bool) -> Watched:
    with (
        tempfile.TemporaryDirectory(prefix="wholoaded-", ignore_cleanup_errors=True) as name,
        Survivors(mark=name) as survivors,
    ):
        # This names the installed jar, since a daemon may pass it on long after we have ended.
        option = _agent_option(RECORDER, Path(name))
        quote = "'" if '"' in option else '"'
        options = f"{quote}{option}{quote} {os.environ.get('JAVA_TOOL_OPTIONS', '')}".strip()
        has_terminal = system.keys_reach_children()
        try:
            child = subprocess.Popen(
                [shutil.which(command[0]) or command[0], *command[1:]],  # Such as mvn.cmd.
                env=os.environ | {"JAVA_TOOL_OPTIONS": options},
                stdout=sys.stderr if output_to_stderr else None,
                pass_fds=system.inheriting(survivors.descriptor),
                # In a group of its own, a signal reaches the JVMs below a script too.
                process_group=None if has_terminal else 0,
            )
        except OSError as error:
            cause = f"Cannot run {command[0]}: {error.strerror}."
            raise InputError(cause, "Give the command and its arguments after --.") from error
        tree = system.Tree(child.pid, is_a_group=not has_terminal, gently=True)
        try:
            with _forwarding(tree, has_terminal) as received:
                status = child.wait()
        finally:
            tree.release()
        require_room(b"")
        stops = [signal.Signals(each) for each in received if each != system.DUMP_KEY]
        # A script ends at once on Ctrl-C, and leaves its JVM to shut down.
        runs_on = survivors.outlast(_GRACE if stops else _SHORT_GRACE)
        return Watched(status, next(iter(stops), None), recordings.in_folder(Path(name)), runs_on)


@contextlib.contextmanager
def _forwarding(tree: system.Tree, has_terminal: bool) -> Iterator[list[int]]:
    received: list[int] = []

    def forward(number: int, _: object) -> None:
        received.append(number)
        if not has_terminal or number not in _FROM_KEYS:
            tree.send(number)

    earlier = {each: signal.signal(each, forward) for each in (*_FROM_KEYS, *system.STOPS)}
    try:
        yield received
    finally:
        for number, handler in earlier.items():
            signal.signal(number, handler)
