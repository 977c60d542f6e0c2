"""A DataX-style home, whole and damaged, as its own engine runs a job in it."""

import json
import shutil
import subprocess
import tempfile
from pathlib import Path

from benchmarks import inputs
from benchmarks.subjects import Outcome, Subject, Variant, remembered
from wholoaded.archives import zips
from wholoaded.archives.building import FIXTURES
from wholoaded.provision import cache, jdks

_READER = "plugin/reader/h2reader"
_WRITER = "plugin/writer/samplewriter"
_JOB = {
    "setting": {"speed": {"channel": 1}},
    "content": [
        {
            "reader": {"name": "h2reader", "parameter": {}},
            "writer": {"name": "samplewriter", "parameter": {}},
        }
    ],
}


def subject() -> Subject:
    home = _home()
    variants = [
        _in_lib(home, "jackson-core", "2.12.7"),
        _in_lib(home, "jackson-annotations", "2.9.0"),
        _in_lib(home, "jackson-databind", "2.17.2"),
        _moved_to_writer(home, "h2"),
        _removed(home, "guava"),
        _removed(home, "jackson-annotations"),
        _removed(home, "reader-plugin"),
        _misnamed(home),
    ]
    return Subject("datax", home, _job, variants)


def _jackson(artifact: str, version: str) -> Path:
    return inputs.published("com.fasterxml.jackson.core", artifact, version)


def _home() -> Path:
    """Guava in lib/, and a reader that brings Jackson and H2."""
    lib = [FIXTURES / "datax-host.jar", inputs.published("com.google.guava", "guava", "18.0")]
    libs = [_jackson(f"jackson-{part}", "2.17.2") for part in ("annotations", "core", "databind")]
    libs.append(inputs.published("com.h2database", "h2", "2.2.224"))
    reader = inputs.files_in(inputs.compiled("reader", lib + libs))
    writer = zips.unpack(FIXTURES / "datax-writer.zip")
    files = {
        **{f"lib/{each.name}": each.read_bytes() for each in lib},
        **{f"{_READER}/libs/{each.name}": each.read_bytes() for each in libs},
        **{f"{_WRITER}/{name}": content for name, content in writer.items()},
        f"{_READER}/reader-plugin-1.0.jar": zips.pack(reader),
        f"{_READER}/plugin.json": b'{"name": "h2reader", "class": "shop.H2Reader"}',
    }

    def fill(folder: Path) -> None:
        for name, content in files.items():
            file = folder / "datax" / name
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(content)

    return cache.entry(f"benchmarks/datax-{inputs.digest(files.values())}", fill) / "datax"


def _in_lib(home: Path, artifact: str, version: str) -> Variant:
    def write(folder: Path) -> Path:
        copy = shutil.copytree(home, folder / home.name)
        shutil.copy(_jackson(artifact, version), copy / "lib")
        return copy

    return Variant(f"{artifact} {version} in lib", write)


def _moved_to_writer(home: Path, artifact: str) -> Variant:
    def write(folder: Path) -> Path:
        copy = shutil.copytree(home, folder / home.name)
        (jar,) = copy.glob(f"{_READER}/libs/{artifact}-*.jar")
        jar.rename(copy / _WRITER / jar.name)
        return copy

    return Variant(f"{artifact} in the writer instead", write)


def _misnamed(home: Path) -> Variant:
    def write(folder: Path) -> Path:
        copy = shutil.copytree(home, folder / home.name)
        descriptor = copy / _READER / "plugin.json"
        descriptor.write_text(descriptor.read_text().replace("shop.", "shop.h2."))
        return copy

    return Variant("plugin.json names another class", write)


def _removed(home: Path, artifact: str) -> Variant:
    def write(folder: Path) -> Path:
        jar = shutil.ignore_patterns(f"{artifact}-*.jar")
        return shutil.copytree(home, folder / home.name, ignore=jar)

    return Variant(f"no {artifact}", write)


def _job(home: Path) -> Outcome:
    job = json.dumps({"job": _JOB})

    def run() -> Outcome:
        java = [str(jdks.default().java), "-cp", f"{home}/lib/*", f"-Ddatax.home={home}"]
        command = [*java, "com.alibaba.datax.core.Engine", "-job", "job.json"]
        with tempfile.TemporaryDirectory() as folder:
            (Path(folder) / "job.json").write_text(job)
            done = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=900)
        return Outcome(done.returncode == 0 and "H2 2" in done.stdout, done.stdout + done.stderr)

    files = inputs.files_in(home)
    return remembered("job", [job.encode(), *map(str.encode, files), *files.values()], run)
