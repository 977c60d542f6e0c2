"""What is known of the options of `java`."""

import contextlib
import os
import re
import shlex
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path

from wholoaded.model.errors import InputError

#: Those that a JVM takes itself. The `java` launcher takes more, and rewrites some.
_OF_THE_JVM = re.compile(
    r"-D|-X(?!showSettings|diag|dock|startOnFirstThread|future)|-(javaagent|agentlib|agentpath):"
    r"|-verbose:|-[ed]s?a(:|$)|--enable-preview$"
    r"|--(add-(exports|modules|opens|reads)|limit-modules|patch-module|(upgrade-)?module-path"
    r"|illegal-access|enable-native-access)="
)
#: These have `java` run something else, or nothing.
_RUN_NO_PROBE = re.compile(
    r"-(jar|m|d|h|X|\?)|--?(version|help)"
    r"|--(module|source|dry-run|(list|validate)-modules|describe-module|help-extra)(=.*)?"
)
#: These have their value in the next option.
_TAKE_A_VALUE = re.compile(r"-(cp|classpath|p)|--(?!enable-preview$)[\w-]+")
#: These name a file with further options.
_WITH_A_FILE = re.compile(r"(@(?!@)|-XX:VMOptionsFile=|-XX:Flags=)(.+)", re.DOTALL)
#: Of such a file, in bytes.
_MOST_READ = 1 << 20


def may_choose_a_collector(options: Sequence[str]) -> bool:
    return any("GC" in each or _WITH_A_FILE.fullmatch(each) for each in options)


def may_size_the_heap(options: Sequence[str]) -> bool:
    return any(re.search("^-Xm|Heap|RAM", x) or _WITH_A_FILE.fullmatch(x) for x in options)


def anchored(options: Sequence[str]) -> list[str]:
    """The JVM runs in another folder than the user, whose files of options it must still find."""
    matches = ((each, _WITH_A_FILE.fullmatch(each)) for each in options)
    return [f"{at[1]}{Path(at[2]).absolute()}" if at else each for each, at in matches]


def in_files(options: Sequence[str]) -> Iterator[str]:
    """The options in the files that these name. The JVM itself tells of one that is unreadable."""
    for at in filter(None, map(_WITH_A_FILE.fullmatch, options)):
        if os.path.isfile(at[2]):  # noqa: PTH113 (for any text)
            with (
                contextlib.suppress(OSError, ValueError),
                Path(at[2]).open(encoding="utf-8") as file,
            ):
                yield from shlex.split(file.read(_MOST_READ), comments=True)


def have_an_agent(options: Sequence[str]) -> bool:
    agents = ("-javaagent:", "-agentlib:", "-agentpath:")
    return any(each.startswith(agents) for each in (*options, *in_files(options)))


def need_the_launcher(options: Sequence[str]) -> bool:
    return not all(map(_OF_THE_JVM.match, options))


def require_options(options: Sequence[str]) -> None:
    """`java` would take a bare word for the class to run."""
    for before, option in pairwise(("", *options)):
        is_word = not option.startswith(("-", "@")) and not _TAKE_A_VALUE.fullmatch(before)
        if is_word or _RUN_NO_PROBE.fullmatch(option):
            raise InputError(
                f"{option!r} is no option for the JVM.",
                "Give one such as -Xmx1g or -Dkey=value. wholoaded chooses what the JVM runs.",
            )
