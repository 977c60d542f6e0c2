"""What a base's setenv.sh or setenv.bat gives the JVM, as far as it bears on class loading."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import PurePath

from wholoaded import system
from wholoaded.families.tomcat.layout import batch, providers, shell
from wholoaded.layouts import classpath
from wholoaded.layouts.collector import FileCollector
from wholoaded.layouts.inputs import Input
from wholoaded.model import secrets

#: In the order in which the JVM gets them.
_OPTION_VARIABLES = ("JDK_JAVA_OPTIONS", "JAVA_OPTS", "CATALINA_OPTS")
_WITH_VALUE = ("--add-opens", "--add-exports", "--add-modules", "--enable-native-access")
#: The options that bear on class loading, and name no code.
_INERT = (
    *(f"{option}=" for option in _WITH_VALUE),
    "--enable-preview",
    "--illegal-access=",
    "-Djdk.util.jar.",
    "-Dtomcat.util.scan.",
)
#: These open a port, or lead Tomcat to the original files.
_NEVER = (
    "-Dcatalina.",
    "-Dcom.sun.management.",
    "-Djava.class.path=",
    "-Djava.io.tmpdir=",
    "-Djava.util.logging.config.file=",
)


@dataclass(frozen=True)
class Setenv:
    #: Every -D option, for `${variables}`.
    properties: dict[str, str] = field(default_factory=dict)
    options: tuple[str, ...] = ()
    class_path: tuple[str, ...] = ()


def read(root: Input, collector: FileCollector) -> Setenv:
    files = (root / f"bin/setenv{each}" for each in system.SCRIPTS)
    file = next((each for each in files if each.is_file()), None)
    if file is None:
        return Setenv()
    language = batch if file.name.endswith(".bat") else shell
    environment = dict.fromkeys(("CLASSPATH", *_OPTION_VARIABLES), "")
    environment |= dict.fromkeys(("CATALINA_BASE", "CATALINA_HOME"), root.path.as_posix())
    text = file.path.read_text("utf-8-sig", errors="replace")
    if "\0" in text:
        collector.cannot_examine(file.name, "it is not plain text; save it as UTF-8")
        return Setenv()
    script = language.read(text, environment)
    ignored = script.ignored
    properties, options = {}, []
    for option in _options(script, language.words):
        secrets.add_jvm_options([option])
        is_property = option.startswith("-D")
        if is_property and shell.UNKNOWN not in option:
            name, _, value = option[2:].partition("=")
            properties[name] = value
        is_wanted = is_property and collector.start and not option.startswith(_NEVER)
        if shell.UNKNOWN not in option and (is_wanted or option.startswith(_INERT)):
            options.append(option)
        else:
            ignored.append(_shown(option.partition("=")[0]))  # A value may be a password.
    entries = filter(None, script.variables["CLASSPATH"].split(language.SEPARATOR))
    earlier = set(collector.files)
    class_path = [
        copy for entry in entries for copy in _copies(language.path(entry), root, file, collector)
    ]
    if not collector.start:
        services = sorted(providers.hide(collector.files.keys() - earlier, collector))
        collector.ignore(
            services, f"the providers on the CLASSPATH of {file.name}, which would run"
        )
    collector.ignore(ignored, file.name)
    return Setenv(properties, tuple(options), tuple(dict.fromkeys(class_path)))


def _options(script: shell.Script, split: Callable[[str], list[str]]) -> Iterator[str]:
    """catalina.sh has the shell read each of these variables a second time."""
    for name in _OPTION_VARIABLES:
        try:
            words = iter(split(script.variables[name]))
        except ValueError:
            script.ignored.append(f"{name}, whose quotes do not match")
            continue
        for word in words:
            yield f"{word}={next(words, '')}" if word in _WITH_VALUE else word


def _copies(entry: str, root: Input, script: Input, collector: FileCollector) -> list[str]:
    found = root.reach(entry.removesuffix("*"))
    written = _shown(entry.replace(root.path.as_posix(), root.name))
    mention = f"{written} in the CLASSPATH of {script.name}"
    if shell.UNKNOWN in entry or not PurePath(entry).is_absolute():
        collector.skip(mention, "where that is depends on how the script is run")
    elif not found.exists():
        collector.skip(mention, "it is not on this machine")
    elif entry.endswith("/*"):
        jars = (each for each in found.children() if each.path.suffix in (".jar", ".JAR"))
        return [classpath.add(jar, collector) for jar in jars if not collector.excludes(jar)]
    elif not collector.excludes(found):
        return [classpath.add(found, collector)]
    return []


def _shown(text: str) -> str:
    return text.replace(shell.UNKNOWN, "$(...)")
