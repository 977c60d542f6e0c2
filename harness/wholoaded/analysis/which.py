"""Asks a user's files for a class, or for a method or a field of one."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from hashlib import sha256
from pathlib import Path

from wholoaded import builds
from wholoaded.archives import classfiles, members
from wholoaded.archives.classfiles import Declarations
from wholoaded.archives.members import MemberName
from wholoaded.engine.engine import Engine
from wholoaded.engine.session import Session
from wholoaded.model.errors import InputError
from wholoaded.model.observation import Member, Observation, Shadowed
from wholoaded.model.options import Options
from wholoaded.model.results import Report
from wholoaded.projects.project import Source

_FOR_CLASSES = ("load", "for-name", "context")


def of_files(
    names: Sequence[str],
    paths: Sequence[Path],
    runtime: str | None,
    options: Options,
    unit: str | None,
    via: str,
    build: bool = False,
) -> Report:
    with builds.started(paths, runtime, options, build) as (engine, sources):
        return report(names, sources, engine, unit, via)


def report(
    names: Sequence[str], paths: Sequence[Source], engine: Engine, unit: str | None, via: str
) -> Report:
    with engine.deploy(engine.read(paths)) as session:

        def ask_class(name: str) -> list[Observation]:
            return session.ask(name, unit, via)

        def ask_member(wanted: MemberName) -> list[Observation]:
            return [_with_member(each, wanted, session) for each in ask_class(wanted.owner)]

        observations: list[Observation] = []
        for name in names:
            is_class = via in _FOR_CLASSES
            observations += answers(name, ask_class, ask_member) if is_class else ask_class(name)
        if not observations:
            cause = " ".join(("There is no unit to ask.", *session.notes))
            raise InputError(cause, "A fragment needs its host beside it.")
        return Report(
            "which",
            (session.info,),
            session.notes,
            cut_off=(*(() if unit else session.coverage.skipped()), *untold(observations)),
            observations=tuple(observations),
        )


def answers(
    name: str,
    ask_class: Callable[[str], list[Observation]],
    ask_member: Callable[[MemberName], list[Observation]],
) -> list[Observation]:
    """`p.X.run` is taken for a member only once it is known to be no class."""
    wanted = members.parse(name)
    if wanted and any(each in name for each in "#(<: "):
        return ask_member(wanted)
    as_class = ask_class(name)
    if not wanted or "/" in name or wanted.name == "class" or _exists(as_class):
        return as_class
    is_of_a_class = _is_capitalized(wanted.owner.rpartition(".")[2])
    if _is_capitalized(wanted.name) and not is_of_a_class:
        return as_class  # To ask for its package, as a class, could add a wire.
    as_member = ask_member(wanted)
    if any(member.signatures for each in as_member for _, member in each.members):
        return as_member
    is_constant = wanted.name.isupper() and len(wanted.name) > 1
    is_like_a_member = is_constant or not _is_capitalized(wanted.name)
    if is_like_a_member and (is_of_a_class or _exists(as_member)):
        return as_class if _exists(ask_class(f"{wanted.owner}${wanted.name}")) else as_member
    return as_class


def untold(observations: Iterable[Observation]) -> list[str]:
    """A sentence for each member that a class which won may or may not have."""
    sentences = (
        f"Cannot tell whether {each.name} has {each.member.name}: "
        "its class file, or that of a supertype, could not be read."
        for each in observations
        if each.member and each.member.is_there is None
    )
    return list(dict.fromkeys(sentences))


def _exists(observations: Iterable[Observation]) -> bool:
    return any(not each.is_miss or each.shadowed for each in observations)


def _is_capitalized(name: str) -> bool:
    return name[:1].isupper()


def _with_member(seen: Observation, wanted: MemberName, session: Session) -> Observation:
    unit = seen.unit or ""
    files = session.read(seen.name, unit, seen.via)

    def in_copy(copy: Shadowed) -> Member:
        def supertype(name: str) -> Declarations | None:
            """The one in the same jar, since that would win along with it."""
            other = session.read(name, unit)
            beside = (each for source, each in other.copies if source == copy.source)
            return classfiles.declarations((*beside, *other.lineage, b"")[0])

        same = (each for _, each in files.copies if sha256(each).hexdigest() == copy.sha256)
        first = classfiles.declarations(next(same, b""))
        return members.find(wanted, members.lineage_of(first, supertype))

    lost = tuple(replace(each, member=in_copy(each)) for each in seen.shadowed)
    if seen.error:
        return replace(seen, shadowed=lost)
    member = members.find(wanted, list(map(classfiles.declarations, files.lineage)))
    return replace(seen, member=member, shadowed=lost)
