"""A run of wholoaded that a test can disturb, and that must leave nothing behind."""

import contextlib
import os
import resource
import subprocess
import tempfile
import time

import psutil

from support import COMMAND

#: Only so that a fault ends the test; nothing is expected to take a tenth of it.
_PATIENCE = 180
#: Root writes where permissions forbid it, unless it gives that right up.
_AS_A_USER = ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"]


def wait_for(condition):
    deadline = time.monotonic() + _PATIENCE
    while not condition():
        assert time.monotonic() < deadline, "Gave up waiting."
        time.sleep(0.05)


def jvms_among(processes):
    """Without the shell that watches over each, and without that of Maven's resolver."""
    jvms = (each for each in processes if each.name() != "sh")
    return [each for each in jvms if not each.cmdline()[-1].endswith("resolver.jar")]


def snapshot(folder):
    return {each: each.is_file() and each.read_bytes() for each in folder.rglob("*")}


class Watched:
    """`temp` is its TMPDIR. With `room`, it can write no file of more bytes, as on a full disk."""

    def __init__(self, temp, *arguments, room=None, as_a_user=False, **variables):
        def prepare():
            if room:
                resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

        if room:
            variables["PYTHONDONTWRITEBYTECODE"] = 1  # Python would leave a module cut short.
        self.temp = temp
        self.started = set()
        self._outputs = [tempfile.TemporaryFile("w+") for _ in range(2)]  # noqa: SIM115
        prefix = _AS_A_USER if as_a_user and os.geteuid() == 0 else []
        self.process = psutil.Popen(
            [*prefix, *COMMAND, *map(str, arguments)],
            env=os.environ
            | {key: str(each) for key, each in {"TMPDIR": temp, **variables}.items()},
            stdout=self._outputs[0],
            stderr=self._outputs[1],
            start_new_session=True,
            preexec_fn=prepare,
        )

    def until(self, condition):
        """Lets it run up to a point that it must reach."""
        wait_for(lambda: condition() or self._has_ended())
        assert not self._has_ended(), self._result()
        return self

    def survivors(self):
        return [each for each in self.started if _is_alive(each)]

    def finish(self):
        """Its result, once it has ended with no traceback, process or temporary file left."""
        wait_for(self._has_ended)
        done = self._result()
        assert "Traceback" not in done.stderr, done.stderr
        assert (self.survivors(), list(self.temp.iterdir())) == ([], []), done
        return done

    def close(self):
        for each in filter(_is_alive, (self.process, *self.started)):
            each.kill()
        self.process.wait()
        for output in self._outputs:
            output.close()

    def _has_ended(self):
        with contextlib.suppress(psutil.NoSuchProcess):
            self.started.update(self.process.children(recursive=True))
        return self.process.poll() is not None

    def _result(self):
        for output in self._outputs:
            output.seek(0)
        texts = (output.read() for output in self._outputs)
        return subprocess.CompletedProcess(self.process.args, self.process.returncode, *texts)


def _is_alive(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
