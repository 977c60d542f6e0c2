"""The variables that name a repository, a proxy or certificates, as the resolver takes them."""

import os
import re
from urllib.parse import unquote, urlsplit

from wholoaded.model.errors import InputError


def read() -> dict[str, object]:
    from urllib.request import getproxies_environment

    named = getproxies_environment()
    unproxied = re.findall(r"[^,\s]+", named.get("no", ""))
    chosen = os.environ.get("WHOLOADED_MAVEN_REPOSITORY")
    bundle = os.environ.get("REQUESTS_CA_BUNDLE", "")
    return {
        "repository": _address(chosen, "WHOLOADED_MAVEN_REPOSITORY") if chosen else None,
        "proxies": {
            scheme: _address(url if "://" in url else f"http://{url}", f"{scheme}_proxy")
            for scheme, url in named.items()
            if scheme in ("http", "https") and not url.startswith("socks")
        },
        "unproxied": "|".join(f"{each}|*.{each.lstrip('*.')}" for each in unproxied),
        "certificates": bundle if os.path.isfile(bundle) else "",  # noqa: PTH113 (for any text)
    }


def _address(url: str, variable: str) -> dict[str, object]:
    plain = re.sub(r"//.*@", "//", url)
    mistake = InputError(f"Cannot use {plain}.", f"Write {variable} as https://HOST/PATH.")
    try:
        parts = urlsplit(url)
        port = parts.port or 80
    except ValueError:
        raise mistake from None
    if parts.scheme not in ("http", "https") or not parts.hostname:
        raise mistake
    user, password = (each and unquote(each) for each in (parts.username, parts.password))
    return {"url": plain, "host": parts.hostname, "port": port, "user": user, "password": password}
