"""Runs cases on a runtime that has all its mutants, with one of them switched on or none."""

import mmap
import os
import struct
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Self

from benchmarks.mutants.targets import Mutant, Target
from wholoaded.conformance import runner
from wholoaded.conformance.cases import Case
from wholoaded.conformance.judge import judge
from wholoaded.engine.engine import Engine
from wholoaded.model.errors import WholoadedError
from wholoaded.model.options import Options
from wholoaded.model.results import CaseResult

_MARKS, _NONE = 4, -1
#: In seconds. A mutant that hangs a case is noticed.
_PATIENCE = 10


@dataclass(frozen=True)
class Run:
    passes: bool
    #: The branches that were taken, each as twice its mutant's number, plus 1 if it jumped.
    branches: frozenset[int]
    seconds: float

    def meets(self, mutant: Mutant) -> bool:
        return not self.branches.isdisjoint((mutant.number * 2, mutant.number * 2 + 1))


class Bench:
    """One for a process, since its JVMs find the switchboard through a variable."""

    def __init__(self, target: Target) -> None:
        self._target = target
        self._file = tempfile.NamedTemporaryFile()  # noqa: SIM115 (lives as long as this object)
        self._file.truncate(_MARKS + 2 * len(target.mutants))
        self._board = mmap.mmap(self._file.fileno(), 0)
        os.environ["WHOLOADED_SWITCHBOARD"] = self._file.name
        self._engine = self._started()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._engine.close()
        self._board.close()
        self._file.close()

    def first_run(self, case: Case) -> Run:
        """As `check` runs it, with no mutant on."""
        return self._watched(None, lambda: runner.run(case, self._engine))

    def is_noticed(self, mutant: Mutant, case: Case) -> bool:
        """JVMs stay warm, unless the code runs only once in each, or a mutant has harmed one."""
        run = self._run(case, mutant)
        if run.meets(mutant) and (run.passes or self._run(case, None).passes):
            return not run.passes
        self._restart()
        run = self._run(case, mutant)
        self._restart()
        return run.meets(mutant) and not run.passes

    def _run(self, case: Case, mutant: Mutant | None) -> Run:
        """Without the fresh JVM that `check` gives to each failure."""
        engine = self._engine
        table = case.on(engine.info)
        return self._watched(
            mutant, lambda: judge(case, *runner.observe(table, engine, case.folder))
        )

    def _watched(self, mutant: Mutant | None, run: Callable[[], CaseResult]) -> Run:
        number = struct.pack(">i", mutant.number if mutant else _NONE)
        self._board[:] = number.ljust(len(self._board), b"\0")
        began = time.monotonic()
        try:
            passes = not run().needs_attention
        except (WholoadedError, LookupError, ValueError):  # A mutant may garble what is reported.
            passes = False
        taken = frozenset(branch for branch, mark in enumerate(self._board[_MARKS:]) if mark)
        return Run(passes, taken, time.monotonic() - began)

    def _restart(self) -> None:
        self._engine.close()
        self._engine = self._started()

    def _started(self) -> Engine:
        return Engine(self._target.runtime, Options(timeout=_PATIENCE))
