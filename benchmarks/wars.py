"""The WARs of the accuracy benchmark."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from benchmarks import inputs, serving
from benchmarks.damage import Damage, removals
from benchmarks.serving import Request
from benchmarks.subjects import Outcome, Subject, Variant, remembered

TOMCAT = "tomcat@10.1.59"

#: Look at what wholoaded says of these only after the last change to a rule.
_HELD_OUT = {
    "guice": Damage("guava", ("com.google.guava", "20.0")),
    "thymeleaf": Damage("thymeleaf", ("org.thymeleaf", "3.0.15.RELEASE")),
    "weld": Damage("jakarta.enterprise.cdi-api", ("jakarta.enterprise", "3.0.1")),
}


def tuned() -> Iterator[Subject]:
    """The applications that were at hand when the rules were chosen."""
    hawtio, shops = inputs.hawtio("4.2.0"), inputs.applications()
    older = [
        Damage("commons-io", ("commons-io", "2.6")),
        Damage("httpcore", ("org.apache.httpcomponents", "4.3.3")),
        Damage("jolokia-server-core", ("org.jolokia", "2.0.3")),
        Damage("log4j-api", ("org.apache.logging.log4j", "2.17.1")),
    ]
    yield _damaged("hawtio", hawtio, serving.HAWTIO, removals(hawtio) + older)
    older = [
        Damage("jackson-core", ("com.fasterxml.jackson.core", "2.12.7")),
        Damage("slf4j-api", ("org.slf4j", "1.7.36")),
        Damage("spring-core", ("org.springframework", "6.0.23")),
    ]
    yield _damaged("boot", shops["boot"], serving.ITEMS, removals(shops["boot"], 8) + older)
    for name in ("cxf", "jersey", "wicket", "resteasy", "struts"):
        yield _damaged(name, shops[name], serving.SHOPS[name], removals(shops[name], 6))


def lean() -> Iterator[Subject]:
    """Applications that exclude dependencies on purpose."""
    for name in ("lean-boot", "lean-reports"):
        yield _subject(name, inputs.applications()[name], serving.SHOPS[name], [])


def held_out() -> Iterator[Subject]:
    for name, older in _HELD_OUT.items():
        war = inputs.applications()[name]
        yield _damaged(name, war, serving.ITEMS, [*removals(war, 6), older])


def upgrades() -> Iterator[Subject]:
    return map(_upgrade, inputs.upgrades())


def _upgrade(folder: Path) -> Subject:
    new = Variant("upgraded", None, lambda _: [folder / "new/shop.war"])
    return _subject(folder.name, folder / "old/shop.war", serving.ITEMS, [new])


def _damaged(name: str, war: Path, request: Request, damages: Sequence[Damage]) -> Subject:
    def variant(damage: Damage) -> Variant:
        return Variant(str(damage), damage.artifact, lambda folder: [damage.apply(war, folder)])

    return _subject(name, war, request, list(map(variant, damages)))


def _subject(name: str, war: Path, request: Request, variants: Sequence[Variant]) -> Subject:
    def served(paths: Sequence[Path]) -> Outcome:
        contents = [paths[0].read_bytes(), f"{request} {TOMCAT}".encode()]
        return remembered("served", contents, lambda: serving.serve(paths[0], request, TOMCAT))

    return Subject(name, TOMCAT, [war], served, variants, [request.path])
