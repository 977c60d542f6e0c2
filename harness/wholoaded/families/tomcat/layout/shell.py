"""The plain assignments of a shell script, read without running it."""

import re
import shlex
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

#: Stands in a value for what only running the script would tell.
UNKNOWN = "\0"
#: Between the entries of a class path.
SEPARATOR = ":"

_COMMAND = r"\$\((?:[^()]|\((?:[^()]|\([^()]*\))*+\))*+\)|`[^`]*`"
_DOUBLE_QUOTED = rf'"(?:\\.|{_COMMAND}|[^"\\])*+"'
_TOKEN = re.compile(
    rf"""\#[^\n]* | && | \|\| | [;&|()\n]
       | (?: '[^']*' | {_DOUBLE_QUOTED} | {_COMMAND} | \$\{{[^}}]*}} | \\. | [^\s;&|()] )++""",
    re.VERBOSE | re.DOTALL,
)
_EXPANSION = rf"{_COMMAND}|\$\{{[^}}]*}}|\$\w+"
_IN_WORD = re.compile(rf"'[^']*'|{_DOUBLE_QUOTED}|\\.|{_EXPANSION}", re.DOTALL)
_IN_QUOTES = re.compile(rf'\\[$`"\\]|{_EXPANSION}')
_VARIABLE = re.compile(r"\$\{?(\w+)(?:(:?)-([^}]*))?}?")
_ASSIGNMENT = re.compile(r"([A-Za-z_]\w*)(\+?)=(.*)", re.DOTALL)
_HERE_DOCUMENT = re.compile(r"""<<-? *["']?(\w+)["']?.*?\n\t*\1$""", re.DOTALL | re.MULTILINE)
_OPENERS = ("if", "for", "while", "until", "case", "{")
_CLOSERS = ("fi", "done", "esac", "}")
_PREFIXES = ("then", "else", "do", "export", "readonly")
MAX_LENGTH = 1 << 20


@dataclass
class Script:
    variables: dict[str, str]
    #: Assignments that depend on a condition or a loop, and other scripts that it reads.
    ignored: list[str] = field(default_factory=list)


def read(text: str, environment: Mapping[str, str]) -> Script:
    script, depth = Script(dict(environment)), 0
    text = _HERE_DOCUMENT.sub("", text.replace("\r\n", "\n").replace("\\\n", ""))
    for command, is_conditional in _commands(text):
        while command and command[0] in (*_OPENERS, *_CLOSERS, *_PREFIXES):
            keyword = command.pop(0)
            if keyword in _OPENERS:
                depth += 1
            elif keyword in _CLOSERS:
                depth = max(depth - 1, 0)
        if command and command[0] in (".", "source"):
            script.ignored.append(" ".join(command))
        for word in command:
            if not (assignment := _ASSIGNMENT.fullmatch(word)):
                break
            name, appends, written = assignment.groups()
            if depth or is_conditional:
                script.ignored.append(f"a conditional assignment to {name}")
            else:
                before = script.variables.get(name, "") if appends else ""
                value = before + _expand(written, script.variables, _IN_WORD)
                script.variables[name] = value if len(value) < MAX_LENGTH else UNKNOWN
    return script


def words(options: str) -> list[str]:
    """Raises ValueError if its quotes do not match."""
    return shlex.split(options)


def path(entry: str) -> str:
    return entry


def _commands(text: str) -> Iterator[tuple[list[str], bool]]:
    """The words of each simple command, and whether an earlier one decides if it runs."""
    command: list[str] = []
    is_conditional = False
    for token in (*_TOKEN.findall(text), "\n"):
        if token in ("&&", "||", ";", "&", "|", "(", ")", "\n"):
            if command:
                yield command, is_conditional
                command, is_conditional = [], False
            is_conditional = is_conditional or token in ("&&", "||")
        elif not token.startswith("#") and (command or token != "function"):
            if token == "{" and len(command) == 1:  # After the name of a function.
                command = []
            command.append(token)


def _expand(written: str, variables: Mapping[str, str], syntax: re.Pattern[str]) -> str:
    def value(match: re.Match[str]) -> str:
        text = match[0]
        if text.startswith("'"):
            return text[1:-1]
        if text.startswith('"'):
            return _expand(text[1:-1], variables, _IN_QUOTES)
        if text.startswith("\\"):
            return text[1:]
        if not (variable := _VARIABLE.fullmatch(text)):
            return UNKNOWN
        name, if_empty, default = variable.groups()
        if default is not None and (name not in variables or (if_empty and not variables[name])):
            return _expand(default, variables, _IN_WORD)
        return variables.get(name, UNKNOWN)

    return syntax.sub(value, written)
