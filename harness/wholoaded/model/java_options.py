"""What is known of the options of `java`."""

import re
from collections.abc import Sequence
from itertools import pairwise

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
