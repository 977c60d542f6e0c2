"""Whether a WAR works, found out without wholoaded: Tomcat's own script starts it."""

import re
import shutil
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

import requests

from benchmarks.subjects import Outcome
from wholoaded import registry
from wholoaded.provision import installations

_PATIENCE = 900
_SERVER = """\
<Server port="-1">
  <Service name="Catalina">
    <Connector address="127.0.0.1" port="0"/>
    <Engine name="Catalina" defaultHost="localhost">
      <Host name="localhost" autoDeploy="false"/>
    </Engine>
  </Service>
</Server>
"""
#: hawtio would otherwise ask for a login, and probe the machine's other addresses.
PROPERTIES = ("-Dhawtio.authenticationEnabled=false", "-Dhawtio.localAddressProbing=false")
_OPTIONS = " ".join(("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", *PROPERTIES))


@dataclass(frozen=True)
class Request:
    """A GET, and a text that the right answer holds."""

    path: str
    expected: str


HAWTIO = Request("/jolokia/version", '"agent"')
ITEMS = Request("/items", "teapot")


def serve(war: Path, request: Request, runtime: str) -> Outcome:
    """Starts Tomcat on a loopback port with the WAR in it, and sends one request.

    The log is Tomcat's output and then the answer.
    """
    tomcat = installations.install(registry.parse(runtime))
    assert tomcat.path
    with tempfile.TemporaryDirectory() as folder:
        base = Path(folder)
        for name in ("conf", "temp", "webapps"):
            (base / name).mkdir()
        for name in ("web.xml", "catalina.properties"):
            shutil.copy(tomcat.path / "conf" / name, base / "conf")
        (base / "conf/server.xml").write_text(_SERVER)
        shutil.copy(war, base / "webapps/app.war")
        variables = {
            "PATH": "/usr/bin:/bin",
            "JAVA_HOME": str(tomcat.jdk.home),
            "CATALINA_BASE": folder,
            "CATALINA_OPTS": f"{_OPTIONS} -Duser.language=en -Duser.home={folder}",
        }
        log = base / "output"
        command = ["sh", str(tomcat.path / "bin/catalina.sh"), "run"]
        with (
            log.open("wb") as output,
            subprocess.Popen(command, cwd=base, env=variables, stdout=output, stderr=output) as jvm,
        ):
            try:
                url = f"http://127.0.0.1:{_port(jvm, log)}/app{request.path}"
                with requests.Session() as client:
                    client.trust_env = False  # No proxy.
                    answer = client.get(url, timeout=_PATIENCE)
            finally:
                jvm.kill()
        works = answer.ok and request.expected in answer.text
        return Outcome(works, f"{log.read_text(errors='replace')}\n{answer.text}")


def _port(jvm: "subprocess.Popen[bytes]", log: Path) -> str:
    """Waits until Tomcat has started the webapp or given it up."""
    deadline = time.monotonic() + _PATIENCE
    while "Server startup in" not in (text := log.read_text(errors="replace")):
        if jvm.poll() is not None or time.monotonic() > deadline:
            raise RuntimeError(f"Tomcat itself did not start:\n{text}")
        time.sleep(0.1)
    return str(re.findall(r'-auto-\d+-(\d+)"', text)[-1])
