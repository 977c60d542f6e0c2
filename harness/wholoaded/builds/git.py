"""Reads a Git repository. Its index, its refs and its files stay as they are."""

import os
import shutil
import subprocess
from pathlib import Path

from wholoaded.model.errors import InputError, RunError
from wholoaded.projects import modules

_SUBMODULE = "160000"


def checkout_of(folder: Path) -> Path | None:
    """The root of the checkout that tracks this folder."""
    above = modules.up_to_checkout(folder)
    is_tracked = above and shutil.which("git") and _ask(folder, "ls-files", "--", ".")
    return above[-1] if is_tracked else None


def tracked(checkout: Path) -> list[Path]:
    listed = _require(checkout, "ls-files", "-z", "--recurse-submodules")
    return [checkout / each for each in listed.split("\0") if each]


def commit(folder: Path, revision: str) -> str:
    """A CI job often has a branch only as its remote's."""
    if not shutil.which("git"):
        raise RunError("--base needs Git.", "Put git on the PATH.")
    _require(folder, "rev-parse", "--git-dir")
    if not checkout_of(folder):
        raise InputError(f"Git tracks nothing in {folder}.", "Commit the project first.")
    for name in (revision, f"origin/{revision}"):
        asked = ("rev-parse", "--verify", "--quiet", "--end-of-options", f"{name}^{{commit}}")
        if found := _ask(folder, *asked):
            return found.strip()
    branch = revision.removeprefix("origin/")
    if _ask(folder, "rev-parse", "--is-shallow-repository").strip() == "true":
        raise InputError(
            f"This is a shallow clone, which does not have {revision}.",
            f"For a branch, run `git fetch --depth=1 origin {branch}:refs/remotes/origin/{branch}`"
            "; for anything else, `git fetch --unshallow`. Or have CI clone it whole: "
            "`fetch-depth: 0` on GitHub, `GIT_DEPTH: 0` on GitLab.",
        )
    raise InputError(
        f"Git knows no revision {revision}.",
        f"`git branch --all` lists the branches, and `git fetch origin {branch}` gets one.",
    )


def export(commit_id: str, checkout: Path, target: Path) -> None:
    """Writes the files of that commit, and those of its submodules that are checked out."""
    _lend(checkout, target, commit_id)
    index = {"GIT_INDEX_FILE": str(target / ".git/index")}
    # The checkout's own repository does it, which has the filters, such as that of LFS.
    _require(checkout, "read-tree", commit_id, **index)
    _require(checkout, "checkout-index", "--all", f"--prefix={target}/", **index)
    for line in _require(checkout, "ls-files", "--stage", "-z", **index).split("\0"):
        described, _, path = line.partition("\t")
        if described.startswith(_SUBMODULE) and (checkout / path / ".git").exists():
            export(described.split()[1], checkout / path, target / path)


def lend_history(checkout: Path, target: Path) -> None:
    """For a copy of the working tree."""
    if head := _ask(checkout, "rev-parse", "--verify", "--quiet", "HEAD").strip():
        _lend(checkout, target, head)
        _require(target, "read-tree", head)


def _lend(checkout: Path, target: Path, commit_id: str) -> None:
    """Makes a repository that reads the checkout's objects. Many a build asks Git for a version."""
    target.mkdir(parents=True, exist_ok=True)
    hashes = _require(checkout, "rev-parse", "--show-object-format").strip()
    _require(target, "init", "--quiet", "--template=", f"--object-format={hashes}")
    own, new = (
        checkout / _require(checkout, "rev-parse", "--git-common-dir").strip(),
        target / ".git",
    )
    (new / "objects/info/alternates").write_bytes(os.fsencode((own / "objects").as_posix()))
    if (own / "shallow").exists():
        shutil.copyfile(own / "shallow", new / "shallow")
    tags = _require(checkout, "for-each-ref", "--format=%(objectname) %(refname)", "refs/tags")
    (new / "packed-refs").write_bytes(os.fsencode(tags))
    (new / "HEAD").write_bytes(f"{commit_id}\n".encode())


def _run(folder: Path, *words: str, **variables: str) -> subprocess.CompletedProcess[bytes]:
    # In a hook, Git's variables would point every command at the user's own index.
    own = ("GIT_DIR", "GIT_INDEX_FILE", "GIT_WORK_TREE")
    inherited = {key: value for key, value in os.environ.items() if key not in own}
    settings = ("-c", "core.splitIndex=false", "-c", "core.sparseCheckout=false")
    command = ["git", "--no-optional-locks", *settings, *words]
    return subprocess.run(
        command, cwd=folder, env=inherited | variables, input=b"", capture_output=True
    )


def _ask(folder: Path, *words: str) -> str:
    """Empty if it fails."""
    done = _run(folder, *words)
    return "" if done.returncode else os.fsdecode(done.stdout)


def _require(folder: Path, *words: str, **variables: str) -> str:
    done = _run(folder, *words, **variables)
    if done.returncode:
        said = done.stderr.decode(errors="replace").strip()
        hint = "Run it in a Git checkout that you can read, or give the old side's path."
        raise InputError(f"`git {words[0]}` failed in {folder}:\n{said}", hint)
    return os.fsdecode(done.stdout)
