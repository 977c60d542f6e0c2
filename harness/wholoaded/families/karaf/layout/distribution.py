"""A Karaf distribution, as a folder or as an archive."""

import re
import tarfile
from collections.abc import Iterator
from itertools import islice

from wholoaded.families.karaf import contents, home, packed
from wholoaded.families.karaf.deployment import HOME
from wholoaded.families.karaf.home import Home
from wholoaded.families.karaf.layout.deployables import Deployables
from wholoaded.layouts.collector import FileCollector
from wholoaded.layouts.inputs import Input

#: A path in an archive that only a Karaf has. What comes before it is the home.
_SIGN = re.compile(r"(?:\./)?([^/]+/)?(bin/karaf$|(etc|lib/boot)/org\.apache\.karaf\.)")
#: How many entries of a tar archive are looked at.
_SAMPLE = 5000


def is_distribution(given: Input) -> bool:
    if given.is_dir():
        is_configured = (given / home.CONFIG).is_file() and (given / "system").is_dir()
        return is_configured or (given / "bin/karaf").is_file()
    name = given.path.name.lower()
    if name.endswith(".zip"):
        is_cut = given.name in given.inspection.damage
        return any(map(_SIGN.match, given.inspection.entries)) or (is_cut and "karaf" in name)
    if not name.endswith(packed.TARS):
        return False
    try:
        with tarfile.open(given.path) as tar:
            return any(_SIGN.match(each.name) for each in islice(tar, _SAMPLE))
    except (*packed.TAR_DAMAGE, OSError):
        return "karaf" in name


def read(given: Input, found: Deployables) -> None:
    collector = found.collector
    if given.is_dir():
        _add_folder(given, collector)
    else:
        _add_archive(given, collector)
    own = Home(contents.below(HOME, collector.files), collector.names[HOME])
    own.require_whole()
    for folder in _own_repositories(own):
        found.add_repository(f"{HOME}/{folder}")
    for folder in _watched_folders(own, collector):
        found.add_folder(f"{HOME}/{folder}")
    for path in filter(home.is_replaced, own.files):
        del collector.files[f"{HOME}/{path}"]
    if re.search(r"^\s*[^#\s]", own.text("bin/setenv"), re.MULTILINE):
        collector.skip(f"{own.name}/bin/setenv", "give the options that matter with --jvm-option")


def _add_folder(given: Input, collector: FileCollector) -> None:
    collector.names[HOME] = given.name
    for child in given.children():
        if child.is_dir() and home.is_wanted(child.path.name):
            collector.add(child, f"{HOME}/{child.path.name}")
    if (given / "data/cache").is_dir():
        why = "this is a first boot, so what was installed at the console is not here"
        collector.skip(f"{given.name}/data", why)


def _add_archive(given: Input, collector: FileCollector) -> None:
    entries = packed.entries(given.path, given.name)
    top = next((each[1] or "" for each in map(_SIGN.match, entries) if each), "")
    collector.names[HOME] = f"{given.name}!/{top}".removesuffix("/")
    for entry, content in entries.items():
        path = entry.removeprefix(top)
        if not entry.startswith(top) or not home.is_wanted(path):
            continue
        inner = Input(given.path / entry, f"{given.name}!/{entry}")
        if not (path.endswith((".jar", ".war", ".kar")) and collector.excludes(inner)):
            collector.files[f"{HOME}/{path}"] = content


def _own_repositories(own: Home) -> Iterator[str]:
    """The folders besides system/ in which it looks for `mvn:` addresses."""
    settings = own.properties("etc/org.ops4j.pax.url.mvn.cfg")
    for key in ("defaultRepositories", "repositories", "localRepository"):
        for written in settings.get(f"org.ops4j.pax.url.mvn.{key}", "").split(","):
            folder = home.path_in(written.strip().removeprefix("+").partition("@")[0])
            if folder and folder.rstrip("/") != "system":
                yield folder.rstrip("/")


def _watched_folders(own: Home, collector: FileCollector) -> Iterator[str]:
    for path in sorted(own.files):
        if re.fullmatch(r"etc/org\.apache\.felix\.fileinstall[-~].*\.cfg", path):
            written = own.properties(path).get("felix.fileinstall.dir", "")
            if folder := home.path_in(written):
                yield folder.rstrip("/")
            elif written:
                why = f"{own.name}/{path} deploys from it; give it as a path, and --exclude this"
                collector.cannot_examine(written, why)
