"""Launches Karaf's own launcher, with the class path and the options of its start script."""

import os
from dataclasses import dataclass, replace
from pathlib import Path

import msgspec

from wholoaded.families.karaf.assembly import Assembly, KarafPlan, assemble, sites
from wholoaded.families.karaf.deployment import KarafDeployment
from wholoaded.families.karaf.home import Home
from wholoaded.families.karaf.releases import KARAF, home_at
from wholoaded.model.deployment import Files
from wholoaded.model.errors import InputError
from wholoaded.model.options import Options
from wholoaded.model.runtime import RuntimeInfo
from wholoaded.provision import releases
from wholoaded.provision.installations import Installation
from wholoaded.spi.host import PROBE_JARS, Host, Launch, system_properties

_ALLOW = "-Djava.security.manager=allow"
#: In the copy. It carries what `configuration` has worked out to the other methods.
_RECORD = "assembly.json"
#: Karaf's configuration cannot overrule a system property with one of these names.
_CLOSED = {
    "karaf.startLocalConsole": "false",
    "karaf.startRemoteShell": "false",
    "karaf.delay.console": "false",
    "karaf.shutdown.port": "-1",
    "karaf.lock": "false",
    "karaf.systemd.enabled": "false",
    "karaf.clean.all": "false",
}
_PLACES = {
    "karaf.home": "",
    "karaf.base": "",
    "karaf.etc": "etc",
    "karaf.data": "data",
    "karaf.log": "data/log",
    "karaf.instances": "instances",
    "karaf.pid.file": "karaf.pid",
    "felix.fileinstall.dir": "etc",
    "felix.cm.dir": "data/configurations",
    "org.osgi.framework.storage": "data/cache",
    "java.io.tmpdir": "data/tmp",
}


@dataclass(frozen=True)
class _Record:
    assembly: Assembly
    class_path: list[str]
    options: list[str]


class KarafHost(Host[KarafDeployment]):
    jar = PROBE_JARS / "karaf.jar"

    def __init__(self, installation: Installation, options: Options) -> None:
        self._installation = installation
        self._offline = options.offline

    def configuration(self, deployment: KarafDeployment) -> Files:
        if not deployment.files and deployment.boot_features is None:
            return {}  # The engine is only asking what this runtime is.
        if deployment.has_home and not self._installation.path:
            site = sites.of_distribution(deployment)
        else:
            site = sites.on_release(deployment, self._release())
        assembly, files = assemble(deployment, site, self._offline)
        jars = site.home.jars("lib/boot")
        if self._installation.jdk.release > 8:
            jars += site.home.jars("lib/jdk9plus")
        record = _Record(assembly, jars, self._script_options(site.home, site.folder))
        return {**files, _RECORD: msgspec.json.encode(record)}

    def launch(self, deployment: KarafDeployment, files: Path, folder: Path) -> Launch:
        main = ("wholoaded.agent.Agent",)  # The probe calls the launcher, and so has its framework.
        if not (record := _record(files)):
            return Launch(main=main)
        home = files / record.assembly.folder
        fixed = _CLOSED | {key: str(home / path) for key, path in _PLACES.items()}
        placement = (f"-D{key}={value}" for key, value in fixed.items())
        return Launch(
            options=tuple(record.options),
            placement=(*system_properties(deployment), *placement),
            class_path=tuple(home / each for each in record.class_path),
            main=main,
        )

    def plan(self, deployment: KarafDeployment, files: Path) -> KarafPlan:
        if not (record := _record(files)):
            raise InputError("This Setup has nothing for Karaf.", "Give it bundles or features.")
        return record.assembly.plan

    def own_files(self, files: Path) -> dict[Path, str]:
        record = _record(files)
        return (
            {files / path: name for path, name in record.assembly.names.items()} if record else {}
        )

    def describe(self, info: RuntimeInfo, files: Path) -> RuntimeInfo:
        record = _record(files)
        return replace(
            info, version=record.assembly.version if record else info.version, ee="javax"
        )

    def _release(self) -> Home:
        given = self._installation
        found = home_at(given.path or releases.fetch(KARAF, given.version, self._offline))
        return replace(found, name=given.label)

    def _script_options(self, home: Home, folder: str) -> list[str]:
        """The JVM runs in the folder above the home, so these name no temporary path."""
        jdk = self._installation.jdk
        allows = [_ALLOW] if _ALLOW in home.text("bin/inc") and jdk.release > 11 else []
        if allows and jdk.release >= 24:
            raise InputError(
                f"Karaf {home.version} cannot run on JDK {jdk.release}, which refuses the option "
                f"{_ALLOW} of its start script.",
                "Choose an earlier JDK, as with --on karaf+jdk21.",
            )
        if jdk.release > 8:
            return [*allows, *home.module_options(folder)]
        return [
            f"-Djava.{each}.dirs={jdk.home}/jre/lib/{each}{os.pathsep}{folder}/lib/{each}"
            for each in ("endorsed", "ext")
        ]


def _record(files: Path) -> _Record | None:
    file = files / _RECORD
    return msgspec.json.decode(file.read_bytes(), type=_Record) if file.is_file() else None
