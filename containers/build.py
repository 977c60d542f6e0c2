"""Builds an image of a Tomcat release, from wholoaded's cache."""

import shutil
import subprocess
import sys
from pathlib import Path

import click

from wholoaded.families.tomcat.releases import TOMCAT
from wholoaded.model.errors import WholoadedError
from wholoaded.provision import releases


@click.command()
@click.argument("version")
@click.argument("base")
@click.option("--tag", help="Default: wholoaded-tomcat:VERSION.")
@click.option("--offline", is_flag=True, help="Use only a release that is in the cache.")
def build(version: str, base: str, tag: str | None, offline: bool) -> None:
    """Put Tomcat VERSION on the image BASE, which must set JAVA_HOME."""
    if not shutil.which("docker"):
        raise click.ClickException("Found no docker command. Install Docker.")
    try:
        version = releases.choose(TOMCAT, version, offline)
        home = releases.fetch(TOMCAT, version, offline)
    except WholoadedError as error:
        raise click.ClickException(str(error)) from error
    options = (
        f"--file={Path(__file__).with_name('Dockerfile')}",
        f"--build-arg=BASE={base}",
        f"--tag={tag or f'wholoaded-tomcat:{version}'}",
    )
    sys.exit(subprocess.call(["docker", "build", *options, home]))


if __name__ == "__main__":
    build()
