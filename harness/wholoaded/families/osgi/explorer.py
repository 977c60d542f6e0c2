"""The traits of an OSGi case, most of which are clauses and parameters of manifest headers."""

import re
from collections.abc import Mapping, Sequence
from typing import ClassVar

from wholoaded.families.osgi import examples
from wholoaded.spi.explorer import Dice, Document, Explorer, Keeps, KeyPath

_HEADERS = {
    "Export-Package": "export",
    "Import-Package": "import",
    "DynamicImport-Package": "dynamic import",
    "Require-Bundle": "required bundle",
    "Fragment-Host": "fragment",
    "Bundle-ClassPath": "class path",
}
_PARAMETERS = {
    "include": "class filter",
    "exclude": "class filter",
    "resolution": "optional",
    "visibility": "reexport",
    **{each: each for each in ("version", "uses", "mandatory", "bundle-symbolic-name")},
}


class OsgiExplorer(Explorer):
    #: The resolvers go through hash maps of objects, so some wirings change from run to run.
    #: With one identity hash for all objects, those maps keep the order of insertion.
    jvm_options = ("-XX:+UnlockExperimentalVMOptions", "-XX:hashCode=2")
    tables = ("bundles", "framework_path")
    key_traits: ClassVar[Mapping[str, str]] = {
        "install": "late install",
        "resolve": "resolving on demand",
        "packed": "unit in a folder",
    }
    neutral_verbs = ("resolve",)
    ways = frozenset({"export", "import", "required bundle", "system loader"})
    compound_key = "headers"

    def draw(self, dice: Dice) -> Document:
        return examples.draw(dice)

    def entry_traits(self, path: KeyPath, name: str) -> list[str]:
        if path[-1] == "framework_path":
            return ["framework loader"]
        return super().entry_traits(path, name.removeprefix("org.osgi.framework."))

    def prune(
        self, case: Document, path: KeyPath, value: Mapping[str, str], keeps: Keeps
    ) -> dict[str, str]:
        """A header that was empty to begin with stays, since that removes a fixture's."""
        kept = {name: _header(case, (*path, name), each, keeps) for name, each in value.items()}
        return {name: each for name, each in kept.items() if each or not value[name]}


def _header(case: Document, path: KeyPath, value: str, keeps: Keeps) -> str:
    kept = []
    for number, (target, *parameters) in enumerate(_clauses(value)):
        if keeps((*path, number), _of_clause(case, str(path[1]), str(path[-1]), target)):
            parameters = [
                each
                for each in parameters
                if keeps((*path, number, each), _of_parameter(each, parameters))
            ]
            kept.append(";".join((target, *parameters)))
    return ",".join(kept)


def _clauses(header: str) -> list[list[str]]:
    """Each clause of a manifest header, as its target and its parameters."""

    def split(text: str, mark: str) -> list[str]:
        return [each.strip() for each in re.findall(rf'(?:"[^"]*"|[^"{mark}])+', text)]

    return [split(clause, ";") for clause in split(header, ",")]


def _of_parameter(parameter: str, clause: Sequence[str]) -> list[str]:
    name, _, value = parameter.replace(":=", "=").partition("=")
    if not value:
        return ["shared clause"]
    if name == "mandatory" and not any(each.startswith(f"{value}=") for each in clause):
        return ["mandatory", "missing attribute"]
    trait = _PARAMETERS.get(name, "attribute")
    return [trait, "leading wildcard"] if re.search(r"\*\w", value) else [trait]


def _of_clause(case: Document, unit: str, header: str, target: str) -> list[str]:
    if header not in _HEADERS or unit not in case.get("bundles", ()):
        return [header]
    bundles, trait = case["bundles"], _HEADERS[header]
    host = _host(bundles, unit)
    exporters = [
        _host(bundles, each)
        for each in bundles
        for own in _targets(bundles, each, "Export-Package")
        if own == target
    ]
    shown = {trait: True, f"fragment's {trait}": host != unit and trait != "fragment"}
    if trait == "export":
        shown["rival export"] = any(each != host for each in exporters)
        shown["repeated export"] = exporters.count(host) > 1
    elif trait in ("import", "dynamic import"):
        shown["import"] = True
        shown["import of own export"] = host in exporters
    elif trait == "required bundle":
        shown["cycle"] = host in _required(bundles, target)
    elif trait == "class path":
        parts = (each for each in bundles if unit in (each, _host(bundles, each)))
        files = [path for each in parts for path in bundles[each].get("files", ())]
        shown["missing entry"] = target != "." and not {target, f"{target}/"} & set(files)
    shown["system bundle"] = target == "system.bundle"
    return [each for each, holds in shown.items() if holds]


def _targets(bundles: Document, unit: str, header: str) -> list[str]:
    return [each[0] for each in _clauses(bundles[unit].get("headers", {}).get(header, ""))]


def _host(bundles: Document, unit: str) -> str:
    return next(iter(_targets(bundles, unit, "Fragment-Host")), unit)


def _required(bundles: Document, start: str) -> list[str]:
    """That bundle, and all that it requires, however indirectly."""
    reached = [start]
    for host in reached:
        for unit in (each for each in bundles if _host(bundles, each) == host):
            reached += [e for e in _targets(bundles, unit, "Require-Bundle") if e not in reached]
    return reached
