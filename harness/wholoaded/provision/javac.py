"""Compiles the Java source of a description."""

import contextlib
import hashlib
import itertools
import os
import re
import subprocess
import tempfile
import threading
import weakref
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from wholoaded import system
from wholoaded.archives import zips
from wholoaded.model.errors import InputError, RunError
from wholoaded.provision import jdks, tools
from wholoaded.provision.jdks import Jdk

_NO_CODE = re.compile(
    r'//[^\n]*|/\*.*?\*/|"""(?:\\.|[^\\])*?"""|"(?:\\.|[^"\\\n])*"|\'(?:\\.|[^\'\\\n])*\'',
    re.DOTALL,
)
_BLOCK = re.compile(r"\{[^{}]*}")
_TYPE = r"\b(?<!\.)(?:class|interface|enum|record)\s+([\w$]+)"

#: By a digest of all that went into them, the classes that this process has compiled.
_compiled: dict[bytes, dict[str, bytes]] = {}
_lock = threading.Lock()


@dataclass(frozen=True)
class Source:
    """`label` is what an error calls it, and `name` is its main type's, such as `p/X`."""

    label: str
    name: str
    text: str

    @classmethod
    def of(cls, label: str, text: str) -> "Source":
        outline, blocks = _NO_CODE.sub(" ", text), 1
        while blocks:
            outline, blocks = _BLOCK.subn(";", outline)
        package = re.search(r"\bpackage\s+([\w$.]+)", outline)
        main = re.search(rf"\bpublic\b[^;]*?{_TYPE}", outline) or re.search(_TYPE, outline)
        parts = [*(package[1].split(".") if package else ()), main[1] if main else "package-info"]
        return cls(label, "/".join(filter(None, parts)), text)


#: By its name, such as `p/X`, the class file or the source of each class that code may use.
Visible = Mapping[str, bytes | Source]


@dataclass(frozen=True)
class Javac:
    """`jdk` and `api` are the runtime's. It works in folders of its own below `scratch`."""

    jdk: Jdk | None
    api: Sequence[Path]
    scratch: Path
    timeout: float

    def compile(
        self, sources: Sequence[Source], visible: Visible, release: int
    ) -> dict[str, bytes]:
        """The class files of those sources alone, by path."""
        jdk = self._jdk_for(release)
        digest = hashlib.sha256(repr((jdk, self.api, release, sources)).encode())
        for each in visible.values():
            digest.update(each if isinstance(each, bytes) else repr(each).encode())
        with _lock:
            if (key := digest.digest()) not in _compiled:
                try:
                    with tempfile.TemporaryDirectory(
                        dir=self.scratch, ignore_cleanup_errors=True
                    ) as folder:
                        _compiled[key] = self._run(jdk, sources, visible, release, Path(folder))
                except OSError as error:
                    raise RunError(f"Could not run javac: {error}.") from error
            return _compiled[key]

    def _jdk_for(self, release: int) -> Jdk:
        """A case may want classes that are too new for its runtime."""
        for jdk in itertools.chain([self.jdk] if self.jdk else [], jdks.installed()):
            if jdk.release >= release and (jdk.home / f"bin/javac{system.EXE}").is_file():
                return jdk
        raise RunError(
            f"Found no javac for Java {release}.",
            "Install such a JDK, or let wholoaded fetch one: --on RUNTIME+jdk25.",
        )

    def _run(
        self, jdk: Jdk, sources: Sequence[Source], visible: Visible, release: int, folder: Path
    ) -> dict[str, bytes]:
        """javac sees only classes of the user's jars, so it finds no processor or plugin to run."""
        own = {f"own/{number}/{each.name}.java": each for number, each in enumerate(sources)}
        others = {f"others/{n}.java": x for n, x in visible.items() if isinstance(x, Source)}
        for path, source in (own | others).items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_text(source.text, encoding="utf-8", errors="replace")
        classes = {f"{name}.class": x for name, x in visible.items() if isinstance(x, bytes)}
        (folder / "visible.jar").write_bytes(zips.pack(classes, directory_entries=False))
        out = folder / "out"
        out.mkdir()
        old = ["-source", str(release), "-target", str(release)]
        class_path = os.pathsep.join(map(str, (folder / "visible.jar", *self.api)))
        arguments = [
            *(["--release", str(release)] if jdk.release > 8 else old),
            *("-proc:none", "-implicit:none", "-Xprefer:source", "-Xlint:-options", "-nowarn"),
            *("-encoding", "UTF-8", "-d", str(out), "-sourcepath", str(folder / "others")),
            *("-classpath", class_path, *(str(folder / each) for each in own)),
        ]
        status, said = _compiler(jdk).run(arguments, self.timeout)
        if status:
            for path, source in (own | others).items():
                said = said.replace(str(folder / path), source.label)
            raise InputError(
                f"The Java source does not compile:\n{said}",
                f"Correct it, add the jar that it needs, or change release = {release}.",
            )
        return {x.relative_to(out).as_posix(): x.read_bytes() for x in sorted(out.rglob("*.class"))}


class _Compiler:
    """A JVM that stays warm, since javac takes ten times as long to start as to compile a case."""

    def __init__(self, jdk: Jdk) -> None:
        self._process = subprocess.Popen(
            tools.command(jdk, "Compile"),
            env=jdks.environment() | system.UTF8_LOCALE,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        weakref.finalize(self, tools.end, self._process)

    def run(self, arguments: Sequence[str], timeout: float) -> tuple[int, str]:
        """javac's status, and what it said."""
        assert self._process.stdin and self._process.stdout
        alarm = threading.Timer(timeout, self._process.kill)
        alarm.start()
        try:
            with contextlib.suppress(OSError):
                self._process.stdin.write("\0".join(arguments).encode() + b"\n")
                self._process.stdin.flush()
            status, _, said = self._process.stdout.readline().partition(b" ")
        finally:
            alarm.cancel()
        if not status.isdigit():
            _compiler.cache_clear()
            raise RunError(f"javac did not finish in {timeout:g} seconds.", "Raise --timeout.")
        return int(status), said.decode(errors="replace").replace("\0", "\n").strip()


_compiler = lru_cache(maxsize=2)(_Compiler)
