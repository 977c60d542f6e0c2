"""Reads the usual ways in which Gradle's scripts, properties and catalogs name a library."""

import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from wholoaded.model.artifacts import Coordinates
from wholoaded.projects.mentions import Mention, Role, text_of

SCRIPTS = ("build.gradle", "build.gradle.kts")
SETTINGS = ("settings.gradle", "settings.gradle.kts")
#: All that `mentions` reads in a project's folder.
PATTERNS = (*SCRIPTS, "gradle.properties", "gradle/*.versions.toml", "gradle/*.gradle")

_TEXT_OR_COMMENT = re.compile(r"""("(?:\\.|[^"\n])*"|'[^'\n]*')|//.*|/\*[\s\S]*?\*/""")
#: `a = '1'`, `val a = "1"`, `extra["a"] = "1"`, `val a by extra("1")`, `set('a', '1')`, `[a: '1']`
_VARIABLE = re.compile(
    r"""(?:ext\.)?(?P<name>[\w.-]+)['"\]]*(?:: String)?\s*(?:[=:,]|by extra\()\s*"""
    r"""['"](?P<version>\d[^'"]*)['"]"""
)
_PROPERTY = re.compile(r"^\s*(?P<name>[\w.-]+)\s*[=:]\s*(?P<version>\d\S*)")
_DEPENDENCIES = (
    re.compile(
        r"""['"](?P<group>[\w.-]+):(?P<name>[\w.-]+)"""
        r"""(?::(?P<version>\$\{.*?}|['"]\s*\+\s*[\w.]+|[^'":@!]*)|['"])"""
    ),
    re.compile(
        r"""group\s*[:=]\s*['"](?P<group>[\w.-]+)['"]\s*,\s*name\s*[:=]\s*['"](?P<name>[\w.-]+)"""
        r"""['"](?:\s*,\s*version\s*[:=]\s*['"]?(?P<version>[^'",)\s]+))?"""
    ),
)
_EXCLUSION = re.compile(r"""\bexclude\b.*\bmodule\s*[:=]\s*['"](?P<name>[\w.-]+)""")
_LIST = re.compile(r"^\s*dependencies\s*\{")
_NOT_SHIPPED = re.compile(r"\s*(test[A-Z]|classpath\b)")


def mentions(files: Sequence[Path]) -> Iterator[Mention]:
    """Of these files, the nearest first. A variable may be set in any of them."""
    lines = {file: _lines(file) for file in files if file.suffix != ".toml"}
    variables = [each for file in lines for each in _variables(file, lines[file])]
    by_name = {each.library.name: each for each in reversed(variables)}
    yield from variables
    for file in files:
        yield from _of_script(file, lines[file], by_name) if file in lines else _of_catalog(file)


def _lines(file: Path) -> list[tuple[int, str]]:
    """By number, without comments."""
    code = _TEXT_OR_COMMENT.sub(lambda it: it[1] or "\n" * it[0].count("\n"), text_of(file))
    return list(enumerate(code.split("\n"), 1))


def _variables(file: Path, lines: Sequence[tuple[int, str]]) -> Iterator[Mention]:
    pattern = _PROPERTY if file.suffix == ".properties" else _VARIABLE
    for number, line in lines:
        for found in pattern.finditer(line):
            yield Mention(Role.VERSION, Coordinates("", *found.groups()), file, number)


def _of_script(
    file: Path, lines: Sequence[tuple[int, str]], variables: Mapping[str, Mention]
) -> Iterator[Mention]:
    for number, line in lines:
        if _LIST.match(line):
            yield Mention(Role.LIST, Coordinates("", ""), file, number)
        if excluded := _EXCLUSION.search(line):
            yield Mention(Role.EXCLUSION, Coordinates("", excluded["name"]), file, number)
        for pattern in () if _NOT_SHIPPED.match(line) else _DEPENDENCIES:
            for found in pattern.finditer(line):
                library = Coordinates(found["group"], found["name"], found["version"] or "")
                if value := _variable(library.version, variables):
                    library = library.at(value.library.version)
                    yield Mention(Role.DEPENDENCY, library, value.file, value.line)
                else:
                    yield Mention(Role.DEPENDENCY, library, file, number)


def _variable(written: str, variables: Mapping[str, Mention]) -> Mention | None:
    """The one in `$a`, `${rootProject.ext.a}` or `${property("a.version")}`."""
    last = "".join(re.findall(r"[A-Za-z][\w.-]*", written)[-1:])
    return variables.get(last) or variables.get(last.rpartition(".")[2])


def _of_catalog(file: Path) -> Iterator[Mention]:
    text = text_of(file)
    try:
        catalog = tomllib.loads(text)
    except tomllib.TOMLDecodeError:
        return

    def line(table: str, key: str) -> int:
        found = re.search(rf"""(?ms)^\s*\[{table}].*?^[ \t"']*{re.escape(key)}[\s"'.=]""", text)
        return text.count("\n", 0, found.end() - 1) + 1 if found else 1

    versions = _table(catalog.get("versions"))
    for alias, entry in _table(catalog.get("libraries")).items():
        keys = _table(entry) or {"module": entry}
        module = keys.get("module") or f"{keys.get('group')}:{keys.get('name')}"
        group, name, version, *_ = f"{module}::".split(":")
        if reference := str(_table(keys.get("version")).get("ref", "")):
            version, number = _version(versions.get(reference)), line("versions", reference)
        else:
            version, number = version or _version(keys.get("version")), line("libraries", alias)
        yield Mention(Role.DEPENDENCY, Coordinates(group, name, version), file, number)


def _table(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def _version(value: object) -> str:
    """Of a text, or of a table such as `{ strictly = "1.0" }`."""
    return str(next(iter(_table(value).values()), value or ""))
