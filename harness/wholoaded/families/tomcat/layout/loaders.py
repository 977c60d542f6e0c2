"""A base's catalina.properties, with the common, server and shared loaders pointed at copies."""

import re
from collections.abc import Iterator, Mapping

from wholoaded.families.tomcat.deployment import BASE
from wholoaded.families.tomcat.layout.contexts import ConfigScope
from wholoaded.layouts import classpath
from wholoaded.layouts.inputs import Input, is_remote

_HOME_LIB = ("${catalina.home}/lib", "${catalina.home}/lib/*.jar")
_STOCK = {
    "common.loader": ",".join(("${catalina.base}/lib", "${catalina.base}/lib/*.jar", *_HOME_LIB)),
    "server.loader": "",
    "shared.loader": "",
}
#: Tomcat makes each entry a system property, and most of those could name a class.
_INERT = ("package.access", "package.definition", "tomcat.util.scan.", "tomcat.util.buf.")
#: Tomcat would read its own XML with whichever parser the user has put into lib/.
_JDK_PARSERS = {
    f"javax.xml.parsers.{name}": f"com.sun.org.apache.xerces.internal.jaxp.{name}Impl"
    for name in ("SAXParserFactory", "DocumentBuilderFactory")
}
_RELEASE_JAR = re.compile(
    r"""( catalina(-(ant|ha|ssi|storeconfig|tribes))? | jasper(-el)? | ecj-[\d.]+
        | (annotations|el|jaspic|jsp|servlet|websocket|websocket-client)-api
        | tomcat-(api|coyote|coyote-ffm|dbcp|i18n-[\w-]+|jdbc|jni|util|util-scan|websocket)
        | jakartaee-migration-[\w.-]+ )\.jar""",
    re.VERBOSE,
)


def is_home(root: Input) -> bool:
    return (root / "lib/catalina.jar").exists()


def add(root: Input, properties: Mapping[str, str], scope: ConfigScope) -> None:
    import javaproperties

    collector, where = scope.collector, f"{root.name}/conf/catalina.properties"
    if is_home(root):
        own = (each.path for each in (root / "lib").children())
        collector.left_out |= {jar for jar in own if _RELEASE_JAR.fullmatch(jar.name)}
        collector.skip(f"Tomcat's own jars in {root.name}/lib", "--on chooses the release")
    kept = {k: v for k, v in properties.items() if collector.start or k.startswith(_INERT)}
    collector.ignore(sorted(set(properties) - set(kept) - set(_STOCK)), where)
    for key in ("catalina.base", "catalina.home"):
        kept.pop(key, None)
    for key, stock in _STOCK.items():
        entries = re.findall(r'\s*"([^"]*)"|([^,]+)', properties.get(key, stock))
        path = [
            copy
            for quoted, plain in entries
            if (entry := (quoted or plain).strip())
            for copy in _copies(entry, root, f"{key} in {where}", scope)
        ]
        path += _HOME_LIB if key == "common.loader" else ()
        kept[key] = ",".join(f'"{each}"' for each in dict.fromkeys(path))
    text = javaproperties.dumps(kept | ({} if collector.start else _JDK_PARSERS), timestamp=False)
    collector.files[f"{BASE}/conf/catalina.properties"] = text.encode()


def _copies(entry: str, root: Input, where: str, scope: ConfigScope) -> Iterator[str]:
    """The entry as the copy must have it."""
    collector, path = scope.collector, scope.expand(entry)
    if path.startswith("${catalina.home}") and ".." not in path:
        yield path
        return
    if is_remote(path):
        collector.skip(f"{entry} of {where}", "only files are read, and nothing fetched")
        return
    glob = "/*.jar" if path.endswith("*.jar") else ""
    path = path.removesuffix("*.jar")
    found = root.reach_url(path) if path.startswith("file:") else root.reach(path)
    if found is None or not found.exists():
        if found != root / "lib":
            collector.skip(f"{entry} of {where}", "it is not on this machine")
        # It still makes a loader of its own, as the missing original does.
        yield "${catalina.base}/missing"
        return
    if glob:
        collector.names[classpath.place(found.path)] = found.name
        for file in found.path.iterdir() if found.is_dir() else ():
            if file.suffix.lower() == ".jar" and file not in collector.left_out:
                classpath.add(found / file.name, collector)
    else:
        classpath.add(found, collector)
    yield f"${{catalina.base}}/../{classpath.place(found.path)}{glob}"
