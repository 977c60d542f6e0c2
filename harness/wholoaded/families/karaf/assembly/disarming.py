"""Keeps the activators that need no start of a bundle from running."""

from collections.abc import Iterable, Iterator

from wholoaded.archives import manifests, zips
from wholoaded.archives.manifests import MANIFEST
from wholoaded.families.karaf import contents, packed
from wholoaded.families.osgi import layout
from wholoaded.model.deployment import bytes_of

#: Karaf's launcher runs this of each jar in lib/.
_LAUNCHERS = "Karaf-Activator"


def disarm(paths: Iterable[str], files: dict[str, contents.Content]) -> Iterator[str]:
    """Takes their headers out of these jars or folders, and yields those that had any."""
    for path in dict.fromkeys(paths):
        unpacked = files.get(f"{path}/{MANIFEST}")
        if unpacked:
            headers = manifests.parse(bytes_of(unpacked))
        else:
            headers = contents.headers(files.get(path, b"")) or {}
        is_extension = layout.extends_framework(manifests.header(headers, "Fragment-Host"))
        armed = {each.lower() for each in (layout.ACTIVATORS if is_extension else [_LAUNCHERS])}
        kept = {name: value for name, value in headers.items() if name.lower() not in armed}
        if kept == headers:
            continue
        if unpacked:
            files[f"{path}/{MANIFEST}"] = manifests.render(kept)
        else:  # A signature would no longer match the manifest.
            unsigned = packed.entries(files[path], path, lambda it: not it.upper().endswith(".SF"))
            files[path] = zips.pack(unsigned | {MANIFEST: manifests.render(kept)})
        yield path
