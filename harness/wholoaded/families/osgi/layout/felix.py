"""A Felix distribution, read as org.apache.felix.main reads it."""

import re
from pathlib import Path

from wholoaded.families.osgi.layout.launcher import Launcher
from wholoaded.layouts import settings
from wholoaded.layouts.inputs import Input

_CONFIG = "conf/config.properties"
_LISTS = ("felix.auto.install", "felix.auto.start")


def is_distribution(given: Input) -> bool:
    config = given / _CONFIG
    return config.is_file() and (
        (given / "bin/felix.jar").is_file()
        or (given / "bundle").is_dir()
        or b"felix.auto." in config.path.read_bytes()
    )


def read(root: Input, launcher: Launcher) -> None:
    where = (root / _CONFIG).name
    system = settings.properties(root / "conf/system.properties")
    passed = {k: v for k, v in system.items() if k.startswith(("felix.", "org.osgi.framework."))}
    launcher.collector.ignore(
        sorted(set(system) - set(passed)), f"{root.name}/conf/system.properties"
    )
    written = settings.properties(root / _CONFIG) | passed
    variables = {"user.dir": str(root.path), "user.home": str(Path.home())} | system | written
    config = {key: settings.expand(value, variables, "") for key, value in written.items()}

    lists = sorted(
        (key for key in config if key.startswith(_LISTS)), key=lambda key: _bucket(key, len(config))
    )
    folder = root.reach(config.pop("felix.auto.deploy.dir", "bundle").strip())
    jars = [each for each in folder.children() if each.name.endswith(".jar")]
    if "install" in re.split(r"[\s,]+", config.pop("felix.auto.deploy.action", "").lower()):
        launcher.bundles += jars
        if not jars:
            launcher.collector.skip(f"{folder.name}, which {where} deploys", "no jar is there")
    elif jars:
        launcher.collector.skip(folder.name, f"felix.auto.deploy.action in {where} lacks `install`")
    for key in lists:
        for quoted, plain in re.findall(r'"([^"]+)"|([^\s"]+)', config.pop(key)):
            launcher.install(root.reach_url(quoted or plain), quoted or plain, where)
    launcher.configure(config, where)


def _bucket(key: str, size: int) -> int:
    """The launcher takes its lists in the order of a java.util.HashMap, not by start level."""
    code = 0
    for character in key:
        code = (code * 31 + ord(character)) & 0xFFFFFFFF
    buckets = 16
    while size > buckets * 0.75:
        buckets *= 2
    return (code ^ code >> 16) % buckets
