"""Python and a JDK for Windows, from conda-forge, which run this checkout under Wine."""

import asyncio
import importlib.metadata
import json
import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path, PureWindowsPath

from support import ROOT
from wholoaded.provision import cache, jdks

DEPENDENCIES = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]


def on_z(path):
    """As Wine's drive Z: has it."""
    return str(PureWindowsPath(f"Z:{path}"))


class Windows:
    """`folder` gets Wine's own files and wholoaded's cache."""

    def __init__(self, folder):
        home = cache.root() / "tests/windows"
        if not (home / "dependencies").exists() or _installed(home) != DEPENDENCIES:
            _install(home)
        self.python = home / "python.exe"
        self.java = home / "Library/lib/jvm/bin/java.exe"
        # The entry points name the families.
        own = importlib.metadata.distribution("wholoaded")._path
        shutil.copytree(own, folder / "site" / own.name, dirs_exist_ok=True)
        # That JDK must trust what this machine's does, such as a company's proxy.
        trusted = (jdks.default().home / "lib/security/cacerts").resolve()
        self.variables = os.environ | {
            "WINEPREFIX": str(folder / "prefix"),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": "mscoree,mshtml=",
            "WINEPATH": f"{on_z(home)};{on_z(home / 'Library/bin')};{on_z(self.java.parent)}",
            "LC_ALL": "C.UTF-8",
            "JAVA_HOME": on_z(self.java.parent.parent),
            "MAVEN_OPTS": f"-Djavax.net.ssl.trustStore=Z:{trusted}",
            "PYTHONPATH": f"{on_z(ROOT / 'harness')};{on_z(folder / 'site')}",
            "PYTHONPYCACHEPREFIX": on_z(folder / "bytecode"),
            "WHOLOADED_CACHE": on_z(folder / "cache"),
        }
        for name in ("PYTHONDONTWRITEBYTECODE", "TMPDIR", "SHELL"):
            self.variables.pop(name, None)
        # One server for all the commands, which would otherwise each wait for theirs to start.
        (folder / "prefix").mkdir(exist_ok=True)
        self._quietly("wineserver", "--persistent")
        self._quietly("wine", "wineboot")

    def start(self, *command, cwd=None):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        words = ["wine", *map(str, command)]
        return subprocess.Popen(
            words, cwd=cwd, env=self.variables, encoding="utf-8", errors="replace", **pipes
        )

    def run(self, *command, cwd=None):
        with self.start(*command, cwd=cwd) as process:
            texts = process.communicate(timeout=300)
        assert "Traceback" not in texts[1], texts[1]
        return subprocess.CompletedProcess(command, process.returncode, *texts)

    def json(self, command, *arguments, cwd=None, status=0):
        done = self.run(
            self.python, "-m", "wholoaded", command, "--format=json", *arguments, cwd=cwd
        )
        assert done.returncode == status, done.stdout[:3000] + done.stderr
        return json.loads(done.stdout)

    def close(self):
        self._quietly("wineserver", "--kill")

    def _quietly(self, *command):
        silent = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
        subprocess.run(command, env=self.variables, **silent)


def _installed(home):
    return json.loads((home / "dependencies").read_text())


def _install(home):
    import rattler

    async def install():
        wanted, platforms = ["python 3.11.*", "openjdk 17.*"], ["win-64", "noarch"]
        records = await rattler.solve(["conda-forge"], wanted, platforms=platforms)
        await rattler.install(
            records, home, platform=rattler.Platform("win-64"), show_progress=False
        )

    shutil.rmtree(home, ignore_errors=True)
    asyncio.run(install())
    target = [
        "--python-platform=windows",
        "--python-version=3.11",
        f"--target={home}/Lib/site-packages",
    ]
    uv = [Path(sys.executable).with_name("uv"), "pip", "install", "--quiet"]
    subprocess.run([*uv, *target, *DEPENDENCIES, "pytest"], check=True)
    (home / "dependencies").write_text(json.dumps(DEPENDENCIES))
