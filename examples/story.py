"""What the stories share. Their files go to build/examples/, or to the folder that is given."""

import os
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path

from wholoaded.archives import zips

_FOLDER = Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).parents[1] / "build/examples"


def compiled(source: str, class_path: Sequence[Path], below: str = "") -> dict[str, bytes]:
    """The class files of one Java source, by their path in an archive."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        file = folder / f"{source.partition('public class ')[2].split()[0]}.java"
        file.write_text(source)
        path = os.pathsep.join(map(str, class_path))
        subprocess.run(["javac", "--release=17", "-cp", path, "-d", folder, file], check=True)
        classes = folder.rglob("*.class")
        return {below + x.relative_to(folder).as_posix(): x.read_bytes() for x in classes}


def write(files: Mapping[str, bytes | Mapping[str, bytes]]) -> None:
    """A mapping of entries becomes an archive."""
    for path, content in files.items():
        (_FOLDER / path).parent.mkdir(parents=True, exist_ok=True)
        (_FOLDER / path).write_bytes(content if isinstance(content, bytes) else zips.pack(content))


def wholoaded(arguments: str, status: int) -> None:
    """Shows the command and its output. Any other exit status ends the story."""
    print(f"\n$ wholoaded {arguments}", flush=True)
    done = subprocess.run([sys.executable, "-m", "wholoaded", *shlex.split(arguments)], cwd=_FOLDER)
    if done.returncode != status:
        sys.exit(f"That exited with {done.returncode}, and the story needs {status}.")
