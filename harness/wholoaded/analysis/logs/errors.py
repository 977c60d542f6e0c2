"""The errors of class loading in a log, each once."""

import io
import re
import zlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import takewhile
from pathlib import Path

from wholoaded import messages
from wholoaded.analysis.logs import blocks, lines, stacks
from wholoaded.analysis.logs.stacks import Mention, Trace
from wholoaded.messages import Reading, facts, foreseen
from wholoaded.model.errors import InputError
from wholoaded.model.findings import FindingKind
from wholoaded.model.jvm_names import QUALIFIED_CLASS
from wholoaded.model.traces import Chain, Link

#: How many errors are kept, and for each of them how many different stacks.
MOST_ERRORS, _MOST_STACKS = 200, 16
_OF_THE_JDK = ("java.", "jdk.", "sun.", "com.sun.proxy.", "com.ibm.oti.", "openj9.")
_LOADING = (".loadClass", ".findClass", ".defineClass")
#: How many methods of its own a loader may have between two of those.
_LOADER_DEPTH = 8
#: Proxies and lambdas only pass a call on.
_GENERATED = re.compile(r"\$\$|\$Proxy\d")
_PAGE = re.compile(r"_(?:jspx?|tag)(?:\$\w+)?$")
#: How a JDK's release shows in a frame, or in logback's suffix.
_RELEASE = re.compile(r"java\.base@(\d+)|\bat (?:java|sun)\..*\[(?:na|\?):(?:1\.)?(\d+)")
_JAR = re.compile(r"\[([^\[\]:]+\.jar)[!/]*:")
AS_PRINTED = "Give the error as Java prints it, with its message and its stack, and unwrapped."


@dataclass(frozen=True)
class Stack:
    """The methods that were running, the innermost first, from the one that got the error on."""

    methods: tuple[str, ...] = ()
    #: Whether that method's own code met the error, and not reflection or a loader that it called.
    is_direct: bool = False
    #: The jar of that method, if the log names it.
    jar: str | None = None
    #: The classes of the loaders that were asked, if the log shows them.
    loaders: frozenset[str] = frozenset()

    @property
    def caller(self) -> str | None:
        return self.methods[0] if self.methods else None

    @property
    def caller_class(self) -> str:
        return class_of(self.caller or "")

    @property
    def is_of_a_page(self) -> bool:
        """The class of a JSP is made as the application runs, and so is in none of its files."""
        return _PAGE.search(self.caller_class) is not None


@dataclass
class LoggedError:
    reading: Reading
    line: int
    count: int = 0
    stacks: list[Stack] = field(default_factory=list)
    #: The release of the JDK that threw it, if the log tells.
    jdk: int | None = None
    #: Why the log may not have said just this. Such an error is never cleared.
    doubt: str = ""
    #: Whether the log has it with more stacks than were kept.
    has_more_stacks: bool = False

    @property
    def is_of_an_initializer(self) -> bool:
        """Whether it says no more than that a static initializer has failed."""
        link = self.reading.link
        is_first = self.reading.kind is FindingKind.UNLOADABLE and not messages.read(link)
        return is_first or self.reading.is_of_a_later_use or link.type.endswith("InitializerError")

    @property
    def is_of_generated_code(self) -> bool:
        return _GENERATED.search(self.reading.name or "") is not None

    @property
    def may_be_unrelated(self) -> bool:
        """The JDK throws an UnsupportedOperationException for many reasons."""
        methods = (method for each in self.stacks for method in each.methods)
        is_in_an_initializer = any(each.endswith(".<clinit>") for each in methods)
        return self.reading.kind is FindingKind.WITHDRAWN and not is_in_an_initializer


@dataclass(frozen=True)
class Log:
    name: str
    errors: Sequence[LoggedError]
    #: Why it may have more errors than these.
    gaps: tuple[str, ...] = ()
    #: The lines that name such an error, and were not understood.
    unread: Sequence[Mention] = ()


def class_of(method: str) -> str:
    return method.rpartition(".")[0]


def read(path: Path) -> Log:
    """`-` is standard input. Raises InputError if the log has no such error."""
    try:
        if str(path) == "-":
            with open(0, "rb", closefd=False) as stream:
                return of_stream(stream, "standard input")
        with path.open("rb") as stream:
            return of_stream(stream, path.name)
    except (OSError, EOFError, zlib.error) as error:
        why = error.strerror if isinstance(error, OSError) and error.strerror else error
        hint = "Give the path of a log file, or - for standard input."
        raise InputError(f"Cannot read the log {path}: {why}.", hint) from error


def of_stream(stream: io.BufferedReader, name: str) -> Log:
    try:
        text = blocks.decoded(stream)
    except blocks.NoTextError:
        raise InputError(
            f"Found no class-loading error in {name}: it is not text.",
            "Check the path. If it is a log with binary parts, pipe it through `strings`.",
        ) from None
    errors, unread, is_cut = _collected(stacks.traces(lines.plain(blocks.near_errors(text))))
    if unread and not errors:
        raise InputError(
            f"Found no class-loading error in {name} that can be read, "
            f"though line {unread[0].line:,} names a {unread[0].type}.",
            AS_PRINTED,
        )
    if not errors:
        raise InputError(
            f"Found no class-loading error in {name}.",
            "Give a log that has one, such as a NoClassDefFoundError or a NoSuchMethodError. "
            "`wholoaded scan` needs no log.",
        )
    gap = f"Reading stopped after {MOST_ERRORS} different errors. Give the rest of the log apart."
    errors.sort(key=lambda each: each.line)
    return Log(name, _without_consequences(errors), (gap,) if is_cut else (), unread)


