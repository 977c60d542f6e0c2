"""A baseline as JSON. One of an earlier format is migrated as it is read."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any, Literal

from wholoaded.analysis.scanning.baselines import Baseline, Known
from wholoaded.conformance import documents, tables
from wholoaded.model.errors import InputError
from wholoaded.model.findings import FindingKind
from wholoaded.model.requests import name_of
from wholoaded.model.waivers import Waiver

FORMAT = 3


@dataclass(frozen=True, kw_only=True)
class _File(Baseline):
    format: Literal[1, 2, 3]


def text(baseline: Baseline) -> str:
    document = {
        "format": FORMAT,
        "runtime": baseline.runtime,
        "jdk": baseline.jdk,
        "waivers": [_waiver(each) for each in baseline.waivers],
        "recorded": baseline.recorded,
    }
    units = {unit: _filled(asdict(known)) for unit, known in baseline.units.items()}
    return json.dumps(_filled(document) | {"units": units}, indent=1, sort_keys=True) + "\n"


def _waiver(waiver: Waiver) -> dict[str, str]:
    """An empty `kind` or `from` is kept, since an absent one would match everything."""
    named = _filled({"reason": waiver.reason, "name": waiver.name, "jar": waiver.jar})
    return named | {"kind": waiver.kind, "from": waiver.from_}


def read(file: Path) -> Baseline:
    try:
        data = json.loads(documents.read_text(file))
    except (ValueError, RecursionError) as error:
        hint = "Correct it, or delete it and --save again."
        raise InputError(f"{file} is not JSON: {error}.", hint) from error
    found = tables.validate(data, _File, file)
    units = found.units
    if found.format < FORMAT:
        units = {unit: _migrated(known) for unit, known in units.items()}
    return Baseline(
        runtime=found.runtime,
        jdk=found.jdk,
        waivers=tuple(found.waivers),
        units=units,
        recorded=found.recorded,
    )


def _migrated(known: Known) -> Known:
    """Formats 1 and 2 were rated by other rules, list no warnings, and keep a request's tokens."""
    errors = _merged(known.errors)
    return replace(
        known,
        errors=errors,
        warnings=_merged(known.warnings, known.used, known.dangling),
        inherited=_merged(errors, known.used, known.dangling),
    )


def _merged(*lists: Mapping[str, Any]) -> dict[str, list[str]]:
    merged: dict[str, list[str]] = {}
    for kind, names in (each for listed in lists for each in listed.items()):
        merged.setdefault(kind, []).extend(
            map(name_of, names) if kind == FindingKind.REQUEST_FAILED else names
        )
    return merged


def _filled(table: Mapping[str, Any]) -> dict[str, Any]:
    """Without the keys that say nothing, at its own level and the next."""
    return {
        key: {k: v for k, v in value.items() if v} if key == "supplies" else value
        for key, value in table.items()
        if value
    }
