"""Writes what was found as case files."""

import hashlib
import os
import re
from collections.abc import Sequence
from pathlib import Path

import tomli_w

from wholoaded.model.disagreements import Side
from wholoaded.model.errors import InputError
from wholoaded.model.observation import is_provided
from wholoaded.spi.explorer import Document


def text(case: Document, family: str, title: str, sides: Sequence[Side] = ()) -> str:
    """The last step expects what the first side gave, so `check` fails where another does not."""
    head = {"title": title, "runtime": family, "level": "unspecified"}
    *steps, last = case["steps"]
    steps.append(last | _expectation(sides[0]) if sides else last)
    setup = {key: value for key, value in case.items() if key != "steps"}
    tables = [tomli_w.dumps(head | setup), *(f"[[steps]]\n{tomli_w.dumps(s)}" for s in steps)]
    return "\n".join(tables) + "".join(f"# {' '.join(str(side).split())}\n" for side in sides)


def prepare(folder: Path) -> None:
    """Checked before the work, so that none is lost."""
    above = next(each for each in (folder, *folder.absolute().parents) if each.exists())
    if not above.is_dir() or not os.access(above, os.W_OK):
        raise InputError(
            f"Cannot write in {folder}.", "Give --cases a folder that you can write to."
        )


def write(folder: Path, words: Sequence[str], text: str) -> Path:
    """The name ends in a hash of the text, so one run never overwrites what another found."""
    name = re.sub(r"\W+", "-", " ".join(words).replace("'", "")).lower()[:80].strip("-")
    file = folder / f"{name or 'plain'}-{hashlib.sha256(text.encode()).hexdigest()[:6]}.toml"
    folder.mkdir(parents=True, exist_ok=True)
    file.write_text(text, encoding="utf-8")
    return file


def _expectation(side: Side) -> Document:
    first = side.observations[0]
    if first.error:
        return {"raises": first.error.type}
    if first.value is not None:
        return {"value": first.value}
    loaders = [each.loader for each in side.observations]
    sources = [
        "*" if each.order_dependent or is_provided(each.source) else each.source
        for each in side.observations
    ]
    return {
        key: values if values[1:] else values[0]
        for key, values in (("defined_by", loaders), ("source", sources))
        if all(values)
    }
