"""Has a JVM that hangs print its threads, and keeps what tells why."""

import re
import time

from wholoaded.engine.channel import Channel

_DUMP = re.compile(r"^Full thread dump.*?^JNI global ref", re.MULTILINE | re.DOTALL)
_THREAD = re.compile(r'^"(.*)" .*\n +java.lang.Thread.State: (\w+).*\n((?:\t.*\n)+)', re.MULTILINE)
#: A thread with no such frame is one of the JDK's or the probe's, and is waiting for work.
_OTHER_CODE = re.compile(r"\tat (?!javax?\.|jdk\.|sun\.|org\.jpype\.|wholoaded\.)")
_IDLE_IN_A_POOL = "ThreadPoolExecutor.getTask("
_TIME_TO_PRINT = 3
_MOST_LINES = 40


def of(channel: Channel) -> str:
    """Empty if the JVM is not yet or no longer able to tell."""
    deadline = time.monotonic() + _TIME_TO_PRINT
    if channel.dump_threads():
        while time.monotonic() < deadline:
            if dumps := _DUMP.findall(channel.log().replace("\r\n", "\n")):
                return _summary(dumps[-1])
            time.sleep(0.05)
    return ""


def _summary(dump: str) -> str:
    """The steps' threads come first, and then the blocked. Equal stacks are shown once."""
    threads = [
        (name, state, stack)
        for name, state, stack in _THREAD.findall(dump)
        if _takes_a_step(name) or (_OTHER_CODE.search(stack) and _IDLE_IN_A_POOL not in stack)
    ]
    threads.sort(key=lambda each: (not _takes_a_step(each[0]), each[1] != "BLOCKED"))
    names: dict[tuple[str, str], list[str]] = {}
    for name, state, stack in threads:
        names.setdefault((state, stack), []).append(f'"{name}"')
    lines = []
    for (state, stack), sharing in names.items():
        # The class that the JVM makes for a lambda has an address in its name.
        frames = [f"    {each.strip()}" for each in stack.splitlines() if "/0x" not in each]
        lines += [f"  {', '.join(sharing)}: {state}", *frames[:_MOST_LINES]]
        if len(frames) > _MOST_LINES:
            lines.append(f"    ... {len(frames) - _MOST_LINES} more")
    return _with_numbered_locks("\n".join(["Its threads:", *lines])) if lines else ""


def _takes_a_step(thread: str) -> bool:
    return thread == "wholoaded" or thread.startswith("wholoaded-at-once-")


def _with_numbered_locks(text: str) -> str:
    """Their addresses differ from run to run."""
    numbers: dict[str, int] = {}
    return re.sub(
        r"<0x[0-9a-f]+>", lambda at: f"<lock {numbers.setdefault(at[0], len(numbers) + 1)}>", text
    )
