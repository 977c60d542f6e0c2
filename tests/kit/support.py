"""What tests share: the real command line, files made from descriptions, and published files."""

import contextlib
import json
import os
import subprocess
import sys
import tempfile
from dataclasses import asdict
from pathlib import Path

import pytest

from benchmarks.inputs import published as published
from json_schema import validate
from wholoaded import deployments, registry
from wholoaded.archives.building import tree
from wholoaded.engine.scratch import stage
from wholoaded.model.setup import Jar

ROOT = Path(__file__).parents[2]
COMMAND = [sys.executable, "-m", "wholoaded"]
JAVAC = ["javac", "-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC"]
ALL_KINDS = ["felix", "equinox", "tomcat", "datax", "boot", "karaf", "jvm"]
#: For tests that deploy many times. Each deployment in Karaf costs a boot.
KINDS = [each for each in ALL_KINDS if each != "karaf"]


def only_whole(*values):
    """Parameters that a test gets only with --whole."""
    return pytest.param(*values, marks=pytest.mark.whole)


def cli(*arguments, cwd=None, **variables):
    """Runs wholoaded in a process of its own. No input may end in a traceback."""
    done = subprocess.run(
        [*COMMAND, *map(str, arguments)],
        cwd=cwd,
        env=os.environ | {key: str(value) for key, value in variables.items()},
        capture_output=True,
        text=True,
    )
    assert "Traceback" not in done.stderr, done.stderr
    return done


def on_a_terminal(*arguments):
    """The same, with a terminal as its standard error."""
    screen, terminal = os.openpty()
    with tempfile.TemporaryFile("w+") as stdout:
        process = subprocess.Popen([*COMMAND, *map(str, arguments)], stdout=stdout, stderr=terminal)
        os.close(terminal)
        shown = b""
        with contextlib.suppress(OSError):  # That is how a terminal ends, on Linux.
            while chunk := os.read(screen, 4096):
                shown += chunk
        os.close(screen)
        status = process.wait()
        stdout.seek(0)
        return subprocess.CompletedProcess(process.args, status, stdout.read(), shown.decode())


def cli_json(*arguments, status=0, **keywords):
    done = cli(arguments[0], "--format", "json", *arguments[1:], **keywords)
    assert done.returncode == status, done.stderr + done.stdout
    return validate(json.loads(done.stdout), command=arguments[0])


def write(folder, files):
    """Writes texts and Jars by path, as a case's `files` table would, and bytes."""
    exact = {path: each for path, each in files.items() if isinstance(each, bytes)}
    stage(tree({k: v for k, v in files.items() if k not in exact}) | exact, folder)
    return folder


def deployment_of(path, family):
    """What the family of that name makes of a user's file or folder."""
    return deployments.from_files([path], registry.families()[family])


def bundle(name, headers=(), **content):
    own = {"Bundle-ManifestVersion": "2", "Bundle-SymbolicName": name, "Bundle-Version": "1.0.0"}
    return Jar(headers=own | dict(headers), **content)


def war(*classes, context=None, files=()):
    own = {"WEB-INF/classes/": Jar(classes=classes)}
    return Jar(files=own | ({"META-INF/context.xml": context} if context else {}) | dict(files))


def brief(seen):
    """An observation, as a value or as JSON, in brief: its loader and source, or its error."""
    seen = seen if isinstance(seen, dict) else asdict(seen)
    return seen["error"]["type"] if seen["error"] else f"{seen['loader']} {seen['source']}"


def asked(app, name, unit=None):
    """Each unit's answer in brief."""
    return {each.unit: brief(each) for each in app.ask(name, unit)}


def noted(notes, *words):
    """Whether one note has all these words."""
    return any(all(word in note for word in words) for note in notes)
