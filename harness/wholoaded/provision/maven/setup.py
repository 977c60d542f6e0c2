"""What Maven would be started with in a project's folder: its options, and its settings' files."""

import hashlib
import os
import re
import shlex
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

from wholoaded.model.errors import InputError
from wholoaded.provision import memos

_SHORT = {"--define": "-D", "--activate-profiles": "-P", "--settings": "-s"}
_SHORT |= {"--global-settings": "-gs"}
_OPTION = re.compile(rf"({'|'.join(_SHORT)}|-D|-P|-s|-gs)=?(.*)", re.DOTALL)
_A_DAY = 24 * 3600
_projects: list[Path] = []


@dataclass(frozen=True)
class Setup:
    folder: Path
    #: Where Maven would be run, and so where relative paths start.
    base: Path
    user_file: Path
    global_file: Path | None
    system_properties: dict[str, str] = field(repr=False)
    user_properties: dict[str, str] = field(repr=False)
    profiles: list[str]

    def settings_mark(self) -> str:
        """Changes whenever Maven's effective settings could."""
        texts = [_text(self.user_file), _text(self.global_file) if self.global_file else ""]
        variables = list(map(os.environ.get, re.findall(r"\$\{env\.(\w+)", "".join(texts))))
        return _hash(texts, variables, self.system_properties, self.user_properties)

    def repositories_mark(self) -> str:
        """Changes whenever another repository could be asked, or in another way."""
        chosen = os.environ.get("WHOLOADED_MAVEN_REPOSITORY")
        own = (self.settings_mark(), self.profiles, _text(self.folder / "pom.xml"))
        return _hash(chosen or own)


@contextmanager
def in_project(folder: Path) -> Iterator[None]:
    """Meanwhile that folder's pom.xml and .mvn count, in every thread, not the working folder's."""
    _projects.append(folder.absolute())
    try:
        yield
    finally:
        _projects.pop()


def read(folder: Path | None = None) -> Setup:
    current = _projects[-1] if _projects else Path.cwd()
    folder = folder or current
    marked = (each for each in (folder, *folder.parents) if os.path.isdir(each / ".mvn"))  # noqa: PTH112
    root = next(marked, current if folder.is_relative_to(current) else folder)
    of_java = _options(_text(root / ".mvn/jvm.config"), os.environ.get("MAVEN_OPTS", ""), root)
    own = _options(_text(root / ".mvn/maven.config"), os.environ.get("MAVEN_ARGS", ""), root)
    system = {"user.home": str(Path.home())} | _properties(of_java)
    files = {option: root / value for option, value in own if option in ("-s", "-gs")}
    for file in files.values():
        if not os.path.isfile(file):  # noqa: PTH113 (Path's may raise)
            hint = "Mend its path in MAVEN_ARGS or .mvn/maven.config."
            raise InputError(f"Maven's settings file {file} does not exist.", hint)
    return Setup(
        folder,
        root,
        files.get("-s") or Path(system["user.home"], ".m2/settings.xml"),
        files.get("-gs") or _global_file(),
        system,
        _properties(own),
        [each for option, value in own if option == "-P" for each in value.split(",")],
    )


def _options(config: str, variable: str, root: Path) -> list[tuple[str, str]]:
    """Those that bear on resolving, each by its short name and with its value."""
    lines = [each.strip() for each in config.splitlines() if not each.lstrip().startswith("#")]
    # Since Maven 3.9 a line is one argument, whose value may have spaces.
    split = ([x] if re.fullmatch(r"""-D\S+=((?! -)[^"'])*""", x) else _words(x) for x in lines)
    words = iter([*(word for line in split for word in line), *_words(variable)])
    found = []
    for match in filter(None, map(_OPTION.fullmatch, words)):
        value = match[2] or next(words, "")
        for name in ("maven.multiModuleProjectDirectory", "session.rootDirectory"):
            value = value.replace(f"${{{name}}}", str(root))
        found.append((_SHORT.get(match[1], match[1]), value))
    return found


def _words(text: str) -> list[str]:
    try:
        return shlex.split(text.replace("\\", "\\\\"))
    except ValueError:
        return text.split()


def _properties(options: list[tuple[str, str]]) -> dict[str, str]:
    written = (value.partition("=") for option, value in options if option == "-D")
    return {key: value if equals else "true" for key, equals, value in written}


def _global_file() -> Path | None:
    """That of the `mvn` on the PATH. Homebrew's is in libexec."""
    if not (mvn := shutil.which("mvn")):
        return None
    home = Path(mvn).resolve().parent.parent
    files = (home / "conf/settings.xml", home / "libexec/conf/settings.xml")
    return next((each for each in files if each.is_file()), None) or _behind_a_script(mvn)


def _behind_a_script(mvn: str) -> Path | None:
    """A version manager's script starts a Maven that is somewhere else."""
    if (home := memos.recall(("maven home", mvn), str, _A_DAY)) is None:
        home = ""
        with suppress(OSError, subprocess.TimeoutExpired):
            banner = subprocess.run(
                [mvn, "--version"], cwd="/", input=b"", capture_output=True, timeout=30
            )
            home = "".join(re.findall(r"Maven home: (.+)", os.fsdecode(banner.stdout))).strip()
        memos.keep(("maven home", mvn), home)
    return Path(home, "conf/settings.xml") if home else None


def _text(file: Path) -> str:
    try:
        return file.read_text("utf-8-sig", "replace")
    except OSError:
        return ""


def _hash(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()
