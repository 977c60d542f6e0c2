"""Finds webapps in folders."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from wholoaded.layouts.collector import FileCollector
from wholoaded.layouts.inputs import Input

CONTEXT_FILE = "META-INF/context.xml"


@dataclass(frozen=True)
class Webapp:
    """`name` is a base name, as `a#b##2`. `context` is an outer file's name and content."""

    name: str
    content: Input
    context: tuple[str, bytes] | None = None
    #: Whether it lies where Tomcat 10 and later convert it from, and what that overwrites.
    legacy: bool = False
    replaces: Input | None = None
    #: Why its host will not deploy it.
    refusal: str | None = None

    @classmethod
    def at(cls, content: Input) -> "Webapp":
        return cls(content.path.name if content.is_dir() else content.path.stem, content)


def unit_name(base_name: str) -> str:
    path, mark, version = base_name.partition("##")
    return f"/{'' if path == 'ROOT' else path.replace('#', '/')}{mark}{version}"


def is_webapp(given: Input) -> bool:
    return (given / "WEB-INF").is_dir() or given.path.suffix.lower() == ".war"


def holds_webapps(given: Input) -> bool:
    return any(map(is_webapp, given.children()))


def in_app_base(folder: Input) -> list[Webapp]:
    """WARs before folders, as Tomcat deploys them."""
    children = [
        each for each in folder.children() if each.path.name.upper() not in ("META-INF", "WEB-INF")
    ]
    wars = [each for each in children if not each.is_dir() and is_webapp(each)]
    return [Webapp.at(each) for each in (*wars, *filter(Input.is_dir, children))]


def loose(given: Input, collector: FileCollector, above: tuple[Path, ...] = ()) -> Iterator[Webapp]:
    """The webapp that was given, or those at any depth of a folder, the nearest first."""
    if is_webapp(given):
        yield Webapp.at(given)
    elif given.is_dir() and given.path.resolve() not in above:
        yield from (each for each in in_app_base(given) if is_webapp(each.content))
        for child in given.children():
            if not is_webapp(child) and not collector.excludes(child):
                yield from loose(child, collector, (*above, given.path.resolve()))
    elif given.path.suffix.lower() in (".jar", ".ear"):
        collector.cannot_examine(given.name, "it is part of no webapp, so Tomcat would not load it")
    elif not above:
        collector.skip(given.name, "it is no WAR, webapp or CATALINA_BASE")
