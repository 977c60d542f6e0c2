"""A base's catalina.properties, with the common, server and shared loaders pointed at copies."""

import re
from collections.abc import Iterator, Mapping

from wholoaded.families.tomcat.deployment import BASE
from wholoaded.families.tomcat.layout.contexts import ConfigScope
from wholoaded.families.tomcat.releases import RELEASE_JARS
from wholoaded.layouts import classpath, settings
from wholoaded.layouts.collector import FileCollector
from wholoaded.layouts.inputs import Input, is_remote

_HOME_LIB = ("${catalina.home}/lib", "${catalina.home}/lib/*.jar")
_STOCK = {
    "common.loader": ",".join(("${catalina.base}/lib", "${catalina.base}/lib/*.jar", *_HOME_LIB)),
    "server.loader": "",
    "shared.loader": "",
}
#: Tomcat makes each entry a system property, and most of those could name a class.
_INERT = ("package.access", "package.definition", "tomcat.util.scan.", "tomcat.util.buf.")
_FOLDERS = ("catalina.base", "catalina.home")


def add(root: Input, properties: Mapping[str, str], scope: ConfigScope) -> None:
    import javaproperties

    collector, where = scope.collector, f"{root.name}/conf/catalina.properties"
    _leave_out_release(root / "lib", collector)
    kept = {k: v for k, v in properties.items() if collector.start or k.startswith(_INERT)}
    collector.ignore(sorted(set(properties) - set(kept) - set(_STOCK)), where)
    for key in _FOLDERS:
        kept.pop(key, None)
    for key, stock in _STOCK.items():
        written = collector.options.properties.get(key, properties.get(key, stock))
        path = [
            copy
            for entry in _entries(written, scope)
            for copy in _places(entry, root, f"{key} in {where}", scope)
        ]
        path += _HOME_LIB if key == "common.loader" else ()
        kept[key] = ",".join(f'"{each}"' for each in dict.fromkeys(path))
    text = javaproperties.dumps(kept, timestamp=False)
    collector.files[f"{BASE}/conf/catalina.properties"] = text.encode()


def _entries(written: str, scope: ConfigScope) -> list[str]:
    """A variable may hold several. Tomcat's own two variables are left as they are."""
    variables = {k: v for k, v in scope.variables.items() if k not in _FOLDERS}
    found = re.findall(r'\s*"([^"]*)"|([^,]+)', settings.expand(written, variables))
    return [entry for quoted, plain in found if (entry := (quoted or plain).strip())]


def _places(entry: str, root: Input, where: str, scope: ConfigScope) -> Iterator[str]:
    """The entry as the copy must have it."""
    collector, path, mention = scope.collector, scope.expand(entry), f"{entry} of {where}"
    if is_remote(path):
        collector.cannot_examine(entry, f"{where} names it, and nothing is fetched")
        return
    glob = "/*.jar" if path.endswith("*.jar") else ""
    path = path.removesuffix("*.jar")
    found = root.reach_url(path) if path.startswith("file:") else root.reach(path)
    # A base without Tomcat's jars may be laid over a home, or may run beside one.
    in_runtime = entry.startswith("${catalina.home}") and not _is_release(root / "lib")
    if found is not None and found.exists():
        yield from _copies(found, glob, collector)
        if in_runtime and found != root / "lib":
            collector.notes.append(f"Took {found.name} for {mention}.")
    elif found != root / "lib":
        why = "it is not on this machine"
        if in_runtime:
            why = f"{root.name} has no such path, so it is sought only in the Tomcat of --on"
        elif variable := re.search(r"\$\{([^}]+)}", path):
            why = f"nothing sets {variable[0]}; give --jvm-option=-D{variable[1]}=VALUE"
        collector.skip(mention, why)
    if in_runtime and ".." not in entry:
        yield entry
    elif found is None or not found.exists():
        # It still makes a loader of its own, as the missing original does.
        yield "${catalina.base}/missing"


def _copies(found: Input, glob: str, collector: FileCollector) -> Iterator[str]:
    """Where the entry names Tomcat's own jars, those of the runtime take their place."""
    _leave_out_release(found if found.is_dir() else found.reach(".."), collector)
    if found.path in collector.left_out:
        yield f"${{catalina.home}}/lib/{found.path.name}"
        return
    if glob:
        collector.names[classpath.place(found.path)] = found.name
        for file in found.path.iterdir() if found.is_dir() else ():
            is_wanted = file.suffix.lower() == ".jar" and file not in collector.left_out
            if is_wanted and not collector.excludes(found / file.name):
                classpath.add(found / file.name, collector)
    else:
        classpath.add(found, collector)
    yield f"${{catalina.base}}/../{classpath.place(found.path)}{glob}"
    if _is_release(found):
        yield f"${{catalina.home}}/lib{glob}"


def _is_release(folder: Input) -> bool:
    return (folder / "catalina.jar").exists()


def _leave_out_release(folder: Input, collector: FileCollector) -> None:
    if _is_release(folder):
        own = (each.path for each in folder.children())
        collector.left_out |= {jar for jar in own if re.fullmatch(RELEASE_JARS, jar.name)}
        collector.skip(f"Tomcat's own jars in {folder.name}", "--on chooses the release")
