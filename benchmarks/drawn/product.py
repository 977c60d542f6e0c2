"""Asks wholoaded, as a command. The script and the output of each question are kept."""

import json
import re
import shlex
import subprocess
from collections.abc import Sequence
from pathlib import Path

from benchmarks.drawn.questions import Answer, Question

_NO_REPORT = 3


def ask(question: Question, command: Sequence[str], answers: Path) -> Answer:
    folder = answers / re.sub(r"[^\w.]+", "-", str(question))
    folder.mkdir(exist_ok=True)
    script = folder / "ask.sh"
    words = shlex.join([*command, *_arguments(question)])
    script.write_text(f'exec {words} "$@"{_start(question)}\n')
    done = subprocess.run(["sh", script, "--format", "json"], input=b"", capture_output=True)
    (folder / "answer.json").write_bytes(done.stdout)
    (folder / "errors.txt").write_bytes(done.stderr)
    try:
        problems = json.loads(done.stdout)["problems"]
    except (ValueError, KeyError):  # A crash of Python exits with 1 too, and is no verdict.
        status = _NO_REPORT if done.returncode in (0, 1) else done.returncode
        return Answer(question, status, [], script)
    return Answer(question, done.returncode, problems, script)


def _arguments(question: Question) -> list[str]:
    old, new = question.old, question.new
    if question.command == "scan":
        return ["scan", *map(str, new.build.paths), "--on", str(new.runtime)]
    words = ["diff", *map(str, old.build.paths), "--old", str(old.runtime)]
    words += ["--new", str(new.runtime)]
    if new.build != old.build:
        words += (f"--new-path={each}" for each in new.build.paths)
    return words


def _start(question: Question) -> str:
    """The same workload as the truth's. It comes last, since it may end in a program's argument."""
    if not question.start:
        return ""
    application = question.subject.application
    workload = {"program": ["--", "teapot"], "bundles": []}
    words = workload.get(application.kind, ["--get", application.request])
    return f" {shlex.join(['--start', *words])}"
