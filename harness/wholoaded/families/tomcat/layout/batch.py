"""The plain assignments of a Windows batch file, read without running it. See shell.py."""

import re
from collections.abc import Mapping

from wholoaded.families.tomcat.layout.shell import MAX_LENGTH, UNKNOWN, Script

SEPARATOR = ";"

_SET = re.compile(r'\bset\s+(?:"(\w+)=(.*)"|(\w+)=(.*))', re.IGNORECASE)
_EXPANSION = re.compile(r"%%|%(\w+)%|%~\w*\d|%[^%]+%|%\d")
_QUOTED = re.compile(r'"[^"]*"')


def read(text: str, environment: Mapping[str, str]) -> Script:
    script, depth, may_have_jumped = Script(dict(environment)), 0, False
    for line in re.sub(r"\^\r?\n", "", text).splitlines():
        line = line.lstrip("@ \t")
        if re.match(r"rem\b|:", line, re.IGNORECASE):
            continue
        if found := _SET.search(line):
            name, written = found.group(1, 2) if found[1] else found.group(3, 4)
            if depth or may_have_jumped or found.start():
                script.ignored.append(f"a conditional assignment to {name.upper()}")
            else:
                script.variables[name.upper()] = _expand(written, script.variables)
        elif re.search(r"\bcall\b", line, re.IGNORECASE):
            script.ignored.append(line.strip())
        bare = _QUOTED.sub("", line)
        depth = max(depth + bare.count("(") - bare.count(")"), 0) if not found else depth
        may_have_jumped |= bool(re.search(r"\b(goto|exit)\b", bare, re.IGNORECASE)) and not found
    return script


def words(options: str) -> list[str]:
    """Raises ValueError if its quotes do not match. A backslash escapes nothing."""
    if options.count('"') % 2:
        raise ValueError(options)
    return [each.replace('"', "") for each in re.findall(r'(?:"[^"]*"|[^\s"])+', options)]


def path(entry: str) -> str:
    return entry.strip('" ').replace("\\", "/")


def _expand(written: str, variables: Mapping[str, str]) -> str:
    def value(match: re.Match[str]) -> str:
        if match[0] == "%~dp0":  # The script's own folder.
            return f"{variables['CATALINA_BASE']}/bin/"
        return "%" if match[0] == "%%" else variables.get((match[1] or "").upper(), UNKNOWN)

    expanded = _EXPANSION.sub(value, written)
    return expanded if len(expanded) < MAX_LENGTH else UNKNOWN
