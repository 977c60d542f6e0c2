"""Takes out of copies the providers that would run, from the JVM's class path, as Tomcat starts."""

import re
from collections.abc import Iterable

from wholoaded.archives import zips
from wholoaded.layouts.collector import FileCollector

#: The probe and the launch keep JDBC drivers and XML parsers from running, so those stay.
_LISTING = re.compile(
    r"(?:^|/)META-INF/services/(?!java\.sql\.)((?:java|jdk|sun|com\.sun|org\.apache\.juli)\.[^/]+)$"
)


def hide(paths: Iterable[str], collector: FileCollector) -> set[str]:
    """Returns the names of their services."""
    services = set()
    for path in paths:
        if listing := _LISTING.search(path):
            collector.files[path] = b""
            services.add(listing[1])
        elif not path.endswith(("/", ".class")):
            services |= _hide_in_jar(path, collector)
    return services


def _hide_in_jar(path: str, collector: FileCollector) -> set[str]:
    content = collector.files[path]
    try:
        with zips.opened(content) as jar:
            found = {name: each[1] for name in jar.namelist() if (each := _LISTING.search(name))}
            if found:
                kept = {name: jar.read(name) for name in jar.namelist() if name not in found}
                collector.files[path] = zips.pack(kept)
    except zips.DAMAGE:
        return set()
    return set(found.values())
