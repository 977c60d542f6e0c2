"""Reads the recorder's files."""

from pathlib import Path

import msgspec

from wholoaded.model.errors import InputError
from wholoaded.model.recording import FORMAT, AnyEvent, Gap, Jvm, Recording

#: The recorder adds no file to a folder that has this many.
_MOST_FILES = 2000
_DECODER = msgspec.json.Decoder(AnyEvent)


def read(path: Path) -> list[Recording]:
    """A file or a folder that a user names."""
    if not path.exists():
        raise InputError(f"{path} does not exist.", "Give the folder that the recorder wrote to.")
    found = in_folder(path) if path.is_dir() else [parse(path.read_bytes(), str(path))]
    if not found:
        raise InputError(f"{path} holds no recording.", "Look for the cause in the JVM's output.")
    return found


def in_folder(folder: Path) -> list[Recording]:
    """One for each JVM, in the order in which they started."""
    files = sorted(folder.glob("jvm-*.jsonl"))
    contents = ((each.read_bytes(), str(each)) for each in files)
    found = [parse(content, name) for content, name in contents if b"\n" in content]
    if found and len(files) >= _MOST_FILES:
        gap = Gap(f"no JVM after the first {_MOST_FILES:,} was recorded")
        found[-1] = Recording(found[-1].jvm, [*found[-1].events, gap])
    return found


def parse(content: bytes, name: str) -> Recording:
    """A JVM that was killed may have left half a line at the end."""
    events: list[AnyEvent] = []
    for line in content.removeprefix(b"\xef\xbb\xbf").split(b"\n")[:-1]:
        try:
            events.append(_DECODER.decode(line))
        except (msgspec.DecodeError, UnicodeDecodeError):
            events.append(Gap("some lines of the recording are damaged"))
    if not events or not isinstance(events[0], Jvm):
        raise InputError(f"{name} is no recording.", "Give a file that the recorder wrote.")
    if events[0].format > FORMAT:
        raise InputError(f"{name} is from a later wholoaded.", "Read it with that release.")
    return Recording(events[0], events)
