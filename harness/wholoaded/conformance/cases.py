"""Finds case files and reads them, with the deviations listed for them."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from wholoaded import registry
from wholoaded.conformance import deviations, documents
from wholoaded.conformance.deviations import Deviation
from wholoaded.conformance.schema import CaseTable, read_case
from wholoaded.model.cases import CaseInfo
from wholoaded.model.errors import InputError
from wholoaded.model.options import CONFIG_FILE
from wholoaded.model.runtime import RuntimeInfo
from wholoaded.spi.family import Family

_Listed = dict[Path, list[Deviation]]


@dataclass(frozen=True)
class Case:
    info: CaseInfo
    file: Path
    table: CaseTable
    deviations: Sequence[Deviation] = ()

    @property
    def family(self) -> Family:
        return registry.by_any_name()[self.table.runtime]

    @property
    def folder(self) -> Path:
        """What the paths in it are relative to."""
        return self.file.resolve().parent

    @property
    def is_shipped(self) -> bool:
        return _id_of(self.file.resolve()) is not None

    def is_for(self, kind: str) -> bool:
        return self.table.runtime in (kind, registry.by_any_name()[kind].name)

    def on(self, runtime: RuntimeInfo) -> CaseTable:
        """The case with `{ee}` read as that runtime's javax or jakarta."""
        if "{ee}" not in self.info.text:
            return self.table
        return _table(self.info.text.replace("{ee}", runtime.ee), self.file)


@cache
def catalogues() -> list[Path]:
    """The folders of the cases that the families ship."""
    return [each.cases.resolve() for each in registry.families().values() if each.cases]


def load(paths: Sequence[Path] = (), keyword: str = "") -> list[Case]:
    """The cases at these paths, or the shipped ones, whose id or title holds the keyword."""
    cases: dict[Path, Case] = {}
    for path in map(_located, paths or catalogues()):
        folder = path if path.is_dir() else path.parent
        found = _files_in(path) if path.is_dir() else [path]
        real = {file: file.resolve() for file in found}
        above = {
            each
            for parent in {x.parent for x in real.values()}
            for each in (parent, *parent.parents)
        }
        listed = _listed(sorted(filter(Path.is_file, (x / deviations.FILE_NAME for x in above))))
        for file, resolved in real.items():
            if file.name != deviations.FILE_NAME and not _is_config(file):
                case_id = _id_of(resolved) or _without_suffix(file.relative_to(folder))
                case = from_text(documents.read_text(file), case_id, file, listed.get(resolved, ()))
                cases.setdefault(resolved, case)
    if not cases:
        raise InputError(
            f"Found no case in {', '.join(map(str, paths))}.", "A case is a .toml file."
        )
    _require_distinct(cases.values())
    chosen = [
        case
        for case in cases.values()
        if keyword.lower() in f"{case.info.id}\n{case.info.title}".lower()
    ]
    if not chosen:
        raise InputError(f"No case has {keyword!r} in its id or title.", "Try a shorter -k.")
    return chosen if paths else sorted(chosen, key=lambda case: Path(f"{case.info.id}.toml"))


def find(name: str) -> Case:
    """A shipped case by its id, or any case by its file."""
    for file in (*(each / f"{name}.toml" for each in catalogues()), Path(name)):
        if file.is_file():
            return load([file])[0]
    raise InputError(f"There is no case called {name!r}.", "`wholoaded check -k TEXT` lists ids.")


def from_text(text: str, case_id: str, file: Path, listed: Sequence[Deviation] = ()) -> Case:
    table = _table(text, file)
    for instead in (each for deviation in listed for each in deviation.instead):
        if not 1 <= instead.step <= len(table.steps):
            raise InputError(
                f"{file} has no step {instead.step}.",
                f"Correct its entry in {deviations.FILE_NAME}.",
            )
    return Case(
        CaseInfo(case_id, table.title, table.level, table.source, text), file, table, listed
    )


def _table(text: str, file: Path) -> CaseTable:
    return read_case(documents.parse_toml(text, file), file)


def _id_of(resolved: Path) -> str | None:
    """None unless it is a shipped case."""
    homes = (each for each in catalogues() if resolved.is_relative_to(each))
    return next((_without_suffix(resolved.relative_to(each)) for each in homes), None)


def _without_suffix(relative: Path) -> str:
    return re.sub(r"(?i)\.toml$", "", relative.as_posix())


def _located(path: Path) -> Path:
    shipped = (each / name for each in catalogues() for name in (f"{path}.toml", path))
    for found in (path, *shipped):
        if found.suffix in (".jar", ".war") and found.is_file():
            raise InputError(f"{path} is no case file.", "`wholoaded scan` checks your own files.")
        if found.exists():
            return found
    raise InputError(
        f"{path} does not exist.", "Give a case file, a folder of them, or a case's id."
    )


def _files_in(folder: Path) -> list[Path]:
    """Without hidden files and folders, such as ._case.toml and .venv."""
    return sorted(
        file
        for file in folder.rglob("*.[tT][oO][mM][lL]")
        if not file.is_dir() and "/." not in f"/{file.relative_to(folder).as_posix()}"
    )


def _is_config(file: Path) -> bool:
    """A case may have that name too, and then has steps."""
    if file.name != CONFIG_FILE:
        return False
    return "steps" not in documents.parse_toml(documents.read_text(file), file)


def _require_distinct(cases: Iterable[Case]) -> None:
    """A report would show only one of two cases with the same id."""
    first: dict[str, Case] = {}
    for case in cases:
        if (other := first.setdefault(case.info.id, case)) is not case:
            raise InputError(
                f"{other.file} and {case.file} would both be called {case.info.id!r}.",
                "Rename one, or give the folder that holds both.",
            )


def _listed(lists: Sequence[Path]) -> _Listed:
    listed: _Listed = {}
    for file in lists:
        for deviation in deviations.read(file):
            case = file.parent / f"{deviation.case}.toml"
            if not case.is_file():
                raise InputError(
                    f"{file} lists {deviation.case!r}, but there is no {case}.",
                    "Write the case's path from that folder, without .toml.",
                )
            listed.setdefault(case.resolve(), []).append(deviation)
    return listed
