"""Reads as much of Maven's settings as tells whether a download can do without Maven."""

import os
import re
import shutil
from dataclasses import dataclass, field
from pathlib import Path
from xml.etree.ElementTree import Element, ParseError, fromstring

from wholoaded.model.errors import InputError


@dataclass(frozen=True)
class Settings:
    """The user's file and the global one together.

    `mirror` is the address of the mirror of central, if there is one. `beyond_us` names something
    in them that only Maven can follow, if there is any.
    """

    mvn: str | None
    user_file: Path
    local_repository: Path
    mirror: str | None = field(repr=False)
    login: tuple[str, str] | None = field(repr=False)
    beyond_us: str | None


def read() -> Settings:
    mvn, user_file = shutil.which("mvn"), _home() / ".m2/settings.xml"
    global_file = _global_file(mvn) if mvn else None
    both = Element("settings")  # The user's entries come first, as they win in Maven.
    for file in filter(None, (user_file, global_file)):
        both.extend(_parse(file))
    mirror = _mirror_of_central(both)
    server = _server(both, _text(mirror, "id"))
    login = _text(server, "username"), _text(server, "password")
    beyond_us = _beyond_us(both, mirror, server)
    if mvn and not global_file:
        beyond_us = beyond_us or "a global file that is not beside mvn"
    return Settings(
        mvn,
        user_file,
        Path(_text(both, "localRepository") or _home() / ".m2/repository"),
        _text(mirror, "url") or None,
        login if login[0] and not _is_encrypted(login[1]) else None,
        beyond_us,
    )


def _beyond_us(settings: Element, mirror: Element, server: Element) -> str | None:
    proxies = settings.iterfind("{*}proxies/{*}proxy")
    address = _text(mirror, "url")
    reasons = {
        "a proxy": any(_text(each, "active") != "false" for each in proxies),
        "a profile with repositories": settings.findall("{*}profiles/*/{*}repositories/*"),
        "an encrypted password": _is_encrypted(_text(server, "password")),
        "a <server> with a <configuration>": server.findall("{*}configuration/*"),
        "a mirror that is no plain URL": address and not re.fullmatch(r"https?://[^{]+", address),
        "a blocked mirror": _text(mirror, "blocked") == "true",
        "a proxy in MAVEN_OPTS": "proxyhost" in os.environ.get("MAVEN_OPTS", "").lower(),
        "arguments in MAVEN_ARGS": os.environ.get("MAVEN_ARGS"),
    }
    return next((reason for reason, holds in reasons.items() if holds), None)


def _mirror_of_central(settings: Element) -> Element:
    """An empty element if there is none."""
    mirrors = [
        (of, mirror)
        for mirror in settings.iterfind("{*}mirrors/{*}mirror")
        if "!central" not in (of := _text(mirror, "mirrorOf").replace(" ", "").split(","))
        and {"central", "*", "external:*"} & set(of)
    ]
    if not mirrors:
        return Element("mirror")
    return min(mirrors, key=lambda each: each[0] != ["central"])[1]


def _server(settings: Element, name: str) -> Element:
    """An empty element if there is none."""
    servers = settings.iterfind("{*}servers/{*}server")
    return next((each for each in servers if name and _text(each, "id") == name), Element("server"))


def _is_encrypted(password: str) -> bool:
    return bool(re.search(r"\{.+}", password))


def _home() -> Path:
    """Images whose user has no home of its own give Maven one in MAVEN_OPTS."""
    given = re.search(r"-Duser\.home=(\S+)", os.environ.get("MAVEN_OPTS", ""))
    return Path(given[1]) if given else Path.home()


def _global_file(mvn: str) -> Path | None:
    """None if `mvn` is a script that starts a Maven somewhere else. Homebrew's is in libexec."""
    home = Path(mvn).resolve().parent.parent
    files = (home / "conf/settings.xml", home / "libexec/conf/settings.xml")
    return next((each for each in files if each.is_file()), None)


def _parse(file: Path) -> Element:
    try:
        return fromstring(file.read_bytes() if file.is_file() else "<settings/>")
    except (ParseError, ValueError, LookupError, OSError) as error:
        raise InputError(f"Cannot read {file}: {error}.", "Make it XML in UTF-8.") from error


def _text(element: Element, child: str) -> str:
    text = element.findtext(f"{{*}}{child}", "").strip().replace("${user.home}", str(_home()))
    return re.sub(r"\$\{env\.(\w+)}", lambda match: os.environ.get(match[1], ""), text)
