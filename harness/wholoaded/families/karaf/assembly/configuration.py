"""What the copy's etc/ gets, so that Karaf stays off the network and inside its folder."""

from collections.abc import Mapping, Sequence

from wholoaded.families.karaf import home
from wholoaded.families.karaf.assembly.sites import Site
from wholoaded.families.karaf.deployment import KarafDeployment

_OURS = "wholoaded.properties"
_PROVIDERS = "org.apache.karaf.security.providers"
#: The probe chooses the port.
_HTTP = {
    "org.osgi.service.http.port": "${wholoaded.http.port}",
    "org.osgi.service.http.secure.enabled": "false",
    "org.ops4j.pax.web.listening.addresses": "127.0.0.1",
    "org.ops4j.pax.web.server.showStacks": "true",
    "org.apache.felix.http.host": "127.0.0.1",
    "javax.servlet.context.tempdir": "${karaf.data}/tmp",
}
_LOGGING = {
    "log4j2.rootLogger.level": "ERROR",
    "log4j2.rootLogger.appenderRef.Console.ref": "Console",
    "log4j2.appender.console.type": "Console",
    "log4j2.appender.console.name": "Console",
}
#: The probe installs the boot features, so that it sees why one fails.
_FEATURES = {
    "featuresRepositories": "",
    "featuresBoot": "",
    "resourceRepositories": "",
    "scheduleMaxRun": "1",  # It would try a missing file again for minutes.
}


def files(site: Site, deployment: KarafDeployment, repositories: Sequence[str]) -> dict[str, bytes]:
    """By their paths from the home."""
    optionals = site.home.properties(home.CONFIG).get("${optionals}", "")
    properties = {**site.properties, **deployment.properties}
    if deployment.user_files and not deployment.start:
        properties["osgi.compatibility.eagerStart.LazyActivation"] = "false"
        if _PROVIDERS in site.home.properties(home.CONFIG) | site.home.properties(home.CUSTOM):
            properties[_PROVIDERS] = ","  # Karaf would take the empty text for a class.
    additions = {
        home.CONFIG: {"${optionals}": f"{optionals} {_OURS}"},
        home.FEATURES: _FEATURES,
    }
    new = {
        f"etc/{_OURS}": properties,
        "etc/org.ops4j.pax.logging.cfg": _LOGGING,
        "etc/org.ops4j.pax.url.mvn.cfg": _maven(repositories),
    }
    if deployment.start:
        new |= dict.fromkeys(("etc/org.ops4j.pax.web.cfg", "etc/org.apache.felix.http.cfg"), _HTTP)
    texts = {path: f"{site.home.text(path)}\n\n{_lines(each)}" for path, each in additions.items()}
    texts |= {path: _lines(each) for path, each in new.items()}
    texts |= {"etc/settings.xml": "<settings/>", "data/tmp/": ""}
    return {path: text.encode("latin-1") for path, text in texts.items()}


def _maven(repositories: Sequence[str]) -> dict[str, str]:
    folders = (
        f"${{karaf.base.uri}}../{each}@id=local-{number}@snapshots"
        for number, each in enumerate(repositories)
    )
    settings = {
        "offline": "true",
        "defaultRepositories": ",".join(folders),
        "repositories": "",
        "useFallbackRepositories": "false",
        "localRepository": "${karaf.data}/repository",
        "settings": "${karaf.etc}/settings.xml",
    }
    return {f"org.ops4j.pax.url.mvn.{key}": value for key, value in settings.items()}


def _lines(properties: Mapping[str, str]) -> str:
    import javaproperties

    return javaproperties.dumps(properties, timestamp=False)
