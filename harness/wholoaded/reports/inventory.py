"""What `wholoaded runtimes` prints."""

import itertools
import json
from collections.abc import Iterator

from wholoaded.analysis.inventory import Inventory, Release
from wholoaded.model.versions import numbers
from wholoaded.provision.kinds import Kind, Product
from wholoaded.reports.json import SCHEMA, Object

_SHOWN_CACHED = 3


def as_json(inventory: Inventory) -> str:
    document = {
        "schema": SCHEMA,
        "runtimes": [_kind(each, inventory) for each in inventory.kinds],
        "jdks": [
            {
                "version": jdk.version,
                "home": str(jdk.home),
                "default": jdk.home == inventory.default_jdk,
            }
            for jdk in inventory.jdks
        ],
        "fetchable_jdks": inventory.fetchable_jdks,
        "docker": {"version": inventory.docker_version, "problem": inventory.docker_problem},
        "cache": str(inventory.cache),
        "notes": inventory.notes,
    }
    return json.dumps(document, indent=2)


def _kind(kind: Kind, inventory: Inventory) -> Object:
    if not isinstance(kind, Product):
        return {"kind": kind.name, "jdks": inventory.usable_jdks}
    return {
        "kind": kind.name,
        "pinned": kind.pinned,
        "supported": kind.supported,
        "releases": [
            {"version": each.version, "cached": each.cached, "jdks": each.jdks}
            for each in inventory.releases[kind.name]
        ],
    }


def lines(inventory: Inventory) -> Iterator[str]:
    rows = [("runtime", "releases", "pinned", "JDKs", "cached")]
    for kind in inventory.kinds:
        if isinstance(kind, Product):
            rows += _rows(kind, inventory.releases[kind.name])
    widths = [max(map(len, column)) + 2 for column in zip(*rows, strict=True)]
    yield from ("".join(map(str.ljust, row, widths)).rstrip() for row in rows)
    for kind in inventory.kinds:
        if not isinstance(kind, Product):
            yield kind.name.ljust(widths[0]) + kind.summary
    yield ""
    width = max((len(jdk.version) for jdk in inventory.jdks), default=0)
    for jdk in inventory.jdks:
        mark = " (default)" if jdk.home == inventory.default_jdk else ""
        yield f"JDK {jdk.version:<{width}}  {jdk.home}{mark}"
    if fetchable := inventory.fetchable_jdks:
        yield f"JDK {', '.join(map(str, fetchable))}: fetched when +jdkN first names one"
    yield ""
    images = " and ".join(f"{kind.name}@docker:IMAGE" for kind in inventory.kinds if kind.image)
    yield inventory.docker_problem or f"Docker {inventory.docker_version} answers, for {images}."
    yield f"The cache is in {inventory.cache}."
    yield from (f"Note: {note}" for note in inventory.notes)


def _rows(product: Product, releases: list[Release]) -> Iterator[tuple[str, str, str, str, str]]:
    """One for each series of releases that run on the same JDKs."""
    for (series, usable), group in itertools.groupby(
        releases, lambda each: (numbers(each.version)[: product.series_length], each.jdks)
    ):
        is_cached = {each.version: each.cached for each in group}
        first, *later = is_cached
        cached = [version for version in is_cached if is_cached[version]]
        shown = " ".join(cached[-_SHOWN_CACHED:])
        more = len(cached) - _SHOWN_CACHED
        yield (
            f"{product.name}@{'.'.join(map(str, series))}",
            f"{first} to {later[-1]} ({len(is_cached)})" if later else first,
            product.pinned if product.pinned in is_cached else "",
            " ".join(map(str, usable)) or "none",
            f"{shown} and {more} more" if more > 0 else shown,
        )
