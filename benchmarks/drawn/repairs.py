"""Measures `fix`: each breaking change is a branch of a real project, whose patch is then run."""

import json
import re
import shutil
import statistics
import subprocess
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from benchmarks.drawn import projects, truth
from benchmarks.drawn.questions import Question
from benchmarks.drawn.tools import BuildError
from wholoaded.model.versions import numbers

_GIT = ("git", "-c", "user.name=benchmark", "-c", "user.email=benchmark@localhost")


@dataclass(frozen=True)
class Repair:
    question: Question
    shape: str
    folder: Path
    #: What `fix` said of its best change, if it had one.
    summary: str
    tries: int
    is_verified: bool
    goes_back: bool
    #: Whether the real tool builds the patched project, and that then works.
    works: bool

    def __str__(self) -> str:
        said = f"{self.summary or 'no fix'} ({self.tries} tries{', back' * self.goes_back})"
        verdict = "works" if self.works else "WRONG" if self.is_verified else "missed"
        return f"{verdict}: {self.shape} {self.question}\n  {said}\n  {self.folder}"


def is_of_dependencies(question: Question) -> bool:
    is_a_break = question.command == "diff" and question.truth == "breaks"
    return is_a_break and question.old.runtime == question.new.runtime


def measure(question: Question, command: Sequence[str], answers: Path) -> Repair | None:
    """None if the change does not break it as that tool resolves it."""
    assert question.drawn
    application = question.subject.application
    shape = projects.shape_of(application, str(question))
    folder = answers / re.sub(r"[^\w.]+", "-", f"fix {question}")
    shutil.rmtree(folder, ignore_errors=True)
    project = folder / "shop"
    projects.write(application, question.subject.pom, shape, project)
    for step in ("init --quiet --initial-branch=main", "add .", "commit --quiet --message=Works"):
        subprocess.run([*_GIT, *step.split()], cwd=project, check=True)
    projects.write(application, question.drawn.change.pom, shape, project)
    try:
        if _works(question, project, folder / "broken"):
            return None
    except BuildError:
        return None
    words = ["fix", "--base=main", "--apply", f"--on={question.new.runtime}", "--format=json"]
    variables = projects.variables()
    done = subprocess.run([*command, *words], cwd=project, env=variables, capture_output=True)
    (folder / "answer.json").write_bytes(done.stdout)
    (folder / "errors.txt").write_bytes(done.stderr)
    answer = json.loads(done.stdout or "{}")
    [fix] = answer.get("fixes") or [{}]
    try:
        works = bool(fix.get("applied")) and _works(question, project, folder / "patched")
    except BuildError:
        works = False
    said = fix.get("summary", ""), len(answer.get("tried", ()))
    verdicts = bool(fix.get("verified")), bool(fix.get("goes_back")), works
    return Repair(question, shape, folder, *said, *verdicts)


def table(repairs: Sequence[Repair]) -> Iterator[str]:
    verified = [each for each in repairs if each.is_verified]
    raised = [each for each in repairs if _is_an_upgrade(each.question)]
    shares = {
        "Breaks that are repaired": [each.works for each in repairs],
        "Verified fixes that build and work": [each.works for each in verified],
        "Upgrades that are repaired and kept": [x.works and not x.goes_back for x in raised],
    }
    for shape in sorted({each.shape for each in repairs}):
        shares[f"Repaired as {shape}"] = [each.works for each in repairs if each.shape == shape]
    yield from (f"{title:40}{sum(each)} of {len(each)}" for title, each in shares.items())
    tries = [each.tries for each in repairs if each.tries] or [0]
    yield f"{'Tries of a search':40}median {statistics.median(tries):g}, most {max(tries)}"


def _is_an_upgrade(question: Question) -> bool:
    assert question.drawn
    moved = re.search(r" (\d\S*) to (\d\S*)$", question.drawn.change.title)
    return bool(moved and numbers(moved[2]) > numbers(moved[1]))


def _works(question: Question, project: Path, copy: Path) -> bool:
    application = question.subject.application
    shutil.copytree(project, copy)
    build = projects.built(application, copy)
    return truth.run(build, question.new.runtime, application.request).works
