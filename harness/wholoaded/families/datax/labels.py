"""What the loaders of DataX and Addax are called in a recording."""

import re
from urllib.parse import unquote

from wholoaded.model.recording import Label, Loader, Recording


def label(loader: Loader, recording: Recording) -> Label | None:
    """A JarLoader has no name, but its classes come from its plugin's folder."""
    if not any(each.endswith(".JarLoader") for each in loader.types):
        return None
    for source in recording.sources(loader.id):
        if found := re.search(r"/plugin/((?:reader|writer)/[^/]+)/", source):
            return Label(f"plugin:{unquote(found[1])}", private=True)
    return None