def _collected(
    traces: Iterable[Trace | Mention],
) -> tuple[list[LoggedError], list[Mention], bool]:
    """With what was not understood, and whether reading had to stop, at one too many."""
    errors: dict[tuple[str | None, ...], LoggedError] = {}
    unread: list[Mention] = []
    for trace in traces:
        found = None if isinstance(trace, Mention) else _understood(trace.chain)
        if isinstance(trace, Mention) or not found:
            mention = trace if isinstance(trace, Mention) else _as_mention(trace)
            unread += [mention] if mention and len(unread) < MOST_ERRORS else []
            continue
        unread = [each for each in unread if not _announces(each, trace)]
        reading, stack = found
        doubt = _doubt(reading, trace)
        # An error that names no class is told from others by its words and its caller.
        subject = (reading.name,) if reading.name else (reading.link.message, stack.caller)
        key = (reading.kind, reading.member, doubt, *subject)
        if key not in errors and len(errors) == MOST_ERRORS:
            return list(errors.values()), unread, True
        error = errors.setdefault(key, LoggedError(reading, trace.line, doubt=doubt))
        _add(error, reading, stack, trace)
    return list(errors.values()), unread, False


def _as_mention(trace: Trace) -> Mention | None:
    """For a throwable of class loading that says nothing, or a failed cast that is cut short."""
    links = (each for each in trace.chain if messages.read(each) or messages.is_a_cut_cast(each))
    return next((Mention(trace.line, each.type) for each in links), None)


def _announces(mention: Mention, trace: Trace) -> bool:
    """A logger's own line may name the throwable whose trace follows."""
    is_near = trace.line - 1 <= mention.line <= trace.last_line
    return is_near and any(each.type == mention.type for each in trace.chain)


def _doubt(reading: Reading, trace: Trace) -> str:
    name, message = reading.name or "", reading.link.message.replace("/", ".")
    if trace.is_guessed:
        return "Its message is in pieces, or among other texts, and may have been misread."
    if re.search("[?\ufffd]", name + (reading.member or "")):
        return "A name in it has letters that were lost as the log was written."
    is_like_a_package = name.rpartition(".")[2].islower()
    cut = r"…|\.\.|\.$" if is_like_a_package else r"…|\.\."
    if name and re.search(f"{re.escape(name)}(?:{cut})", message):
        return "The name in it is cut short."
    is_in_a_sentence = not message.startswith(name) and f"'{name}'" not in message
    has_others = reading.kind is FindingKind.MISSING_CLASS and is_in_a_sentence
    if has_others and len(set(re.findall(QUALIFIED_CLASS, message))) > 1:
        return "Its message has several names, and does not tell which was not found."
    return ""


def _add(error: LoggedError, reading: Reading, stack: Stack, trace: Trace) -> None:
    error.count += 1
    known = [each.methods for each in error.stacks]
    if known and (not stack.caller or stack.methods in known):
        return
    if len(known) == _MOST_STACKS:
        error.has_more_stacks = True
        return
    if known == [()]:  # A bare line came before the trace.
        error.reading, error.stacks = reading, []
    jar = _JAR.search(trace.frame_lines.get(stack.caller or "", ""))
    error.stacks.append(replace(stack, jar=jar and jar[1]))
    error.jdk = error.jdk or _release(reading.link, trace)


@lru_cache(16)
def _understood(chain: Chain) -> tuple[Reading, Stack] | None:
    reading = _root(chain)
    if not reading:
        return None
    frames = next((each.frames for each in (reading.link, *chain[::-1]) if each.frames), ())
    for position, method in enumerate(frames):
        is_loading = any(each.endswith(_LOADING) for each in frames[position:][:_LOADER_DEPTH])
        if not (is_loading or method.startswith(_OF_THE_JDK) or _GENERATED.search(method)):
            inner = takewhile(method.__ne__, chain[-1].frames)
            loaders = frozenset(class_of(each) for each in inner if each.endswith(_LOADING))
            return reading, Stack(frames[position:], is_direct=position == 0, loaders=loaders)
    return (reading, Stack()) if reading.link.message or reading.name else None


def _root(chain: Chain) -> Reading | None:
    """An initializer or a provider that threw says less than what it threw."""
    loading = messages.root_of(chain)
    if loading and loading.kind is not FindingKind.UNLOADABLE and not loading.is_of_a_constructor:
        return loading
    return foreseen.read(chain) or loading or messages.cast_across_loaders(chain[-1])


def _release(link: Link, trace: Trace) -> int | None:
    if release := facts.jdk_that_refused(link.message):
        return release
    for method, line in trace.frame_lines.items():
        if found := _RELEASE.search(line):
            return int(found[1] or found[2])
        if method.startswith(("sun.misc.Launcher", "sun.reflect.NativeMethodAccessorImpl")):
            return 8
    return None


def _without_consequences(errors: Sequence[LoggedError]) -> list[LoggedError]:
    """A class whose initializer met an error can never be used. Each try counts as that error."""
    causes = {
        class_of(method): error
        for error in reversed(errors)
        if not error.is_of_an_initializer
        for stack in error.stacks
        for method in stack.methods
        if method.endswith(".<clinit>")
    }
    kept = []
    for error in errors:
        if error.is_of_an_initializer and (cause := causes.get(error.reading.name or "")):
            cause.count += error.count
        else:
            kept.append(error)
    return kept
