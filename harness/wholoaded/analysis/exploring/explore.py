"""Runs the examples, shrinks each disagreement, and groups what is left by cause."""

import time
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from pathlib import Path

from wholoaded import deployments, registry
from wholoaded.analysis.exploring import case_files, causes, shrinking
from wholoaded.analysis.exploring.causes import Cause
from wholoaded.analysis.exploring.comparison import Comparison, Split
from wholoaded.engine.engine import Engine
from wholoaded.model.disagreements import Disagreement, Exploration, Side
from wholoaded.model.errors import InputError, RunError
from wholoaded.model.options import Options, as_flags
from wholoaded.model.progress import Progress, silent
from wholoaded.model.results import Report
from wholoaded.spi.explorer import Dice, Document, Explorer
from wholoaded.system import command_line


@dataclass(frozen=True)
class Plan:
    """The run ends with its last example or its time, whichever comes first."""

    seed: int
    examples: int | None
    seconds: float | None
    folder: Path


def explore(
    names: Sequence[str], plan: Plan, options: Options, jobs: int = 1, progress: Progress = silent
) -> Report:
    explorer = _explorer(names)
    case_files.prepare(plan.folder)
    with ExitStack() as stack:
        pool = stack.enter_context(ThreadPoolExecutor(jobs))
        steady = replace(options, jvm_options=(*explorer.jvm_options, *options.jvm_options))
        engines = [stack.enter_context(Engine(name, steady)) for name in names]
        for engine in engines:  # One that cannot start at all is no finding.
            with engine.deploy(deployments.from_setup(engine.family.setup(), engine.family)):
                pass
        findings = Findings(Comparison(engines, explorer, pool.map), plan.folder)
        advance = stack.enter_context(progress(plan.examples))
        for example in _examples(explorer, plan):
            findings.examine(example)
            advance()
        notes = [note for each in engines for note in each.notes] + findings.notes
        return Report(
            "explore",
            tuple(each.info for each in engines),
            tuple(dict.fromkeys(notes)),
            exploration=Exploration(plan.seed, findings.examples, findings.grouped(options)),
            cut_off=tuple(findings.failures),
        )


@dataclass
class Findings:
    """What the examples so far have shown. Each new cause is written to `folder` at once."""

    comparison: Comparison
    folder: Path
    examples: int = 0
    found: dict[Cause, tuple[Split, Path]] = field(default_factory=dict)
    counts: Counter[Cause] = field(default_factory=Counter)
    notes: list[str] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)

    def examine(self, example: Document) -> None:
        """Only its first disagreement counts, as the later ones may follow from that."""
        self.examples += 1
        example = self.comparison.pieces.without(example, ())
        try:
            splits = self.comparison.splits(example)
            if splits and not self._record(splits[0]):
                file = self._keep(splits[0].case, "Answers that vary")
                self.notes.append(f"The answers to {file} vary from run to run.")
        except RunError as error:
            self.failures.append(f"{self._keep(example, 'Does not run')}: {error}")

    def _record(self, split: Split) -> bool:
        """Whether it happens again. Only a cause that is new to this run is shrunk to the end."""
        comparison = self.comparison
        smaller = comparison.at_end(shrinking.to_traits(split.case, comparison))
        if smaller and self._cause(smaller) not in self.found:
            smaller = comparison.at_end(shrinking.to_minimum(smaller.case, comparison))
        if not smaller:
            return False
        cause = self._cause(smaller)
        if cause not in self.found:
            if cause not in map(self._cause, comparison.splits(smaller.case)):
                return False
            text = self._text(smaller.case, _title(cause, smaller), smaller.sides)
            self.found[cause] = smaller, case_files.write(self.folder, sorted(cause.traits), text)
        self.counts[cause] += 1
        return True

    def _cause(self, split: Split) -> Cause:
        return Cause.of(split, self.comparison.pieces)

    def _keep(self, case: Document, title: str) -> Path:
        return case_files.write(self.folder, [title], self._text(case, title))

    def _text(self, case: Document, title: str, sides: Sequence[Side] = ()) -> str:
        if jvm_options := self.comparison.pieces.explorer.jvm_options:
            case = {"jvm_options": jvm_options} | case
        return case_files.text(case, self.comparison.family.name, title, sides)

    def grouped(self, options: Options) -> tuple[Disagreement, ...]:
        """The new before the known, and the simple first. The catalogue is read only now."""
        traits = frozenset(trait for cause in self.found for trait in cause.traits)
        listed = list(causes.catalogued(self.comparison, traits)) if self.found else []
        listed.sort(key=lambda each: -len(each[0].traits))
        groups: dict[Cause | str, list[Cause]] = {}
        for cause in sorted(self.found, key=lambda each: len(each.traits)):
            known = (case for each, case in listed if each.covers(cause))
            simpler = (each for each in groups if isinstance(each, Cause) and each.covers(cause))
            groups.setdefault(next(known, None) or next(simpler, cause), []).append(cause)
        return tuple(
            self._disagreement(cause, group[0], key if isinstance(key, str) else None, options)
            for key, group in sorted(groups.items(), key=lambda each: isinstance(each[0], str))
            for cause in group
        )

    def _disagreement(
        self, cause: Cause, simplest: Cause, known: str | None, options: Options
    ) -> Disagreement:
        split, file = self.found[cause]
        runtimes = [word for each in self.comparison.engines for word in ("--on", each.info.label)]
        return Disagreement(
            cause=_title(simplest, self.found[simplest][0]),
            known=known,
            traits=tuple(sorted(cause.traits)),
            examples=self.counts[cause],
            step=split.step,
            sides=split.sides,
            file=str(file),
            command=command_line(["wholoaded", "check", str(file), *runtimes, *as_flags(options)]),
        )


def _explorer(names: Sequence[str]) -> Explorer:
    family, *others = {registry.family_of(registry.parse(name)) for name in names}
    if others or not family.explorer:
        able = " or ".join(each.title for each in registry.families().values() if each.explorer)
        raise InputError(
            f"Cannot explore {' and '.join(names)}.", f"Name runtimes of one family: {able}."
        )
    return family.explorer


def _examples(explorer: Explorer, plan: Plan) -> Iterator[Document]:
    """At least one. The seed alone decides them, so time changes only how many run."""
    dice, start, drawn = Dice(plan.seed), time.monotonic(), 0
    while drawn != plan.examples:
        yield explorer.draw(dice)
        drawn += 1
        if plan.seconds is not None and time.monotonic() - start >= plan.seconds:
            return


def _title(cause: Cause, split: Split) -> str:
    deeds = (f"{side.name} {deed}" for side, deed in zip(split.sides, cause.symptom, strict=True))
    return f"With {', '.join(sorted(cause.traits)) or 'nothing special'}: {'; '.join(deeds)}"
