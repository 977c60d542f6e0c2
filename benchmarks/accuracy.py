"""Holds `scan` and `diff` against WARs that are damaged and then really started."""

import html
import json
import re
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

import click

from benchmarks import inputs, serving
from benchmarks.damage import Damage, removals
from benchmarks.serving import Request, Served
from wholoaded.analysis.scanning import scanner, upgrade
from wholoaded.analysis.scanning.application import Application
from wholoaded.engine.engine import Engine
from wholoaded.model.options import Options
from wholoaded.model.survey import Survey
from wholoaded.provision import cache
from wholoaded.reports import terminal

TOMCAT = "tomcat@10.1.59"
SCREEN = 24
_ROW = "{:8} {:40} {:7} {:7} {:7} {}"


@dataclass(frozen=True)
class Candidate:
    name: str
    war: Path
    request: Request
    damages: Sequence[Damage]


@dataclass(frozen=True)
class Verdicts:
    broke: bool
    scan: bool
    diff: bool


class SurveyedOnce(Application):
    """One survey serves a WAR's scan and every diff that it is a side of."""

    _survey: Survey | None = None

    def survey(self, threads: int = 1) -> Survey:
        self._survey = self._survey or super().survey(threads)
        return self._survey


def applications() -> Iterator[Candidate]:
    hawtio, boot = inputs.hawtio("4.2.0"), inputs.application("boot")
    older = [
        Damage("commons-io", ("commons-io", "2.6")),
        Damage("httpcore", ("org.apache.httpcomponents", "4.3.3")),
        Damage("jolokia-server-core", ("org.jolokia", "2.0.3")),
        Damage("log4j-api", ("org.apache.logging.log4j", "2.17.1")),
    ]
    yield Candidate("hawtio", hawtio, serving.HAWTIO, removals(hawtio) + older)
    older = [
        Damage("jackson-core", ("com.fasterxml.jackson.core", "2.12.7")),
        Damage("slf4j-api", ("org.slf4j", "1.7.36")),
        Damage("spring-core", ("org.springframework", "6.0.23")),
    ]
    yield Candidate("boot", boot, serving.SHOPS["boot"], removals(boot, 8) + older)
    for name in ("cxf", "jersey", "wicket", "resteasy", "struts"):
        war = inputs.application(name)
        yield Candidate(name, war, serving.SHOPS[name], removals(war, 6))


def served(war: Path, request: Request) -> Served:
    """What Tomcat did with these very bytes. Only the first run starts them."""
    stamp = inputs.digest([war.read_bytes(), f"{request} {TOMCAT}".encode()])

    def fill(folder: Path) -> None:
        (folder / "served.json").write_text(json.dumps(asdict(serving.serve(war, request, TOMCAT))))

    entry = cache.entry(f"benchmarks/served-{stamp}", fill)
    return Served(**json.loads((entry / "served.json").read_text()))


def healthy(application: Candidate, subject: Application) -> str:
    if not (outcome := served(application.war, application.request)).works:
        raise click.ClickException(f"{application.name} does not work undamaged:\n{outcome.log}")
    result, _ = scanner.scan(subject)
    errors = sum(each.severity == "error" for each in result.findings)
    classes = sum(len(each.held) for each in subject.survey().units)
    lines = len(terminal.render(result).splitlines())
    if errors or lines > SCREEN:
        raise click.ClickException(f"{application.name} is healthy:\n{terminal.render(result)}")
    return f"{application.name}, {classes:,} classes, healthy: {errors} errors, {lines} lines."


def trial(application: Candidate, damage: Damage, original: Application) -> Verdicts:
    with tempfile.TemporaryDirectory() as folder:
        war = damage.apply(application.war, Path(folder))
        outcome = served(war, application.request)
        subject = SurveyedOnce(original.engine, [war])
        verdicts = Verdicts(
            not outcome.works,
            any(each.severity == "error" for each in scanner.scan(subject)[0].findings),
            any(each.kind == "breaks" for each in upgrade.diff(original, subject).changes),
        )
    log = html.unescape(outcome.log)  # It ends with Tomcat's error page.
    thrown = re.search(r"(NoClassDefFound|NoSuch\w+|AbstractMethod)Error: \S+", log)
    words = ("broke", "error", "breaks")
    cells = (
        word if said else "-" for word, said in zip(words, asdict(verdicts).values(), strict=True)
    )
    why = thrown[0] if thrown and verdicts.broke else ""
    click.echo(_ROW.format(application.name, str(damage), *cells, why).rstrip())
    return verdicts


def totals(trials: Sequence[Verdicts]) -> Iterator[str]:
    for broke, what in ((True, "broke"), (False, "still answered")):
        chosen = [each for each in trials if each.broke == broke]
        scans, diffs = sum(each.scan for each in chosen), sum(each.diff for each in chosen)
        yield f"  Of {len(chosen)} that {what}, scan fails {scans} and diff fails {diffs}."


@click.command(help=__doc__)
@click.argument("names", nargs=-1, type=click.Choice(["hawtio", *serving.SHOPS]))
def main(names: tuple[str, ...]) -> None:
    summary, everything = [], []
    click.echo(
        _ROW.format("WAR", "Damage", "Tomcat", "scan", "diff", "Tomcat's first linkage error")
    )
    for application in (each for each in applications() if each.name in names or not names):
        with Engine(TOMCAT, Options(timeout=1800)) as runtime:
            original = SurveyedOnce(runtime, [application.war])
            summary.append(healthy(application, original))
            trials = [trial(application, each, original) for each in application.damages]
        summary += totals(trials)
        everything += trials
    click.echo("\n".join(["", *summary, "In all:", *totals(everything)]))
    if any(each.broke and not each.diff for each in everything):
        raise click.ClickException("diff missed a WAR that broke.")


if __name__ == "__main__":
    main()
