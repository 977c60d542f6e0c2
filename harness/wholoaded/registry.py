"""Finds the families of runtimes. Ours and anyone else's register through one entry point."""

from functools import cache
from importlib.metadata import EntryPoint, entry_points

from wholoaded.model.errors import RunError
from wholoaded.provision import specs
from wholoaded.provision.kinds import Kind
from wholoaded.provision.specs import Spec
from wholoaded.spi.family import Family

ENTRY_POINT = "wholoaded.runtimes"


@cache
def families() -> dict[str, Family]:
    """By name, in the order of their ranks."""
    found = sorted(map(_load, entry_points(group=ENTRY_POINT)), key=lambda it: (it.rank, it.name))
    if not found:
        raise RunError("No kind of runtime is registered.", "Install wholoaded again, with pip.")
    owners: dict[str, Family] = {}
    for family in found:
        for name in {family.name, *(kind.name for kind in family.kinds)}:
            if owners.setdefault(name, family) is not family:
                raise RunError(
                    f"Two installed packages each add a runtime called {name!r}.",
                    "Uninstall one of them.",
                )
    return {family.name: family for family in found}


def kinds() -> dict[str, Kind]:
    return {kind.name: kind for family in families().values() for kind in family.kinds}


def by_any_name() -> dict[str, Family]:
    """Each family under its own name and those of its kinds, as a case's `runtime` may be."""
    return {
        name: family
        for family in families().values()
        for name in (family.name, *(kind.name for kind in family.kinds))
    }


def parse(name: str) -> Spec:
    """Reads a runtime's name. An unknown kind is an InputError."""
    return specs.parse(name, kinds())


def family_of(spec: Spec) -> Family:
    return by_any_name()[spec.kind.name]


def _load(entry: EntryPoint) -> Family:
    hint = f"Upgrade or uninstall {entry.dist.name if entry.dist else 'the package that adds it'}."
    try:
        family = entry.load()
    except Exception as error:  # It is another package's code, which may raise anything.
        raise RunError(f"Cannot load the runtime {entry.name}: {error!r}.", hint) from error
    if not isinstance(family, Family) or family.name != entry.name:
        raise RunError(f"{entry.value} is no Family called {entry.name!r}.", hint)
    return family
