"""Runs the catalogue on every supported release in the repository, and names what fails on each.

A release with a regression is meant to fail: compare with the list in docs/differences.md.
"""

import sys

import click

from wholoaded.conformance import cases, runner
from wholoaded.families.osgi.releases import EQUINOX, FELIX
from wholoaded.families.tomcat.releases import TOMCAT
from wholoaded.model.errors import InputError, RunError
from wholoaded.model.options import Options
from wholoaded.model.versions import within
from wholoaded.provision import releases

PRODUCTS = {each.name: each for each in (FELIX, EQUINOX, TOMCAT)}


@click.command(help=__doc__)
@click.argument("kinds", nargs=-1, type=click.Choice(list(PRODUCTS)))
@click.option("--versions", default="", help="Only releases in a range, such as '>=10.1.30,<11'.")
@click.option("-k", "keyword", default="", help="Only cases with this in their id or title.")
@click.option("--jobs", default=2)
def main(kinds: tuple[str, ...], versions: str, keyword: str, jobs: int) -> None:
    chosen = cases.load(keyword=keyword)
    names = [
        f"{kind}@{release}"
        for kind in kinds or PRODUCTS
        if any(case.is_for(kind) for case in chosen)
        for release in releases.known(PRODUCTS[kind])
        if within(release, PRODUCTS[kind].supported) and within(release, versions)
    ]
    if not names:
        raise click.UsageError("No release is in that range and has such a case.")
    status = 0
    for name in names:
        try:
            report = runner.check(chosen, [name], Options(), jobs)
        except (InputError, RunError) as error:
            click.echo(f"{name}: could not run. {str(error).splitlines()[0]}")
            status = 3
            continue
        failed = [each for each in report.cases if each.needs_attention]
        click.echo(f"{name}: {len(failed)} of {len(report.cases)} need attention")
        for each in failed:
            click.echo(f"  {each.outcome} {each.case.id}")
        status = max(status, report.exit_status)
    sys.exit(status)


if __name__ == "__main__":
    main()
