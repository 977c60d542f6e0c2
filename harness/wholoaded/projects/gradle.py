"""The usual ways in which Gradle's scripts and properties name a library, and how to add one.

This finds the places to show and to edit. What is on a class path, only Gradle can say.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from wholoaded.model.artifacts import Coordinates
from wholoaded.projects import catalogs
from wholoaded.projects.mentions import Mention, Role
from wholoaded.projects.texts import Replacement, Span, Texts

SCRIPTS = ("build.gradle", "build.gradle.kts")
SETTINGS = ("settings.gradle", "settings.gradle.kts")
#: All that `mentions` reads in a project's folder.
PATTERNS = (*SCRIPTS, "gradle.properties", "gradle/*.versions.toml", "gradle/*.gradle", *SETTINGS)

_TEXT_OR_COMMENT = re.compile(r"""("(?:\\.|[^"\n])*"|'[^'\n]*')|//.*|/\*[\s\S]*?\*/""")
#: `a = '1'`, `val a = "1"`, `extra["a"] = "1"`, `val a by extra("1")`, `set('a', '1')`, `[a: '1']`
_VARIABLE = re.compile(
    r"""(?:ext\.)?(?P<name>[\w.-]+)['"\]]*(?:: String)?[ \t]*(?:[=:,]|by extra\()\s*"""
    r"""['"](?P<version>\d[^'"]*)['"]"""
)
_PROPERTY = re.compile(r"(?m)^[ \t]*(?P<name>[\w.-]+)[ \t]*[=:][ \t]*(?P<version>\d\S*)")
_DEPENDENCIES = (
    re.compile(
        r"""['"](?P<group>[\w.-]+):(?P<name>[\w.-]+)['"][\s)]*\{\s*version\s*\{\s*"""
        r"""(?:strictly|require)[\s(]*['"](?P<version>[^'"]+)"""
    ),
    re.compile(
        r"""['"](?P<group>[\w.-]+):(?P<name>[\w.-]+)"""
        r"""(?::(?P<version>\$\{.*?}|['"]\s*\+\s*[\w.]+|[^'":@!]*)|['"])"""
    ),
    re.compile(
        r"""group\s*[:=]\s*['"](?P<group>[\w.-]+)['"]\s*,\s*name\s*[:=]\s*['"](?P<name>[\w.-]+)"""
        r"""['"](?:\s*,\s*version\s*[:=]\s*['"]?(?P<version>[^'",)\s]+))?"""
    ),
)
_PLUGIN = re.compile(
    r"""\bid[ (]*['"](?P<name>[\w.-]+)['"][ )]*\.?version[ (]*['"]?(?P<version>[^'")\s]+)"""
)
_PAIR = r"""(group|module)\s*[:=]\s*['"]([\w.-]+)['"]"""
_PAIRS = rf"{_PAIR}(?:\s*,\s*{_PAIR})?"
_EXCLUSION = re.compile(
    rf"(?:\bconfigurations[\w.*]*\.)?\bexclude(?:\(\s*{_PAIRS}\s*\)| +{_PAIRS})"
)
_LIST = re.compile(r"(?m)^[ \t]*dependencies\s*\{")
_TOP_LIST = re.compile(r"(?ms)^dependencies\s*\{[ \t]*\r?\n(?P<indent>[ \t]*).*?^(?=})")
_NOT_SHIPPED = re.compile(r"\s*(test[A-Z]|classpath\b)")
_ON_ITS_OWN = re.compile(r"\s*(implementation|api|runtimeOnly)\b[^{};]*[^{};,\s(]\s*")


def mentions(files: Sequence[Path], texts: Texts) -> Iterator[Mention]:
    """Of these files, the nearest first. A variable may be set in any of them."""
    code = {file: _without_comments(texts.of(file)) for file in files if file.suffix != ".toml"}
    variables = [each for file in code for each in _variables(file, code[file])]
    by_name = {each.library.name: each for each in reversed(variables)}
    yield from variables
    for file in files:
        if file in code:
            yield from _of_script(file, code[file], by_name)
        else:
            yield from catalogs.mentions(file, texts.of(file))


