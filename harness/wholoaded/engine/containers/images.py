"""Finds the runtime and the JDK in an image, without running it."""

import contextlib
import io
import re
import tarfile
from pathlib import Path

from docker import DockerClient
from docker.errors import NotFound
from docker.models.containers import Container

from wholoaded.engine.containers import daemon
from wholoaded.model.errors import InputError, RunError
from wholoaded.provision import cache, installations, jdks
from wholoaded.provision.installations import Image, Installation
from wholoaded.provision.jdks import Jdk
from wholoaded.provision.specs import Spec


def install(spec: Spec) -> Installation:
    name, kind = spec.image or "", spec.kind
    layout, version_at = kind.image, kind.version_at
    if not layout or not version_at:
        raise InputError(f"{kind.name} does not run in an image.")
    if not re.fullmatch(r"\w+([.:/@-]+\w+)*", name, re.ASCII) or ".." in name:
        hint = f"Write one like {kind.name}@docker:{kind.name}:11."
        raise InputError(f"{name!r} is no image's name.", hint)
    with contextlib.closing(daemon.connect()) as client, daemon.attempt(f"read the image {name}"):
        daemon.reap(client)
        try:
            about = client.images.get(name).attrs
        except NotFound as error:
            hint = f"Get it with `docker pull {name}`, or build it."
            raise RunError(f"Docker has no image {name}.", hint) from error
        config = about["Config"] or {}
        variables = dict(each.partition("=")[::2] for each in config.get("Env") or ())
        if unset := [key for key in (layout.home_variable, "JAVA_HOME") if not variables.get(key)]:
            raise InputError(f"The image {name} does not set {' or '.join(unset)}.", layout.hint)
        home, java_home = Path(variables[layout.home_variable]), Path(variables["JAVA_HOME"])
        files = {f"home/{each}": home / each for each in layout.files} | {
            "release": java_home / "release",
            "passwd": Path("/etc/passwd"),
        }
        copy = cache.entry(
            f"images/{about['Id'].rpartition(':')[2]}",
            lambda folder: _copy(client, about["Id"], files, folder),
        )
    try:
        version = version_at(copy / "home")
    except InputError as error:
        cause = f"The image {name} has no {kind.name.title()} in {home}."
        raise InputError(cause, layout.hint) from error
    if not (java := re.search(r'JAVA_VERSION="(\d.*)"', _text(copy / "release"))):
        cause = f"The image {name} has no Java version in {java_home}/release."
        raise InputError(cause, layout.hint)
    jdk = Jdk(java_home, jdks.modern(java[1]))
    installations.require_possible(spec, version, jdk.release)
    image = Image(about["Id"], home, _user_id(config.get("User") or "0", _text(copy / "passwd")))
    ignored = [*layout.ignored(variables), *filter(variables.get, jdks.INHERITED)]
    notes = (f"Ignored in the image {name}: {', '.join(ignored)}.",) if ignored else ()
    return Installation(spec.text, kind.name, version, jdk, copy / "home", image, notes)


def _copy(client: DockerClient, image: str, files: dict[str, Path], folder: Path) -> None:
    contents = {}
    with daemon.attempt("read the image"), contextlib.ExitStack() as stack:
        container = daemon.create(client, image, entrypoint=["never-started"])
        stack.callback(daemon.remove, container)
        for name, path in files.items():
            with contextlib.suppress(NotFound):
                contents[name] = _read(container, str(path))
    folder.chmod(0o700)  # Configuration may hold passwords.
    for name, content in contents.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def _read(container: Container, path: str, links: int = 40) -> bytes:
    """Follows that many links, and then takes them for a circle."""
    chunks, status = container.get_archive(path)
    with tarfile.open(fileobj=io.BytesIO(b"".join(chunks))) as tar:
        member = tar.getmembers()[0]
        if member.issym():  # Podman reports a target for any file, so that alone tells nothing.
            target = (status or {}).get("linkTarget")
            return _read(container, target, links - 1) if target and links else b""
        content = tar.extractfile(member)
        return content.read() if content else b""


def _text(file: Path) -> str:
    return file.read_text(errors="replace") if file.exists() else ""


def _user_id(user: str, passwd: str) -> int:
    """A name that the image lacks is left for the engine to refuse."""
    name = user.partition(":")[0]
    if name.isdigit():
        return int(name)
    listed = re.search(rf"^{re.escape(name)}:[^:]*:(\d+):", passwd, re.MULTILINE)
    return int(listed[1]) if listed else 0
