"""A user's files on one runtime, and the ways of observing them."""

import copy
from collections.abc import Container, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Self

from wholoaded import builds
from wholoaded.analysis.live import starts
from wholoaded.analysis.scanning import poms
from wholoaded.diagnosis import grouping
from wholoaded.diagnosis.scene import Scenes
from wholoaded.engine.engine import Engine
from wholoaded.model.deployment import Deployment
from wholoaded.model.errors import InputError, RunError
from wholoaded.model.observation import Observation, Thrown
from wholoaded.model.options import Options, as_flags
from wholoaded.model.problems import Problem
from wholoaded.model.progress import doing
from wholoaded.model.survey import Defined, LoadResult, Survey, UnitSurvey
from wholoaded.model.units import users_first
from wholoaded.projects.project import Project, Source
from wholoaded.system import command_line

#: A unit and a class name.
Question = tuple[str, str]


class Application:
    def __init__(self, engine: Engine, paths: Sequence[Source]) -> None:
        self.engine = engine
        self.paths = paths
        self.deployment = engine.read(paths)

    @property
    def name(self) -> str:
        names = list(map(_name, self.paths))
        return f"{names[0]} and {len(names) - 1} more" if len(names) > 2 else " and ".join(names)

    @property
    def projects(self) -> list[Project]:
        return [each for each in self.paths if isinstance(each, Project)]

    @property
    def _to_ask(self) -> Deployment:
        """A program is started only once, since its loaders answer alike either way."""
        is_started = self.deployment.start and not self.deployment.is_a_program
        return replace(self.deployment, start=is_started)

    def of(self, deployment: Deployment) -> Self:
        """The same with another deployment, made from its own."""
        other = copy.copy(self)
        other.deployment = deployment
        return other

    def problems(self, scenes: Scenes) -> tuple[Problem, ...]:
        return grouping.problems(scenes, self.engine.family.scan_rules.cause)

    def survey(self, threads: int = 1) -> Survey:
        if not self.deployment.start:
            return self._survey_units(threads)
        if self.deployment.is_a_class_path:
            return starts.with_program(self.engine, self.deployment, self._survey_units(threads))
        run = starts.of_units(self.engine, self.deployment)
        if run.is_fatal:
            self.deployment = replace(self.deployment, start=False)
        return starts.added(run, self._survey_units(threads))

    def _survey_units(self, threads: int) -> Survey:
        """A unit that ends or hangs its JVM is left out, and the rest are scanned in a new one."""
        cut_off: dict[str, str] = {}
        while True:
            if survey := self._try_survey(threads, cut_off):
                return poms.added(survey, self.deployment, self.engine.options.offline)

    def _try_survey(self, threads: int, cut_off: dict[str, str]) -> Survey | None:
        """None if one more unit had to be added to `cut_off`."""
        doing(f"Deploying {self.name} on {self.engine.info.label}")
        with self.engine.deploy(self._to_ask) as session:
            scanned: dict[int, UnitSurvey] = {}
            chosen = session.coverage.chosen()
            for turn, position in enumerate(users_first(session.units, session.topology()), 1):
                unit = session.units[position]
                if unit in cut_off or unit not in chosen:
                    continue
                doing(f"Scanning {unit}, unit {turn} of {len(session.units)}")
                try:
                    scanned[position] = session.survey(position, threads)
                except RunError as error:
                    cut_off[unit] = f"{unit} was not scanned. {error}"
                    return None
            units = [scanned[position] for position in sorted(scanned)]
            if not cut_off and not any(each.held or each.failure for each in units):
                raise InputError(
                    " ".join(("Found no class to scan.", *session.notes)),
                    "Check the path. A fragment needs its host beside it.",
                )
            coverage, topology = session.coverage, session.topology()
            reasons = (*cut_off.values(), *coverage.skipped(), *coverage.unreadable(topology))
            return Survey(session.info, tuple(units), topology, session.notes, reasons)

    def afresh(
        self, questions: Iterable[Question], explained: Container[Question] = ()
    ) -> dict[Question, Observation]:
        """The answer to each question in loaders that no earlier question has rewired."""
        pending = sorted(set(questions))
        answers = {}
        while pending:
            doing(f"Confirming what was found in {self.name}")
            with self.engine.deploy(self._to_ask) as session:
                results = session.resolve(pending)
                for (unit, name), result in zip(pending, results, strict=False):
                    if (unit, name) in explained:
                        answers[unit, name] = session.ask(name, unit)[0]
                    else:
                        answers[unit, name] = observation((unit, name), result)
            pending = pending[len(results) :]
        return answers

    def which(self, name: str, unit: str) -> str:
        """The command that shows and explains this answer."""
        options = self.engine.options
        words = ["wholoaded", "which", name]
        words += [word for path in self.paths for word in ("--in", str(path))]
        words += ["--on", self.engine.info.label, "--from", unit, *as_flags(options)]
        if any(each.rebuilt for each in self.projects):
            words.append("--build")
        if options.start:
            words.append("--start")
        return command_line(words)


@contextmanager
def opened(
    paths: Sequence[Path], runtime: str | None, options: Options, build: bool = False
) -> Iterator[Application]:
    with builds.started(paths, runtime, options, build) as (engine, sources):
        yield Application(engine, sources)


def _name(path: Source) -> str:
    name = Path(path).absolute().name
    return f"{name} at {path.revision}" if isinstance(path, Project) and path.revision else name


def observation(question: Question, result: LoadResult) -> Observation:
    unit, name = question
    if isinstance(result, Thrown):
        return Observation(name, unit, "load", error=result)
    return Observation(
        name, unit, "load", result.loader, result.source or None, result.sha256 or None
    )


def agree(scanned: LoadResult | None, again: Observation) -> bool:
    """Whether a second answer is the first. Errors vary with who asked first, so all are alike."""
    if isinstance(scanned, Defined) and scanned.sha256:
        return (scanned.loader, scanned.sha256) == (again.loader, again.sha256)
    if isinstance(scanned, Defined):
        return (scanned.loader, scanned.source) == (again.loader, again.source or "")
    return scanned is None or again.error is not None