def dependency(library: Coordinates, is_strict: bool = False, is_bom: bool = False) -> str:
    """For Groovy and Kotlin. Gradle takes the newest that is asked for, unless one is strict."""
    if is_bom:
        return f'implementation({"enforcedPlatform" if is_strict else "platform"}("{library}"))'
    return f'implementation("{library}{"!!" if is_strict else ""}")'


def exclusion(library: Coordinates, script: str) -> str:
    equals = " =" if script.endswith(".kts") else ":"
    named = f'group{equals} "{library.group}", module{equals} "{library.name}"'
    return f"configurations.all {{ exclude({named}) }}"


def with_dependencies(script: Path, lines: Sequence[str], texts: Texts) -> Replacement:
    """At the end of its list of dependencies, or else in a list of their own."""
    found = _TOP_LIST.search(_without_comments(texts.of(script)))
    indent = (found and found["indent"]) or "    "
    written = "".join(f"{indent}{each}\n" for each in lines)
    if found:
        return Span(script, found.end(), found.end()), written
    return with_statement(script, f"dependencies {{\n{written}}}", texts)


def with_statement(script: Path, statement: str, texts: Texts) -> Replacement:
    text = texts.of(script)
    gap = "\n" if text.endswith("\n") else "\n\n"
    return Span(script, len(text), len(text)), f"{gap}{statement}\n"


def _without_comments(text: str) -> str:
    """All else keeps its place."""
    return _TEXT_OR_COMMENT.sub(lambda it: it[1] or re.sub(r"[^\r\n]", " ", it[0]), text)


def _variables(file: Path, code: str) -> Iterator[Mention]:
    for found in (_PROPERTY if file.suffix == ".properties" else _VARIABLE).finditer(code):
        library = Coordinates("", *found.groups())
        yield Mention(Role.VERSION, library, Span(file, *found.span("version")))


def _of_script(file: Path, code: str, variables: Mapping[str, Mention]) -> Iterator[Mention]:
    def mention(role: Role, name: Coordinates, found: re.Match[str], whole: Span | None) -> Mention:
        version = found["version"] or ""
        if value := _variable(version, variables):
            return Mention(role, name.at(value.library.version), value.at, whole)
        at = Span(file, *found.span("version" if version else "name"))
        return Mention(role, name.at(version), at, whole)

    for found in _LIST.finditer(code):
        yield Mention(Role.LIST, Coordinates("", ""), Span(file, *found.span()))
    for found in _EXCLUSION.finditer(code):
        named = dict(re.findall(_PAIR, found[0]))
        library = Coordinates(named.get("group", "*"), named.get("module", "*"))
        whole = Span(file, *found.span())
        yield Mention(Role.EXCLUSION, library, whole, whole)
    for found in (found for pattern in _DEPENDENCIES for found in pattern.finditer(code)):
        start = code.rfind("\n", 0, found.start()) + 1
        line = code[start:].partition("\n")[0]
        if not _NOT_SHIPPED.match(line):
            is_one = _ON_ITS_OWN.fullmatch(line) and line.count(":") <= 3
            statement = Span(file, start, start + len(line.rstrip())) if is_one else None
            name = Coordinates(found["group"], found["name"])
            yield mention(Role.DEPENDENCY, name, found, statement)
    for found in _PLUGIN.finditer(code):
        yield mention(Role.MANAGED, catalogs.plugin(found["name"]), found, None)


def _variable(written: str, variables: Mapping[str, Mention]) -> Mention | None:
    """The one in `$a`, `${rootProject.ext.a}` or `${property("a.version")}`."""
    last = "" if written[:1].isdigit() else "".join(re.findall(r"[A-Za-z][\w.-]*", written)[-1:])
    return variables.get(last) or variables.get(last.rpartition(".")[2])
