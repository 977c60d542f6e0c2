"""A file for each kind of finding, or for a few that are one idea. Each `Rule` in one is found."""

import pkgutil
from functools import cache
from importlib import import_module

from wholoaded.model.findings import FindingKind, Severity
from wholoaded.rules.rule import Parties, Rule


@cache
def by_kind() -> dict[str, Rule]:
    """In the order of `FindingKind`."""
    modules = (import_module(each.name) for each in pkgutil.iter_modules(__path__, f"{__name__}."))
    values = (each for module in modules for each in vars(module).values())
    found = {each.kind: each for each in values if isinstance(each, Rule)}
    return {kind: found[kind] for kind in FindingKind}


def sentence(
    kind: FindingKind, severity: Severity, name: str, user: str, holder: str | None
) -> str:
    """What a fault is shown under, together with others that have the same."""
    rule = by_kind()[kind]
    return rule.wording(Parties(severity, name, user, holder)) if rule.wording else rule.title
